"""Carries each write's changes to the other processes that share the database.

They go through a table, in the write's own transaction. So on either kind of database, nothing is
announced unless it was committed, and a process that was cut off catches up.
"""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

import sqlalchemy as sa

from core.errors import ShoritsuError
from core.models import Change
from core.store import engines
from core.store.schema import changes

log = logging.getLogger(__name__)

LOOK_EVERY_SECONDS = 0.2
CHANGES_KEPT = 10_000

_RETRY_SECONDS = 2
_ORDER_LOCK = -3  # no user or place has a negative id
_LAST_ID = sa.select(sa.func.coalesce(sa.func.max(changes.c.id), 0))
_TRIM = changes.delete().where(changes.c.id <= _LAST_ID.scalar_subquery() - sa.bindparam("kept"))

Snapshot = Callable[[], AbstractContextManager[sa.Connection]]


def publish(connection: sa.Connection, origin: int, made: set[Change]) -> None:
    """This must be a transaction's last step.

    PostgreSQL could otherwise commit a lower id after a reader had gone past it.
    """
    engines.lock(connection, _ORDER_LOCK)
    connection.execute(_TRIM, {"kept": CHANGES_KEPT})
    rows = [{"origin": origin, "kind": one.of, "subject_id": one.id} for one in made]
    connection.execute(changes.insert(), rows)


@contextmanager
def following(
    snapshot: Snapshot, origin: int, tell: Callable[[set[Change]], None]
) -> Iterator[None]:
    """Meanwhile, a thread tells of what is published from any other origin."""
    stopped = threading.Event()

    def follow(seen: int) -> None:
        while not stopped.wait(LOOK_EVERY_SECONDS):
            try:
                with snapshot() as connection:
                    query = changes.select().where(changes.c.id > seen).order_by(changes.c.id)
                    rows = connection.execute(query).all()
            except (ShoritsuError, sa.exc.SQLAlchemyError):
                log.warning("Could not look for other processes' changes")
                stopped.wait(_RETRY_SECONDS)
                continue
            seen = rows[-1].id if rows else seen
            if theirs := {Change(row.kind, row.subject_id) for row in rows if row.origin != origin}:
                tell(theirs)

    with snapshot() as connection:
        start = connection.execute(_LAST_ID).scalar_one()
    thread = threading.Thread(target=follow, args=[start], name="announcements")
    thread.start()
    try:
        yield
    finally:
        stopped.set()
        thread.join()
