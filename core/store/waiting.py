"""What is kept only until someone presses a button: previews, files, and what buttons stand for."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, fields
from hashlib import blake2b
from typing import Any

import sqlalchemy as sa

from core import limits
from core.clock import unix_now
from core.errors import AlreadyDoneError, ShoritsuError
from core.games.packing import Import
from core.models import Caller
from core.records import access
from core.store.expressions import among
from core.store.queries import Condition, Queries
from core.store.schema import (
    button_sources,
    button_states,
    previews,
    receipts,
    records,
    shares,
    uploads,
)
from core.store.space import Space

_MINUTE, _DAY = 60, 86_400
_RECEIPT_SECONDS = 3_600  # Discord forgets a request long before
_UNPACKED = 5  # times as large as a preview's packed games
_DETAILS_MARK = "d-"  # starts the digest of a reply's Details text


@dataclass(frozen=True)
class _Retention:
    """How many rows of one kind each user has kept, and for how long."""

    key: sa.Column[Any]
    most: int
    seconds: int | None
    rows: Condition  # which of the table's are of this kind

    @property
    def table(self) -> sa.Table:
        return self.key.table

    @property
    def expired(self) -> Condition:
        if self.seconds is None:
            return sa.false()
        return self.rows & (self.table.c.made_at < unix_now() - self.seconds)


_FILES = limits.MAX_WAITING_FILES, limits.PREVIEW_MINUTES * _MINUTE, sa.true()
_UPLOADS, _PREVIEWS = _Retention(uploads.c.id, *_FILES), _Retention(previews.c.id, *_FILES)
_DIGEST = button_states.c.digest
_IS_DETAILS = _DIGEST.startswith(_DETAILS_MARK)
_BUTTONS = _Retention(_DIGEST, limits.MAX_BUTTON_STATES, None, ~_IS_DETAILS)
_DETAILS = _Retention(_DIGEST, limits.MAX_KEPT_DETAILS, limits.DETAILS_DAYS * _DAY, _IS_DETAILS)
_EVERY_KIND = _UPLOADS, _PREVIEWS, _BUTTONS, _DETAILS
_ORPHANED = _DIGEST.in_(sa.select(button_sources.c.digest).filter_by(record_id=None))


class Waiting(Queries):
    """Ownership, expiry and the limit on each user, for every kind of waiting state."""

    def drop_expired(self) -> None:
        """Erase whatever is past its time, whoever it belongs to."""
        for kind in _EVERY_KIND:
            self._erase(kind.table, kind.expired)
        self.drop_orphaned()

    def drop_orphaned(self) -> None:
        """Erase anyone's text whose record or share has ended. It is never served meanwhile."""
        self._erase(button_states, _ORPHANED)

    def forget(self) -> None:
        """Erase all of the caller's, and all that came from records which have gone with them."""
        for kind in _EVERY_KIND:
            self._erase(kind.table, self._own(kind))
        self.drop_orphaned()

    def _make_room(self, kind: _Retention) -> None:
        """Leave the caller their latest rows, one short of the limit."""
        own, columns = self._own(kind), kind.table.c
        latest = sa.select(kind.key).where(own, ~kind.expired).limit(kind.most - 1)
        latest = latest.order_by(columns.made_at.desc(), kind.key.desc()).correlate(None)
        dropped = own & kind.key.not_in(latest)
        if kind.table is button_states:  # nearly every reply drops one, and erasing holds others up
            self._connection.execute(kind.table.delete().where(dropped))
        else:
            self._erase(kind.table, dropped)

    def _stamp(self) -> dict[str, Any]:
        return {"user_id": self._caller.user_id, "made_at": unix_now()}

    def _usable(self, kind: _Retention, key: int | None) -> Condition:
        return (kind.key == key) & self._own(kind) & ~kind.expired

    def _own(self, kind: _Retention) -> Condition:
        return kind.rows & (kind.table.c.user_id == self._caller.user_id)


class Previews(Waiting):
    """Imports that are waiting to be confirmed."""

    def keep(self, preview: Import) -> int:
        self._make_room(_PREVIEWS)
        Space(self._scope).require(access.as_owner(self._caller), len(preview.batch))
        return self._insert(previews, **self._stamp(), **vars(preview))

    def size_with_record(self, preview_id: int) -> int:
        """About the bytes that planning it would read, or 0 if it is gone."""
        size = _UNPACKED * sa.func.length(previews.c.batch) + sa.func.coalesce(records.c.size, 0)
        query = sa.select(size).select_from(previews.outerjoin(records))
        return self._connection.scalar(query.where(self._usable(_PREVIEWS, preview_id))) or 0

    def look_at(self, preview_id: int) -> Import:
        query = sa.select(*(previews.c[field.name] for field in fields(Import)))
        row = self._connection.execute(query.where(self._usable(_PREVIEWS, preview_id))).first()
        if row is None:
            raise ShoritsuError(
                "That preview has been used, has expired, or is someone else's.",
                "Nothing changed. Run {command[record import]} again for a new one.",
            )
        return Import(*row)

    def take(self, preview_id: int) -> Import:
        """Remove and return it, so that a double tap imports once."""
        preview = self.look_at(preview_id)
        self._erase(previews, previews.c.id == preview_id)  # and its file with it
        return preview


