"""Random events are written as grids, cross-tables and reports, and must come back whole."""

import random
from collections import Counter
from itertools import combinations, permutations

import pytest

from core.importers.logs import read_league
from core.importers.logs.rewriting import game_by_game
from core.importers.options import Options
from core.importers.tables import read_tables

NAMES = ["Orla", "Marek", "Ines", "Tomas", "青葉", "若竹", "Pia", "Hugo", "Nils", "Vera"]
TURNED = {"W": "L", "L": "W", "D": "D"}


def tables(rows):
    return read_tables("\n".join(";".join(map(str, row)) for row in rows).encode())


def unordered(games):
    return Counter(min((a, b, result), (b, a, TURNED[result])) for a, b, result in games)


def read(found):
    return unordered((*game.players, game.result) for game in read_league(found, None).games)


def fixtures(found):
    *_, first, second, results = game_by_game(found[0], Options()).columns
    return [
        row[:2] for row in zip(first.cells, second.cells, results.cells, strict=True) if not row[2]
    ]


@pytest.mark.parametrize("seed", range(40))
def test_a_grid_at_any_stage(seed):
    pick = random.Random(seed)
    names = pick.sample(NAMES, pick.randint(3, 10))
    marks = pick.choice(["○●△", "10½", "WLD", ("2-1", "1-2", "0-0")])
    marks, share = dict(zip("WLD", marks, strict=True)), pick.choice([0.2, 0.6, 1])
    pairs = [*combinations(names, 2)]
    games = [
        (*two, pick.choice("WLD")) for two in pairs if pick.random() < share or two == pairs[0]
    ]
    cells = {(a, b): marks[r] for a, b, r in games} | {
        (b, a): marks[TURNED[r]] for a, b, r in games
    }
    cells |= dict.fromkeys(zip(names, names, strict=True), pick.choice(["", "＼", "X", "-"]))
    top = pick.choice([["", *names], ["Name", *range(1, len(names) + 1)]])
    found = tables([top, *([a, *(cells.get((a, b), "") for b in names)] for a in names)])
    assert read(found) == unordered(games)
    assert fixtures(found) == [two for two in pairs if two not in cells]


@pytest.mark.parametrize("seed", range(20))
def test_a_home_and_away_grid_at_any_stage(seed):
    pick = random.Random(seed)
    names = pick.sample(NAMES, pick.randint(4, 10))
    pairs = [*permutations(names, 2)]
    goals = {two: (pick.randint(0, 3), pick.randint(0, 3)) for two in pairs if pick.random() < 0.7}
    cells = {two: "{}-{}".format(*score) for two, score in goals.items()}
    found = tables([["", *names], *([a, *(cells.get((a, b), "") for b in names)] for a in names)])
    assert read(found) == unordered(
        (*two, "LDW"[(a >= b) + (a > b)]) for two, (a, b) in goals.items()
    )
    assert fixtures(found) == [two for two in pairs if two not in cells]


def swiss(seed):
    """The names, the games, and each player's rounds as opponent, colour and result."""
    pick = random.Random(seed)
    names = pick.sample(NAMES, pick.randint(4, 10))
    games, rounds = [], [[] for _ in names]
    for _ in range(pick.randint(2, 7)):
        order = pick.sample(range(len(names)), len(names))
        for white, black in zip(order[::2], order[1::2], strict=False):
            games.append((names[white], names[black], result := pick.choice("WLD")))
            rounds[white].append((black + 1, "w", result))
            rounds[black].append((white + 1, "b", TURNED[result]))
        if len(order) % 2:
            rounds[order[-1]].append(None)
    return names, games, rounds


POINTS, SIGNS = dict(zip("WLD", "10=", strict=True)), dict(zip("WLD", "+-=", strict=True))
NOTATIONS = [
    lambda no, side, result: f"{no}{side}{POINTS[result].replace('=', '½')}",
    lambda no, side, result: f"{no}{SIGNS[result]}/{side}",
    lambda no, side, result: f"{SIGNS[result]}{side.upper()}{no}",
    lambda no, _, result: f"{result}{no}",
    lambda no, _, result: f"{no}:{result}",
]


@pytest.mark.parametrize("seed", range(40))
def test_a_cross_table(seed):
    names, games, rounds = swiss(seed)
    write = NOTATIONS[seed % len(NOTATIONS)]
    rows = [
        [at + 1, name, *(write(*seat) if seat else "bye" for seat in rounds[at])]
        for at, name in enumerate(names)
    ]
    top = ["No", "Name", *(f"{'R' * (seed % 2)}{at + 1}" for at in range(len(rounds[0])))]
    assert read(tables([top, *rows])) == unordered(games)


def report(names, rounds, *about):
    lines = [
        f"001 {at + 1:4} m GM {name:33} {2000 + at} NOR {1:11} 1990/01/01  0.0 {at + 1:4}"
        + "".join(f"  {cell:>8}" for cell in rounds[at])
        for at, name in enumerate(names)
    ]
    return read_tables("\r\n".join([*about, *lines]).encode())


@pytest.mark.parametrize("seed", range(20))
def test_a_fide_report(seed):
    names, games, rounds = swiss(seed)
    bye = ["0000 - U", "H", ""][seed % 3]
    cells = [
        [f"{one[0]} {one[1]} {POINTS[one[2]]}" if one else bye for one in row] for row in rounds
    ]
    assert read(report(names, cells, "012 Cup, with a comma")) == unordered(games)


def test_a_reports_dates_ratings_and_forfeits():
    rounds = [["2 w 1", "3 - +"], ["1 b 0", "4 w ="], ["4 w W", "1 - -"], ["3 b L", "2 b ="]]
    found = report(NAMES[:4], rounds, f"{'132':89}  24/09/14  24/09/15")
    league = read_league(found, None)
    assert [
        (str(one.played), one["player"], one["side"], one["rating"]) for one in league.games
    ] == [
        ("2024-09-14", "Orla", "white", "2000"),
        ("2024-09-15", "Marek", "white", "2001"),
    ]
    assert {why: one.count for why, one in league.skips.items()} == {"forfeit": 2}


def test_two_players_of_one_name_stay_two():
    rows = ["No Name R1 R2", "1 Al 2w1 3b1", "2 Al 1b0 4w1", "3 Cy 4w1 1w0", "4 Di 3b0 2b0"]
    assert ("Al", "Al (2)", "W") in read(tables(map(str.split, rows)))


def test_a_grids_order_is_no_advantage():
    rows = ["x Al Bo Cy", "Al - W L", "Bo L - W", "Cy W L -"]
    assert {one["side"] for one in read_league(tables(map(str.split, rows)), None).games} == {""}
