"""Autocomplete for the options that several commands share."""

from __future__ import annotations

import re
from collections.abc import Awaitable, Callable, Collection, Iterable, Sequence
from contextlib import suppress
from itertools import zip_longest
from typing import TYPE_CHECKING

from commands.kit import Context, Language
from commands.options.columns import field_word, find_column
from commands.wording.phrases import member_label, record_label
from core.errors import ShoritsuError
from core.games.details import BUILT_IN, RATINGS, Field, for_the_other, team_of, value_key
from core.limits import MAX_NAME_LENGTH
from core.models import Caller, Record
from core.parsing.names import MENTION, header_key, name_key
from core.parsing.terms import Term, parse_terms
from core.parsing.text import tidy
from core.records import access

if TYPE_CHECKING:
    from core.store.transaction import Store

LEAGUES_SUGGESTED_FROM = 5

_MOST = 25
_NAMES_OFFERED = 12
_RECENT_GAMES, _OLDER_VALUES = 100, 500


async def readable_records(ctx: Context, typed: str) -> list[str]:
    return await _records(ctx, typed, access.may_read)


async def subjects(ctx: Context, typed: str) -> list[str]:
    """Records, and then each member's games in the server's leagues."""

    def members(store: Store) -> list[str]:
        return [
            member_label(league, name)
            for league in store.ladders.all()[:LEAGUES_SUGGESTED_FROM]
            for name in recent_values(store, league, Field.PLAYER)
            if MENTION.fullmatch(name)
        ]

    return [*await readable_records(ctx, typed), *await ctx.read(members)]


async def writable_records(ctx: Context, typed: str) -> list[str]:
    return await _records(ctx, typed, access.may_write)


async def own_records(ctx: Context, typed: str) -> list[str]:
    return await _records(ctx, typed, access.owns)


async def seasons(ctx: Context, typed: str) -> list[str]:
    """Newest first."""
    return await about_record(
        ctx, lambda store, record: matching(reversed(store.seasons.names([record])), typed)
    )


async def columns(ctx: Context, typed: str, leave_out: Collection[str] = ()) -> list[str]:
    """After a comma, it offers a second."""
    start, last = re.split(r"(?<=[,、，])(?!.*[,、，])", "," + typed)
    start = start[1:] and start[1:] + " "

    def read(store: Store, record: Record) -> list[str]:
        return [name for name in store.games.columns(record) if name not in leave_out]

    names = await about_record(ctx, read) or [Field.HALF][: Field.HALF not in leave_out]
    words = matching((field_word(ctx.language, name) for name in names), last)
    return [(start + word)[:MAX_NAME_LENGTH] for word in words if word not in start]


def values_of(name: str) -> Callable[[Context, str], Awaitable[list[str]]]:
    async def suggest(ctx: Context, typed: str) -> list[str]:
        return await about_record(
            ctx, lambda store, record: matching(recent_values(store, record, name), typed)
        )

    return suggest


async def where(ctx: Context, typed: str) -> list[str]:
    return await about_record(ctx, lambda store, record: terms(ctx, store, [record], typed))


async def details(ctx: Context, typed: str) -> list[str]:
    """With nothing typed, the last game's come first, to use again with one tap."""

    def read(store: Store, record: Record) -> list[str]:
        names = [name for name in store.vocabulary(record).names() if name not in BUILT_IN]
        latest = () if typed else store.games.latest(record, 1, names[:_NAMES_OFFERED])
        again = [", ".join(str(Term(n, "=", (game[n],))) for n in game.details) for game in latest]
        offered = [*again, *terms(ctx, store, [record], typed, leave_out=BUILT_IN)]
        return [text for text in dict.fromkeys(offered) if 0 < len(text) <= MAX_NAME_LENGTH]

    return await about_record(ctx, read)


def terms(
    ctx: Context,
    store: Store,
    records: Sequence[Record],
    typed: str,
    leave_out: Collection[str] = (),
) -> list[str]:
    """Ways to finish the last of the terms that are typed so far."""
    _ = ctx.language
    typed = tidy(typed)
    *earlier, last = parse_terms(typed + "x")  # so that a final comma opens a term
    partial = last.values[-1][:-1]
    named = {header_key(term.name) for term in earlier}
    offers: list[list[Term]] = []
    for record in records:
        names = store.vocabulary(record).names()
        if last.name:
            names = [*filter(None, [find_column(last.name, names)])]
        else:
            names = [
                one
                for one in names
                if one not in leave_out and header_key(field_word(_, one)) not in named
            ]
        for name in names[:_NAMES_OFFERED]:
            word, values = (
                field_word(_, name),
                recent_values(store, record, name, deep=bool(partial)),
            )
            sign = ">=" if name in RATINGS and not last.name else last.operator
            if last.name or name_key(partial) not in name_key(word):
                values = matching(values, partial)
            offers.append([Term(word, sign, (*last.values[:-1], one)) for one in values[:_MOST]])
    in_turn = (term for rank in zip_longest(*offers) for term in rank if term)
    texts = (_(", ").join([*(term.text for term in earlier), str(one)]) for one in in_turn)
    return [text for text in dict.fromkeys(texts) if len(text) <= MAX_NAME_LENGTH]


async def about_record(ctx: Context, read: Callable[[Store, Record], list[str]]) -> list[str]:
    """From the record that is filled in so far."""

    def work(store: Store) -> list[str]:
        with suppress(ShoritsuError):  # a typed or half-typed record has nothing to offer
            typed = ctx.filled.get("record") or ctx.filled.get("a")
            if record := store.ladders.record_behind(typed):
                return read(store, record)
        return []

    return await ctx.read(work)


async def periods(ctx: Context, typed: str) -> list[str]:
    return matching([*usual_periods(ctx.language), *await seasons(ctx, "")], typed)


def usual_periods(_: Language) -> list[str]:
    return [
        _("today"),
        _("yesterday"),
        _("last 20"),
        _("this week"),
        _("this month"),
        _("this year"),
    ]


def matching(choices: Iterable[str], typed: str) -> list[str]:
    """Those that hold what is typed so far, best match first.

    Members all pass, since only the front end knows what they are called.
    """
    wanted = name_key(typed)
    matches = [
        choice
        for choice in dict.fromkeys(choices)
        if wanted in name_key(choice) or MENTION.search(choice)
    ]
    return sorted(matches, key=lambda choice: not name_key(choice).startswith(wanted))


def recent_values(store: Store, record: Record, name: str, *, deep: bool = True) -> list[str]:
    """One spelling of each, the most recent first."""
    names = {*team_of(name), *team_of(for_the_other(name))} if record.league else {name}
    games, vocabulary = store.games.latest(record, _RECENT_GAMES, names), store.vocabulary(record)
    recent = [
        value for row in zip(*map(games.column, sorted(names)), strict=True) for value in row
    ][::-1]
    older = []
    if deep or not any(recent):
        older = [value for one in sorted(names) for value in vocabulary.values(one, _OLDER_VALUES)]
    spellings: dict[str, str] = {}
    for value in filter(None, dict.fromkeys([*recent, *older])):
        spellings.setdefault(value_key(name, value), value)
    return list(spellings.values())


async def _records(
    ctx: Context, typed: str, allowed: Callable[[Caller, Record], bool]
) -> list[str]:
    def read(store: Store) -> list[str]:
        records = (record for record in store.records.visible() if allowed(ctx.caller, record))
        return matching((record_label(ctx, record) for record in records), typed)

    return await ctx.read(read)


SELECTING = {"period": periods, "where": where}
