"""/leaderboard with method:form, graded, and a stored league."""

import csv
from datetime import timedelta
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

from core.clock import Clock
from core.ratings.skills import Skills
from tests.support.chat import buttons_of, shown_by
from tests.support.drifting import season
from tests.support.shared import shared_file

CLUB = season(14, 60, seed=0, home=0.3, drawn=0.1)


@pytest.fixture
def club():
    Path("club.csv").write_bytes(CLUB.csv)
    return "club.csv"


@pytest.fixture
def stored(terminal, club):
    terminal.text("record", "import", club, "--record", "club", "--league", "--yes")
    return "--record", "club"


def table(*rows):
    Path("table.csv").write_text("\n".join(rows), encoding="utf-8")
    return "table.csv"


def exported(terminal, *words):
    terminal.text("leaderboard", *words, "--export", "--out", "out.csv")
    return list(csv.DictReader(Path("out.csv").read_text("utf-8-sig").splitlines()))


def test_form_ranks_by_skill_now(terminal, club):
    found = terminal.json("leaderboard", "form", club)
    ratings = [row["estimate"] for row in found["ranking"]]
    truth = [CLUB.skills[row["name"]] for row in found["ranking"]]
    assert stats.pearsonr(ratings, truth).statistic > 0.8
    assert ratings == sorted(ratings, reverse=True)
    assert np.mean(ratings) == pytest.approx(1500)
    assert found["as_of"] == "2021-02-20"


def test_a_champion_who_left_is_set_apart(terminal):
    rows = ["2015-01-01,Old,Ann"] * 30 + ["2024-01-01,Ann,Bo"] * 3
    file = table("date,winner,loser", *rows)
    ranking = terminal.json("leaderboard", "form", file)["ranking"]
    assert [(row["name"], row["idle"]) for row in ranking] == [
        ("Ann", False),
        ("Bo", False),
        ("Old", True),
    ]
    assert "Long idle\n  3. Old" in terminal.text("leaderboard", "form", file)
    old = exported(terminal, "form", file)[-1]
    assert (old["last_played"], old["idle"], old["p_best"]) == ("2015-01-01", "1", "0")


def days_ago(days):
    return Clock().today() - timedelta(days)


@pytest.mark.parametrize(
    ("champion", "others", "said"),
    [
        (20, 1, ["“Old” is clearly the best", "“Old” is 40–0, and last played {last}."]),
        (300, 1, ["“Ann” leads those who still play", "“Old” is rated higher, but long idle."]),
        (300, 300, ["“Old” led when last seen", "last played {last}."]),
        (300, 200, ["“Old” led when last seen", "last played {last}."]),
    ],
)
def test_nobody_is_clearly_the_best_on_stale_games(terminal, champion, others, said):
    wins = [f"{days_ago(champion)},Old,Ann", f"{days_ago(champion)},Old,Bo"] * 20
    file = table("date,winner,loser", *wins, *[f"{days_ago(others)},Ann,Bo"] * 12)
    text = terminal.text("leaderboard", "form", file)
    assert all(one.format(last=days_ago(champion)) in text for one in said)
    assert ("is clearly" in text) == (champion == 20)


def test_strength_warns_only_of_a_long_span(terminal):
    for last, warned in (("2020-12-31", False), ("2026-01-01", True)):
        file = table("date,winner,loser", "2020-01-01,Ann,Bo", f"{last},Bo,Ann")
        assert ("span 6 years" in terminal.text("leaderboard", "strength", file)) == warned


def test_the_export_holds_the_forecasts_that_were_graded(terminal, club):
    asked = "--file", club, "--graded", "2021"
    grade, rows = terminal.json("leaderboard", *asked)["graded"], exported(terminal, *asked)
    games = [one for one in CLUB.listed if one.played.year == 2021]
    assert list(rows[0]) == ["date", "player", "opponent", "result", "forecast"]
    assert [list(row.values())[:4] for row in rows] == [
        [str(one.played), *one.players, {"W": "1", "D": "0.5", "L": "0"}[one.result]]
        for one in games
    ]
    errors = [float(row["forecast"]) - float(row["result"]) for row in rows]
    assert (grade["games"], grade["brier"]) == (56, pytest.approx(np.mean(np.square(errors))))
    assert list(grade["baselines"]) == ["coin", "side", "elo"]


