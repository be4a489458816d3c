"""`HHTH` is a record wherever `WWLW` is, unless something saved has that name."""

import pytest


@pytest.mark.parametrize("tosses", ["HHTH", "表表裏表"])
@pytest.mark.parametrize(
    "line",
    [
        "rate --record {}",
        "streak --record {}",
        "predict --record {}",
        "compare {} 5-5",
        "versus 5-5 {}",
    ],
)
def test_tosses_are_a_record(terminal, line, tosses):
    assert terminal.json(*line.format(tosses).split()) == terminal.json(
        *line.format("WWLW").split()
    )


def test_a_live_card_starts_from_tosses_and_saves_no_record(terminal):
    assert "3–1" in terminal.text("live", "start", "--record", "HHTH")
    assert "HHTH" not in terminal.text("record", "list")


def test_tosses_are_saved_and_a_records_name_comes_first(terminal):
    terminal.text("record", "add", "--result", "裏裏表", "--record", "HHTH")
    found = terminal.json("rate", "--record", "hhth")
    assert (found["wins"], found["losses"]) == (1, 2)
    assert terminal.json("versus", "HHTH", "0-9")["a"] == "HHTH"


def test_part_of_a_players_name_comes_first(terminal, tmp_path):
    (tmp_path / "cup.csv").write_text("winner,loser\nThomas,Aki\nAki,Ben\nThomas,Ben\n")
    terminal.text("record", "import", "cup.csv", "--record", "cup", "--league", "--yes")
    assert terminal.json("versus", "Aki", "th")["b"] == "Thomas"
    assert terminal.json("compare", "Aki", "HHTH") == terminal.json("compare", "Aki", "WWLW")


def test_a_record_that_was_named_before_its_name_read_as_results_still_comes_first(
    terminal, monkeypatch
):
    monkeypatch.setattr("core.records.references._reads_as_results", lambda _: False)
    terminal.text("record", "add", "--result", "WLLL", "--record", "3 of 5")
    assert terminal.json("rate", "--record", "3 of 5")["losses"] == 3
    assert "1–3" in terminal.text("compare", "3 of 5", "5-5")
