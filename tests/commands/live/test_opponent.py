"""/live start with an opponent and a side."""

from pathlib import Path

import numpy as np
import pytest
from scipy import integrate, special, stats

from core.live.cards import Opponent
from core.models import Tally
from core.ratings.contest import Contest
from tests.support.drifting import season

pytestmark = pytest.mark.each_database

SERIES = "--first-to", 4, "--score", "1-2"


@pytest.fixture
def league(terminal):
    Path("club.csv").write_bytes(season(10, 40, seed=1, home=0.5, drawn=0.2).csv)
    terminal.text("record", "import", "club.csv", "--record", "club", "--league", "--yes")


@pytest.mark.usefixtures("league")
@pytest.mark.parametrize(
    ("a", "b", "start"),
    [
        ("28-0", "3-1", ["Fujii", 28, 0]),
        ("1950", "1800", ["1950"]),
        ("p0001", "p0002", ["p0001"]),
        ("p0001", "p0002", ["p0001", 3, 1, "--record", "club"]),
        ("main", "Bo", ["--record", "main"]),
    ],
)
def test_a_card_starts_from_what_versus_says(terminal, a, b, start):
    for results, side in (("WWWL", "home"), ("LLW", "away")):
        terminal.text(
            "record", "add", results, "--record", "main", "--opponent", "Bo", "--side", side
        )
    forecast = terminal.json("versus", a, b, "--side", "away", *SERIES)
    card = terminal.json("live", "start", *start, "--opponent", b, "--side", "away", *SERIES)
    assert card["next_win"] == pytest.approx(forecast["win"], abs=0.001)
    assert card["series_win"] == pytest.approx(forecast["series_win"], abs=0.001)
    assert f" vs {b.replace('-', '–')}" in terminal.text("live", "show")


def test_the_sessions_games_move_the_forecast_and_sides_alternate():
    opponent = Opponent("Bo", True, "先手", **vars(Contest.of_normal(0.4, 0.8).with_side(0.3, 0)))

    def chance_of(*leads):
        """With 1 for a win on that side, and −1 for a loss."""
        return integrate.quad(
            lambda gap: (
                stats.norm.pdf(gap, 0.4, 0.8)
                * np.prod([special.expit(won * (gap + side)) for won, side in leads])
            ),
            -8,
            8,
        )[0]

    played = (-1, 0.3), (-1, -0.3), (1, 0.3)
    expected = chance_of(*played, (1, -0.3)) / chance_of(*played)
    assert opponent.after(Tally(), "LLW").game().win == pytest.approx(expected, abs=0.001)
    assert (opponent.side_after("LLW"), opponent.side_after("LL")) == ("後手", "先手")
    assert 0.9 < opponent.after(Tally(), "W" * 1_000).game().win < 1


def test_games_are_saved_against_the_opponent_and_undo_restores_the_forecast(terminal):
    terminal.text("record", "add", "WWWL", "--opponent", "Ann")
    before = terminal.json("live", "start", "--record", "main", "--opponent", "Newcomer")
    assert terminal.json("live", "score", "loss")["next_win"] < before["next_win"]
    assert terminal.json("rate", "--where", "opponent=Newcomer")["losses"] == 1
    assert terminal.json("live", "score", "undo")["next_win"] == before["next_win"]


@pytest.mark.parametrize(
    ("start", "tally"), [([], "0-0"), (["Mika", 28, 0], "28-0"), (["--record", "new"], "0-0")]
)
def test_two_newcomers_start_from_the_players_tally_alone(terminal, start, tally):
    card = terminal.json("live", "start", *start, "--opponent", "Rook")
    assert card["next_win"] == pytest.approx(terminal.json("versus", tally, "0-0")["win"], abs=0.01)
    assert "vs Rook" in terminal.text("live", "show")


@pytest.mark.parametrize("name", ["WD", "Drew", "HT", "勝"])
def test_letters_alone_are_a_name(terminal, name):
    assert terminal.json("live", "start", name, "--opponent", name * 2)["wins"] == 0
    assert f"{name} vs {name * 2}\nCan't tell yet" in terminal.text("live", "show")


@pytest.mark.parametrize("season", ["2024-25", "1999-00", "2024-2025"])
def test_a_season_is_a_records_name_once_it_is_saved(terminal, season):
    assert terminal.json("rate", "--record", season)["wins"] == int(season[:4])
    terminal.text("live", "start", "--record", season, "--opponent", "WD")
    terminal.text("live", "score", "win")
    assert terminal.json("rate", "--record", season, "--where", "opponent=WD")["wins"] == 1
    assert terminal.json("versus", season, "3-1")["win"] == pytest.approx(
        terminal.json("versus", "1-0", "3-1")["win"]
    )


@pytest.mark.parametrize(
    ("start", "tally"),
    [([], "58-9"), ([3, 1], "3-1"), (["--record", "3-1"], "3-1"), (["--record", "new"], "0-0")],
)
def test_the_chance_rests_on_the_games_that_the_card_shows(terminal, start, tally):
    terminal.text("record", "add", "58-9", "--record", "Mika")
    card = terminal.json("live", "start", "Mika", *start, "--opponent", "30-12")
    assert "{wins}-{losses}".format(**card) == tally
    assert card["next_win"] == pytest.approx(terminal.json("versus", tally, "30-12")["win"])
    terminal.text("live", "score", "win")
    assert terminal.json("rate", "--record", "Mika")["wins"] == 58


@pytest.mark.parametrize("record", [[], ["--record", "new"], ["--record", "empty"]])
def test_a_rating_counts_only_beside_another(terminal, record):
    terminal.text("record", "create", "empty")
    assert "Can't tell yet" in terminal.text("live", "start", "Mika", *record, "--opponent", 1900)
    terminal.text("live", "end")
    card = terminal.json("live", "start", "Mika 1500", *record, "--opponent", 1900)
    assert card["next_win"] == pytest.approx(1 / 11)
    assert "Mika vs 1900" in terminal.text("live", "show")


def test_a_rating_is_set_against_those_in_a_record(terminal):
    terminal.text("record", "add", "WLWW", "--details", "opponent_rating=1700")
    card = terminal.json("live", "start", "--record", "main", "--opponent", 1900)
    assert card["next_win"] == pytest.approx(terminal.json("versus", "main", 1900)["win"])


def test_the_favourite_allows_for_the_opponent(terminal):
    card = terminal.json("live", "start", "1500", 28, 0, "--opponent", 1900)
    assert (card["next_win"], card["ceiling"]) == pytest.approx((1 / 11, 10 / 11))


@pytest.mark.usefixtures("league")
def test_no_card_starts_without_a_forecast(terminal):
    assert "only against an opponent" in terminal.refusal("live", "start", "--side", "home")
    assert "“p0002”" in terminal.refusal("live", "start", "p0001", "--opponent", "q0002")
    assert "is a league" in terminal.refusal("live", "start", "--record", "club")
    assert "No live card" in terminal.refusal("live", "show")


def test_two_strangers_get_no_figure_until_a_game_is_scored(terminal):
    assert terminal.json("live", "start", "Ann", "--opponent", "Ben", *SERIES[:2])["series_win"]
    assert "% to take the series" in terminal.text("live", "score", "win")
    undone = terminal.text("live", "score", "undo")
    assert "Undone. Can't tell yet" in undone
    for text in undone, terminal.text("live", "show"), terminal.text("live", "end"):
        assert "First to 4: 0–0 · can't tell yet" in text
        assert "%" not in text.replace("centred on 50%", "")
