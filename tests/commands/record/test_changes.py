import csv

import pytest

from tests.support.shared import shared_file

pytestmark = pytest.mark.each_database

KEYS = ("wins", "losses", "draws", "current_streak", "longest_streak")


def shown(terminal, *record):
    output = terminal.json("record", "show", *record)
    return tuple(output[key] for key in KEYS)


def test_fujiis_first_200_games_pasted_as_one_sequence(terminal):
    with shared_file("fujii.csv").open(encoding="utf-8") as file:
        pasted = "".join(row["result"] for row in csv.DictReader(file))
    terminal.json("record", "add", "--result", pasted)
    assert shown(terminal) == (168, 32, 0, 5, 29)


def test_the_reply_says_what_was_stored(terminal):
    text = terminal.text("record", "add", "WWL", "chess", "rival", "white", "blitz")
    assert "57.1% to win the next game" in text
    assert "WWL (3 games, 2–1) · against rival · side: white · tag: blitz" in text
    assert "This starts the record “chess”" in text
    assert "starts" not in terminal.text("record", "add", "win", "chess")


def test_totals_make_no_streak_and_break_none(terminal):
    terminal.json("record", "add", "199-0")
    assert shown(terminal) == (199, 0, 0, 0, 0)
    for result in ["WW", "0-99-4", "draw", "win"]:
        terminal.json("record", "add", result)
    assert shown(terminal) == (202, 99, 5, 3, 3)


def test_a_losing_streak_is_negative(terminal):
    assert shown(terminal, "WWWLL") == (3, 2, 0, -2, 3)


def test_undo_takes_back_one_whole_entry_at_a_time(terminal):
    terminal.json("record", "add", "10-5")
    terminal.json("record", "add", "WWL", "--opponent", "rival")
    terminal.json("record", "add", "L", "chess")
    text = terminal.text("record", "undo")
    assert "Removed: WWL (3 games, 2–1) · against rival" in text
    assert "The next undo takes back: 10–5" in text
    assert shown(terminal) == (10, 5, 0, 0, 0)
    assert "now empty" in terminal.text("record", "undo")
    assert shown(terminal) == (0, 0, 0, 0, 0)
    assert "nothing to undo" in terminal.refusal("record", "undo")
    assert shown(terminal, "chess") == (0, 1, 0, -1, 0)


def test_a_new_user_is_told_how_to_start(terminal):
    assert "shoritsu record add" in terminal.text("record", "show")
    assert "nothing to undo" in terminal.refusal("record", "undo")


def test_recent_form_is_the_last_ten(terminal):
    assert "WWWLL WWDWW (7–2–1)" in terminal.text("record", "show", "LLLLL WWWLL WWDWW")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["WW?L"], "“?l”"),
        (["28/30"], "28/30 could mean"),
        (["0-0"], "no games"),
        (["win", "28-0"], "can't be called “28-0”"),
        (["10000000-0"], "10,000,000"),
    ],
)
def test_bad_input_changes_nothing(terminal, words, cause):
    terminal.json("record", "add", "WL")
    assert cause in terminal.refusal("record", "add", *words)
    assert shown(terminal) == (1, 1, 0, -1, 1)


def test_sql_in_a_name_is_only_a_name(terminal):
    name = "x'); DROP TABLE games; -- %_"
    terminal.json("record", "add", "WW", name)
    assert terminal.json("record", "show", name)["record"] == name
    assert "no record called" in terminal.refusal("record", "show", "%")
