import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from core import errors
from core.models import Caller, Details, History, Tally
from core.store.database import Database
from core.store.schema import metadata

PLAYER, STRANGER = Caller(2**63 - 1), Caller(2**63 - 2)


def add(database, name, results, caller=PLAYER):
    def work(store):
        record = store.records.find(name) or store.records.create(name)
        return record, store.entries.add(record, results, Details())

    return database.write(caller, work)


def history(database, name, caller=PLAYER):
    return database.read(caller, lambda store: store.results.history(store.records.named(name)))


def names(database, caller=PLAYER):
    return [record.name for record in database.read(caller, lambda store: store.records.visible())]


def test_the_migrations_build_the_declared_schema(database_url):
    Database(database_url).close()
    engine = sa.create_engine(database_url)
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
    engine.dispose()


def test_a_write_is_there_for_the_next_process(database, database_url):
    add(database, "chess", History(Tally(199, 99)))
    add(database, "chess", History(sequence="WLD"))
    with closing(Database(database_url)) as reopened:
        assert history(reopened, "chess") == History(Tally(199, 99), "WLD")


def test_names_match_across_case_width_and_spacing(database):
    for name in ["Rapid Chess", "rapid  chess ", "ＲＡＰＩＤ　ＣＨＥＳＳ"]:
        add(database, name, History(sequence="W"))
    assert names(database) == ["Rapid Chess"]
    assert history(database, "RAPID CHESS").sequence == "WWW"


def test_a_stranger_cannot_reach_a_record(database):
    record, entry = add(database, "chess", History(sequence="W"))
    assert names(database, STRANGER) == []
    with pytest.raises(errors.NoSuchRecordError):
        history(database, "chess", STRANGER)
    with pytest.raises(errors.NotYourRecordError):
        database.read(STRANGER, lambda store: store.records.by_id(record.id))

    own, _ = add(database, "chess", History(sequence="L"), STRANGER)
    with pytest.raises(errors.AlreadyUndoneError):
        database.write(STRANGER, lambda store: store.entries.undo(own, entry.id))
    assert history(database, "chess").sequence == "W"


def test_an_undone_entrys_id_is_never_reused(database):
    record, first = add(database, "chess", History(sequence="W"))
    database.write(PLAYER, lambda store: store.entries.undo(record))
    _, second = add(database, "chess", History(sequence="L"))
    assert second.id != first.id
    assert history(database, "chess").sequence == "L"


def test_concurrent_writers_lose_nothing(database):
    with ThreadPoolExecutor(8) as threads:
        list(threads.map(lambda _: add(database, "chess", History(sequence="WL")), range(100)))
    assert history(database, "chess").sequence == "WL" * 100


def test_a_refused_write_leaves_no_record_behind(database):
    with pytest.raises(errors.NothingToAddError):
        add(database, "chess", History())
    assert names(database) == []


def test_limits(database):
    add(database, "totals", History(Tally(10_000_000, 0)))
    with pytest.raises(errors.CountTooLargeError):
        add(database, "totals", History(sequence="W"))

    add(database, "games", History(sequence="WL" * 50_000))
    with pytest.raises(errors.RecordFullError):
        add(database, "games", History(sequence="W"))

    database.write(PLAYER, lambda store: [store.records.create(f"deck {n}") for n in range(98)])
    with pytest.raises(errors.TooManyRecordsError):
        add(database, "one more", History(sequence="W"))


def test_a_newer_releases_database_is_refused(database_url):
    Database(database_url).close()
    with closing(sqlite3.connect("test.db")) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(errors.DatabaseTooNewError):
        Database(database_url)
