"""Reckons the bytes that an owner's data takes, and holds them to the operator's limit.

The sizes are close to SQLite's, indexes included. They are part of the stored format, since each
record's `size` is kept by adding and subtracting them.
"""

import math

import numpy as np
import sqlalchemy as sa

from core.errors import N_, NoRoomError
from core.games.model import Games
from core.models import Owner, OwnerKind
from core.store.expressions import total_bytes
from core.store.queries import Queries, owned_by
from core.store.schema import bulletins, match_events, matches, previews, records, uploads

GAME = 160  # besides its facts
REMOVED_GAME = 60  # the same
TOTALS = 50
DETAIL = 10  # for each game or totals that has it
TEXT = 40  # for each name, and each distinct value, besides its UTF-8
ACT = 100  # in the journal, besides its steps
LINK = 100  # for each name that is linked to a member, or retired
MATCH_STEP = 200  # each step in a match's history, with its share of the match

_MEGABYTE = 10**6


class Space(Queries):
    def left(self, owner: Owner) -> int:
        return self._scope.bytes_per_owner - self._used(owner) - self._waiting(owner)

    def has_room(self, owner: Owner, more: int) -> bool:
        return more <= self.left(owner)

    def require(self, owner: Owner, more: int = 0, *, with_previews: bool = True) -> None:
        """That the owner's records fit, with `more` bytes and a user's waiting files."""
        of_a_user, waiting = owner.kind is OwnerKind.USER, self._waiting(owner) * with_previews
        if self._used(owner) + waiting + more <= self._scope.bytes_per_owner:
            return
        raise NoRoomError(
            N_("That would take your records past {limit:,} MB, so nothing was saved.")
            if of_a_user
            else N_(
                "That would take this server's records past {limit:,} MB, so nothing was saved."
            ),
            *([_CANCEL_PREVIEWS] if waiting else []),
            "Save fewer games or details, or make room with {command[record export]} "
            "and then {command[record delete]}.",
            limit=math.ceil(self._scope.bytes_per_owner / _MEGABYTE),
        )

    def _used(self, owner: Owner) -> int:
        query = sa.select(sa.func.sum(records.c.size)).where(owned_by(owner))
        used = int(self._connection.scalar(query) or 0)
        if owner.kind is not OwnerKind.USER:
            of_server = matches.c.id == match_events.c.match_id, matches.c.server_id == owner.id
            used += MATCH_STEP * self._count(match_events, *of_server)
            told = sa.select(total_bytes(bulletins.c.about + bulletins.c.members))
            used += self._connection.execute(told.join(records).where(owned_by(owner))).scalar_one()
        return used

    def _waiting(self, owner: Owner) -> int:
        held = (previews.c.batch, uploads.c.content) if owner.kind is OwnerKind.USER else ()
        queries = (
            sa.select(total_bytes(one)).where(one.table.c.user_id == owner.id) for one in held
        )
        return sum(self._connection.execute(query).scalar_one() for query in queries)


_CANCEL_PREVIEWS = N_("Imports that are waiting count too, until you confirm or cancel them.")


def least_bytes(games: Games) -> list[int]:
    """What each would take if the record had its values already."""
    sizes = np.array([GAME + len(trace.facts) for trace in games.traces], np.int64)
    for cells in games.details.values():
        sizes += DETAIL * np.array(list(map(bool, cells.texts)), np.int64)[cells.codes]
    return list(sizes.tolist())
