import os
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import date

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from core import errors
from core.games.model import Game
from core.games.packing import Import, pack
from core.games.selection import Selection
from core.models import Caller, History, Result, Tally
from core.parsing.periods import Days, LastGames
from core.parsing.terms import parse_terms
from core.store import engines, space
from core.store.database import Database
from core.store.queries import Scope
from core.store.schema import REVISION, metadata, records
from core.store.transaction import Store
from tests.support.refusals import refused

pytestmark = pytest.mark.each_database

PLAYER, STRANGER = Caller(2**63 - 1), Caller(2**63 - 2)


def add(database, name, results, caller=PLAYER):
    def work(store):
        record = store.records.find(name) or store.records.create(name)
        return record, store.entries.add(record, results, {})

    return database.write(caller, work)


def history(database, name, caller=PLAYER):
    return database.read(caller, lambda store: store.results.history(store.records.named(name)))


def names(database, caller=PLAYER):
    return [record.name for record in database.read(caller, lambda store: store.records.visible())]


def test_the_migrations_build_the_declared_schema(database):
    with database.snapshot() as connection:
        context = MigrationContext.configure(connection)
        assert compare_metadata(context, metadata) == []
        assert context.get_current_revision() == REVISION


def test_a_write_is_there_for_the_next_process(database, database_url):
    add(database, "chess", History(Tally(199, 99)))
    add(database, "chess", History(sequence="WLD"))
    with closing(Database(database_url)) as reopened:
        assert history(reopened, "chess") == History(Tally(199, 99), "WLD")


def test_sqlite_is_told_to_reach_the_disk_even_on_macos(database):
    if not database.has_one_writer:
        pytest.skip("PostgreSQL has settings of its own")
    with database.transaction() as connection:
        query = "SELECT * FROM pragma_synchronous, pragma_fullfsync"
        assert tuple(connection.exec_driver_sql(query).one()) == (2, 1)  # FULL, and ON


def test_names_match_across_case_width_and_spacing(database):
    for name in ["Rapid Chess", "rapid  chess ", "ＲＡＰＩＤ　ＣＨＥＳＳ"]:
        add(database, name, History(sequence="W"))
    assert names(database) == ["Rapid Chess"]
    assert history(database, "RAPID CHESS").sequence == "WWW"


def test_a_stranger_cannot_reach_a_record(database):
    record, entry = add(database, "chess", History(sequence="W"))
    assert names(database, STRANGER) == []
    with refused("You have no record called"):
        history(database, "chess", STRANGER)
    with pytest.raises(errors.NotYourRecordError):
        database.read(STRANGER, lambda store: store.records.by_id(record.id))

    own, _ = add(database, "chess", History(sequence="L"), STRANGER)
    assert database.read(STRANGER, lambda store: store.acts.of_entry(own, entry.id)) is None
    database.write(STRANGER, lambda store: store.entries.remove(own, entry.id))
    assert history(database, "chess").sequence == "W"


def test_an_undone_entrys_id_is_never_reused(database):
    record, first = add(database, "chess", History(sequence="W"))
    database.write(PLAYER, lambda store: store.acts.undo(record, store.acts.last(record)))
    _, second = add(database, "chess", History(sequence="L"))
    assert second.id != first.id
    assert history(database, "chess").sequence == "L"


def test_concurrent_writers_lose_nothing(database):
    with ThreadPoolExecutor(8) as threads:
        list(threads.map(lambda _: add(database, "chess", History(sequence="WL")), range(100)))
    assert history(database, "chess").sequence == "WL" * 100


def test_a_refused_write_leaves_no_record_behind(database):
    with refused("so there is nothing to save"):
        add(database, "chess", History())
    assert names(database) == []


def any_details(pick):
    options = {
        "deck": ["ユベル", "ゆべる", "Tide"],
        "side": ["先", "first", "後"],
        "turns": "159",
    }
    return {name: pick.choice(values) for name, values in options.items() if pick.random() < 0.7}


def any_selection(pick):
    terms = [
        "deck=ゆべる",
        "deck!=Tide",
        "side=先攻|",
        "turns>=5",
        "turns<5",
        "result=win",
        "x=y",
    ]
    periods = [None, LastGames(3), Days(date(2025, 1, 2), None), Days(None, date(2025, 1, 2))]
    return Selection(
        pick.choice(periods),
        tuple(parse_terms(",".join(pick.sample(terms, pick.randrange(3))))),
    )


