"""An export carries its record's β and draw rule."""

import csv
from pathlib import Path

import pytest

from tests.support.chat import text_of

# 7 wins, 3 losses and 2 draws at half a win each, on a prior of 10 and 10.
MEAN = (7 + 1 + 10) / (12 + 20)


@pytest.fixture
def export(terminal):
    terminal.json("record", "add", "WWWWWWWLLLDD")
    terminal.json("record", "settings", "--beta", "10", "--draws", "half")
    terminal.json("record", "export")
    return Path("shoritsu-main.csv")


def settings(terminal, name):
    found = terminal.json("record", "settings", "--record", name)
    return found["beta"], found["draw_rule"]


def test_they_follow_the_usual_columns(export):
    headers, *rows = csv.reader(export.read_text("utf-8-sig").splitlines())
    assert headers[9:] == ["shoritsu_id", "shoritsu_settings"]
    assert [row[10] for row in rows] == ["beta=10 draws=half"] * 12


@pytest.mark.each_database
@pytest.mark.parametrize("exists", [False, True])
def test_a_new_or_empty_record_takes_them_until_that_is_undone(terminal, export, exists):
    if exists:
        terminal.json("record", "create", "copy")
    terminal.json("record", "import", export, "--record", "copy", "--yes")
    assert terminal.json("rate", "--record", "copy")["mean"] == pytest.approx(MEAN)
    terminal.json("record", "undo", "--record", "copy")
    assert settings(terminal, "copy") == (2, "ignore")
    terminal.json("record", "undo", "--record", "copy", "--redo")
    assert settings(terminal, "copy") == (10, "half")


def test_a_record_with_games_keeps_its_own(terminal, export):
    terminal.json("record", "add", "3-1", "--record", "other")
    words = "record", "import", export, "--record", "other"
    assert "The file's are β = 10, draws: half a win" in terminal.run(*words).out
    terminal.json(*words, "--yes")
    assert settings(terminal, "other") == (2, "ignore")


@pytest.mark.parametrize("typed", ["beta=0", "beta=nan", "beta=", "draws=twice"])
def test_a_setting_that_was_spoilt_is_named(terminal, export, typed):
    export.write_text(export.read_text("utf-8").replace("beta=10", typed), "utf-8")
    assert typed in terminal.refusal("record", "import", export, "--record", "copy")


async def test_the_preview_says_so_and_a_changed_record_still_takes_them(chat, export):
    file = export.name, export.read_bytes()
    preview = await chat.slash("record import", file=file, record="copy")
    assert "**Settings to restore**: β = 10, draws: half a win" in text_of(preview)
    await chat.slash("record create", name="copy")
    assert f"{MEAN:.1%}"[:3] in text_of(await chat.press(preview, "Import"))
