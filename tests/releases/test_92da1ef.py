"""The data, exports and buttons that release 92da1ef left behind must keep working.

Everything in `92da1ef/` came from that release's own code, run in an `OldServer`. Members typed
games, imported `files/`, corrected, shared and broadcast, and the database was dumped. `exports/`
is what it then exported. Each scene in `scenes.json` was played on a fresh copy of the dump:

- `run` is a command line, with the `json` that it printed, less sampled figures.
- `press` is a `custom_id` from a message that the release sent, with where the `answer` went and
  some figures that it `shows`.

Never record these again with later code. Change an answer only where it was wrong. These were:

- `deck` from one file and `Deck` from another were kept apart, and are now one detail.
- A group that lost all its rated games had a performance above the whole record's.
- `games_to_settle` gave an even chance of a verdict, and now gives 80%.
- The leaderboard allowed for no exceptional players. Its `json` is checked with them turned off,
  and its buttons no longer list the estimates that they show.
- The leaderboard let a few games lead. Its order is checked with no record provisional.
"""

import csv
import io
import json
import math
import re
import shutil
from pathlib import Path

import pytest

from core.ratings import board, pooling
from tests.support.chat import shown_by
from tests.support.databases import load
from tests.support.old_server import OldServer

RELEASE = Path(__file__).with_name("92da1ef")
SCENES = json.loads((RELEASE / "scenes.json").read_text("utf-8"))
EXPORTS = [(*path.stem.split("-"), path) for path in sorted(RELEASE.glob("exports/*.csv"))]
IMPORTS = [  # all but cup.csv, which lost a game that the release kept no trace of
    ("aki", "ladder", "ladder.csv"),  # one of its games was corrected afterwards
    ("aki", "ladder", "ladder-other-columns.csv"),
    ("aki", "roleless", "roleless.csv --columns 'month=none, time=none, side=none, tag=none'"),
    ("aki", "undated", "undated.csv"),
    ("aki", "将棋", "対戦記録.csv"),
    ("aki", "将棋", "shogi.kif --player 秋山明"),
    ("aki", "将棋", "shogi.csa --player 秋山明"),
    ("aki", "chess", "chess.pgn"),
    ("ben", "Owls", "league.csv --player Owls"),
    ("terminal", "main", "undated.csv"),
]


@pytest.fixture(autouse=True)
def left_behind(database_url):
    load(RELEASE / "database.sql", database_url)
    shutil.copytree(RELEASE, ".", dirs_exist_ok=True)


@pytest.fixture
def server(chat, terminal, monkeypatch):
    return OldServer(chat, terminal, monkeypatch)


def assert_same(now, then, where):
    """Objects may have gained keys."""
    if isinstance(then, dict):
        assert now.keys() >= then.keys(), where
        for key in then:
            assert_same(now[key], then[key], f"{where} > {key}")
    elif isinstance(then, list):
        assert len(now) == len(then), where
        for index, pair in enumerate(zip(now, then, strict=True)):
            assert_same(*pair, f"{where} > {index}")
    else:
        assert now == (pytest.approx(then) if isinstance(then, float) else then), where


async def check_press(server, step):
    answer = await server.press(step["press"], step["on"], step["by"], step.get("choice"))
    where = "private" if answer.ephemeral else "public"
    if answer.id == step["on"]["message_id"]:
        where = "edit"
    text = shown_by(answer)
    assert where == step["answer"], f"{step['press']}: {text}"
    assert server.UNTOUCHED not in text, step["press"]
    for figure in step["shows"]:
        assert re.search(rf"(?<![\d–]){re.escape(figure)}(?![\d–])", text), (step["press"], text)
    if "file" in step:
        assert [file.filename for file in answer.attachments] == [step["file"]]


async def exported(server, by, record):
    await server.run(f"record export --record {record} --out now.csv", by)
    lines = lines_of(Path("now.csv"))
    if lines[0].endswith(",shoritsu_settings\r\n"):  # a column that the release did not write
        return [line.rpartition(",")[0] + "\r\n" for line in lines]
    return lines


def lines_of(export, *, one_deck=False):
    lines = export.read_bytes().decode().splitlines(keepends=True)
    if not (one_deck and "Deck_" in lines[0]):
        return lines
    rows, merged = list(csv.reader(lines)), io.StringIO()
    first, second = map(rows[0].index, ("deck", "Deck_"))
    for row in rows:
        other = row.pop(second)
        row[first] = row[first] or other
    csv.writer(merged).writerows(rows)
    return merged.getvalue().splitlines(keepends=True)


def test_every_button_of_the_release_is_pressed():
    steps = [step for scene in SCENES.values() for step in scene if "press" in step]
    pressed = {step.get("choice", step["press"]).partition(":")[0] for step in steps}
    actions = set((RELEASE / "actions.txt").read_text().split())
    assert pressed == actions - {"live"}  # which redraws a card, and was never on a button
    assert any(step["press"] == "menu" for step in steps)


@pytest.mark.slow
@pytest.mark.each_database
@pytest.mark.parametrize("scene", SCENES)
async def test_a_scene_plays_as_it_did(server, scene, monkeypatch):
    monkeypatch.setattr(pooling, "_EXCEPTIONAL_WEIGHT", math.inf)
    monkeypatch.setattr(board, "SETTLING_GAMES", 0)
    for step in SCENES[scene]:
        if "run" in step:
            assert_same(await server.run(step["run"], step["by"]), step["json"], step["run"])
        else:
            await check_press(server, step)


@pytest.mark.each_database
async def test_records_export_as_they_did(server):
    for by, record, old_export in EXPORTS:
        assert await exported(server, by, record) == lines_of(old_export, one_deck=True)


@pytest.mark.each_database
async def test_files_and_exports_hold_nothing_new_for_their_records(server):
    files = [(by, record, f"files/{words}") for by, record, words in IMPORTS]
    exports = [(by, record, f"exports/{path.name}") for by, record, path in EXPORTS]
    for by, record, words in files + exports:
        preview = await server.run(f"record import {words} --record {record} --yes", by)
        assert preview["found"]["games"], words
        assert (preview["new"], preview["added"]) == (0, 0), words
    for by, record, old_export in EXPORTS:
        assert await exported(server, by, record) == lines_of(old_export, one_deck=True)


@pytest.mark.each_database
async def test_an_export_imports_whole_into_a_new_record(server):
    for number, (by, _, old_export) in enumerate(EXPORTS):
        await server.run(f"record import exports/{old_export.name} --record copy{number} --yes", by)
        assert await exported(server, by, f"copy{number}") == lines_of(old_export)
