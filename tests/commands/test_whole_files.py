"""Files of a real size, from upload to answer. Expected values follow from how each is made."""

import random
from collections import Counter
from functools import partial
from math import log10
from pathlib import Path
from unittest.mock import ANY

import choix
import pytest
from scipy import stats

from core.parsing.names import side_key
from tests.support import invented
from tests.support.shared import shared_file
from tests.support.tables import write_csv

KEYS = "wins", "losses", "draws", "longest_streak", "current_streak"


def shown(output, count=5):
    return tuple(output[key] for key in KEYS[:count])


def by_side(terminal):
    groups = terminal.json("compare", "main", "--by", "side")["groups"]
    return {side_key(group["name"]): shown(group, 3) for group in groups}


def league_tally(team):
    points = Counter(
        game["result1"] if game["team1"] == team else 1 - game["result1"]
        for game in invented.league_games()
        if team in (game["team1"], game["team2"])
    )
    return points[1], points[0], points[0.5]


def real(name, player, expected, *marks):
    """`expected` is from the README beside the file."""
    return pytest.param(partial(shared_file, name), player, expected, id=name, marks=marks)


def shogi(name, player):
    return pytest.param(partial(invented.shogi_game, name), player, (1, 0, 0), id=name)


@pytest.mark.slow
@pytest.mark.each_database
@pytest.mark.parametrize(
    ("make", "player", "expected"),
    [
        (invented.career, None, (165, 35, 0, 24, 5)),
        (invented.climb, None, (150, 130, 20, 3, -1)),
        (invented.league, "T20", league_tally("T20")),
        shogi("no closing line.kifu", "夏川二葉"),
        shogi("handicap.kif", "夏川二葉"),
        shogi("engines.csa", "alpha"),
        real("fujii.csv", None, (168, 32, 0, 29, 5)),
        real("lichess.pgn", None, (146, 147, 7, ANY, -1)),
        real("nfl_games.csv", "KC", (510, 445, 12), pytest.mark.slow),
        real("shogidb2.kifu", "藤井聡太", (1, 0)),
        real("20081220kyoochi.kif", "糸谷哲郎", (1, 0)),
        real("2005_GPS_K-SHOGI.csa", "sente", (1, 0)),
    ],
)
def test_a_file_twice_over_and_through_an_export(terminal, make, player, expected):
    words = ["record", "import", make(), *(["--player", player] if player else [])]
    assert terminal.json(*words, "--yes")["added"] > 0
    assert terminal.json(*words, "--yes")["added"] == 0
    assert shown(terminal.json("record", "show"), len(expected)) == expected

    export = Path(terminal.json("record", "export")["path"])
    assert terminal.json("record", "import", export, "--yes")["added"] == 0
    terminal.json("record", "import", export, "copy", "--yes")
    copy = Path(terminal.json("record", "export", "copy")["path"])
    assert copy.read_bytes() == export.read_bytes()
    assert terminal.json(*words, "--record", "copy", "--yes")["added"] == 0


@pytest.mark.parametrize(
    ("name", "player", "side"),
    [
        ("no closing line.kifu", "夏川二葉", "後手"),
        ("handicap.kif", "夏川二葉", "下手"),
        ("engines.csa", "alpha", "先手"),
    ],
)
def test_a_shogi_game_has_the_winners_side(terminal, name, player, side):
    terminal.json("record", "import", invented.shogi_game(name), "--player", player, "--yes")
    [game] = terminal.json("record", "history")["games"]
    assert (game["result"], game["side"]) == ("W", side)


def test_an_adjourned_game_is_not_a_result(terminal):
    words = "record", "import", invented.shogi_game("adjourned.kif"), "--player", "夏川二葉"
    assert "no finished games" in terminal.refusal(*words)


def test_a_career_pasted_as_one_sequence(terminal):
    terminal.json("record", "add", "--result", invented.CAREER)
    assert shown(terminal.json("record", "show")) == (165, 35, 0, 24, 5)


def test_a_career_by_side(terminal):
    terminal.json("record", "import", invented.career(), "--yes")
    assert by_side(terminal) == {side_key("先"): (82, 10, 0), side_key("後"): (83, 25, 0)}


def test_the_side_moves_the_chance_but_not_the_accuracy(terminal):
    output = terminal.json("baseline", invented.career(), "result", "first_or_second")
    shares = {level["value"]: level["share"] for level in output["levels"]}
    assert shares == pytest.approx({"先": 82 / 92, "後": 83 / 108})
    assert output["majority_accuracy"] == pytest.approx(165 / 200)
    assert (output["best_column"], output["skewed"]) == (None, True)


