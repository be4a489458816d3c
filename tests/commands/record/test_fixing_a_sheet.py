"""A row that was fixed in a sheet corrects its game, and a new row never does."""

from pathlib import Path

import pytest

from tests.support.chat import text_of

HEADERS = ["date", "result", "opponent", "side"]
SHEET = [
    ["2025-01-02", "W", "Ann", "first"],
    ["2025-01-04", "W", "Ben", "second"],
    ["2025-01-06", "L", "Cai", "first"],
]
FIXES = [(0, "2025-01-05"), (0, "2025-03-01"), (0, "2024-12-01"), (1, "D"), (2, "Dee"), (2, "")]
FIXES += [(3, "home")]


def as_csv(rows, columns=range(4)):
    return "".join(",".join(row[at] for at in columns) + "\n" for row in [HEADERS, *rows])


def fixed(rows, row, column, value):
    return [
        [value if (at, its) == (row, column) else cell for its, cell in enumerate(cells)]
        for at, cells in enumerate(rows)
    ]


@pytest.fixture
def bring(terminal):
    def bring(text, *flags, name="log.csv"):
        Path(name).write_text(text)
        done = terminal.json("record", "import", name, "--yes", *flags)
        return done["added"], done["updated"]

    return bring


def saved(terminal, columns=range(4)):
    games = reversed(terminal.json("record", "history")["games"])
    return [[game[HEADERS[at]] or "" for at in columns] for game in games]


@pytest.mark.parametrize("row", range(3))
@pytest.mark.parametrize(("column", "value"), FIXES)
def test_a_fix_corrects_its_game_and_can_be_undone(terminal, bring, row, column, value):
    rows = fixed(SHEET, row, column, value)
    bring(as_csv(SHEET))
    assert bring(as_csv(rows), "--corrections") == (0, 1)
    assert saved(terminal) == sorted(rows)
    assert bring(as_csv(rows)) == (0, 0)
    terminal.json("record", "undo")
    assert saved(terminal) == SHEET


@pytest.mark.each_database
@pytest.mark.parametrize("row", range(3))
@pytest.mark.parametrize(("column", "value"), FIXES[3:5])
def test_an_undated_list_is_corrected_beside_a_new_row(terminal, bring, row, column, value):
    rows, undated = [*fixed(SHEET, row, column, value), ["", "L", "Eve", "first"]], [1, 2, 3]
    bring(as_csv(SHEET, undated))
    assert bring(as_csv(rows, undated), "--corrections") == (1, 1)
    assert saved(terminal, undated) == [one[1:] for one in rows]
    assert bring(as_csv(rows, undated)) == (0, 0)


@pytest.mark.parametrize("columns", [[0, 1], [1]], ids=["dated", "undated"])
def test_among_games_that_look_alike_it_is_the_one_in_that_place(terminal, bring, columns):
    def sheet(results):
        return as_csv([["2025-01-02", one] for one in results], columns)

    bring(sheet("WLWL"))
    assert bring(sheet("LLWL"), "--corrections") == (0, 1)
    assert saved(terminal, [1]) == [[one] for one in "LLWL"]


@pytest.mark.parametrize("columns", [[0, 1, 2], [1, 2]], ids=["dated", "undated"])
def test_a_row_that_was_imported_by_itself(bring, columns):
    rows = [*SHEET, ["2025-06-01", "W", "Dee"]]
    bring(as_csv(SHEET, columns))
    bring(as_csv(rows, columns))
    fix = fixed(rows, 3, *((0, "2025-01-08") if 0 in columns else (1, "L")))
    assert bring(as_csv(fix, columns), "--corrections") == (0, 1)


def test_a_fix_can_be_fixed_back(terminal, bring):
    bring(as_csv(SHEET))
    bring(as_csv(fixed(SHEET, 1, 1, "L")), "--corrections")
    assert bring(as_csv(SHEET)) == (0, 0)
    assert bring(as_csv(SHEET), "--corrections") == (0, 1)
    assert saved(terminal) == SHEET


def test_a_game_joins_the_season_of_its_fixed_date(terminal, bring):
    bring(as_csv(SHEET))
    terminal.json("record", "season", "spring", "--date", "2025-02-01")
    bring(as_csv(fixed(SHEET, 2, 0, "2025-03-01")), "--corrections")
    assert terminal.json("record", "history")["games"][0]["season"] == "spring"


def test_a_leagues_winner_and_loser_change_places(terminal, bring):
    text = "date,winner,loser\n2025-01-02,Ann,Ben\n2025-01-03,Ben,Cai\n2025-01-04,Ann,Cai\n"
    bring(text, "--league")
    assert bring(text.replace("Ben,Cai", "Cai,Ben"), "--league", "--corrections") == (0, 1)
    assert terminal.json("rate", "--record", "log", "--where", "Ben")["losses"] == 2


AGAIN = ["2025-01-09", "W", "Ann", "first"]


@pytest.mark.parametrize(
    ("rows", "new"),
    [
        ([*SHEET, ["2025-01-06", "W", "Cai", "first"]], 1),  # a rematch
        ([*SHEET[1:], AGAIN], 1),  # the latest three
        ([AGAIN, *SHEET[:0:-1]], 1),  # the same, newest first
        ([*SHEET[:2], ["2025-01-09", "W", "Dee", "first"]], 1),  # another game in a row's place
        ([["2025-01-06", "W", "Cai", "first"]], 1),  # a sheet of its own
        ([SHEET[2], ["2025-01-09", "W", "Ben", "second"]], 1),  # with most of the old one gone
        ([SHEET[0], SHEET[2], *([f"2025-02-0{n}", *SHEET[1][1:]] for n in (1, 2))], 2),
    ],
)
def test_a_new_game_is_not_a_correction(bring, rows, new):
    bring(as_csv(SHEET))
    assert bring(as_csv(rows), "--corrections") == (new, 0)


def test_nor_is_a_game_like_one_from_another_file(bring):
    bring(as_csv(SHEET))
    bring(as_csv([["2025-01-06", "W", "Dee", "first"]]), name="other.csv")
    assert bring(as_csv([*SHEET, ["2025-01-06", "L", "Dee", "first"]]), "--corrections") == (1, 0)


def test_nor_is_another_undated_list(bring):
    bring("result\n" + "\n".join("WWLWLLWWWL"))
    assert bring("result\n" + "\n".join("WLLWLLWLWL"), "--corrections") == (10, 0)


@pytest.mark.parametrize("columns", [[0, 1, 2], [1, 2]], ids=["dated", "undated"])
async def test_the_preview_offers_it(chat, columns):
    async def preview(rows):
        return await chat.slash("record import", file=("log.csv", as_csv(rows, columns).encode()))

    await chat.press(await preview(SHEET), "Import")
    offer = await preview(fixed(SHEET, 2, 1, "W"))
    assert "1 game, counted as new" in text_of(offer)
    assert "At 3–0" in text_of(await chat.press(offer, "Take them as corrections"))
