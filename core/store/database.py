"""Opens and migrates the database, and runs transactions on it."""

import logging
import secrets
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from typing import TypeVar

import sqlalchemy as sa

from core.errors import ShoritsuError, database_open
from core.limits import USUAL_BYTES_PER_OWNER
from core.models import Caller, Change
from core.store import announcements, engines
from core.store.queries import Scope
from core.store.schema import REVISION
from core.store.transaction import Store

T = TypeVar("T")

log = logging.getLogger(__name__)

_REVISIONS = sa.table("alembic_version", sa.column("version_num"))
_CURRENT_REVISION = sa.select(_REVISIONS.c.version_num)
_MIGRATION_LOCK = -2  # no user or place has a negative id


class Database:
    """Opening one creates or migrates it. It may be shared between threads."""

    def __init__(self, url: str, bytes_per_owner: int = USUAL_BYTES_PER_OWNER) -> None:
        self.listeners: list[Callable[[set[Change]], None]] = []  # called on any thread
        # This pickles, so that a worker can have a connection of its own.
        self.open_again = partial(Database, url, bytes_per_owner)
        self._bytes_per_owner = bytes_per_owner
        self._log_holds_erased = False
        self._origin = secrets.randbits(63)
        with _opening():
            self._reader, self._writer = engines.create_engines(url)
            try:
                self._migrate()
            except BaseException:
                self.close()
                raise

    @property
    def has_one_writer(self) -> bool:
        return self._writer.dialect.name == "sqlite"

    def read(self, caller: Caller, work: Callable[[Store], T]) -> T:
        """Run `work` on one consistent snapshot."""
        with self.snapshot() as connection:
            scope = Scope(connection, caller, self._bytes_per_owner)
            try:
                return work(Store(scope))
            finally:  # a record that it refused as empty may be one that has gone stale
                if scope.effects.changes:
                    self._tell(scope.effects.changes)

    def write(self, caller: Caller, work: Callable[[Store], T]) -> T:
        """Run `work` as one transaction: on disk when this returns, undone if it raises."""
        with self.transaction() as connection:
            engines.lock_for(connection, caller)
            scope = Scope(connection, caller, self._bytes_per_owner)
            outcome = work(Store(scope))
            if scope.effects.changes:
                announcements.publish(connection, self._origin, scope.effects.changes)
        if scope.effects.changes:
            self._tell(scope.effects.changes)
        if scope.effects.erased or self._log_holds_erased:
            wait_ms = 250 if scope.effects.erased else 0
            self._log_holds_erased = not engines.empty_the_log(self._writer, wait_ms)
        return outcome

    def hearing_other_processes(self) -> AbstractContextManager[None]:
        """Meanwhile, `listeners` hear of their writes too."""
        return announcements.following(self.snapshot, self._origin, self._tell)

    def snapshot(self) -> AbstractContextManager[sa.Connection]:
        return _checked(self._reader)

    def transaction(self) -> AbstractContextManager[sa.Connection]:
        return _checked(self._writer)

    def close(self) -> None:
        self._reader.dispose()

    def _tell(self, changes: set[Change]) -> None:
        for listener in tuple(self.listeners):  # another thread may be removing one
            listener(changes)

    def _migrate(self) -> None:
        with self._reader.connect() as connection:
            if _revision(connection) == REVISION:
                return  # with no write, so that a busy or read-only database still opens

        from alembic import command, config, util  # slow to import, and seldom needed

        settings = config.Config()
        settings.set_main_option("script_location", "core.store:migrations")
        with self._writer.begin() as connection:
            engines.lock(connection, _MIGRATION_LOCK)
            settings.attributes["connection"] = connection
            try:
                command.upgrade(settings, "head")
            except util.CommandError as error:  # it is at a revision that this release lacks
                raise _database_too_new() from error


def stored_revision(url: str) -> str | None:
    """None if it is yet to be made. This refuses what `Database` would, and changes nothing."""
    with _opening(), engines.looking_at(url) as connection:
        revision = _revision(connection) if connection else None
    if revision and revision > REVISION:
        raise _database_too_new()
    return revision


def _revision(connection: sa.Connection) -> str | None:
    exists = sa.inspect(connection).has_table(_REVISIONS.name)
    return connection.scalar(_CURRENT_REVISION) if exists else None


@contextmanager
def _opening() -> Iterator[None]:
    try:
        yield
    except sa.exc.DBAPIError as error:
        raise database_open(str(error.orig).partition("\n")[0]) from error
    except ImportError as error:
        raise ShoritsuError(
            "PostgreSQL's driver is not installed.",
            "Install Shoritsu with its postgres extra, as in: pip install '.[postgres]'",
        ) from error
    except (sa.exc.SQLAlchemyError, OSError, ValueError) as error:
        raise database_open(str(error)) from error


@contextmanager
def _checked(engine: sa.Engine) -> Iterator[sa.Connection]:
    try:
        with engine.begin() as connection:
            if connection.scalar(_CURRENT_REVISION) != REVISION:  # another process has upgraded it
                raise _database_too_new()
            yield connection
    except sa.exc.DBAPIError as error:
        if fault := engines.fault_behind(error):
            log.warning("The database failed: %s", str(error.orig).partition("\n")[0])
            raise fault from error
        raise


def _database_too_new() -> ShoritsuError:
    return ShoritsuError(
        "A newer release of Shoritsu wrote this database.",
        "Upgrade Shoritsu. The database has not been changed.",
    )
