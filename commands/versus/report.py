"""Lays a forecast out as a reply."""

from dataclasses import asdict, replace

from commands.kit import Language
from commands.kit.reply import Fact, Line, Reply, Section
from commands.versus.evidence import evidence_for
from commands.wording.forecasts import (
    LONGEST_NAME,
    basis_note,
    doubt_lines,
    game_text,
    score_notes,
    series_term,
    sure_text,
)
from commands.wording.numbers import percent
from commands.wording.phrases import name_text, shortened, tally_text
from core.forecasts.forecasting import names_a_side
from core.forecasts.model import Forecast
from core.plots.specs import Header

_LONGEST_LABEL, _NAME_IN_TITLE = 43, 10
_RAREST_DRAW_SHOWN = 0.0005


def versus_reply(_: Language, forecast: Forecast, source: str | None, side: str = "") -> Reply:
    """`source` names its league or file, and `side` is the one that was asked for."""
    _ = _.for_game(forecast.is_shogi)
    game, series, met = forecast.game, forecast.series, forecast.head_to_head
    given, forecast = forecast.names, replace(forecast, names=lettered(forecast))
    legend = [
        f"{name} {one}" for name, one in zip(forecast.names, given, strict=True) if name != one
    ]
    headline, lines, header = _answer(_, forecast)
    evidence = evidence_for(_, forecast, header)
    details = [Fact(_("Chance of losing"), percent(game.loss)), *evidence.details]
    if met:
        details.append(Fact(_("Head to head"), tally_text(_, met)))
    if series:
        details.append(_("In the series, sides alternate and a draw is replayed."))
    if series and game.interval.low < game.interval.high:
        details += score_notes(_, series.score, forecast.unsaved)
    warnings = doubt_lines(_, forecast.doubts, forecast.names)
    if names_a_side(side) and not forecast.side:
        warnings.append(_("Nothing here shows what a side is worth."))
    label = " · ".join(filter(None, [*legend, forecast.side, source]))
    return Reply(
        label=shortened(label, _LONGEST_LABEL) or None,
        headline=headline,
        lines=[*lines, *warnings[:1]],
        details=[Section(_("Behind the forecast"), [*warnings[1:], *details])],
        notes=[evidence.note or basis_note(_, forecast.basis.kind)],
        picture=evidence.picture,
        data={"a": given[0], "b": given[1], "side": forecast.side}
        | asdict(game)
        | {"series_win": forecast.series_win, "basis": forecast.basis.kind}
        | ({"head_to_head": vars(met)} if met else {})
        | dict(evidence.data),
    )


def lettered(forecast: Forecast) -> tuple[str, str]:
    """A tally or a rating can't be the subject of a sentence, so it goes by a letter."""
    a, b = forecast.names
    first, second = ("B", "A") if a.upper() == "B" or b.upper() == "A" else ("A", "B")
    return first if forecast.unnamed[0] else a, second if forecast.unnamed[1] else b


def _answer(_: Language, forecast: Forecast) -> tuple[str, list[Line], Header]:
    """In a series, its chance leads."""
    game, series = forecast.game, forecast.series
    name, other = (name_text(one, LONGEST_NAME) for one in forecast.names)
    first, second = (name_text(one, _NAME_IN_TITLE) for one in forecast.names)
    title, names = (
        _("{first} vs {second}", first=first, second=second),
        {"name": name, "other": other},
    )
    draw = _("draw {chance}", chance=percent(game.draw)) if game.draw >= _RAREST_DRAW_SHOWN else ""
    if series is None or forecast.series_win is None:
        win, sure = percent(game.win), sure_text(_, game.interval)
        headline = _("{name} is {chance} likely to beat {other}", chance=win, **names)
        lines: list[Line] = [" · ".join(filter(None, [sure, draw]))] if sure or draw else []
        return headline, lines, Header(title, "", sure, win, _("to win the game"))
    chance, standing = (
        percent(forecast.series_win, exact=series.is_over),
        series_term(_, series.first_to),
    )
    if series.score.games:
        standing = _("{text} ({aside})", text=standing, aside=tally_text(_, series.score))
    headline = _(
        "{name} is {chance} likely to take the series from {other}", chance=chance, **names
    )
    if series.is_over:
        headline = _("{name} has won the series", name=name if forecast.series_win else other)
    lines = [" · ".join(filter(None, [standing, draw])), Fact(_("Next game"), game_text(_, game))]
    return headline, lines, Header(title, "", standing, chance, _("to take the series"))
