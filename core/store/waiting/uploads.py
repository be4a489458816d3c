"""Files that are kept for a while, so that an answer about one needs no second upload."""

from typing import Any

import sqlalchemy as sa

from core.clock import unix_now
from core.errors import ShoritsuError
from core.limits import MAX_WAITING_FILES, PREVIEW_MINUTES
from core.records import access
from core.store.queries import Condition, Queries
from core.store.schema import previews, uploads
from core.store.space import Space


class Uploads(Queries):
    """A file goes when its preview does. Only whoever uploaded it can reach it."""

    def keep(
        self, upload_id: int | None, content: bytes, state: str, preview_id: int | None
    ) -> int | None:
        """Returns its id, or None if the caller has no room. Its earlier preview is dropped."""
        self.drop_expired()
        values = {"made_at": unix_now(), "state": state, "preview_id": preview_id}
        found = sa.select(uploads.c.preview_id).where(self._usable(upload_id))
        if earlier := self._connection.execute(found).first():
            self._connection.execute(
                uploads.update().where(uploads.c.id == upload_id).values(values)
            )
            self._erase(previews, previews.c.id == earlier.preview_id)
            return upload_id
        latest = sa.select(uploads.c.id).where(self._own).order_by(uploads.c.id.desc())
        latest = latest.limit(MAX_WAITING_FILES - 1).correlate(None)
        self._erase(uploads, self._own & uploads.c.id.not_in(latest))
        if not Space(self._scope).has_room(access.as_owner(self._caller), len(content)):
            return None
        return self._insert(uploads, user_id=self._caller.user_id, content=content, **values)

    def state(self, upload_id: int) -> str:
        return str(self._part(upload_id, uploads.c.state))

    def content(self, upload_id: int) -> bytes:
        return bytes(self._part(upload_id, uploads.c.content))

    def drop(self, upload_id: int) -> None:
        self.state(upload_id)
        self._erase(uploads, self._usable(upload_id))

    def drop_expired(self) -> None:
        """Anyone's."""
        self._erase(uploads, _expired())

    def _part(self, upload_id: int, column: sa.Column[Any]) -> Any:
        found = self._connection.scalar(sa.select(column).where(self._usable(upload_id)))
        if found is None:
            raise ShoritsuError(
                "That file is no longer kept, or is someone else's.",
                "Nothing changed. Run the command again, and attach the file afresh.",
            )
        return found

    def _usable(self, upload_id: int | None) -> Condition:
        return (uploads.c.id == upload_id) & self._own & ~_expired()

    @property
    def _own(self) -> Condition:
        return uploads.c.user_id == self._caller.user_id


def _expired() -> Condition:
    return uploads.c.made_at < unix_now() - 60 * PREVIEW_MINUTES
