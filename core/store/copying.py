"""Copies a whole database while it is in use: to a backup file, or into another database."""

import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import REGCLASS

from core.errors import ShoritsuError, Verbatim, database_open
from core.store import engines
from core.store.database import Database
from core.store.schema import games, metadata, previews, uploads

_ROWS_AT_ONCE = 2_000
_NUMBERED = [table for table in metadata.sorted_tables if table.kwargs.get("sqlite_autoincrement")]
_SEQUENCES = sa.table("sqlite_sequence", sa.column("name"), sa.column("seq"))


def back_up(url: str, destination: Path) -> None:
    """Write a SQLite file, which appears only once it is whole and only its owner can read."""
    source = existing_file(url)
    with tempfile.TemporaryDirectory(dir=destination.parent) as scratch:
        partial = Path(scratch) / "backup.db"
        if source:  # with no migration, so that even a newer release's database can be saved
            _copy_file(source, partial)
        else:
            copy(url, f"sqlite:///{partial}")
        partial.chmod(0o600)
        with partial.open("r+b") as file:
            os.fsync(file.fileno())
        partial.replace(destination)


def copy(source_url: str, target_url: str) -> int:
    """Copy one snapshot into an empty database, all or nothing. Returns how many games."""
    existing_file(source_url)
    with (
        closing(Database(source_url)) as source,
        closing(Database(target_url)) as target,
        source.snapshot() as reading,
        target.transaction() as writing,
    ):
        for table in metadata.sorted_tables:
            if writing.execute(table.select().limit(1)).first():
                raise ShoritsuError(
                    "That database already holds data, so nothing was copied.", "Give an empty one."
                )
        for table in metadata.sorted_tables:
            at_once = (
                1 if table in (previews, uploads) else _ROWS_AT_ONCE
            )  # each holds a whole file
            rows = reading.execute(table.select().execution_options(yield_per=at_once))
            for chunk in rows.mappings().partitions():
                writing.execute(table.insert(), [dict(row) for row in chunk])
        # Old buttons hold the ids of deleted rows, which must not come to mean new ones.
        for table in _NUMBERED:
            if last_id := _last_id(reading, table):
                _continue_after(writing, table, last_id)
        return writing.execute(sa.select(sa.func.count()).select_from(games)).scalar_one()


def existing_file(url: str) -> Path | None:
    """Opening a mistyped path would make an empty database, and then copy that."""
    path = engines.sqlite_path(url)
    if path and not path.is_file():
        raise ShoritsuError(
            "There is no database at {path}.",
            "Check SHORITSU_DATABASE_URL. It looks like sqlite:///shoritsu.db or "
            "postgresql://user@host/shoritsu",
            path=Verbatim(str(path)),
        )
    return path


def _copy_file(source: Path, target: Path) -> None:
    try:
        with closing(sqlite3.connect(source, timeout=engines.LOCK_WAIT_SECONDS)) as connection:
            connection.execute("VACUUM INTO ?", [str(target)])
    except sqlite3.Error as error:
        raise database_open(str(error)) from error


def _last_id(connection: sa.Connection, table: sa.Table) -> int | None:
    if connection.dialect.name == "sqlite":
        query = sa.select(_SEQUENCES.c.seq).where(_SEQUENCES.c.name == table.name)
    else:
        query = sa.select(sa.func.pg_sequence_last_value(_sequence_of(table)))
    last_id: int | None = connection.scalar(query)
    return last_id


def _continue_after(connection: sa.Connection, table: sa.Table, last_id: int) -> None:
    if connection.dialect.name == "sqlite":
        connection.execute(_SEQUENCES.delete().where(_SEQUENCES.c.name == table.name))
        connection.execute(_SEQUENCES.insert().values(name=table.name, seq=last_id))
    else:
        connection.execute(sa.select(sa.func.setval(_sequence_of(table), last_id)))


def _sequence_of(table: sa.Table) -> sa.ColumnElement[object]:
    return sa.cast(sa.func.pg_get_serial_sequence(table.name, "id"), REGCLASS)
