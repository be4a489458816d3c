"""Keeps each record's latest acts, with the steps that would reverse them.

Taking those steps notes their own reverse in turn, so undoing and redoing are one operation.
"""

import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, Literal, NamedTuple

import orjson
import sqlalchemy as sa

from core.clock import unix_now
from core.games.model import ActKind
from core.limits import ACT_DAYS, MAX_ACTS
from core.models import Record
from core.store.expressions import among, total_bytes
from core.store.queries import Queries, owned_by
from core.store.schema import act_steps, acts, records
from core.store.space import ACT, Space


class RowChange(NamedTuple):
    """A step of an act: some rows of one table, by column. It is stored."""

    verb: Literal["insert", "update", "delete"]
    table: str
    columns: Mapping[str, Sequence[Any]]  # always with the key. Bytes are in Latin-1
    details: Mapping[str, Sequence[str]]  # as text, since a value's code goes with its last use
    numbers: Mapping[str, int]  # of those details, so that each comes back in its own place


class Journal(Queries):
    @contextmanager
    def act(self, record: Record, kind: ActKind, games: int = 0, about: str = "") -> Iterator[None]:
        """What is written meanwhile is one act. It ends the chance to redo any other."""
        self._connection.execute(acts.delete().filter_by(record_id=record.id, undone=True))
        with self.recording(record, self.open(record, kind, games, about), undone=False):
            yield

    def open(self, record: Record, kind: ActKind, games: int = 0, about: str = "") -> int:
        row = {"kind": kind, "games": games, "about": about, "undone": False}
        return self._insert(acts, record_id=record.id, turn=0, made_at=0, size=0, **row)

    @contextmanager
    def recording(
        self, record: Record, act_id: int, *, undone: bool, cards: Sequence[int] = ()
    ) -> Iterator[None]:
        """Meanwhile, `note` adds to this act. Afterwards it is the record's latest."""
        self._scope.effects.act_id = act_id
        yield
        self._scope.effects.act_id = None
        own = acts.c.record_id == record.id
        turn = (
            self._connection.execute(sa.select(sa.func.max(acts.c.turn)).where(own)).scalar_one()
            + 1
        )
        size = sa.select(ACT + total_bytes(act_steps.c.packed)).where(act_steps.c.act_id == act_id)
        self._update(
            act_id,
            undone=undone,
            cards=cards,
            turn=turn,
            made_at=unix_now(),
            size=size.scalar_subquery(),
        )
        self._make_room(record, act_id)

    @property
    def is_recording(self) -> bool:
        return self._scope.effects.act_id is not None

    def note(self, change: RowChange) -> None:
        packed = zlib.compress(orjson.dumps(tuple(change), option=orjson.OPT_NON_STR_KEYS), 1)
        self._connection.execute(
            act_steps.insert(), {"act_id": self._scope.effects.act_id, "packed": packed}
        )

    def note_entry(self, entry_id: int) -> None:
        """An addition needs no steps, since removing its entry reverses it."""
        if act_id := self._scope.effects.act_id:
            self._update(act_id, entry_id=entry_id)

    def take_steps(self, act_id: int) -> Iterator[RowChange]:
        """Those that it has now, latest first. Each is removed as it is given."""
        query = sa.select(act_steps.c.id).filter_by(act_id=act_id).order_by(act_steps.c.id.desc())
        removal = act_steps.delete().returning(act_steps.c.packed)
        return (
            RowChange(
                *orjson.loads(
                    zlib.decompress(
                        self._connection.execute(removal.filter_by(id=one)).scalar_one()
                    )
                )
            )
            for one in self._connection.scalars(query).all()
        )

    def erase_those_naming(self, record: Record, name: str) -> None:
        """Or an undo could bring back someone who has asked to be forgotten."""
        own = acts.c.record_id == record.id
        query = sa.select(act_steps.c.act_id, act_steps.c.packed).join(acts).where(own)
        steps = self._connection.execute(query.execution_options(yield_per=1))
        naming = {act_id for act_id, packed in steps if name.encode() in zlib.decompress(packed)}
        self._erase(
            acts, own & (among(acts.c.id, naming) | acts.c.about.contains(name, autoescape=True))
        )

    def drop_expired(self) -> None:
        """Anyone's."""
        self._erase(acts, acts.c.made_at < unix_now() - ACT_DAYS * 86_400)

    def _update(self, act_id: int, **values: object) -> None:
        self._connection.execute(acts.update().filter_by(id=act_id).values(values))

    def _make_room(self, record: Record, latest_id: int) -> None:
        """The oldest give way, so that the journal never takes the room that a game needs."""
        own = sa.select(acts.c.id).filter_by(record_id=record.id).order_by(acts.c.turn.desc())
        dropped = list(self._connection.scalars(own.offset(MAX_ACTS)))
        owners = sa.select(acts.c.id, acts.c.size).join(records).where(owned_by(record.owner))
        held = self._connection.scalar(owners.with_only_columns(sa.func.sum(acts.c.size)))
        if (excess := int(held or 0) - Space(self._scope).left(record.owner)) > 0:
            for act_id, size in self._connection.execute(
                owners.order_by(*acts.c["made_at", "turn"])
            ).all():
                if excess > 0 and act_id != latest_id:
                    dropped.append(act_id)
                    excess -= size
        self._connection.execute(acts.delete().where(among(acts.c.id, dropped)))
