"""Reads typed days by the caller's clock, and writes days and periods back."""

from datetime import date, datetime
from typing import assert_never

from commands.kit import Context, Language
from core.clock import Clock
from core.errors import ShoritsuError, Verbatim
from core.parsing.dates import DateOrder
from core.parsing.periods import Days, LastGames, Period, Season, parse_day
from core.parsing.text import tidy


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
