"""The `period`, `where` and `date` options: how each is read, worded, and kept in a button."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from typing import TYPE_CHECKING, Any, TypeAlias, assert_never
from zlib import crc32

from commands.kit import N_, Context, Language, language_for
from commands.options.filters import DetailSource, Lookup, filter_text
from commands.wording.phrases import shortened
from core.clock import Clock
from core.errors import ShoritsuError, Verbatim
from core.games.selection import EVERYTHING, Selection
from core.limits import MAX_DAYS_OPEN
from core.models import Record
from core.parsing.dates import DateOrder, UnreadableDateError
from core.parsing.periods import (
    Days,
    LastGames,
    NoSeasonError,
    Period,
    Season,
    Session,
    parse_day,
    parse_future,
    parse_period,
)
from core.parsing.terms import parse_terms
from core.parsing.text import fold, tidy

if TYPE_CHECKING:
    from core.store.transaction import Store

ButtonState: TypeAlias = list[Any] | str  # a button's state, or the digest under which it is stored

_LAST, _SEASON, _DAYS, _SESSION = range(4)
_ROOM_IN_A_BUTTON = 52  # of its 100 characters
_LONGEST_PERIOD, _LONGEST_FILTER = 40, 60  # in a label


@dataclass(frozen=True)
class Asked:
    """As it was typed. It cannot be read until the games' seasons and details are known."""

    period: str
    where: str
    language: str

    @classmethod
    def of(cls, ctx: Context, period: str | None, where: str | None) -> Asked:
        return cls(tidy(period or ""), tidy(where or ""), ctx.language.code)

    def __bool__(self) -> bool:
        return bool(self.period or self.where)

    def read(
        self, clock: Clock, seasons: Sequence[str] = (), sources: Sequence[DetailSource] = ()
    ) -> Selection:
        _ = language_for(self.language)
        period = None
        if self.period:
            period = parse_period(self.period, clock.today(), seasons, usual_order(_))
        return Selection(period, Lookup(_, sources).filter(self.where) if self.where else ())


@dataclass(frozen=True)
class Chosen:
    """A selection, with the words that say how it was understood."""

    selection: Selection = EVERYTHING
    label: str | None = None
    notes: Sequence[str] = ()
    offers: Sequence[str] = ()  # those of the notes that name a better period

    @classmethod
    def of(cls, _: Language, selection: Selection, notes: Sequence[str] = ()) -> Chosen:
        period = period_text(_, selection.period) if selection.period else ""
        if not selection.terms:
            return cls(selection, period or None, notes)
        terms = filter_text(_, selection.terms)
        if len(terms) > _LONGEST_FILTER:
            notes = [_("Only games where {filter}.", filter=shortened(terms, 400)), *notes]
        parts = shortened(terms, _LONGEST_FILTER), shortened(period, _LONGEST_PERIOD)
        return cls(selection, " · ".join(filter(None, parts)), notes)

    @property
    def data(self) -> dict[str, object]:
        return {"where": self.selection.filter} if self.selection.terms else {}


def choose(
    ctx: Context, store: Store, records: Sequence[Record], asked: Asked | ButtonState
) -> Chosen:
    if not asked:
        return Chosen()
    _ = ctx.language
    clock = store.users.clock()
    if isinstance(asked, Asked):
        seasons = store.seasons.names(records) if asked.period else []
        selection = asked.read(clock, seasons, list(map(store.vocabulary, records)))
    else:
        selection = unpacked(store, records, recall(store, asked))
    if selection.period == Session() and (began := store.results.session_start(records)):
        selection = replace(selection, period=Session(clock.local(began)))
    notes, offers = [], []
    if isinstance(selection.period, Days):
        if selection.period.first == clock.today() and day_cuts_session(store, records):
            offer = N_("This session began yesterday. For all of it, set {period} to session.")
            offers = [_(offer, period=ctx.syntax.option("period"))]
        undated = sum(store.results.undated(record, selection) for record in records)
        notes = [*offers, clock_note(_, clock), *undated_notes(_, undated)]
    return replace(Chosen.of(_, selection, notes), offers=offers)


def day_cuts_session(store: Store, records: Sequence[Record]) -> bool:
    """Whether the day has turned during a sitting that is still going on."""
    clock = store.users.clock()
    starts = (store.results.session_start([one]) for one in records if store.results.session(one))
    return any(began and began < clock.instant(clock.today()) for began in starts)


async def keep(
    ctx: Context, state: list[Any], record: Record | None = None, room: int = _ROOM_IN_A_BUTTON
) -> ButtonState:
    if len(json.dumps(state, separators=(",", ":"))) <= room:
        return state
    return await ctx.write(
        lambda store: store.button_states.keep(state, record.id if record else None)
    )


