import math
import re
from pathlib import Path

import pytest
from scipy.special import expit

from core.ratings.skills import Skills
from tests.support.chat import text_of
from tests.support.drifting import season

CLUB = season(10, 120, seed=1, home=0.5, drawn=0.25)
WORST, *_, BEST = sorted(CLUB.skills, key=CLUB.skills.get)


@pytest.fixture
def club():
    Path("club.csv").write_bytes(CLUB.csv)
    return "--file", "club.csv"


def store(terminal, name="club"):
    terminal.text("record", "import", "club.csv", "--record", name, "--league", "--yes")


def test_two_ratings(terminal):
    found, chance = terminal.json("versus", 1950, 1800, "--first-to", 2), 1 / (1 + 10**-0.375)
    assert (found["win"], found["draw"], found["loss"]) == pytest.approx((chance, 0, 1 - chance))
    assert found["series_win"] == pytest.approx(chance**2 * (3 - 2 * chance))
    assert "what a side is worth" in terminal.text("versus", 1950, 1800, "--side", "white")


def test_two_records_give_the_chance_of_a_game_not_of_being_better(terminal):
    found = terminal.json("versus", "168-32", "30-12")
    assert found["win"] == pytest.approx(170 * 14 / (170 * 14 + 34 * 32), abs=0.01)
    assert found["interval"][0] < found["win"] < found["interval"][1]
    assert found["series_win"] is None
    assert "similar opposition" in terminal.text("versus", "168-32", "30-12")
    terminal.text("record", "add", "168-32", "--record", "fujii")
    assert terminal.json("versus", "fujii", "30-12")["win"] == found["win"]
    assert terminal.json("versus", "30-12", "fujii")["loss"] == pytest.approx(found["win"])


def test_compare_and_predict_point_to_it(terminal):
    assert "versus" in terminal.text("compare", "168-32", "30-12")
    assert "versus" in terminal.text("predict", "--record", "168-32", "--first-to", 4)
    assert "versus" not in terminal.text("predict", 0.7, "--first-to", 4)


def test_a_league_allows_for_skill_side_and_draws(terminal, club):
    home, level, away = (
        terminal.json("versus", BEST, WORST, *club, "--side", side)
        for side in ("home", "neutral", "アウェイ")
    )
    assert home["win"] > level["win"] > away["win"]
    truth = expit(CLUB.skills[BEST] - CLUB.skills[WORST])
    assert level["win"] + level["draw"] / 2 == pytest.approx(truth, abs=0.08)
    assert 0.02 < level["draw"] < 0.25
    assert level["as_of"] == "2022-04-16"
    turned = terminal.json("versus", WORST, BEST, *club, "--side", "away")
    assert turned["loss"] == pytest.approx(home["win"])


def test_a_stored_league_is_found_from_the_names_and_fitted_once(terminal, club, monkeypatch):
    expected = terminal.json("versus", BEST, WORST, *club)
    store(terminal)
    terminal.text("record", "create", "other", "--league")
    assert terminal.json("versus", BEST.upper(), WORST) == expected
    monkeypatch.delattr(Skills, "of")
    assert terminal.json("versus", BEST, WORST, "--record", "club") == expected
    store(terminal, "copy")
    assert "“club”, “copy”" in terminal.refusal("versus", BEST, WORST)


def test_a_saved_record_against_a_name_or_a_rating(terminal):
    rows = ["win,Ann,1500", "loss,Bo,1500", "win,Cy,1500", "loss,Cy,1500"] * 25
    Path("log.csv").write_text("\n".join(["result,opponent,opponent_rating", *rows]))
    terminal.text("record", "import", "log.csv", "--yes")
    ann, bo, cy, rated = (terminal.json("versus", "main", b) for b in ("ann", "Bo", "Cy", 1700))
    assert 0.9 > ann["win"] > 0.6 > cy["win"] > 0.4 > bo["win"] > 0.1
    assert ann["head_to_head"] == {"wins": 25, "losses": 0, "draws": 0}
    assert rated["win"] == pytest.approx(1 / (1 + 10**0.5), abs=0.03)
    assert "“Ann”" in terminal.refusal("versus", "main", "Anna")


def test_what_cannot_be_forecast_says_why(terminal, club):
    assert "no games to go by" in terminal.refusal("versus", "Ann", "Bo")
    assert "no games to go by" in terminal.refusal("versus", "3-1", 1800)
    assert "“p0001”" in terminal.refusal("versus", "q0001", "p0002", *club)
    assert "Both names" in terminal.refusal("versus", "p0001", "P0001", *club)
    assert "“home”" in terminal.refusal("versus", BEST, WORST, *club, "--side", "white")
    terminal.text("record", "add", "WWL")
    assert "has a rating" in terminal.refusal("versus", "main", 1800)
    assert "not a league" in terminal.refusal("versus", "Ann", "Bo", "--record", "main")
    assert "Both names" in terminal.refusal("versus", "main", "Main")


def test_the_fullest_reply_is_seven_lines_on_a_phone(terminal):
    a, b = "A" * 100, "B" * 100
    Path(f"{a}.csv").write_text(f"home,away,result\n{a},x,1-0\n{a},x,1-1\ny,{b},0-1")
    options = "--file", f"{a}.csv", "--side", "home", "--first-to", 4, "--score", "1-2"
    opening, _details, small_print, _saved = terminal.text("versus", a, b, *options).split("\n\n")
    assert "it is a guess" in opening
    assert sum(math.ceil(len(line) / 44) for line in f"{opening}\n{small_print}".split("\n")) <= 7


async def test_members_are_named_by_mention_and_suggested(chat):
    player, stranger = chat.player.mention, chat.stranger.mention
    await chat.slash("record create", name="club", league=True, server=True)
    await chat.slash("record add", result="WWW", record="club", player=player, opponent=stranger)
    reply = text_of(await chat.slash("versus", a=stranger, b=player))
    assert re.search(r"@stranger is [1-3]\d\.\d% likely to beat @player", reply)
    assert len(await chat.suggestions("versus", "b")) == 2
