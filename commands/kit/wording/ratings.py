"""Words for ratings, and for when they held."""

from datetime import date

from commands.kit.language import Language
from core.stats.intervals import Interval


def rating_text(_: Language, rating: float, interval: Interval) -> str:
    ends = _("{low} to {high}", low=round(interval.low), high=round(interval.high))
    return _("{estimate} ({range})", estimate=round(rating), range=ends)


def as_of_text(_: Language, day: date | None) -> str:
    if day is None:
        return _("As of the last game listed.")
    return _("As of the latest game, {day}.", day=day)
