"""Whose reads and writes wait for whose."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.backend import PooledBackend
from core.errors import DatabaseLockedError
from core.models import Caller
from core.store import engines
from core.store.database import Database
from tests.support.stand_in import eventually
from tests.support.turns import Held, settle, start

GREEDY, OTHER = Caller(1, server_id=7), Caller(2, server_id=7)


@pytest.fixture
def backend(database):
    with closing(PooledBackend(database, None, None)) as pooled:
        yield pooled


def ask(method, caller, work):
    return start(caller.user_id, method(caller, work))


@pytest.mark.each_database
async def test_a_read_waits_for_nobody_elses_reads_or_writes(backend):
    with Held() as held:
        theirs = [ask(method, GREEDY, held) for method in [backend.write, backend.read] * 12]
        await eventually(lambda: held.begun)
        assert await ask(backend.read, OTHER, lambda store: store.records.own()) == []
        assert held.begun == 1
    await asyncio.gather(*theirs)


async def test_a_write_waits_for_one_of_anothers_and_its_user_can_read_meanwhile(backend):
    order = []
    with Held() as held:
        writes = [ask(backend.write, GREEDY, held)]
        for server in range(4, 10):
            elsewhere = Caller(GREEDY.user_id, server_id=server)
            writes.append(ask(backend.write, elsewhere, lambda _: order.append("greedy")))
        writes.append(ask(backend.write, OTHER, lambda _: order.append("other")))
        assert await ask(backend.read, OTHER, lambda store: store.records.own()) == []
        assert order == []
    await asyncio.gather(*writes)
    assert order == ["other", *["greedy"] * 6]


async def test_a_queue_of_writes_never_waits_for_the_databases_lock(database_url, monkeypatch):
    monkeypatch.setattr(engines, "LOCK_WAIT_SECONDS", 0)
    with (
        closing(Database(database_url)) as database,
        closing(PooledBackend(database, None, None)) as backend,
    ):
        with Held() as held:
            first = ask(backend.write, GREEDY, held)
            await eventually(lambda: held.begun)
            elsewhere = Caller(OTHER.user_id, server_id=8)
            second = ask(backend.write, elsewhere, lambda store: store.records.create("chess"))
            await settle()
            await ask(backend.read, OTHER, lambda store: store.records.own())
        assert (await asyncio.gather(first, second))[1].name == "chess"


async def test_a_real_lock_is_waited_out_once_for_all_who_are_queued(
    database_url, monkeypatch, caplog
):
    monkeypatch.setattr(engines, "LOCK_WAIT_SECONDS", 0)
    with (
        closing(Database(database_url)) as database,
        closing(PooledBackend(database, None, None)) as backend,
        closing(sqlite3.connect("test.db", isolation_level=None)) as another_process,
    ):
        another_process.execute("BEGIN IMMEDIATE")
        writes = [ask(backend.write, Caller(user_id), id) for user_id in range(5)]
        errors = await asyncio.gather(*writes, return_exceptions=True)
        assert {type(error) for error in errors} == {DatabaseLockedError}
        assert caplog.text.count("The database failed") == 1
        another_process.execute("ROLLBACK")
        await ask(backend.write, OTHER, id)
