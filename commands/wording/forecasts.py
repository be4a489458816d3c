"""Words for ratings, and for when they held."""

from datetime import date

from commands.kit import Language
from commands.kit.reply import Picture
from commands.wording.numbers import percent
from commands.wording.phrases import listed
from core.plots.specs import CalibrationSpec, Header
from core.stats.intervals import Interval
from core.stats.scoring import Bin


def rating_text(_: Language, rating: float, interval: Interval) -> str:
    ends = _("{low} to {high}", low=round(interval.low), high=round(interval.high))
    return _("{estimate} ({range})", estimate=round(rating), range=ends)


def as_of_text(_: Language, day: date | None) -> str:
    if day is None:
        return _("As of the last game listed.")
    return _("As of the latest game, {day}.", day=day)


def calibration_picture(
    _: Language, header: Header, axis_label: str, bins: tuple[Bin, ...]
) -> Picture:
    points = (f"{percent(one.forecast)} → {percent(one.observed)}" for one in bins)
    alt_text = _(
        "The chances that were given, and how often it then happened: {points}",
        points=listed(_, points),
    )
    spec = CalibrationSpec(header, axis_label, bins, _("what happened"), _("as forecast"))
    return Picture(spec, alt_text)
