"""Lays a forecast out as a reply."""

from dataclasses import asdict, dataclass

from commands.kit import Language
from commands.kit.reply import Fact, Line, Reply, Section
from commands.loading.forecasts import Bout
from commands.versus.grounds import LONGEST_NAME, grounds_for
from commands.wording.numbers import percent
from commands.wording.phrases import name_text, shortened, tally_text
from core.models import Tally
from core.plots.specs import Header
from core.ratings.contest import Chances
from core.ratings.results import MASS

_LONGEST_LABEL, _NAME_IN_TITLE = 43, 10
_RAREST_DRAW_SHOWN = 0.0005


@dataclass(frozen=True)
class Series:
    first_to: int
    score: Tally
    win: float


def versus_reply(_: Language, bout: Bout, series: Series | None, *, side_asked: bool) -> Reply:
    game, (name, other) = bout.contest.game(), (name_text(one, LONGEST_NAME) for one in bout.names)
    win, doubt = percent(game.win), _doubt(_, game)
    first, second = (name_text(one, _NAME_IN_TITLE) for one in bout.names)
    title = _("{first} vs {second}", first=first, second=second)
    grounds = grounds_for(_, bout, Header(title, "", doubt, win, _("to win the game")))

    draw = _("draw {chance}", chance=percent(game.draw)) if game.draw >= _RAREST_DRAW_SHOWN else ""
    lines: list[Line] = [" · ".join(filter(None, [doubt, draw]))] if doubt or draw else []
    details = [Fact(_("Chance of losing"), percent(game.loss)), *grounds.details]
    if series:
        lines.append(_series_fact(_, series))
        details.append(
            _("In the series, sides alternate, a draw is replayed, and the score is not evidence.")
        )
    warnings = [*grounds.warnings]
    if side_asked and not bout.side:
        warnings.insert(0, _("Nothing here shows what a side is worth."))
    label = " · ".join(filter(None, [bout.side, bout.label]))
    return Reply(
        label=shortened(label, _LONGEST_LABEL) or None,
        headline=_("{name} is {chance} likely to beat {other}", name=name, chance=win, other=other),
        lines=[*lines, *warnings[:1]],
        details=[Section(_("Behind the forecast"), [*warnings[1:], *details])],
        notes=[grounds.note],
        picture=grounds.picture,
        data={"a": bout.names[0], "b": bout.names[1], "side": bout.side}
        | asdict(game)
        | {"series_win": series.win if series else None}
        | dict(grounds.data),
    )


def _doubt(_: Language, game: Chances) -> str:
    if game.interval.low == game.interval.high:
        return ""
    low, high = (percent(end, 0) for end in game.interval)
    return _("{level} sure: {low} to {high}", level=percent(MASS, 0), low=low, high=high)


def _series_fact(_: Language, series: Series) -> Fact:
    over = series.first_to in (series.score.wins, series.score.losses)
    term = _("First to {first_to:,}", first_to=series.first_to)
    if series.score.games:
        term += f" ({tally_text(_, series.score)})"
    return Fact(term, _("{chance} to take the series", chance=percent(series.win, exact=over)))
