"""Opens and migrates the database, and runs transactions on it."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import TypeVar

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.util import CommandError

from core.errors import DatabaseInMemoryError, DatabaseOpenError, DatabaseTooNewError
from core.models import Caller
from core.store.transaction import Store

T = TypeVar("T")

_LOCK_WAIT_SECONDS = 15
_SQLITE_PRAGMAS = "journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"


class Database:
    """Opening one creates or migrates it. It may be shared between threads."""

    def __init__(self, url: str) -> None:
        try:
            self._reader = _create_engine(sa.make_url(url))
            self._writer = self._reader.execution_options(writes=True)
            self._migrate()
        except sa.exc.DBAPIError as error:
            raise DatabaseOpenError(str(error.orig)) from error
        except (sa.exc.SQLAlchemyError, ImportError, OSError, ValueError) as error:
            raise DatabaseOpenError(str(error)) from error

    def read(self, caller: Caller, work: Callable[[Store], T]) -> T:
        """Run `work` on one consistent snapshot."""
        with self._reader.connect() as connection:
            return work(Store(connection, caller))

    def write(self, caller: Caller, work: Callable[[Store], T]) -> T:
        """Run `work` as one transaction: on disk when this returns, undone if it raises."""
        with self._writer.begin() as connection:
            store = Store(connection, caller)
            outcome = work(store)
        if store.erased:
            self._empty_the_log()
        return outcome

    def close(self) -> None:
        self._reader.dispose()

    def _empty_the_log(self) -> None:
        """`secure_delete` blanks deleted rows, but SQLite's log still has their older pages."""
        if self._writer.dialect.name == "sqlite":
            with closing(self._writer.raw_connection()) as connection:
                connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def _migrate(self) -> None:
        config = Config()
        config.set_main_option("script_location", "core.store:migrations")
        with self._writer.begin() as connection:
            config.attributes["connection"] = connection
            try:
                command.upgrade(config, "head")
            except CommandError as error:  # it is at a revision that this release lacks
                raise DatabaseTooNewError from error


def _create_engine(url: sa.URL) -> sa.Engine:
    # hide_parameters keeps record contents out of logged errors.
    if url.get_backend_name() != "sqlite":
        return sa.create_engine(url, hide_parameters=True)
    if not url.database or url.database == ":memory:":
        raise DatabaseInMemoryError
    path = Path(url.database).expanduser()
    path.parent.mkdir(parents=True, exist_ok=True)
    engine = sa.create_engine(
        url.set(database=str(path)),
        hide_parameters=True,
        connect_args={"timeout": _LOCK_WAIT_SECONDS},
    )
    sa.event.listen(engine, "connect", _configure_sqlite)
    sa.event.listen(engine, "begin", _begin_sqlite)
    return engine


def _configure_sqlite(connection: sqlite3.Connection, _pool_entry: object) -> None:
    connection.isolation_level = None  # `_begin_sqlite` starts transactions instead
    for pragma in _SQLITE_PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")


def _begin_sqlite(connection: sa.Connection) -> None:
    # A plain BEGIN that reads and then writes fails at once if another writer got in between.
    writes = connection.get_execution_options().get("writes")
    connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")
