"""Turns a mention such as `<@1456…>` into `@name`, and a typed `@name` back into a mention.

Commands know a member only by their mention, and an option with suggestions has no member picker.
Names are held only in memory.
"""

import asyncio
import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import fields, is_dataclass, replace
from re import Match
from types import NoneType
from typing import Any, TypeVar

import aiohttp
import discord
from cachetools import TTLCache
from discord.app_commands import Cooldown

from bot.chat.layout import escape
from commands.kit import Command, Context
from commands.kit.reply import Call
from core.parsing.names import MENTION, name_key
from core.parsing.text import fold, tidy

T = TypeVar("T")

LOOK_UP_SECONDS = 0.5  # a slower look-up goes on, for the next reply
_PATIENT_SECONDS = 5  # for an edit that nobody is waiting for, and that may stand for days
_LOOK_UPS_AT_ONCE = 30
_NO_TEXT = float, int, NoneType, Call  # to show, that is: a button's call keeps its mentions
_NAMES_KEPT = 10_000
_KEPT_SECONDS = 3_600
_LAST_WORD = re.compile(r"[^=,、/|@ ]*$")
_TYPED_MEMBER = re.compile(r"(?<![<\w])[@＠]")


class Mentions:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._users: TTLCache[int, str | None] = TTLCache(_NAMES_KEPT, _KEPT_SECONDS)
        self._look_ups: dict[int, asyncio.Task[None]] = {}
        self._allowance = Cooldown(50, 10)  # a tenth of what Discord allows the whole bot

    def learn_from(self, interaction: discord.Interaction) -> None:
        data: Mapping[str, Any] = interaction.data or {}
        for user in data.get("resolved", {}).get("users", {}).values():
            self._users[int(user["id"])] = user.get("global_name") or user["username"]
        self._users[interaction.user.id] = _name_of(interaction.user)

    async def named(self, value: T, server_id: int | None, *, patient: bool = False) -> T:
        """`value` is text, or a structure with text in it such as a `Reply`."""
        unknown: list[int] = []

        def name_for(mention: Match[str]) -> str:
            number = int(mention["id"])
            if "&" in mention[0]:
                server = self._client.get_guild(server_id or 0)
                role = server.get_role(number) if server else None
                return _in_place_of(mention[0], role.name if role else None)
            if user := self._client.get_user(number):
                self._users.setdefault(number, _name_of(user))
            if number not in self._users:
                unknown.append(number)
            return _in_place_of(mention[0], self._users.get(number))

        named: T = _substituted(value, name_for)
        first = list(dict.fromkeys(unknown))[:_LOOK_UPS_AT_ONCE]
        if look_ups := [task for number in first if (task := self._look_up(number))]:
            await asyncio.wait(look_ups, timeout=_PATIENT_SECONDS if patient else LOOK_UP_SECONDS)
            named = _substituted(value, name_for)
        return named

    def _look_up(self, user_id: int) -> asyncio.Task[None] | None:
        if user_id not in self._look_ups and not self._allowance.update_rate_limit():
            self._look_ups[user_id] = task = asyncio.create_task(self._fetch(user_id))
            task.add_done_callback(lambda _: self._look_ups.pop(user_id))
        return self._look_ups.get(user_id)

    async def _fetch(self, user_id: int) -> None:
        with suppress(discord.HTTPException, aiohttp.ClientError, OSError):  # ask again next time
            try:
                async with asyncio.timeout(10):
                    self._users[user_id] = _name_of(await self._client.fetch_user(user_id))
            except discord.NotFound:
                self._users[user_id] = None


def _name_of(user: discord.User | discord.Member) -> str:
    """Not a nickname, so that a person reads the same from every source."""
    return user.global_name or user.name


def _in_place_of(mention: str, name: str | None) -> str:
    """No longer than the mention, escaped or not, so what fitted Discord's limits still does."""
    if not name:
        return mention
    whole = "@" + tidy(name).removeprefix("@")
    forms = [whole, *(whole[:end] + "…" for end in range(len(whole) - 1, 0, -1))]
    fitting = (one for one in forms if len(one) <= len(mention))
    return next(one for one in fitting if len(escape(one)) <= len(escape(mention)))


def _substituted(value: Any, name_for: Callable[[Match[str]], str]) -> Any:
    """Only what holds a mention is copied."""
    if isinstance(value, _NO_TEXT):
        return value
    if isinstance(value, str):
        return MENTION.sub(name_for, value) if "<@" in value else value
    if isinstance(value, list | tuple):
        items = [_substituted(item, name_for) for item in value]
        same = all(new is old for new, old in zip(items, value, strict=True))
        return value if same else getattr(value, "_make", type(value))(items)
    if is_dataclass(value) and not isinstance(value, type):
        old = {field.name: getattr(value, field.name) for field in fields(value)}
        new = {name: _substituted(part, name_for) for name, part in old.items()}
        return value if all(new[name] is old[name] for name in old) else replace(value, **new)
    return value


async def labelled(
    mentions: Mentions, ctx: Context, values: Sequence[str], typed: str
) -> list[tuple[str, str]]:
    """Each suggestion's label and value, less the members whose names don't fit what is typed."""
    labels = await mentions.named(values, ctx.caller.server_id)
    word = name_key(_LAST_WORD.findall(fold(typed))[0])
    return [
        (label, value)
        for label, value in zip(labels, values, strict=True)
        if word in name_key(label) or all(one in typed for one in MENTION.findall(value))
    ]


async def with_mentions(
    mentions: Mentions, ctx: Context, command: Command, options: Mapping[str, object]
) -> dict[str, object]:
    """`@name` becomes the one member whom that option would suggest by that name."""
    found = dict(options)
    for option, suggest in command.suggesters.items():
        if isinstance(typed := options.get(option), str) and _TYPED_MEMBER.search(typed):
            offered = "\n".join(await suggest(ctx, ""))
            members = list(dict.fromkeys(one[0] for one in MENTION.finditer(offered)))
            called = defaultdict(list)
            for name, member in zip(
                await mentions.named(members, ctx.caller.server_id), members, strict=True
            ):
                called[name.removeprefix("@").lower()].append(member)
            for name in sorted(called, key=len, reverse=True):
                spelling = re.compile(rf"[@＠]{re.escape(name)}(?!\w)", re.IGNORECASE)
                if len(called[name]) == 1 and not spelling.search(offered):
                    typed = spelling.sub(called[name][0], typed)
            found[option] = typed
    return found
