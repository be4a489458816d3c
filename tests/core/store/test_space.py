"""The limit on what one owner stores."""

from contextlib import closing
from pathlib import Path

import pytest

from core.games.model import Game
from core.games.packing import Import, pack
from core.games.selection import EVERYTHING
from core.models import Caller, History, Result
from core.store.database import Database
from tests.support.databases import created_by_copying
from tests.support.refusals import refused

pytestmark = pytest.mark.each_database

PLAYER, OTHER = Caller(1, server_id=42), Caller(2, server_id=42)
FULL = "past {limit:,} MB, so nothing was saved"
MEGABYTE = 10**6


@pytest.fixture
def small(database_url, new_sqlite_file):
    with created_by_copying(new_sqlite_file), closing(Database(database_url, MEGABYTE)) as opened:
        yield opened


def add(database, games, name="chess", caller=PLAYER):
    def work(store):
        record = store.records.find(name) or store.records.create(name)
        store.entries.add(record, History(sequence="W" * games), {"deck": "red"})

    database.write(caller, work)


def change(database, work):
    return database.write(PLAYER, lambda store: work(store, store.records.named("chess")))


def games_in(database):
    return change(database, lambda store, record: store.results.tally(record).games)


def wordy_file(games):
    rows = [Game(Result.WIN, None, {"memo": f"{row:0200}"}, row=row + 1) for row in range(games)]
    return Import(None, "chess", "wordy.csv", False, pack(rows))


def test_an_owners_records_share_one_limit_and_others_have_their_own(small):
    add(small, 3_000)
    with refused(FULL, limit=1):
        add(small, 3_000, "shogi")
    add(small, 3_000, caller=OTHER)
    change(small, lambda store, record: store.acts.undo(record, store.acts.last(record)))
    add(small, 3_000, "shogi")


def test_an_import_whose_text_passes_the_limit_leaves_nothing_behind(small):
    add(small, 1)
    file = wordy_file(3_000)  # the games alone would fit
    plan = change(small, lambda store, record: store.imports.plan(record, file))
    with refused(FULL):
        change(small, lambda store, record: store.imports.carry_out(record, file, plan))
    assert games_in(small) == 1


def test_an_import_that_cannot_fit_is_refused_at_its_preview(small):
    with refused(FULL):
        small.read(PLAYER, lambda store: store.imports.plan(None, wordy_file(6_000)))


def test_waiting_imports_count(small):
    waiting = Import(None, "chess", "large.csv", False, bytes(600_000))
    first = small.write(PLAYER, lambda store: store.previews.keep(waiting))
    with refused(FULL) as caught:
        small.write(PLAYER, lambda store: store.previews.keep(waiting))
    assert "Imports that are waiting count too" in caught.value.args[1]
    small.write(PLAYER, lambda store: store.previews.take(first))
    small.write(PLAYER, lambda store: store.previews.keep(waiting))


def test_an_owner_over_a_lowered_limit_can_correct_and_remove_but_not_grow(database, small):
    add(database, 6_000)
    first = change(small, lambda store, record: store.games.at(record, 1))
    change(small, lambda store, record: store.corrections.correct(record, first, {"map": "Dust"}))
    change(small, lambda store, record: store.corrections.remove(record, first.id))
    with refused(FULL):
        change(small, lambda store, one: store.corrections.correct(one, EVERYTHING, {"map": "x"}))
    with refused(FULL):
        add(small, 1)
    assert games_in(small) == 5_999


def test_the_reckoning_is_close_to_what_sqlite_takes(database):
    if not database.has_one_writer:
        pytest.skip("PostgreSQL lays its rows out differently")
    add(database, 1)
    file = wordy_file(5_000)
    plan = change(database, lambda store, record: store.imports.plan(record, file))
    change(database, lambda store, record: store.imports.carry_out(record, file, plan))
    reckoned = change(database, lambda _, record: record.size)
    database.close()
    assert Path("test.db").stat().st_size == pytest.approx(reckoned, rel=0.25)


def test_the_operator_sets_the_limit(terminal, monkeypatch):
    monkeypatch.setenv("SHORITSU_MEGABYTES_PER_OWNER", "2")
    assert "past 2 MB" in terminal.refusal("record", "add", "100000連勝")
