"""Autocomplete for the options that several commands share."""

from __future__ import annotations

import re
from collections.abc import Awaitable, Callable, Collection, Iterable, Sequence
from contextlib import suppress
from itertools import chain, zip_longest
from typing import TYPE_CHECKING

from commands.kit import Context, Language
from commands.options.columns import field_word, find_column
from commands.options.selecting import day_cuts_session
from commands.wording.phrases import member_label, record_label
from core.errors import ShoritsuError
from core.games.details import BUILT_IN, RATINGS, Field
from core.limits import MAX_NAME_LENGTH
from core.models import Caller, Record
from core.parsing.names import MENTION, header_key, name_key
from core.parsing.terms import Term, parse_terms
from core.parsing.text import tidy
from core.players.finding import find_player, visible_leagues
from core.records import access

if TYPE_CHECKING:
    from core.store.transaction import Store

LEAGUES_SUGGESTED_FROM = 5

_MOST = 25
_NAMES_OFFERED = 12


async def readable_records(ctx: Context, typed: str) -> list[str]:
    return await _records(ctx, typed, access.may_read)


async def subjects(ctx: Context, typed: str) -> list[str]:
    """Records, and then each member's games in the server's leagues."""

    def members(store: Store) -> list[str]:
        return [
            member_label(league, name)
            for league in store.ladders.all()[:LEAGUES_SUGGESTED_FROM]
            for name in store.games.recent_values(league, Field.PLAYER)
            if MENTION.fullmatch(name)
        ]

    return [*await readable_records(ctx, typed), *await ctx.read(members)]


async def leagues(ctx: Context, typed: str) -> list[str]:
    return await _records(ctx, typed, lambda _caller, record: record.league)


async def possible_defaults(ctx: Context, typed: str) -> list[str]:
    of_the_server = await ladders(ctx, typed) if ctx.caller.manages_server else []
    return [*await own_records(ctx, typed), *of_the_server]


async def ladders(ctx: Context, typed: str) -> list[str]:
    return await _records(ctx, typed, access.is_ladder)


async def players(ctx: Context, typed: str, *, of_opponents: bool = False) -> list[str]:
    """Whoever `find_players` would find. After a slash, it offers a partner."""
    first, slash, partial = typed.replace("／", "/").rpartition("/")

    def read(store: Store) -> list[str]:
        own, leagues = _in_play(ctx, store)
        met = (store.games.recent_values(one, Field.OPPONENT) for one in own if of_opponents)
        names = [*chain(*met), *(seated := players_of(store, leagues))]
        if not ctx.filled.get("record"):
            names += (record_label(ctx, one) for one in store.records.visible() if not one.league)
        partners = (one for one in matching(seated, partial) if slash and one != first.strip())
        pairs = (f"{first.strip()}/{partner}" for partner in partners)
        whole = (one for one in matching(names, typed) if not (slash and MENTION.fullmatch(one)))
        return [*(one for one in pairs if len(one) <= MAX_NAME_LENGTH), *whole]

    return await ctx.read(read)


async def opponents(ctx: Context, typed: str) -> list[str]:
    return await players(ctx, typed, of_opponents=True)


async def sides(ctx: Context, typed: str) -> list[str]:
    def read(store: Store) -> list[str]:
        own, leagues = _in_play(ctx, store)
        used = (store.games.recent_values(one, Field.SIDE) for one in own or leagues)
        return matching(chain(*used), typed)

    return await ctx.read(read)


def players_of(store: Store, leagues: Sequence[Record]) -> list[str]:
    """Each league's most recent first."""
    return [name for one in leagues for name in store.games.recent_values(one, Field.PLAYER)]


def _in_play(ctx: Context, store: Store) -> tuple[list[Record], list[Record]]:
    """The first player's own record if it is filled in, and the leagues that they may be in."""
    typed = ctx.filled.get("a"), ctx.filled.get("record")
    named = [*filter(None, (_record_in(store, one) for one in typed if one))]
    leagues = named if ctx.filled.get("record") else visible_leagues(store)[:LEAGUES_SUGGESTED_FROM]
    return [one for one in named if not one.league], [one for one in leagues if one.league]


def _record_in(store: Store, typed: str) -> Record | None:
    with suppress(ShoritsuError):  # a half-typed name has nothing to offer
        return find_player(store, typed).record
    return None


async def writable_records(ctx: Context, typed: str) -> list[str]:
    return await _records(ctx, typed, access.may_write)


async def own_records(ctx: Context, typed: str) -> list[str]:
    return await _records(ctx, typed, access.owns)


async def seasons(ctx: Context, typed: str) -> list[str]:
    """Newest first."""
    return await about_record(
        ctx, lambda store, record: matching(reversed(store.seasons.names([record])), typed)
    )


async def columns(
    ctx: Context, typed: str, leave_out: Collection[str] = (), if_dated: Collection[str] = ()
) -> list[str]:
    """After a comma, it offers a second."""
    start, last = re.split(r"(?<=[,、，])(?!.*[,、，])", "," + typed)
    start = start[1:] and start[1:] + " "

    def read(store: Store, record: Record) -> list[str]:
        names = [name for name in store.games.columns(record) if name not in leave_out]
        return [*names, *if_dated] if Field.DATE in names else names

    names = await about_record(ctx, read) or [Field.HALF][: Field.HALF not in leave_out]
    words = matching((field_word(ctx.language, name) for name in names), last)
    return [(start + word)[:MAX_NAME_LENGTH] for word in words if word not in start]


def values_of(name: str) -> Callable[[Context, str], Awaitable[list[str]]]:
    async def suggest(ctx: Context, typed: str) -> list[str]:
        return await about_record(
            ctx, lambda store, record: matching(store.games.recent_values(record, name), typed)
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
                store.games.recent_values(record, name, deep=bool(partial)),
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
        record = _record_in(store, ctx.filled.get("record") or ctx.filled.get("a", ""))
        return read(store, record) if record else []

    return await ctx.read(work)


async def periods(ctx: Context, typed: str) -> list[str]:
    _ = ctx.language

    def first(store: Store, record: Record) -> list[str]:
        return [_("session")] if day_cuts_session(store, [record]) else []

    offered = [*await about_record(ctx, first), *usual_periods(_), *await seasons(ctx, "")]
    return matching(offered, typed)


def usual_periods(_: Language) -> list[str]:
    return [
        _("today"),
        _("session"),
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


async def _records(
    ctx: Context, typed: str, allowed: Callable[[Caller, Record], bool]
) -> list[str]:
    def read(store: Store) -> list[str]:
        records = (record for record in store.records.visible() if allowed(ctx.caller, record))
        return matching((record_label(ctx, record) for record in records), typed)

    return await ctx.read(read)


SELECTING = {"period": periods, "where": where}
