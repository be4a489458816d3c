"""Turns a mention such as `<@1456…>` into `@name`, and a typed `@name` back into a mention.

Commands know a member only by their mention, and an option with suggestions has no member picker.
A name comes from memory, else from the store, else from Discord, and an id is never shown.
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
from zlib import crc32

import aiohttp
import discord
from cachetools import TTLCache
from discord.app_commands import Cooldown

from bot.chat.layout import escape
from commands.kit import Backend, Command, Context, Language, language_for
from commands.kit.reply import Call, Download
from core.errors import ShoritsuError
from core.games.named_exports import may_hold_mentions, mentions_in, with_names
from core.models import NOBODY
from core.parsing.names import MENTION, name_key
from core.parsing.text import fold, tidy
from core.store.transaction import Store

T = TypeVar("T")

LOOK_UP_SECONDS = 0.5  # a slower look-up goes on, for the next reply
_PATIENT_SECONDS = 5  # for an edit that nobody is waiting for, and that may stand for days
_LOOK_UPS_ALLOWED = 25, 30  # in so many seconds. Discord refuses after 30
_LARGEST_ID = 2**63 - 1
_NO_TEXT = float, int, NoneType, Call  # to show, that is: a button's call keeps its mentions
_NAMES_KEPT = 10_000
_KEPT_SECONDS = 3_600
_LAST_WORD = re.compile(r"[^=,、/|@ ]*$")
_TYPED_MEMBER = re.compile(r"(?<![<\w])[@＠]")


class Mentions:
    def __init__(self, client: discord.Client | None, backend: Backend) -> None:
        """A web server that runs alone has no client, and so only the stored names."""
        self._client, self._backend = client, backend
        self._users: TTLCache[int, str | None] = TTLCache(_NAMES_KEPT, _KEPT_SECONDS)
        self._look_ups: dict[int, asyncio.Task[None]] = {}
        self._allowance = Cooldown(*_LOOK_UPS_ALLOWED)
        # By server. They are written in one go, so that no request pays for a write.
        self._seen: dict[int, dict[int, str]] = {}

    def learn_from(self, interaction: discord.Interaction) -> None:
        data: Mapping[str, Any] = interaction.data or {}
        resolved = data.get("resolved", {})
        posters = (message["author"] for message in resolved.get("messages", {}).values())
        for user in (*resolved.get("users", {}).values(), *posters):
            name = user.get("global_name") or user["username"]
            self._learn(interaction.guild_id, int(user["id"]), name)
        self._learn(interaction.guild_id, interaction.user.id, _name_of(interaction.user))

    async def store_names(self) -> None:
        def sift(store: Store) -> list[int]:
            return [one for one in sorted(seen) if store.member_names.worth_keeping(one, seen[one])]

        def keep(store: Store) -> None:
            for server_id in changed:
                store.member_names.keep(server_id, seen[server_id])

        seen, self._seen = self._seen, {}
        with suppress(ShoritsuError):  # each is noted again when it is next shown
            if seen and (changed := await self._backend.read(NOBODY, sift)):
                await self._backend.write(NOBODY, keep)

    async def named(
        self, value: T, server_id: int | None, _: Language | None = None, *, patient: bool = False
    ) -> T:
        """`value` is text, or a structure with text in it such as a `Reply`."""
        found: list[str] = []

        def note(mention: Match[str]) -> str:
            found.append(mention[0])
            return mention[0]

        _substituted(value, note)
        if not found:
            return value
        names = await self._names(_ or language_for("en"), found, server_id, patient=patient)
        named: T = _substituted(value, lambda one: _in_place_of(one[0], names[one[0]]))
        return named

    async def named_in_file(self, ctx: Context, file: Download) -> Download:
        if not may_hold_mentions(file.content):
            return file
        size = len(file.content)
        found = await self._backend.run(mentions_in, file.content, size=size)
        if not found:
            return file
        names = await self._names(ctx.language, found, ctx.caller.server_id, patient=True)
        content = await self._backend.run(with_names, file.content, names, size=size)
        return replace(file, content=content)

    async def _names(
        self, _: Language, mentions: Sequence[str], server_id: int | None, *, patient: bool
    ) -> dict[str, str]:
        ids = {mention: int(mention.strip("<@!&>")) for mention in mentions}
        members = [number for mention, number in ids.items() if "&" not in mention]
        users = await self._user_names(members, server_id, patient=patient)
        server, names = self._client and self._client.get_guild(server_id or 0), {}
        for mention, number in ids.items():
            code = f"{crc32(str(number).encode()) % 2**16:04X}"  # tells the unknown apart
            if "&" in mention:
                role = server.get_role(number) if server else None
                names[mention] = role.name if role else _("role {code}", code=code)
            else:
                names[mention] = users.get(number) or _("member {code}", code=code)
        return names

    async def _user_names(
        self, user_ids: Sequence[int], server_id: int | None, *, patient: bool
    ) -> dict[int, str | None]:
        for number in user_ids:
            user = self._client and self._client.get_user(number)
            if name := self._users.get(number) or (user and _name_of(user)):
                self._learn(server_id, number, name, anew=False)
        names = {number: self._users.get(number) for number in user_ids if number <= _LARGEST_ID}
        if server_id and (missing := [number for number in names if not names[number]]):
            with suppress(ShoritsuError):
                names |= await self._backend.read(
                    NOBODY, lambda store: store.member_names.of(server_id, missing)
                )
        unknown = [number for number in names if not names[number] and number not in self._users]
        if look_ups := [task for one in unknown if (task := self._look_up(one, server_id))]:
            await asyncio.wait(look_ups, timeout=_PATIENT_SECONDS if patient else LOOK_UP_SECONDS)
        return names | {number: self._users.get(number) for number in unknown}

    def _learn(self, server_id: int | None, user_id: int, name: str, *, anew: bool = True) -> None:
        if anew or user_id not in self._users:
            self._users[user_id] = name
        if server_id:
            self._seen.setdefault(server_id, {})[user_id] = name

    def _look_up(self, user_id: int, server_id: int | None) -> asyncio.Task[None] | None:
        if (
            self._client
            and user_id not in self._look_ups
            and not self._allowance.update_rate_limit()
        ):
            self._look_ups[user_id] = task = asyncio.create_task(self._fetch(user_id, server_id))
            task.add_done_callback(lambda _: self._look_ups.pop(user_id))
        return self._look_ups.get(user_id)

    async def _fetch(self, user_id: int, server_id: int | None) -> None:
        assert self._client
        with suppress(discord.HTTPException, aiohttp.ClientError, OSError):  # ask again next time
            try:
                async with asyncio.timeout(10):
                    user = await self._client.fetch_user(user_id)
                self._learn(server_id, user_id, _name_of(user))
            except discord.NotFound:
                self._users[user_id] = None


def _name_of(user: discord.User | discord.Member) -> str:
    """Not a nickname, so that a person reads the same from every source."""
    return user.global_name or user.name


def _in_place_of(mention: str, name: str) -> str:
    """No longer than the mention, escaped or not, so what fitted Discord's limits still does."""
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
    labels = await mentions.named(values, ctx.caller.server_id, ctx.language)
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
                await mentions.named(members, ctx.caller.server_id, ctx.language),
                members,
                strict=True,
            ):
                called[name.removeprefix("@").lower()].append(member)
            for name in sorted(called, key=len, reverse=True):
                spelling = re.compile(rf"[@＠]{re.escape(name)}(?!\w)", re.IGNORECASE)
                if len(called[name]) == 1 and not spelling.search(offered):
                    typed = spelling.sub(called[name][0], typed)
            found[option] = typed
    return found