def recall(store: Store, kept: ButtonState) -> list[Any]:
    return store.button_states.recall(kept) if isinstance(kept, str) else kept


def packed(selection: Selection) -> list[Any]:
    """The kind of period and its numbers, then any filter."""
    numbers: list[object] = []
    match selection.period:
        case LastGames(count):
            numbers = [_LAST, count]
        case Season(name):
            numbers = [_SEASON, _checksum(name)]
        case Days(first, last):
            numbers = [_DAYS, *(day.toordinal() if day else 0 for day in (first, last))]
        case Session(began):
            numbers = [_SESSION, *([int(began.timestamp())] if began else [])]
    return [*numbers, selection.filter] if selection.terms else numbers


def unpacked(store: Store, records: Sequence[Record], state: Sequence[Any]) -> Selection:
    numbers = [part for part in state if isinstance(part, int)]
    terms = tuple(parse_terms("".join(state[len(numbers) :])))
    period: Period | None = None
    if numbers and numbers[0] == _LAST:
        period = LastGames(numbers[1])
    elif numbers and numbers[0] == _DAYS:
        period = Days(*(date.fromordinal(day) if day else None for day in numbers[1:]))
    elif numbers and numbers[0] == _SESSION:
        period = Session(*map(store.users.clock().local, numbers[1:]))
    elif numbers:
        seasons = {_checksum(name): name for name in store.seasons.names(records)}
        if numbers[1] not in seasons:
            raise NoSeasonError
        period = Season(seasons[numbers[1]])
    return Selection(period, terms)


def _checksum(season: str) -> int:
    return crc32(fold(season).encode())


def read_past(ctx: Context, clock: Clock, typed: str) -> date:
    """A day or a moment that has come."""
    played = parse_day(tidy(typed), clock.today(), usual_order(ctx.language))
    now = clock.now()
    is_moment = isinstance(played, datetime)
    if clock.instant(played) > clock.instant(now) if is_moment else played > now.date():
        raise ShoritsuError(
            "{text} has not come yet.",
            "It is now {now} by your clock. If that is wrong, fix it with {command[settings]}.",
            text=tidy(typed),
            now=Verbatim(f"{when_text(now)} ({clock.zone})"),
        )
    return played


def read_future(ctx: Context, clock: Clock, typed: str) -> int:
    """The Unix time of a moment to come. A day lasts until its end."""
    now = clock.now()
    try:
        found = parse_future(typed, now, usual_order(ctx.language))
    except UnreadableDateError:
        raise ShoritsuError(
            "I can't read {text} as a time.",
            "Try 30m, 2h, 21:00, tomorrow, friday 18:00, or a date that starts with its year.",
            text=typed,
        ) from None
    if isinstance(found, timedelta):
        at = clock.instant(now) + round(found.total_seconds())
    else:
        at = clock.instant(found if isinstance(found, datetime) else found + timedelta(days=1))
    if not 0 < at - clock.instant(now) <= MAX_DAYS_OPEN * 86_400:
        raise ShoritsuError(
            "{text} is not within the coming year.",
            "It is now {now} by your clock. If that is wrong, fix it with {command[settings]}.",
            text=tidy(typed),
            now=Verbatim(f"{when_text(now)} ({clock.zone})"),
        )
    return at


def when_text(played: date) -> str:
    return f"{played:%Y-%m-%d %H:%M}" if isinstance(played, datetime) else played.isoformat()


def clock_note(_: Language, clock: Clock) -> str:
    return _("Days turn at {hour}:00, {zone} time.", hour=clock.day_starts, zone=clock.zone)


def undated_notes(_: Language, count: int) -> list[str]:
    note = _.plural(
        "{count} game has no date, so it is left out.",
        "{count} games have no date, so they are left out.",
        count,
    )
    return [note] if count else []


def period_text(_: Language, period: Period) -> str:
    match period:
        case LastGames(count):
            return _.plural("last game", "last {count} games", count)
        case Season(name):
            return _("season {name}", name=name)
        case Session(began):
            return _("session from {time}", time=when_text(began)) if began else _("session")
        case Days(first, None):
            return _("since {day}", day=first)
        case Days(None, last):
            return _("up to {day}", day=last)
        case Days(first, last):
            return str(first) if first == last else _("{low} to {high}", low=first, high=last)
        case _:
            assert_never(period)


def usual_order(_: Language) -> DateOrder | None:
    """3/4 is always in March in Japanese. English speakers disagree."""
    return DateOrder.YEAR_FIRST if _.code == "ja" else None