class Uploads(Waiting):
    """Files kept so that an answer about one needs no second upload. Each goes with its preview."""

    def keep(
        self, upload_id: int | None, content: bytes, state: str, preview_id: int | None
    ) -> int | None:
        """Keep a file in place of its earlier self. Returns its id, or None if there is no room."""
        values = self._stamp() | {"state": state, "preview_id": preview_id}
        same = self._usable(_UPLOADS, upload_id)
        if earlier := self._connection.execute(sa.select(uploads.c.preview_id).where(same)).first():
            self._connection.execute(uploads.update().where(same).values(values))
            self._erase(previews, previews.c.id == earlier.preview_id)
            return upload_id
        self._make_room(_UPLOADS)
        if not Space(self._scope).has_room(access.as_owner(self._caller), len(content)):
            return None
        return self._insert(uploads, content=content, **values)

    def state(self, upload_id: int) -> str:
        return str(self._part(upload_id, uploads.c.state))

    def content(self, upload_id: int) -> bytes:
        return bytes(self._part(upload_id, uploads.c.content))

    def drop(self, upload_id: int) -> None:
        self.state(upload_id)
        self._erase(uploads, uploads.c.id == upload_id)

    def _part(self, upload_id: int, column: sa.Column[Any]) -> Any:
        found = self._connection.scalar(sa.select(column).where(self._usable(_UPLOADS, upload_id)))
        if found is None:
            raise ShoritsuError(
                "That file is no longer kept, or is someone else's.",
                "Nothing changed. Run the command again, and attach the file afresh.",
            )
        return found


class ButtonStates(Waiting):
    """What a button stands for, where that is too long to ride in the button."""

    def keep(self, state: list[Any], record_id: int | None) -> str:
        """Keep a state for as long as the record that it is about. Returns its digest."""
        text = json.dumps(state, ensure_ascii=False)
        digest = _digest({"user_id": self._caller.user_id, "record_id": record_id, "state": text})
        self._add(_BUTTONS, digest, record_id=record_id, state=text)
        return digest

    def keep_details(self, text: str) -> str:
        """Keep it while each of its sources lasts. One may have ended since the reply was made."""
        sources, digest = self._scope.effects.sources, details_digest(self._caller, text)
        ids = [record_id for record_id, _ in sources]
        owned = sa.select(records.c.id, sa.null()).where(among(records.c.id, ids))
        shared = sa.select(*shares.c["record_id", "server_id"]).where(
            among(shares.c.record_id, ids)
        )
        if set(map(tuple, self._connection.execute(shared.union_all(owned)))).issuperset(sources):
            self._add(_DETAILS, digest, state=text)
            rows = [
                {"digest": digest, "number": number, "record_id": record_id, "server_id": server_id}
                for number, (record_id, server_id) in enumerate(sources)
            ]
            if rows:
                self._connection.execute(button_sources.insert(), rows)
        return digest

    def recall(self, digest: str) -> list[Any]:
        """The state, for anyone: only a button holds the digest, on a message that they can see."""
        query = sa.select(button_states.c.state).filter_by(digest=digest)
        if (text := self._connection.scalar(query.where(~_ORPHANED, ~_DETAILS.expired))) is None:
            raise ShoritsuError(
                "I no longer have what that button stood for.",
                "Run the command again for buttons that work.",
            )
        sources = sa.select(*button_sources.c["record_id", "server_id"]).filter_by(digest=digest)
        self._scope.effects.sources.update(self._connection.execute(sources).tuples())
        return list(json.loads(text))

    def _add(self, kind: _Retention, digest: str, **values: object) -> None:
        self._connection.execute(button_states.delete().filter_by(digest=digest))
        self._make_room(kind)
        self._connection.execute(
            button_states.insert(), self._stamp() | values | {"digest": digest}
        )


class Receipts(Queries):
    """The requests that have changed something, so that one delivered twice does so once."""

    def take(self, request: str) -> None:
        try:
            self._connection.execute(receipts.insert(), {"request": request, "made_at": unix_now()})
        except sa.exc.IntegrityError:
            raise AlreadyDoneError from None

    def drop_expired(self) -> None:
        expired = receipts.c.made_at < unix_now() - _RECEIPT_SECONDS
        self._connection.execute(receipts.delete().where(expired))


def details_digest(caller: Caller, text: str) -> str:
    return _DETAILS_MARK + _digest({"user_id": caller.user_id, "state": text})


def _digest(row: Mapping[str, object]) -> str:
    return blake2b(repr(row).encode(), digest_size=10).hexdigest()
