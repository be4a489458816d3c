"""What a button stands for, where that is too long to ride in the button."""

import json
from collections.abc import Mapping
from hashlib import blake2b
from typing import Any

import sqlalchemy as sa

from core.clock import unix_now
from core.errors import ShoritsuError
from core.limits import DETAILS_DAYS, MAX_BUTTON_STATES, MAX_KEPT_DETAILS
from core.models import Caller
from core.store.queries import Condition, Queries
from core.store.schema import button_states as states

_DETAILS = "d-"  # starts the digest of a reply's details, which have a limit of their own
_IS_DETAILS = states.c.digest.startswith(_DETAILS)
_DAY = 86_400


def details_digest(caller: Caller, text: str) -> str:
    return _DETAILS + _digest({"user_id": caller.user_id, "state": text})


def _digest(row: Mapping[str, object]) -> str:
    return blake2b(repr(row).encode(), digest_size=10).hexdigest()


class ButtonStates(Queries):
    def keep(self, state: list[Any], record_id: int | None) -> str:
        """Returns its digest. It goes with the record that it is about, or with the caller."""
        text = json.dumps(state, ensure_ascii=False)
        row = {"user_id": self._caller.user_id, "record_id": record_id, "state": text}
        self._add(_digest(row), row, ~_IS_DETAILS, MAX_BUTTON_STATES)
        return _digest(row)

    def keep_details(self, text: str) -> None:
        row = {"user_id": self._caller.user_id, "state": text}
        self._add(details_digest(self._caller, text), row, _IS_DETAILS, MAX_KEPT_DETAILS)

    def erase_details(self) -> None:
        self._erase(states, _IS_DETAILS & (states.c.user_id == self._caller.user_id))

    def drop_expired(self) -> None:
        self._erase(states, _IS_DETAILS & (states.c.made_at < unix_now() - DETAILS_DAYS * _DAY))

    def recall(self, digest: str) -> list[Any]:
        """Only a button holds the digest, and its message already shows what it stands for."""
        text = self._connection.scalar(sa.select(states.c.state).where(states.c.digest == digest))
        if text is None:
            raise ShoritsuError(
                "I no longer have what that button stood for.",
                "Run the command again for buttons that work.",
            )
        return list(json.loads(text))

    def _add(self, digest: str, row: Mapping[str, object], kind: Condition, most: int) -> None:
        own = kind & (states.c.user_id == self._caller.user_id)
        self._connection.execute(states.delete().where(states.c.digest == digest))
        newest = sa.select(states.c.digest).where(own).order_by(states.c.made_at.desc())
        newest = newest.limit(most - 1).correlate(None)
        self._connection.execute(states.delete().where(own, states.c.digest.not_in(newest)))
        self._connection.execute(states.insert(), {**row, "digest": digest, "made_at": unix_now()})
