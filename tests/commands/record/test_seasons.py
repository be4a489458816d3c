"""The current season leads, and an evening or a season has its recap."""

import pytest
from scipy import stats

from tests.support.chat import buttons_of, shown_by, text_of

BY_ALL_SEASONS = f"{35 / 58:.1%} to win the next game, going by all seasons (33–21)"


def test_the_season_leads_and_json_keeps_its_meaning(terminal):
    terminal.text("record", "add", "30-20")
    terminal.text("record", "season", "spring")
    assert terminal.text("record", "show").splitlines()[1] == "Season spring: no games yet"
    terminal.text("record", "add", "WWLW")
    rate = terminal.json("rate")
    for words in (["record", "show"], ["log"]):
        found = terminal.json(*words)
        assert found["season"] == {"name": "spring", "wins": 3, "losses": 1, "draws": 0}
        assert all(found[key] == rate[key] for key in ("wins", "mean", "next_win", "interval"))
        text = terminal.text(*words)
        assert "Season spring: 3–1 (75.0%)" in text
        assert BY_ALL_SEASONS in text
        assert text.count("next game") == 1
    assert "Season" not in terminal.text("record", "show", "--period", "all")


async def test_all_time_is_one_press_away(chat):
    await chat.slash("record add", result="30-20")
    await chat.slash("record season", name="spring")
    await chat.slash("record add", result="WWLW")
    shown = await chat.slash("record show")
    assert "season spring\n3–1" in text_of(await chat.press(shown, "Recap"))
    assert text_of(await chat.press(shown, "All time")).startswith(f"main\n{35 / 58:.1%} to win")
    assert "Season spring" in text_of(await chat.press(shown, "This season"))


async def test_tonight_is_seen_privately_and_then_posted(chat):
    await chat.slash("record add", result="30-20")
    await chat.slash("record add", result="L", details="rating=1500", date="2025-01-01")
    games = [
        ("win first", "Tide", 1516),
        ("win first", "Tide", 1532),
        ("loss second", "Gale", 1520),
    ]
    for result, against, rating in games:
        details = f"deck=Ember, opponent deck={against}, rating={rating}"
        await chat.slash("record add", result=result, details=details)
    panel = await chat.slash("log")
    recap = await chat.press(panel, "Recap")
    assert recap.ephemeral
    assert "This session: 2–1" in text_of(panel)
    assert [one["label"] for one in buttons_of(recap)] == ["Post it here", "All time"]
    posted = await chat.press(recap, "Post it here")
    assert not posted.ephemeral
    assert not buttons_of(posted)
    for part in (
        "1500 → 1520 (peak 1532)",
        "1st 2–0, 2nd 0–1 · Ember 2–1",
        "Best matchup Tide 2–0 · Worst matchup Gale 0–1",
        "1st 2 of 3",
        f"{2 - 3 * 32 / 55:+.1f} wins on the usual 58%",
        f"this well is {stats.betabinom.sf(1, 3, 32, 23):.0%}",
    ):
        assert part in shown_by(posted)
    assert "32–22" in text_of(await chat.press(recap, "All time"))


async def test_a_bystander_cannot_open_what_is_not_shared(chat):
    await chat.slash("record add", result="W", details="deck=Secret")
    await chat.slash("record season", name="spring")
    shown = await chat.slash("record show")
    for label in ("Recap", "All time"):
        refusal = await chat.press(shown, label, by=chat.stranger)
        assert refusal.ephemeral
        assert not refusal.embeds


@pytest.mark.parametrize("results", ["28-0", "D", "W", "0-0-3"])
def test_a_recap_of_very_little(terminal, results):
    terminal.text("record", "add", results)
    for record in ("main", results):
        assert "Picture" in terminal.text("record", "show", record, "--recap")


async def test_a_members_recap_in_a_league(chat):
    await chat.slash("record create", name="cup", league=True)
    for player, opponent in (("Ann", "Ben"), ("Cy", "Ann"), ("Ben", "Cy")):
        await chat.slash("record add", record="cup", result="W", player=player, opponent=opponent)
    recap = await chat.press(await chat.slash("record show", record="cup", where="Ann"), "Recap")
    assert "Best matchup Ben 1–0" in shown_by(await chat.press(recap, "This session"))


def test_an_undo_after_starting_a_season_takes_no_game(terminal):
    terminal.text("record", "add", "win")
    terminal.text("record", "season", "Sprnig")
    assert terminal.json("record", "undo")["undone"] == "start_season"
    shown = terminal.json("record", "show")
    assert (shown["wins"], shown["season"]) == (1, None)
    terminal.text("record", "undo", "--redo")
    assert terminal.json("record", "show")["season"]["name"] == "Sprnig"


def test_a_recaps_net_wins_include_totals(terminal):
    for result in ("10-4", "WWL"):
        terminal.text("record", "add", result)
    assert "Net wins: +7" in terminal.text("record", "show", "--recap")
