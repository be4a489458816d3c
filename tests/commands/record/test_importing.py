from pathlib import Path

import pytest

from core.store.games.imports import Imports, Plan
from tests.support.samples import GAMES_CSV
from tests.support.shared import shared_file


def tally(output):
    return output["wins"], output["losses"], output["draws"]


def imported(terminal, content, *options):
    Path("games.csv").write_bytes(content)
    return terminal.json("record", "import", "games.csv", *options, "--yes")


def games(terminal, *record):
    return terminal.json("record", "history", *record)["games"][::-1]


def test_an_unfinished_game_is_not_a_result(terminal):
    file = shared_file("meijinsen_20180508_M7_10034.kif")
    assert "no finished games" in terminal.refusal("record", "import", file, "--player", "羽生善治")


def test_the_preview_says_what_it_read_and_changes_nothing(terminal):
    Path("games.csv").write_bytes(GAMES_CSV + b"2025-04-03,Dee,first,,red\n")
    text = terminal.text("record", "import", "games.csv")
    for part in ["5 games (3–1–1)", "2025-03-01 to 2025-04-02", "Side: “side”", "1 (row 7)"]:
        assert part in text
    assert "--yes" in text
    assert terminal.json("record", "list")["records"] == []


def test_one_undo_removes_a_whole_import(terminal):
    terminal.json("record", "add", "LL")
    assert tally(imported(terminal, GAMES_CSV)) == (3, 3, 1)
    assert tally(terminal.json("record", "undo")) == (0, 2, 0)
    assert imported(terminal, GAMES_CSV)["added"] == 5


def test_a_longer_export_adds_only_its_new_games_even_identical_ones(terminal):
    imported(terminal, GAMES_CSV)
    longer = GAMES_CSV + b"2025-04-02,Ben,first,win,blue\n2025-04-05,Aki,first,loss,red\n"
    output = imported(terminal, longer)
    assert (output["added"], tally(output)) == (2, (4, 2, 1))
    assert imported(terminal, GAMES_CSV, "--keep-repeats")["added"] == 5


def test_a_corrected_game_is_not_imported_again(terminal):
    imported(terminal, GAMES_CSV)
    terminal.json("record", "edit", 3, "win")
    assert imported(terminal, GAMES_CSV)["added"] == 0


def test_imported_games_take_their_place_by_date(terminal):
    terminal.json("record", "add", "L", "--date", "2025-03-10")
    terminal.json("record", "add", "L")
    imported(terminal, GAMES_CSV)
    assert terminal.json("record", "show")["recent"] == "WWLLDWL"
    assert games(terminal)[0]["columns"] == {"deck": "red"}


def test_a_date_in_the_future_is_pointed_out(terminal):
    Path("games.csv").write_bytes(GAMES_CSV.replace(b"2025-03-20", b"2095-03-20"))
    assert "2095-03-20 has not come yet" in terminal.text("record", "import", "games.csv")


def test_games_with_no_dates_join_no_season(terminal):
    terminal.json("record", "season", "spring")
    imported(terminal, b"result\nwin\nloss\n")
    assert [game["season"] for game in games(terminal)] == [None, None]


def test_columns_overrules_a_guess(terminal):
    table = b"Day,result,Outcome\n01/02/2025,win,loss\n03/02/2025,win,loss\n"
    Path("games.csv").write_bytes(table)
    refusal = terminal.refusal("record", "import", "games.csv", "--columns", "result=Outcome")
    assert "can't tell the day from the month" in refusal
    output = imported(terminal, table, "--columns", "result=Outcome, date=Day, dates=dmy")
    assert (tally(output), output["dates"]) == ((0, 2, 0), ["2025-02-01", "2025-02-03"])


def test_totals_and_typed_games_survive_an_export(terminal):
    terminal.json("record", "add", "199-99-3", "--tag", "=1+1")
    terminal.json("record", "add", "WWL", "--opponent", "@rival")
    export = Path(terminal.json("record", "export")["path"]).read_bytes()
    assert imported(terminal, export)["added"] == 0
    assert tally(imported(terminal, export, "copy")) == (201, 100, 3)
    assert games(terminal, "copy") == games(terminal)


def test_an_export_never_overwrites_an_earlier_one(terminal):
    terminal.json("record", "add", "W")
    assert len({terminal.json("record", "export")["path"] for _ in range(2)}) == 2


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "can't read"),
        (b"name,age\nAki,31\nBen,45\n", "no layout that I can read"),
        (b"winner,loser\nAki,Ben\nBen,Aki\n", "--player Ben"),
        (b"x" * (10 * 2**20 + 1), "10 MB"),
        (b"result\n" + b"W\n" * 200_001, "200,000"),
        (b"result\n" + b"W\nL\n" * 50_001, "100,000"),
        (b"result" + b",x" * 200 + b"\nW", "200 columns"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refused_file_leaves_nothing_behind(terminal, content, cause):
    Path("games.csv").write_bytes(content)
    assert cause in terminal.refusal("record", "import", "games.csv", "--yes")
    assert terminal.json("record", "list")["records"] == []


def test_an_import_is_planned_once(terminal, monkeypatch):
    imported(terminal, GAMES_CSV, "--columns", "side=none")
    plans, plan = [], Imports.plan
    monkeypatch.setattr(Imports, "plan", lambda *a, **k: plans.append(plan(*a, **k)) or plans[-1])
    longer = GAMES_CSV + b"2025-04-05,Aki,first,loss,red\n"
    output = imported(terminal, longer, "--columns", "none")
    assert (output["added"], output["updated"], len(plans)) == (1, 5, 1)


def test_a_preview_that_kept_no_plan_is_planned_when_it_is_confirmed(terminal, monkeypatch):
    monkeypatch.setattr(Plan, "kept_with", lambda _plan, file: file)  # as earlier releases left it
    assert imported(terminal, GAMES_CSV)["added"] == 5
