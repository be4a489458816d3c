"""Notes which requests have changed something, so that one delivered twice does so once."""

import sqlalchemy as sa

from core.clock import unix_now
from core.errors import AlreadyDoneError
from core.store.queries import Queries
from core.store.schema import receipts

_KEPT_SECONDS = 3_600  # Discord forgets a request long before


class Receipts(Queries):
    def take(self, request: str) -> None:
        try:
            self._connection.execute(receipts.insert(), {"request": request, "made_at": unix_now()})
        except sa.exc.IntegrityError:
            raise AlreadyDoneError from None

    def drop_expired(self) -> None:
        expired = receipts.c.made_at < unix_now() - _KEPT_SECONDS
        self._connection.execute(receipts.delete().where(expired))
