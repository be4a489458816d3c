"""Each named layout has an example, which no layout before it takes."""

import pytest

from core.importers.logs.layouts import OF_SIDES, first_fit
from core.importers.logs.mapping import ColumnMap
from core.importers.logs.rewriting import OF_CELLS
from core.importers.options import parse_options
from core.importers.tables import read_tables

EXAMPLES = {
    "doubles by side": ("red_1,red_2,blue_1,blue_2", ""),
    "doubles by winners and losers": ("Winner 1,Winner 2,Loser 1,Loser 2", ""),
    "doubles by number": ("Team A 1,Team A 2,Team B 1,Team B 2", ""),
    "a pair in each cell": ("Winners,Losers", ""),
    "the user's two sides": ("Up,Down", "first=Up, second=Down"),
    "two sides": ("Home,Away", ""),
    "players 1 and 2": ("Player 1,Player 2", ""),
    "winner and loser": ("Loser,Winner", ""),
    "one header twice": ("Team,Team", ""),
    "doubles by a shared prefix or suffix": (
        "team_x_front,team_x_back,team_y_front,team_y_back",
        "",
    ),
    "the same names around a result": ("Challenger,Result,Holder", ""),
}


def layout_of(headers, columns=""):
    names = ",".join(["Al/Bo", "Cy/Di", "Ed/Fi", "Gu/Hal"][: headers.count(",") + 1])
    others = ",".join(names.split(",")[::-1])
    rows = f"2024-05-01,{names}\n2024-05-02,{others}\n"
    rows = rows.replace("Cy/Di", "win") if "Result" in headers else rows
    [table] = read_tables(f"Date,{headers}\n{rows}".encode())
    mapping = ColumnMap(table, parse_options(columns))
    return next((name for name, layout in OF_SIDES.items() if layout.fit(mapping)), None)


@pytest.mark.parametrize("name", OF_SIDES)
def test_each_layout_is_the_first_to_fit_its_example(name):
    assert layout_of(*EXAMPLES[name]) == name


@pytest.mark.parametrize(
    ("headers", "columns", "name"),
    [
        ("Player 1,Player 2,Player 3", "", None),
        ("Player 1,Player 2,Player 3", "tag=none", None),
        ("Player 1,Player 2,Event", "tag=Event", "players 1 and 2"),
        ("Deck,Result,Their deck", "", None),
        ("Opponent,Win,Lose", "", None),
        ("Opponent,Win,Lose", "loser=Lose", "winner and loser"),
        ("Home,Away,Winner,Loser", "", "two sides"),
        ("Home,Away,Winner,Loser", "loser=Loser", "winner and loser"),
    ],
)
def test_what_rules_a_layout_out(headers, columns, name):
    assert layout_of(headers, columns) == name


def test_a_sentence_becomes_two_columns():
    [table] = read_tables(b"Date,Match\n2024-05-01,(1)Aki d. Ben [JPN]\n")
    columns = first_fit(OF_CELLS, table).columns[1:]
    assert {one.name: one.cells for one in columns} == {"Winner": ["Aki"], "Loser": ["Ben"]}
