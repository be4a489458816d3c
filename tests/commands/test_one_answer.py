"""Each question is asked by every route, and must get the same answer."""

import re
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

from tests.support.chat import shown_by, text_of
from tests.support.drifting import season
from tests.support.stand_in import eventually

FIRST_TO_4 = "--first-to", 4
IMPROVED = "WLWLWLWLWLWLWLWLWLLL" * 25 + "WWLWWLWWLW" * 10  # 500 games at 45%, then 100 at 70%


def card_after(terminal, results, *start):
    card = terminal.json("live", "start", *start)
    for result in results:
        card = terminal.json("live", "score", {"W": "win", "L": "loss"}[result])
    terminal.text("live", "end")
    return card["next_win"], card["series_win"]


def versus(terminal, *words):
    found = terminal.json("versus", *words)
    return found["win"], found["series_win"]


def predict(terminal, *words):
    found = terminal.json("predict", *words)
    return found["next_win"], found["series_win"]


@pytest.fixture
def club(terminal):
    Path("club.csv").write_bytes(season(8, 30, seed=2).csv.replace(b"p0001", b"Aki Sato"))
    terminal.text("record", "import", "club.csv", "--record", "club", "--league", "--yes")


@pytest.mark.parametrize(
    ("a", "b", "first_to", "results", "series"),
    [("168-32", "30-12", 4, "LLL", 0.164), ("0-0", "0-0", 3, "W", 0.793)],
)
def test_a_series_score_is_evidence(terminal, a, b, first_to, results, series):
    """Both figures are from sampling the two Beta posteriors, weighted by the score's chance."""
    length, score = ("--first-to", first_to), f"{results.count('W')}-{results.count('L')}"
    expected = versus(terminal, a, b, *length, "--score", score)
    assert expected[1] == pytest.approx(series, abs=0.0005)
    start = "--record", a, "--opponent", b, *length
    assert card_after(terminal, results, *start) == pytest.approx(expected)
    assert card_after(terminal, "", *start, "--score", score) == pytest.approx(expected)
    assert f"{series:.1%} likely to take the series" in terminal.text(
        "versus", a, b, *length, "--score", score
    )


def test_a_series_against_the_usual_opposition_counts_each_game_once(terminal):
    expected = pytest.approx((171 / 207, stats.betabinom.sf(2, 4, 171, 36)))
    at_1_2 = *FIRST_TO_4, "--score", "1-2"
    assert predict(terminal, "--record", "168-32", *at_1_2) == expected
    assert card_after(terminal, "WLL", "--record", "168-32", *FIRST_TO_4) == expected
    terminal.text("record", "add", "168-32")
    for saved_yet in (False, True):
        assert predict(terminal, *at_1_2) == expected
        assert card_after(terminal, "", "--record", "main", *at_1_2) == expected
        if not saved_yet:
            assert card_after(terminal, "WLL", "--record", "main", *FIRST_TO_4) == expected
    assert "3 games of the series are saved already" in terminal.text("predict", *at_1_2)


@pytest.mark.usefixtures("club")
@pytest.mark.parametrize("in_league", [True, False])
def test_saved_games_of_a_series_are_not_counted_twice(terminal, in_league):
    terminal.text("record", "add", "WLWLWW", "--opponent", "p0002", "--date", "2020-01-01")
    pair, at_0_3 = ("Aki Sato" if in_league else "main", "p0002"), (*FIRST_TO_4, "--score", "0-3")
    assert versus(terminal, *pair, *at_0_3)[0] < versus(terminal, *pair)[0] - 0.03
    own = ["--record", "club", "--player", "Aki Sato"] if in_league else []
    terminal.text("record", "add", "LLL", "--opponent", "p0002", *own)
    expected = versus(terminal, *pair, *at_0_3)
    assert expected[0] == versus(terminal, *pair)[0]
    start = [pair[0]] if in_league else ["--record", "main"]
    assert card_after(terminal, "", *start, "--opponent", "p0002", *at_0_3) == pytest.approx(
        expected
    )


@pytest.mark.usefixtures("club")
@pytest.mark.parametrize("source", [[], ["--record", "club"], ["--file", "club.csv"]])
def test_one_forecast_of_a_leagues_game(terminal, source):
    expected = terminal.json("versus", "aki", "P0002", *source)
    board = terminal.json("leaderboard", "--player", "aki", "--opponent", "P0002", *source)
    assert board["matchup"] == {
        "player": "Aki Sato",
        "opponent": "p0002",
        "chance": expected["win"],
        "interval": expected["interval"],
    }
    assert card_after(terminal, "", "aki", "--opponent", "P0002")[0] == pytest.approx(
        expected["win"]
    )


async def test_one_forecast_between_members_who_share_records(chat):
    for member, results in ((chat.player, "WWLW" * 5), (chat.stranger, "WLLW" * 4)):
        await chat.slash("record add", by=member, result=results)
        await chat.slash("record share", by=member)
    a, b = chat.player.mention, chat.stranger.mention
    replies = (
        await chat.slash("versus", a=a, b=b),
        await chat.slash("leaderboard", player=a, opponent=b),
    )
    figures = [
        re.search(r"(\S+) likely to beat .*\n(.*sure.*)", text_of(one)).groups() for one in replies
    ]
    assert figures[0] == figures[1]