@pytest.mark.slow
def test_the_tally_size_vocabulary_and_selections_follow_any_mix_of_changes(database):
    pick = random.Random(0)

    def change_and_check(store):
        record = store.records.find("chess") or store.records.create("chess")
        sequence, count = "".join(pick.choices("WLD", k=3)), store.results.ordered(record).games
        saved = store.games.at(record, pick.randint(1, count)) if count else None
        day = pick.choice([None, date(2025, 1, 1), date(2025, 1, 2), date(2025, 1, 3)])
        match pick.randrange(7) if saved else 0:
            case 0:
                store.entries.add(record, History(Tally(1, 2), sequence), any_details(pick), day)
            case 1 | 2:
                rows = [
                    Game(Result(one), day, any_details(pick), row=pick.randint(1, 9))
                    for one in sequence
                ]
                file = Import(record.id, "", "games.csv", False, pack(rows))
                store.imports.carry_out(
                    record, file, store.imports.plan(record, file, corrections=True)
                )
            case 3:
                store.acts.undo(record, store.acts.last(record))
            case 4:
                store.corrections.remove(record, saved.id)
            case 5:
                store.corrections.correct(
                    record, saved, any_details(pick), Result(sequence[0]), day
                )
            case 6:
                store.corrections.correct(
                    record, any_selection(pick), {"turns": "", **any_details(pick)}
                )

        games, vocabulary = store.games.load(record), store.vocabulary(record)
        assert store.results.tally(record) == games.history.tally
        assert {pair for one in (*games, *games.totals) for pair in one.details.items()} == {
            (name, value) for name in vocabulary.names() for value in vocabulary.values(name, 99)
        }
        chosen = any_selection(pick)
        assert store.games.load(record, chosen).ids == chosen.of(games).ids

    for _ in range(120):
        database.write(PLAYER, change_and_check)
        with database.snapshot() as connection:
            assert connection.scalar(sa.select(records.c.size)) == counted_afresh(connection)


def counted_afresh(connection):
    rows = {name: connection.execute(one.select()).all() for name, one in metadata.tables.items()}
    return (
        sum(space.GAME + len(game.facts) for game in rows["games"])
        + sum(space.REMOVED_GAME + len(game.facts) for game in rows["removed_games"])
        + space.TOTALS * len(rows["carried_totals"])
        + sum(space.DETAIL * len(row.details) for row in rows["games"] + rows["carried_totals"])
        + sum(space.TEXT + len(row.name.encode()) for row in rows["detail_names"])
        + sum(space.TEXT + len(row.text.encode()) for row in rows["detail_values"])
    )


def test_limits(database):
    add(database, "totals", History(Tally(10_000_000, 0)))
    with refused("draws can each go up to"):
        add(database, "totals", History(sequence="W"))

    add(database, "games", History(sequence="WL" * 50_000))
    with refused("so nothing was saved"):
        add(database, "games", History(sequence="W"))

    database.write(PLAYER, lambda store: [store.records.create(f"deck {n}") for n in range(98)])
    with refused("one user or server may have"):
        add(database, "one more", History(sequence="W"))


def test_a_newer_releases_database_is_refused(database, database_url):
    with database.transaction() as connection:
        connection.execute(sa.text("UPDATE alembic_version SET version_num = '9999'"))
    with refused("release of Shoritsu wrote this database"):
        add(database, "chess", History(sequence="W"))
    with refused("release of Shoritsu wrote this database"):
        Database(database_url)


@pytest.mark.slow
def test_processes_that_start_together_migrate_once(database_url):
    code = (
        "import alembic.command; from core.store.database import Database; "
        f"print(flush=True); input(); Database({database_url!r}).close()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    processes = [subprocess.Popen([sys.executable, "-c", code], **pipes) for _ in range(3)]
    for process in processes:
        process.stdout.readline()
    for process in processes:
        os.write(process.stdin.fileno(), b"go\n")
    for process in processes:
        process.communicate()
    assert [process.returncode for process in processes] == [0] * 3


def test_a_write_that_waits_too_long_for_a_lock_says_so(database, database_url, monkeypatch):
    monkeypatch.setattr(engines, "LOCK_WAIT_SECONDS", 1)
    with closing(Database(database_url)) as impatient, refused("The database is locked"):
        database.write(PLAYER, lambda _: add(impatient, "chess", History(sequence="W")))


def test_a_read_only_database_says_so(database):
    read_only = "PRAGMA query_only=ON" if database.has_one_writer else "SET TRANSACTION READ ONLY"
    with refused("The database is read-only"), database.transaction() as connection:
        connection.exec_driver_sql(read_only)
        Store(Scope(connection, PLAYER)).records.create("chess")
