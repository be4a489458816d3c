"""The `period` and `where` options: which games were asked for, and how a button keeps that."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import TYPE_CHECKING, Any, TypeAlias
from zlib import crc32

from commands.kit import Context, Language, language_for
from commands.options.filters import Lookup, Source, filter_text
from commands.options.times import clock_note, period_text, undated_notes, usual_order
from commands.wording.phrases import shortened
from core.clock import Clock
from core.games.selection import EVERYTHING, Selection
from core.models import Record
from core.parsing.periods import Days, LastGames, NoSeasonError, Period, Season, parse_period
from core.parsing.terms import parse_terms
from core.parsing.text import fold, tidy

if TYPE_CHECKING:
    from core.store.transaction import Store

ButtonState: TypeAlias = list[Any] | str  # a button's state, or the digest under which it is stored

_LAST, _SEASON, _DAYS = range(3)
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
        self, clock: Clock, seasons: Sequence[str] = (), sources: Sequence[Source] = ()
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
    notes = []
    if isinstance(selection.period, Days):
        undated = sum(store.results.undated(record, selection) for record in records)
        notes = [clock_note(_, clock), *undated_notes(_, undated)]
    return Chosen.of(_, selection, notes)


async def keep(ctx: Context, state: list[Any], record: Record | None = None) -> ButtonState:
    if len(json.dumps(state, separators=(",", ":"))) <= _ROOM_IN_A_BUTTON:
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
    return [*numbers, selection.filter] if selection.terms else numbers


def unpacked(store: Store, records: Sequence[Record], state: Sequence[Any]) -> Selection:
    numbers = [part for part in state if isinstance(part, int)]
    terms = tuple(parse_terms("".join(state[len(numbers) :])))
    period: Period | None = None
    if numbers and numbers[0] == _LAST:
        period = LastGames(numbers[1])
    elif numbers and numbers[0] == _DAYS:
        period = Days(*(date.fromordinal(day) if day else None for day in numbers[1:]))
    elif numbers:
        seasons = {_checksum(name): name for name in store.seasons.names(records)}
        if numbers[1] not in seasons:
            raise NoSeasonError
        period = Season(seasons[numbers[1]])
    return Selection(period, terms)


def _checksum(season: str) -> int:
    return crc32(fold(season).encode())