@pytest.mark.usefixtures("club")
def test_compare_finds_whoever_versus_finds(terminal):
    found = terminal.json("compare", "aki", "P0002")
    for side, name in zip(found["groups"], ("Aki Sato", "p0002"), strict=True):
        own = terminal.json("rate", "--record", "club", "--where", f"player={name}")
        assert side["name"] == f"{name} (club)"
        assert side["wins"] == own["wins"] == terminal.json("rate", "--record", name)["wins"]
    assert terminal.refusal("compare", "Aki Sato", "q0002") == terminal.refusal(
        "versus", "Aki Sato", "q0002"
    )


def test_one_chance_of_winning_the_next_game(terminal):
    added = terminal.json("record", "add", IMPROVED)
    form = terminal.json("record", "show")["form"]["rate"]
    assert 0.6 < form < 0.7
    assert added["next_win"] == pytest.approx(form)
    for words in (
        ["rate"],
        ["predict"],
        ["streak"],
        ["record", "show"],
        ["log"],
        ["live", "start", "--record", "main"],
    ):
        found = terminal.json(*words)
        assert (found["next_win"], found.get("mean", 297 / 604)) == pytest.approx((form, 297 / 604))
    for words in (["rate"], ["live", "show"]):
        headline, *lines = terminal.text(*words).splitlines()[1:]
        assert headline == f"{form:.1%} to win the next game, on current form"
        assert any("overall" in line.lower() and "49.2%" in line for line in lines)
    assert terminal.json("live", "score", "loss")["next_win"] == terminal.json("rate")["next_win"]
    assert terminal.json("rate", "--record", IMPROVED)["next_win"] == pytest.approx(297 / 604)


def test_a_steady_record_has_one_chance_too(terminal):
    terminal.text("record", "add", IMPROVED[:100])
    for words in (["rate"], ["record", "show"]):
        assert terminal.text(*words).splitlines()[1] == f"{47 / 104:.1%} to win the next game"


async def test_another_prior_is_shown_as_all_time_once_form_has_changed(chat):
    await chat.slash("record add", result=IMPROVED)
    text = text_of(await chat.press(await chat.slash("rate"), "β = 10"))
    assert f"{305 / 620:.1%} all-time win rate" in text
    assert "next game" not in text


def test_a_mirrored_pair_of_records_is_one_head_to_head(terminal):
    for a, b in (("32-11", "11-32"), ("藤井 32勝11敗", "永瀬 11勝32敗")):
        assert terminal.json("versus", a, b)["win"] == pytest.approx(34 / 47, abs=1e-4)
        assert "one head-to-head" in terminal.text("versus", a, b)
        assert card_after(terminal, "", a, "--opponent", b)[0] == pytest.approx(34 / 47, abs=1e-4)
    for words in (["versus", 32, 11], ["live", "start", 32, "--opponent", 11]):
        assert "32-11 and 11-32. For ratings, R32 and R11" in terminal.refusal(*words)


@pytest.mark.parametrize(
    ("label", "chance"),
    [("Head to head, 32–11", 34 / 47), ("Two ratings", 1 / (1 + 10 ** (-21 / 400)))],
)
async def test_two_small_numbers_are_a_question(chat, label, chance):
    asked = await chat.slash("versus", a="32", b="11", first_to=2)
    assert "%" not in text_of(asked)
    assert f"**Next game**: {chance:.1%}" in text_of(await chat.press(asked, label))


async def test_names_come_with_ratings_or_records(chat):
    rated = await chat.slash("versus", a="藤井 2090", b="永瀬 1950")
    assert f"藤井 is {1 / (1 + 10**-0.35):.1%} likely to beat 永瀬" in text_of(rated)
    draws = np.random.default_rng(0).beta([410, 560], [95, 240], (200_000, 2))
    odds = draws / (1 - draws)
    chance = (odds[:, 0] / odds.sum(axis=1)).mean()
    tallied = await chat.slash("versus", a="藤井 400-85", b="永瀬 550-230", beta=10)
    assert f"藤井 is {chance:.1%} likely to beat 永瀬" in text_of(tallied)
    card = await chat.slash("live start", name="藤井 400-85", opponent="永瀬 550-230", beta=10)
    assert text_of(card).startswith(f"藤井 vs 永瀬\n{chance:.1%} to win")
    assert "400–85" in text_of(card)
    assert "藤井" in shown_by(await chat.slash("compare", a="藤井 400-85", b="永瀬 550-230"))
    assert text_of(await chat.slash("rate", record="藤井 400-85")).startswith("藤井\n82.2%")


def test_a_saved_name_is_never_read_as_a_figure(terminal):
    terminal.text("record", "add", "3-1", "--record", "season 2024-25")
    assert terminal.json("rate", "--record", "season 2024-25")["wins"] == 3
    assert versus(terminal, "season 2024-25", "5-5") == versus(terminal, "3-1", "5-5")


