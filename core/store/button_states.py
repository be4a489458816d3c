"""What a button stands for, where that is too long to ride in the button."""

import json
from hashlib import blake2b
from typing import Any

import sqlalchemy as sa

from core.clock import unix_now
from core.errors import ShoritsuError
from core.limits import MAX_BUTTON_STATES
from core.store.queries import Queries
from core.store.schema import button_states as states


class ButtonStates(Queries):
    def keep(self, state: list[Any], record_id: int | None) -> str:
        """Returns its digest. It goes with the record that it is about, or with the caller."""
        text, own = json.dumps(state, ensure_ascii=False), states.c.user_id == self._caller.user_id
        row = {"user_id": self._caller.user_id, "record_id": record_id, "state": text}
        digest = blake2b(repr(row).encode(), digest_size=10).hexdigest()
        self._connection.execute(states.delete().where(states.c.digest == digest))
        newest = sa.select(states.c.digest).where(own).order_by(states.c.made_at.desc())
        newest = newest.limit(MAX_BUTTON_STATES - 1).correlate(None)
        self._connection.execute(states.delete().where(own, states.c.digest.not_in(newest)))
        self._connection.execute(states.insert(), row | {"digest": digest, "made_at": unix_now()})
        return digest

    def recall(self, digest: str) -> list[Any]:
        """Only a button holds the digest, and its message already shows what it stands for."""
        text = self._connection.scalar(sa.select(states.c.state).where(states.c.digest == digest))
        if text is None:
            raise ShoritsuError(
                "I no longer have what that button stood for.",
                "Run the command again for buttons that work.",
            )
        return list(json.loads(text))
