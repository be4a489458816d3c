"""Every storage format that has been released must open whole."""

import sqlite3
from contextlib import closing
from datetime import date, datetime
from zlib import crc32

import pytest

from core.clock import Clock
from core.logbook.saving import score_card, undo_on_card
from core.models import Caller, DrawRule, Result, Tally
from core.store import waiting as waiting_state
from core.store.database import Database
from core.store.schema import REVISION, metadata
from tests.support.databases import FORMATS, load, restore

HOST = Caller(1001, server_id=42, channel_id=2001)
VIEWER = Caller(1002, server_id=42, channel_id=2001)


def row_counts():
    with closing(sqlite3.connect("old.db")) as connection:
        tables = [
            name
            for [name] in connection.execute("SELECT name FROM sqlite_schema WHERE type = 'table'")
        ]
        return {
            name: connection.execute(f"SELECT count(*) FROM {name}").fetchone()[0]
            for name in tables
        }


def test_the_current_format_has_a_dump_with_a_row_in_every_table():
    assert FORMATS[-1].stem == REVISION
    restore(FORMATS[-1], "old.db")
    assert all(row_counts()[name] for name in metadata.tables)


@pytest.mark.parametrize("dump", FORMATS, ids=lambda path: path.stem)
def test_an_old_database_opens_whole(dump, monkeypatch):
    monkeypatch.setattr(waiting_state, "unix_now", lambda: 0)  # so that the waiting import is fresh
    url = restore(dump, "old.db")
    before = row_counts()
    before.pop("checkpoints", None)  # it held only what can be worked out again
    with closing(Database(url)) as database:
        assert row_counts().items() >= before.items()
        database.write(HOST, check_the_hosts_data)
        database.read(VIEWER, check_what_a_viewer_sees)


def check_the_hosts_data(store):
    record = store.records.default()
    assert (record.name, record.beta, record.draw_rule) == ("将棋", 10, DrawRule.HALF)
    assert store.users.clock() == Clock("Asia/Tokyo", 5)
    history = store.results.history(record)
    assert (history.carried, history.sequence) == (Tally(199, 99, 3), "WWLDWL")
    assert store.seasons.tallies(record) == {"spring": Tally(1, 1, 1)}
    first, *_, last = store.games.load(record)
    assert (first.played, first["opponent"], first.extras) == (
        date(2025, 3, 1),
        "Aki",
        {"deck": "red"},
    )
    assert (last.played, last["side"], last["tag"]) == (
        datetime.fromisoformat("2025-04-03T02:30"),
        "後手",
        "=1+1",
    )

    waiting = store.previews.take(3)
    target = store.records.create(waiting.record_name)
    store.imports.carry_out(target, waiting, store.imports.plan(target, waiting))
    assert next(iter(store.games.load(target))) == first
    assert store.imports.plan(record, waiting).is_new == [False] * 5

    undo_on_card(store, card := store.cards.here(), card.version)
    assert store.results.tally(store.records.named("team")) == Tally(1, 1)
    score_card(store, card := store.cards.here(), card.version, Result.WIN)


def check_what_a_viewer_sees(store):
    assert [record.name for record in store.records.visible()] == ["team", "将棋"]
    assert store.games.at(store.records.named("team"), 1).game["opponent_rating"] == "1520.5"
    board = store.guesses.scoreboard(store.cards.here())
    assert (board.score.overall, board.score.series, board.split) == (
        Tally(2, 1),
        Tally(1),
        Tally(0, 1),
    )
    assert [(one.user_id, one.right) for _, one in board.standings.guessers] == [(1002, 1)]


@pytest.mark.each_database
@pytest.mark.parametrize(
    ("game", "decks"),
    [(6, ["red", "red", "blue", "red", "blue", "blue"]), (5, None)],
    ids=["joined", "a game has both"],
)
def test_columns_that_shared_a_role_are_joined(database_url, tmp_path, game, decks):
    dump = tmp_path / "split.sql"
    dump.write_text(
        FORMATS[1].read_text("utf-8")
        + f"""
        INSERT INTO detail_names VALUES (1, 6, '使用デッキ');
        INSERT INTO detail_values
            VALUES (1, 6, 1, 'blue', {crc32(b"blue")}, 1), (1, 6, 2, 'gold', {crc32(b"gold")}, 1);
        UPDATE games SET details = json_set(details, '$."6"', 1) WHERE id = {game};
        UPDATE carried_totals SET details = json_set(details, '$."6"', 2);
        """,
        "utf-8",
    )
    load(dump, database_url)
    with closing(Database(database_url)) as database:
        games = database.read(HOST, lambda store: store.games.load(store.records.default()))
    if decks:
        assert [one.extras for one in games] == [{"deck": deck} for deck in decks]
        assert games.totals[0].details["deck"] == "gold"
    else:
        assert [*games][4].extras == {"deck": "blue", "使用デッキ": "blue"}


def test_a_column_that_was_kept_apart_from_a_field_stays_apart(database_url, tmp_path):
    dump = tmp_path / "apart.sql"
    dump.write_text(
        FORMATS[1].read_text("utf-8")
        + f"""
        INSERT INTO detail_names VALUES (1, 6, 'Tag');
        INSERT INTO detail_values VALUES (1, 6, 1, 'gold', {crc32(b"gold")}, 1);
        UPDATE games SET details = json_set(details, '$."6"', 1) WHERE id = 1;
        """,
        "utf-8",
    )
    load(dump, database_url)
    with closing(Database(database_url)) as database:
        first, *_ = database.read(HOST, lambda store: store.games.load(store.records.default()))
    assert first.extras == {"deck": "red", "Tag": "gold"}