async def test_a_card_says_what_its_figure_rests_on(chat):
    card = await chat.slash("live start", name="Aki", opponent="Ben", first_to=3)
    assert "Can't tell yet" in text_of(card)
    assert "%" not in text_of(card)
    await chat.slash("live end")
    card = await chat.slash("live start", name="Aki", wins=28, losses=0, opponent="Ben")
    assert "No games of Ben are known" in text_of(card)
    await chat.slash("live end")
    await chat.slash("live start", wins=168, losses=32, opponent="30-12")
    [sure] = re.findall("95% sure.*", text_of(await chat.slash("versus", a="168-32", b="30-12")))
    assert f"**Next game**: 67.9%\n{sure}\n" in text_of(await chat.slash("live end"))


def details_of(terminal, record):
    return [game["columns"] for game in terminal.json("record", "history", record)["games"]]


@pytest.mark.parametrize("language", ["en", "ja"])
def test_a_line_is_saved_alike_by_every_route(terminal, language):
    line = "勝ち 対ユベル 先攻"
    terminal.text("log", "one", "--result", line, "--lang", language)
    terminal.text("record", "add", line, "two", "--lang", language)
    assert details_of(terminal, "one") == details_of(terminal, "two") != [{}]


def test_a_details_role_has_one_name_in_a_record(terminal):
    Path("old.csv").write_text("勝敗,使用デッキ,相手デッキ\n勝ち,烙印,ユベル\n", "utf-8")
    Path("new.csv").write_text("Result,My deck,Opp deck,Deck type\nloss,Gale,Tide,aggro\n")
    for name in ("old.csv", "new.csv"):
        terminal.text("record", "import", name, "--yes")
    terminal.text("record", "edit", 1, "--details", "デッキ=Gale")
    terminal.text("record", "add", "win", "--details", "deck=Gale, opponent deck=Tide")
    terminal.text("log", "--details", "自分のデッキ=Gale", "--result", "win vs Tide")
    names = {name for details in details_of(terminal, "main") for name in details}
    assert names == {"使用デッキ", "相手デッキ", "Deck type"}
    assert terminal.json("rate", "--where", "deck=Gale")["wins"] == 3


@pytest.mark.parametrize("where", ["デッキ=烙印", "烙印"])
async def test_friends_who_spell_a_role_differently_share_a_board(chat, where):
    for member, name in ((chat.player, "デッキ"), (chat.stranger, "使用デッキ")):
        await chat.slash("record add", by=member, result="WWL", details=f"{name}=烙印")
        await chat.slash("record share", by=member)
    assert shown_by(await chat.slash("leaderboard", where=where)).count("% 2–1") == 2


@pytest.mark.parametrize("route", ["command", "button", "panel"])
async def test_what_is_filled_in_goes_with_the_next_game_by_every_route(chat, route):
    card = await chat.slash("live start", record="ladder")
    panel = await chat.slash("log", record="ladder", details="deck=Ember, opponent deck=Tide")
    for label in ("1st win", "2nd win"):  # the same one again would be a double tap
        if route == "command":
            await chat.slash("live score", result="win")
        else:
            await chat.press(*((card, "Win") if route == "button" else (panel, label)))
    for where, tally in (("deck=Ember", "2–0"), ("opponent deck=Tide", "1–0")):
        assert f"At {tally}," in text_of(await chat.slash("rate", record="ladder", where=where))
    await eventually(lambda: "**This session**: 2–0" in text_of(card))


def test_a_game_added_by_command_is_on_the_card_until_it_is_undone(terminal):
    terminal.text("live", "start", "--record", "main")
    for results in ("win", "LL", "5-5"):
        terminal.text("record", "add", results)
    assert terminal.json("live", "show")["session"] == {"wins": 1, "losses": 0, "draws": 0}
    for _ in range(3):
        terminal.text("record", "undo")
    assert terminal.json("live", "show")["session"]["wins"] == 0


@pytest.mark.slow
@pytest.mark.usefixtures("club")
@pytest.mark.parametrize(
    "pair",
    [
        ["Aki 2090", "Ben 1950"],
        ["Aki 28-0", "Ben 8-3-4"],
        ["32-11", "11-32"],
        ["main", "Rival"],
        ["main", "p0002"],
        ["aki", "p0002"],
        ["aki", "p0002", "--file", "club.csv"],
    ],
)
def test_a_tournament_of_two_is_a_series(terminal, pair):
    terminal.text("record", "add", "WWLWWD", "--opponent", "Rival")
    series, (a, b, *source) = versus(terminal, *pair, *FIRST_TO_4)[1], pair
    for kind in ("knockout", "round_robin"):
        found = terminal.json("tournament", f"{a}, {b}", kind, *FIRST_TO_4, *source)
        assert found["entrants"][0]["title"] == pytest.approx(series, abs=0.005)


def test_the_coin_has_one_name_in_a_record(terminal):
    for detail in "coin=heads", "コイン=heads", "Coin toss=tails":
        terminal.text("record", "add", "win", "--details", detail)
    assert terminal.json("rate", "--where", "コイン=heads")["wins"] == 2
