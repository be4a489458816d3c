"""Reads typed days and periods by the caller's clock, and writes them back."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date, datetime
from typing import TYPE_CHECKING, assert_never

from commands.kit.context import Context
from commands.kit.language import Language
from core.clock import Clock
from core.errors import ShoritsuError, Verbatim
from core.models import Record
from core.parsing.dates import DateOrder
from core.parsing.periods import Days, LastGames, Period, Season, parse_day, parse_period
from core.parsing.text import tidy

if TYPE_CHECKING:
    from core.store.transaction import Store


@dataclass(frozen=True)
class Span:
    """A period, with the words that say how it was understood."""

    period: Period
    label: str
    notes: tuple[str, ...] = ()


def read_span(
    ctx: Context, typed: str | None, saved: tuple[Store, Record] | None = None
) -> Span | None:
    _, text = ctx.language, tidy(typed or "")
    if not text:
        return None
    clock, seasons = Clock(ctx.caller.likely_zone), []
    if saved:
        store, record = saved
        clock, seasons = store.users.clock(), list(store.seasons.tallies(record))
    period = parse_period(text, clock.today(), seasons, usual_order(_))
    if period is None:
        return None
    notes = []
    if saved and isinstance(period, Days):
        notes.append(clock_note(_, clock))
        notes += undated_notes(_, store.results.undated(record))
    return Span(period, period_text(_, period), tuple(notes))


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