def test_a_sites_export_is_turned_round_and_its_repeats_count_once(terminal):
    Path("twice.pgn").write_text("\n".join([Path(invented.climb()).read_text()] * 2))
    output = terminal.json("record", "import", "twice.pgn", "--yes")
    assert (output["player"], output["added"]) == ("climber", 300)
    assert terminal.json("record", "show")["recent"] == invented.CLIMB[-10:]
    assert by_side(terminal) == {
        side_key(side): tuple(map(invented.CLIMB[first::2].count, "WLD"))
        for first, side in enumerate(["white", "black"])
    }


def test_a_climbing_player_is_not_told_that_they_got_worse(terminal):
    terminal.json("record", "import", invented.climb(), "--yes")
    halves = terminal.json("compare", "main", "--by", "half")["groups"]
    assert [shown(half, 3) for half in halves] == [(80, 60, 10), (70, 70, 10)]
    assert [half["average_rating"] for half in halves] == [1240, 1330]
    elo = [1200 + 400 * log10(85 / 65), 1350]  # with a draw as half a point
    assert [half["performance"] for half in halves] == pytest.approx(elo, abs=5)
    text = terminal.text("compare", "main", "--by", "half")
    assert "improved" in text.lower()
    assert not {"worse", "slipped:"} & set(text.split())


def test_a_leagues_games_all_count(terminal):
    ranking = terminal.json("leaderboard", "rate", invented.league())["ranking"]
    assert len(ranking) == 32
    for row in ranking[::8]:
        assert shown(row, 3) == league_tally(row["name"])


def test_a_season_is_ordered_as_choix_orders_it(terminal):
    found = terminal.json("leaderboard", "strength", invented.league(), "--period", "2019")
    place = {row["name"]: index for index, row in enumerate(found["ranking"])}
    games = [
        (place[game["team1"]], place[game["team2"]])[:: 1 if game["result1"] else -1]
        for game in invented.league_games()
        if game["season"] == 2019 and game["result1"] != 0.5
    ]
    theirs = choix.ilsr_pairwise(32, games, alpha=0.01)
    assert stats.spearmanr(range(32), -theirs).statistic >= 0.95
    assert found["r_hat"] < 1.05


def test_the_true_chances_beat_the_majority_and_every_column(terminal):
    games = [game for game in invented.league_games() if game["result1"] != 0.5]
    words = "baseline", invented.league(games), "result1", "--prediction", "chance1"
    model = terminal.json(*words, "--exclude", "score1,score2")["prediction"]
    right = sum((game["chance1"] > 0.5) == game["result1"] for game in games)
    assert model["accuracy"] == pytest.approx(right / len(games))
    assert model["against_majority"]["verdict"] == "better"
    assert model["against_best_column"]["verdict"] == "better"


def test_pooled_batting_averages_are_nearer_the_truth_than_raw_ones(terminal):
    draw = random.Random(0)
    truth = {f"Batter {letter}": 0.2 + n / 130 for n, letter in enumerate("ABCDEFGHIJKLMNOPQR")}
    hits = [sum(draw.random() < rate for _ in range(45)) for rate in truth.values()]
    path = write_csv("batting.csv", {"Name": truth, "At-Bats": [45] * 18, "Hits": hits})
    ranking = terminal.json("leaderboard", "--file", path)["ranking"]
    assert len(ranking) == 18
    pooled = sum((row["estimate"] - truth[row["name"]]) ** 2 for row in ranking)
    raw = sum((count / 45 - rate) ** 2 for count, rate in zip(hits, truth.values(), strict=True))
    assert pooled < raw / 2


def test_a_passenger_list_has_one_useful_column_and_a_worthless_name(terminal):
    draw = random.Random(0)
    people = [("f", 1)] * 225 + [("f", 0)] * 75 + [("m", 1)] * 100 + [("m", 0)] * 500
    draw.shuffle(people)
    sexes, fates = zip(*people, strict=True)
    columns = {
        "survived": fates,
        "name": [f"Smith, Passenger {number}" for number in range(900)],
        "sex": sexes,
        "age": [draw.randrange(1, 80) if number % 5 else "" for number in range(900)],
        "port": draw.choices("ABC", k=900),
    }
    output = terminal.json("baseline", write_csv("passengers.csv", columns), "survived")
    assert (output["rows"], output["best_column"]) == (900, "sex")
    assert output["majority_accuracy"] == pytest.approx(575 / 900)
    assert output["bayes_error_bound"] == pytest.approx(175 / 900)
    assert output["set_aside"] == {"name": "identifier"}
    assert [column["name"] for column in output["columns"] if column["kind"] == "number"] == ["age"]
    assert not any(column["possible_leak"] for column in output["columns"])
