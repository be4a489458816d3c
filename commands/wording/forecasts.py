"""Words for a forecast: what it rests on, how sure it is, and how such forecasts have fared."""

from collections.abc import Sequence
from datetime import date

from commands.kit import N_, Language
from commands.kit.reply import Picture
from commands.wording.numbers import percent
from commands.wording.phrases import listed, name_text
from core.forecasts.model import Doubt
from core.models import Tally
from core.plots.specs import CalibrationSpec, EloCurveSpec, Header
from core.ratings.contest import Chances
from core.ratings.results import MASS
from core.stats.intervals import Interval
from core.stats.scoring import Bin

LONGEST_NAME = 18

_BASES = {
    "league": N_("By their skills in the league."),
    "form": N_("By current form, and any games between them."),
    "records": N_("This assumes similar opposition."),
    "head_to_head": N_("Read as one head-to-head, so each game counts once."),
    "ratings": N_("By Elo: exact ratings, a draw as half a win."),
}
_TITLE_MATCHES = {2: N_("Best of three"), 3: N_("Best of five"), 4: N_("Best of seven")}
_DOUBTS: dict[str, str] = {
    Doubt.UNKNOWN: N_("No games of {name} are known, so they are taken to be average."),
    Doubt.UNLINKED: N_("No games link these two, so it is a guess."),
    Doubt.IDLE: N_("{name} is long idle."),
}


def basis_note(_: Language, kind: str) -> str:
    return _(_BASES[kind])


def doubt_lines(_: Language, doubts: Sequence[tuple[str, int]], names: Sequence[str]) -> list[str]:
    if knows_neither(doubts):
        return [_("No earlier games of either are known, so they start level.")]
    return [_(_DOUBTS[doubt], name=name_text(names[seat], LONGEST_NAME)) for doubt, seat in doubts]


def knows_neither(doubts: Sequence[tuple[str, int]]) -> bool:
    return sum(doubt == Doubt.UNKNOWN for doubt, _seat in doubts) == 2


def sure_text(_: Language, interval: Interval) -> str:
    """Blank for a chance that is taken as exact."""
    if interval.low == interval.high:
        return ""
    low, high = (percent(end, 0) for end in interval)
    return _("{level} sure: {low} to {high}", level=percent(MASS, 0), low=low, high=high)


def series_term(_: Language, first_to: int) -> str:
    if _.of_shogi and first_to in _TITLE_MATCHES:
        return _(_TITLE_MATCHES[first_to])
    return _("First to {first_to:,}", first_to=first_to)


def score_notes(_: Language, score: Tally, unsaved: Tally) -> list[str]:
    """How a series' score bore on the chances."""
    if not score.decided:
        return []
    if unsaved.decided == score.decided:
        return [_("The score so far counts as evidence of skill.")]
    return [
        _.plural(
            "{count} game of the series is saved already, and counts once.",
            "{count} games of the series are saved already, and count once.",
            score.decided - unsaved.decided,
        )
    ]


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


def game_text(_: Language, game: Chances) -> str:
    """The chance of a win, with its own range."""
    low, high = (percent(end, 0) for end in game.interval)
    if game.interval.low == game.interval.high:
        return percent(game.win)
    ends = _("{low} to {high}", low=low, high=high)
    return _("{estimate} ({range})", estimate=percent(game.win), range=ends)


def elo_picture(_: Language, header: Header, lead: float, chance: str) -> Picture:
    alt_text = _(
        "The Elo curve, which gives {chance} for a lead of {lead:,.0f} points.",
        chance=chance,
        lead=lead,
    )
    return Picture(EloCurveSpec(header, _("lead in rating"), lead), alt_text)
