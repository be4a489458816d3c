"""Backups, and copies between databases."""

import threading
from contextlib import closing
from pathlib import Path

import pytest

from core.models import Caller, History
from core.store.database import Database
from tests.support.databases import FORMATS, every_row, restore


def add(url, name, sequence):
    def work(store):
        record = store.records.find(name) or store.records.create(name)
        return record.id, store.entries.add(record, History(sequence=sequence), {}).id

    with closing(Database(url)) as database:
        return database.write(Caller(0), work)


@pytest.mark.each_database
def test_a_backup_taken_amid_writes_is_consistent_and_restores(terminal, database_url, monkeypatch):
    add(database_url, "main", "WWL")
    stop = threading.Event()

    def keep_writing():
        while not stop.is_set():
            add(database_url, "main", "WWL")

    writer = threading.Thread(target=keep_writing)
    writer.start()
    try:
        backup = Path(terminal.json("backup", "saved/backup.db")["path"])
    finally:
        stop.set()
        writer.join()
    assert [(path.name, path.stat().st_mode & 0o77) for path in backup.parent.iterdir()] == [
        ("backup.db", 0)
    ]
    assert "already exists" in terminal.refusal("backup", backup)

    monkeypatch.setenv("SHORITSU_DATABASE_URL", f"sqlite:///{backup}")
    entries = len(every_row(f"sqlite:///{backup}")["entries"])
    restored = terminal.json("record", "add", "D")
    assert (restored["wins"], restored["losses"], restored["draws"]) == (2 * entries, entries, 1)


def test_a_mistyped_database_is_not_backed_up_as_an_empty_one(terminal):
    assert "There is no database" in terminal.refusal("backup")
    assert list(Path().iterdir()) == []


@pytest.mark.each_database
def test_a_copy_is_whole_and_reuses_no_id(terminal, database_url, monkeypatch):
    source = restore(FORMATS[-1], "source.db")
    monkeypatch.setenv("SHORITSU_DATABASE_URL", source)
    deleted = add(source, "gone", "W")
    terminal.json("record", "delete", "gone", "--yes")

    assert terminal.json("copy", database_url)["games"] == len(every_row(source)["games"])
    assert every_row(database_url) == every_row(source)
    assert add(database_url, "new", "W") == (deleted[0] + 1, deleted[1] + 1)
    assert "already holds data" in terminal.refusal("copy", database_url)


def test_what_is_erased_during_a_backup_leaves_the_disk_afterwards(database):
    def on_disk():
        return b"".join(path.read_bytes() for path in Path().glob("test.db*"))

    database.write(Caller(1), lambda store: store.records.create("secret"))
    with database.snapshot():
        database.write(Caller(1), lambda store: store.users.forget())
        assert b"secret" in on_disk()
    database.write(Caller(2), lambda store: store.records.create("other"))
    assert b"secret" not in on_disk()
