"""All that differs between SQLite and PostgreSQL: connecting, locking and failing."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import orjson
import sqlalchemy as sa
from sqlalchemy.engine.interfaces import DBAPIConnection

from core.errors import N_, DatabaseLockedError, ShoritsuError, Verbatim, database_open
from core.models import Caller

LOCK_WAIT_SECONDS = 10

_SQLITE_PRAGMAS = (
    *("synchronous=FULL", "fullfsync=ON", "foreign_keys=ON", "secure_delete=ON"),
    "cache_size=-256",  # KiB for each connection. The system caches the file anyway
)
_EITHER_ENGINE: dict[str, Any] = {
    "hide_parameters": True,  # keeps record contents out of errors
    "json_serializer": lambda value: orjson.dumps(value).decode(),
    "json_deserializer": orjson.loads,
}
_BUSY = sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, "55P03", "40P01"  # PostgreSQL's go by SQLSTATE
_FULL = sqlite3.SQLITE_FULL, "53100"
_READ_ONLY = sqlite3.SQLITE_READONLY, "25006"
_MAY_MAKE_TABLES = sa.select(sa.func.has_schema_privilege(sa.func.current_schema(), "CREATE"))
_TELL_THE_HOST = N_("Nothing was changed. Tell whoever runs this bot.")


def create_engines(typed_url: str) -> tuple[sa.Engine, sa.Engine]:
    """One for reading a snapshot and one for writing, which share their connections."""
    url = _parsed(typed_url)
    if url.get_backend_name() == "sqlite":
        reader = _sqlite(url)
        return reader, reader.execution_options(writes=True)
    if url.get_backend_name() not in ("postgresql", "postgres"):
        raise database_open(f"{url.get_backend_name()}://")
    writer = _postgresql(url)
    return writer.execution_options(isolation_level="REPEATABLE READ"), writer


@contextmanager
def looking_at(typed_url: str) -> Iterator[sa.Connection | None]:
    """A connection that makes no file, or None if there is none yet. It must be writable."""
    url = _parsed(typed_url)
    if url.get_backend_name() != "sqlite":
        engine, _writer = create_engines(typed_url)
    else:
        path = _file_of(url).absolute()
        folder = next(one for one in path.parents if one.exists())
        for place in (folder, path):
            if (place.exists() and not os.access(place, os.W_OK)) or not folder.is_dir():
                raise _not_writable(place)
        if not path.exists():
            yield None
            return
        # Even a reader makes a log beside the file, unless it is told that nobody is writing.
        mode = "mode=ro" if path.with_name(f"{path.name}-wal").exists() else "immutable=1"
        connect = partial(sqlite3.connect, f"{path.as_uri()}?{mode}", uri=True)
        engine = sa.create_engine("sqlite://", creator=connect)
    try:
        with engine.connect() as connection:
            if connection.dialect.name != "sqlite" and not connection.scalar(_MAY_MAKE_TABLES):
                raise _not_writable(url.database)
            yield connection
    finally:
        engine.dispose()


def _not_writable(place: object) -> ShoritsuError:
    return ShoritsuError(
        "This user can't write to {path}.",
        "Make it the owner, or change SHORITSU_DATABASE_URL.",
        path=Verbatim(str(place)),
    )


def sqlite_path(typed_url: str) -> Path | None:
    url = _parsed(typed_url)
    return Path(url.database or "").expanduser() if url.get_backend_name() == "sqlite" else None


def lock_for(connection: sa.Connection, caller: Caller) -> None:
    """Make writers take turns, if they might touch the same rows.

    SQLite has one writer at a time anyway. Elsewhere, a write reaches only its caller's own data
    and that of the place where they are. Discord's ids are unique across users and places.
    """
    for key in (caller.place_id, caller.user_id):
        lock(connection, key)


def lock(connection: sa.Connection, key: int) -> None:
    """Held until the transaction ends."""
    if connection.dialect.name == "postgresql":
        connection.execute(sa.select(sa.func.pg_advisory_xact_lock(sa.cast(key, sa.BigInteger))))


def empty_the_log(engine: sa.Engine, wait_ms: int) -> bool:
    """`secure_delete` blanks deleted rows, but SQLite's log still has their older pages.

    Returns False if a reader, such as a backup, still needs them.
    """
    if engine.dialect.name != "sqlite":
        return True
    with closing(engine.raw_connection()) as connection:
        cursor = connection.cursor()
        cursor.execute(f"PRAGMA busy_timeout={wait_ms}")  # writers wait for as long as this does
        try:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            return not cursor.fetchall()[0][0]
        except sqlite3.Error:  # the write before it stands, so it must not seem to have failed
            return False
        finally:
            cursor.execute(f"PRAGMA busy_timeout={1000 * LOCK_WAIT_SECONDS}")


def fault_behind(error: sa.exc.DBAPIError) -> ShoritsuError | None:
    """None if it is a bug, and not a state that the database is in."""
    code = getattr(error.orig, "sqlite_errorcode", 0) & 0xFF or getattr(
        error.orig, "sqlstate", None
    )
    if code in _BUSY:
        return DatabaseLockedError()
    if code in _FULL:
        return ShoritsuError("The database's disk is full.", _TELL_THE_HOST)
    if code in _READ_ONLY:
        return ShoritsuError("The database is read-only.", _TELL_THE_HOST)
    if isinstance(error, sa.exc.OperationalError) and code != sqlite3.SQLITE_ERROR:
        return ShoritsuError(  # unlike after the other faults, a write may have landed
            "The database could not be reached.",
            "Try again later. If you were saving a game, first check {command[record show]}.",
        )
    return None


def _parsed(typed_url: str) -> sa.URL:
    try:
        return sa.make_url(typed_url)
    except (sa.exc.ArgumentError, ValueError) as error:
        raise database_open(str(error)) from error


def _postgresql(url: sa.URL) -> sa.Engine:
    engine = sa.create_engine(
        url.set(drivername="postgresql+psycopg"),
        **_EITHER_ENGINE,
        pool_pre_ping=True,
        pool_size=8,
        connect_args={"connect_timeout": LOCK_WAIT_SECONDS},
    )

    @sa.event.listens_for(engine, "connect")
    def configure(connection: DBAPIConnection, _pool_entry: object) -> None:
        connection.cursor().execute(f"SET lock_timeout = '{LOCK_WAIT_SECONDS}s'")
        # A plan that was made for a small record, or a short list, is far too slow for a large one.
        connection.cursor().execute("SET plan_cache_mode = force_custom_plan")
        connection.commit()

    return engine


def _file_of(url: sa.URL) -> Path:
    if not url.database or url.database == ":memory:":
        raise ShoritsuError(
            "The database URL names no file, so saved games would be lost.",
            "Check SHORITSU_DATABASE_URL. It looks like sqlite:///shoritsu.db or "
            "postgresql://user@host/shoritsu",
        )
    return Path(url.database).expanduser()


def _sqlite(url: sa.URL) -> sa.Engine:
    path = _file_of(url)
    path.parent.mkdir(parents=True, exist_ok=True)
    engine = sa.create_engine(
        url.set(database=str(path)),
        **_EITHER_ENGINE,
        connect_args={"timeout": LOCK_WAIT_SECONDS},
    )
    sa.event.listen(engine, "connect", _configure_sqlite)
    sa.event.listen(engine, "begin", _begin_sqlite)
    return engine


def _configure_sqlite(connection: sqlite3.Connection, _pool_entry: object) -> None:
    connection.isolation_level = None  # `_begin_sqlite` starts transactions instead
    _use_write_ahead_log(connection)
    for pragma in _SQLITE_PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")


def _use_write_ahead_log(connection: sqlite3.Connection) -> None:
    """Unlike other statements, this one does not wait if two processes create a file at once."""
    deadline = time.monotonic() + LOCK_WAIT_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode=WAL")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.05)
        else:
            return


def _begin_sqlite(connection: sa.Connection) -> None:
    # A plain BEGIN that reads and then writes fails at once if another writer got in between.
    writes = connection.get_execution_options().get("writes")
    connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")
