"""Decides at once whether an interaction is taken on, so that no queue grows without bound."""

import asyncio
import math
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, field

from cachetools import TTLCache
from discord.app_commands import Cooldown

from core.errors import ShoritsuError, busy

_MINUTE = 60
_USERS_REMEMBERED = 50_000
_RETRY_SECONDS = 15


@dataclass
class _Quota:
    per_minute: int  # for one user
    at_once: int  # for everyone
    running: int = 0
    users: TTLCache[int, Cooldown] = field(
        default_factory=lambda: TTLCache(_USERS_REMEMBERED, _MINUTE)
    )

    @contextmanager
    def spending(self, user_id: int) -> Iterator[None]:
        if self.running >= self.at_once:
            raise busy(_RETRY_SECONDS)
        cooldown = self.users.setdefault(user_id, Cooldown(self.per_minute, _MINUTE))
        if seconds := cooldown.update_rate_limit():
            raise ShoritsuError(
                "That is more than I take from one person in a minute.",
                "Nothing was changed. Try again in {seconds} s.",
                seconds=math.ceil(seconds),
            )
        self.running += 1
        try:
            yield
        finally:
            self.running -= 1


class Gate:
    def __init__(self) -> None:
        self._interactions = _Quota(per_minute=120, at_once=1_000)
        self._uploads = _Quota(per_minute=10, at_once=10)  # each may hold 10 MB while it waits
        self._suggestions = _Quota(per_minute=600, at_once=100)
        self._seen: TTLCache[int, bool] = TTLCache(_USERS_REMEMBERED, 15 * _MINUTE)
        self._closed = False

    def is_repeat(self, interaction_id: int) -> bool:
        repeat = interaction_id in self._seen
        self._seen[interaction_id] = True
        return repeat

    @contextmanager
    def admitting(self, user_id: int, *, uploads: bool) -> Iterator[None]:
        if self._closed:
            raise ShoritsuError(
                "I am restarting.",
                "Nothing was changed. Try again in {seconds} s.",
                seconds=_RETRY_SECONDS,
            )
        upload = self._uploads.spending(user_id) if uploads else nullcontext()
        with self._interactions.spending(user_id), upload:
            yield

    def suggesting(self, user_id: int) -> AbstractContextManager[None]:
        """Autocomplete asks at every keystroke, so it has an allowance of its own."""
        return self._suggestions.spending(user_id)

    async def close(self) -> None:
        """Turn newcomers away, and wait for the rest to be answered."""
        self._closed = True
        while self._interactions.running:  # noqa: ASYNC110  (it happens once)
            await asyncio.sleep(0.05)
