"""Each `Database` here stands for a process of its own."""

import queue
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import pytest

from core.errors import DatabaseLockedError
from core.models import Caller, Change
from core.store import announcements
from core.store.database import Database
from tests.support.databases import every_row

pytestmark = pytest.mark.each_database

PATIENCE_SECONDS = 30


@pytest.fixture
def other(database, database_url, monkeypatch):  # noqa: ARG001  (it makes the file)
    monkeypatch.setattr(announcements, "LOOK_EVERY_SECONDS", 0.005)
    with closing(Database(database_url)) as opened:
        yield opened


@contextmanager
def hearing(database):
    heard = queue.SimpleQueue()
    database.listeners.append(lambda changes: [heard.put(one) for one in changes])
    with database.hearing_other_processes():
        yield lambda: heard.get(timeout=PATIENCE_SECONDS)


def touch(database, user_id, then=lambda: None):
    def work(store):
        record = store.records.rename(store.records.create("old"), "new")
        then()
        return Change("record", record.id)

    return database.write(Caller(user_id, channel_id=user_id), work)


def test_each_commit_is_heard_once_wherever_it_was_made(database, other):
    touch(other, 1)  # before anyone was listening
    with hearing(database) as next_change:
        with pytest.raises(ZeroDivisionError):
            touch(other, 2, then=lambda: 1 / 0)
        for user_id, writer in enumerate([database, other, database, other], start=3):
            assert touch(writer, user_id) == next_change()


def test_no_change_is_lost_among_writers_that_race(database, other):
    with hearing(database) as next_change, ThreadPoolExecutor(6) as writers:
        made = set(writers.map(lambda user_id: touch(other, user_id), range(1, 41)))
        assert {next_change() for _ in made} == made


def test_a_slow_commit_is_not_passed_over(database, other, monkeypatch):
    publish, published = announcements.publish, threading.Event()

    def publish_and_linger(*arguments):
        publish(*arguments)
        if not published.is_set():
            published.set()
            threading.Event().wait(0.2)

    monkeypatch.setattr(announcements, "publish", publish_and_linger)
    with hearing(database) as next_change, ThreadPoolExecutor(1) as writer:
        slow = writer.submit(touch, other, 1)
        published.wait(PATIENCE_SECONDS)
        assert {touch(other, 2), slow.result()} == {next_change(), next_change()}


def test_a_process_catches_up_after_an_outage(database, other, monkeypatch):
    snapshot, down, noticed = database.snapshot, threading.Event(), threading.Event()

    def unreliable():
        if down.is_set():
            noticed.set()
            raise DatabaseLockedError
        return snapshot()

    monkeypatch.setattr(database, "snapshot", unreliable)
    monkeypatch.setattr(announcements, "_RETRY_SECONDS", 0)
    with hearing(database) as next_change:
        down.set()
        noticed.wait(PATIENCE_SECONDS)
        missed = touch(other, 1)
        down.clear()
        assert next_change() == missed


def test_only_the_latest_are_kept(database, database_url, monkeypatch):
    monkeypatch.setattr(announcements, "CHANGES_KEPT", 2)
    made = [touch(database, user_id).id for user_id in range(1, 7)]
    assert [row.subject_id for row in every_row(database_url)["changes"]] == made[-3:]