def test_a_table_with_no_dates_is_graded_by_its_last_games(terminal):
    file = table("winner,loser", *["=Ann,Bo"] * 9, "Bo,=Ann")
    *_, sure, upset = exported(terminal, "--file", file, "--graded", "last 4")
    assert (sure["date"], sure["player"]) == ("", "'=Ann")
    assert float(upset["forecast"]) < 0.3 < 0.7 < float(sure["forecast"])
    assert "Can't tell" in terminal.text("leaderboard", "--file", file, "--graded", "all")
    assert "nothing to grade" in terminal.refusal("leaderboard", "--file", file, "--graded", "2020")


@pytest.mark.parametrize(
    "options",
    [
        ["rate", "--period", "last 5"],
        ["strength", "--where", "player=p0003"],
        ["form"],
        ["form", "--period", "2020", "--player", "p0001", "--opponent", "p0002"],
        ["--graded", "last 50"],
    ],
)
def test_a_stored_league_answers_as_its_file_does(terminal, club, stored, options):
    assert terminal.json("leaderboard", *options, *stored) == terminal.json(
        "leaderboard", *options, "--file", club
    )


def test_a_league_is_fitted_once_for_each_change(terminal, stored, monkeypatch):
    fitted, fit = [], Skills.of
    monkeypatch.setattr(Skills, "of", lambda *given: fitted.append(given) or fit(*given))
    first = terminal.json("leaderboard", "form")
    assert (terminal.json("leaderboard", "form", *stored), len(fitted)) == (first, 1)
    terminal.text("record", "add", "W", *stored, "--player", "New", "--opponent", "p0001")
    assert "New" in terminal.text("leaderboard", "form", "--player", "new")
    terminal.text("record", "undo", *stored, "--yes")
    assert (terminal.json("leaderboard", "form"), len(fitted)) == (first, 3)


def test_what_cannot_be_ranked_by_form_says_why(terminal, club):
    terminal.text("record", "add", "W")
    assert "which league" in terminal.refusal("leaderboard", "form")
    assert "not a league" in terminal.refusal("leaderboard", "--record", "main")
    terminal.text("record", "create", "empty", "--league")
    for method in ("form", "rate"):
        assert "no games" in terminal.refusal("leaderboard", method, "--record", "empty")
    assert "both a file" in terminal.refusal("leaderboard", "form", club, "--record", "empty")
    assert "judges" in terminal.refusal("leaderboard", "rate", club, "--graded", "all")
    assert "no wins" in terminal.refusal("leaderboard", "form", club, "--period", "1999")
    standings = table("name,wins,losses", "Ann,3,1", "Bo,1,3")
    assert "Standings" in terminal.refusal("leaderboard", "form", standings)


async def test_a_leagues_buttons_keep_its_filter_after_a_restart(chat):
    preview = await chat.slash("record import", file=("c.csv", CLUB.csv), record="c", league=True)
    await chat.press(preview, buttons_of(preview)[0]["label"])
    board = await chat.slash("leaderboard", record="c", method="form", where="player!=p0001")
    await chat.restart()
    board = await chat.press(board, "Lower")
    assert "13. p00" in shown_by(board)
    assert "14. p00" not in shown_by(board)
    assert "raw win rate" in shown_by(
        await chat.press(await chat.details(board), "Rank by win rate")
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "since", "games", "brier"),
    [("nfl_games.csv", "2001-06-01", 5_334, 0.2190), ("football.csv", "2010", 15_929, 0.1280)],
)
def test_real_leagues_are_forecast_well(terminal, name, since, games, brier):
    found = terminal.json("leaderboard", "--file", shared_file(name), "--graded", f"since {since}")
    assert found["graded"]["games"] == games
    assert found["graded"]["brier"] <= brier
