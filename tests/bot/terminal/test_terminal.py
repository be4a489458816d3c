import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from commands.kit import language_for
from commands.registry import all_commands
from tests.support.samples import GAMES_CSV

SERVERS_ONLY = "record share", "match ", "club "


def test_running_out_of_memory_is_a_refusal(terminal, monkeypatch):
    monkeypatch.setattr("commands.record.importing.find_games", lambda *_: bytes(2**60))
    Path("games.csv").write_text("result\nwin")
    assert "needs more memory" in terminal.refusal("record", "import", "games.csv")


def test_leading_options_go_by_position_or_by_flag(terminal):
    by_flag = terminal.json("rate", "--wins", 28, "--losses", 3, "--beta", 10)
    assert by_flag["mean"] == 38 / 51
    assert terminal.json("rate", 28, 3, 10) == by_flag
    assert terminal.json("--lang", "ja", "rate", 28, "--beta", 10, 3, "--private") == by_flag


@pytest.mark.parametrize("wins", ["1200", "１２００", "1,200", " 1200 ", "1200.0"])
def test_numbers_as_people_type_them(terminal, wins):
    assert terminal.json("rate", wins, 0, "０．５", "--interval", "HDI")["mean"] == 1200.5 / 1201


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("rate -1 0", "--wins can't be “-1”"),
        ("rate 10000001 0", "0 to 10,000,000"),
        ("rate 2.5 0", "whole number"),
        ("rate --wins 28-0", "goes in --record"),
        ("rate 1 1 nan", "--beta"),
        ("rate 1 1 inf", "--beta"),
        ("rate 1 1 0,5", "--beta"),
        ("rate 1 1 --level 0.95", "50 to 99.9"),
        ("rate 1 1 --interval wide", "central, hdi"),
        ("rate 1 1 2 3", "“3” is left over"),
        ("rate 1 --wins 1", "--wins is given twice"),
        ("rate 1 1 --colour red", "--colour"),
        ("rate 1 1 --lang fr", "--lang"),
        ("rate 1 1 --name " + "x" * 101, "1 to 100 characters"),
        ("streak 0", "1 to 10,000"),
        ("record add", "--result is missing"),
        ("record erase", "record undo"),
        ("run now", "now"),
    ],
)
def test_bad_input_names_its_cause(terminal, line, cause):
    assert cause in terminal.refusal(*line.split())


def test_a_picture_is_saved_unless_only_json_is_asked_for(terminal, tmp_path):
    terminal.json("rate", 28, 0)
    assert list(tmp_path.iterdir()) == []
    path = Path(terminal.text("rate", 28, 0).splitlines()[-1].removeprefix("Picture: "))
    assert (path.parent, Image.open(path).format) == (tmp_path, "PNG")
    terminal.json("streak", 3, "--animate", "--out", "new/run.gif")
    assert Image.open("new/run.gif").format == "GIF"


def test_an_unwritable_picture_path_is_explained(terminal):
    Path("file").touch()
    outcome = terminal.run("rate", 28, 0, "--out", "file/picture.png")
    assert outcome.status == 2
    assert "--out" in outcome.err


def test_japanese(terminal):
    assert terminal.text("rate", 28, 0, "--lang", "ja").startswith("次の試合に勝つ確率は93.8%")
    assert "整数を指定" in terminal.refusal("rate", "--wins", "x", "--lang", "ja")
    assert "勝った試合の数" in terminal.text("rate", "--help", "--lang", "ja")


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "ja"])
def test_help_lists_every_command_and_its_examples_run(terminal, language):
    _ = language_for(language)
    Path(_("games.csv")).write_bytes(GAMES_CSV)
    Path("titanic.csv").write_text("survived,sex\n" + "1,female\n0,male\n" * 5)
    Path("league.csv").write_text("winner,loser\nKC,CHI\nCHI,GB\n")
    for side in ("first", "second"):
        terminal.json("record", "add", "WWLWL", _("chess"), "--side", side)
    listed = terminal.json("help", "--lang", language)["commands"]
    assert [entry["name"] for entry in listed] == [command.name for command in all_commands()]
    for entry in listed:
        assert entry["name"] in terminal.text("--lang", language)
        assert "--json" in terminal.text(*entry["name"].split(), "--help", "--lang", language)
        for example in entry["examples"]:
            for record in ["main", _("chess")]:
                details = ["--side", "first", "--details", _("deck=Ember, opponent deck=Tide")]
                terminal.json("record", "add", "WWL", record, *details)
            outcome = terminal.run(*shlex.split(example)[1:], "--json")
            in_a_server = "server" in example or f"{entry['name']} ".startswith(SERVERS_ONLY)
            in_a_server |= example.endswith("leaderboard") or "--together" in example
            assert outcome.status == (2 if in_a_server else 0), outcome.err


def run_python(code, **environment):
    command = [sys.executable, "-c", code]
    return subprocess.run(command, capture_output=True, env=os.environ | environment, check=True)


def test_a_typed_estimate_imports_neither_matplotlib_nor_the_store():
    code = """
import sys
from bot.terminal.main import run_command_line
run_command_line(["rate", "28", "0", "--json"])
slow = {"matplotlib", "rustworkx", "sqlalchemy", "core.store", "scipy.stats"}
print(sorted(slow & set(sys.modules)))
"""
    assert run_python(code).stdout.splitlines()[-1] == b"[]"


def test_a_japanese_windows_console_gets_an_answer():
    code = "from bot.terminal.main import run_command_line; run_command_line(['help'])"
    assert b"shoritsu rate" in run_python(code, PYTHONIOENCODING="cp932").stdout
