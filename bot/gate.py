"""Decides at once whether an interaction is taken on, so that no queue grows without bound."""

import asyncio
import math
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, field
from typing import ParamSpec, TypeVar

from cachetools import TTLCache
from discord.app_commands import Cooldown

from bot.turns import Turns, on_behalf_of
from core.errors import ShoritsuError, busy

T = TypeVar("T")
P = ParamSpec("P")

_MINUTE = 60
_USERS_REMEMBERED = 50_000
_INTERACTIONS_REMEMBERED = 10_000  # a repeat of an older one still meets its receipt
_RETRY_SECONDS = 15
_FILES_AT_ONCE = 2  # each holds up to 10 MB, and what was read from it
_SUGGESTIONS_AT_ONCE = 2  # which leaves most of the database's threads to commands


@dataclass
class _Quota:
    per_minute: int  # for one user
    each_at_once: int
    at_once: int  # for everyone
    running: int = 0
    by_user: Counter[int] = field(default_factory=Counter)
    cooldowns: TTLCache[int, Cooldown] = field(
        default_factory=lambda: TTLCache(_USERS_REMEMBERED, _MINUTE)
    )

    @contextmanager
    def spending(self, user_id: int) -> Iterator[None]:
        if self.running >= self.at_once:
            raise busy(_RETRY_SECONDS)
        cooldown = self.cooldowns.setdefault(user_id, Cooldown(self.per_minute, _MINUTE))
        if seconds := cooldown.update_rate_limit():
            raise ShoritsuError(
                "That is more than I take from one person in a minute.",
                "Nothing was changed. Try again in {seconds} s.",
                seconds=math.ceil(seconds),
            )
        if self.by_user[user_id] >= self.each_at_once:
            raise ShoritsuError(
                "I am still working on {count} requests of yours.",
                "Nothing was changed. Try again once they have been answered.",
                count=self.each_at_once,
            )
        self.running += 1
        self.by_user[user_id] += 1
        try:
            with on_behalf_of(user_id):
                yield
        finally:
            self.running -= 1
            self.by_user[user_id] -= 1
            if not self.by_user[user_id]:
                del self.by_user[user_id]


class Gate:
    def __init__(self) -> None:
        self._interactions = _Quota(per_minute=120, each_at_once=120, at_once=1_000)
        self._uploads = _Quota(per_minute=10, each_at_once=10, at_once=100)
        self._keystrokes = _Quota(per_minute=600, each_at_once=100, at_once=1_000)
        self._polls = _Quota(per_minute=600, each_at_once=20, at_once=500)
        self._files = Turns(_FILES_AT_ONCE)
        self._suggestions = Turns(_SUGGESTIONS_AT_ONCE)
        self._latest_keystrokes: TTLCache[int, object] = TTLCache(_USERS_REMEMBERED, _MINUTE)
        self._seen: TTLCache[int, bool] = TTLCache(_INTERACTIONS_REMEMBERED, 15 * _MINUTE)
        self._closed = False

    def is_repeat(self, interaction_id: int) -> bool:
        repeat = interaction_id in self._seen
        self._seen[interaction_id] = True
        return repeat

    @contextmanager
    def admitting(self, user_id: int, *, uploads: bool) -> Iterator[None]:
        """What is queued inside this takes the user's turns."""
        if self._closed:
            raise ShoritsuError(
                "I am restarting.",
                "Nothing was changed. Try again in {seconds} s.",
                seconds=_RETRY_SECONDS,
            )
        upload = self._uploads.spending(user_id) if uploads else nullcontext()
        with self._interactions.spending(user_id), upload:
            yield

    def watching(self, overlay_id: int) -> AbstractContextManager[None]:
        """For a read-only link, whose holders must not be able to use up its host's allowance."""
        return self._polls.spending(overlay_id)

    def with_room_for_a_file(self, run: Callable[P, Awaitable[T]]) -> Callable[P, Awaitable[T]]:
        """An upload waits before it is downloaded, so that waiting takes no memory."""

        async def in_turn(*arguments: P.args, **keywords: P.kwargs) -> T:
            async with self._files.turn():
                return await run(*arguments, **keywords)

        return in_turn

    async def suggest(self, user_id: int, find: Callable[[], Awaitable[list[T]]]) -> list[T]:
        """Autocomplete asks at every keystroke, and Discord shows only the answer to the last."""
        with self._keystrokes.spending(user_id):
            this = self._latest_keystrokes[user_id] = object()
            async with self._suggestions.turn():
                return await find() if self._latest_keystrokes.get(user_id) is this else []

    async def close(self) -> None:
        """Turn newcomers away, and wait for the rest to be answered."""
        self._closed = True
        while self._interactions.running:  # noqa: ASYNC110  (it happens once)
            await asyncio.sleep(0.05)
