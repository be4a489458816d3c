"""Lays a tournament's odds out as a reply."""

from commands.kit import N_, Context, Language
from commands.kit.reply import Fact, Line, Reply, Section
from commands.wording.forecasts import basis_note
from commands.wording.odds_picture import odds_picture
from commands.wording.phrases import listed
from commands.wording.tournaments import (
    TIE_BREAKS,
    chance_text,
    entrant_name,
    entrant_names,
    odds_headline,
    odds_lines,
    points_range,
    result_text,
)
from core.forecasts.lineup import Lineup
from core.forecasts.model import Doubt
from core.tournaments.model import TournamentFormat
from core.tournaments.odds import Odds

_MOST_LISTED = 32
_DOUBTS = {
    Doubt.UNKNOWN: N_(
        "These rest on nothing, as I know no games of theirs, and count as average: {names}"
    ),
    Doubt.UNLINKED: N_("No games link these to the rest, so it is a guess: {names}"),
    Doubt.IDLE: N_("Long idle: {names}"),
}


def odds_reply(ctx: Context, odds: Odds, lineup: Lineup, label: str | None) -> Reply:
    _, tournament = ctx.language, odds.schedule.tournament
    lines = odds_lines(_, odds)
    if tournament.supposed:
        results = (result_text(_, tournament, one) for one in tournament.supposed)
        lines.insert(0, Fact(_("What if"), listed(_, results)))
    warnings = [
        _(wording, names=entrant_names(_, tournament, entrants))
        for kind, wording in _DOUBTS.items()
        if (entrants := [one for doubt, one in lineup.doubts if doubt == kind])
        and not odds.schedule.is_over
    ]
    if tournament.format is TournamentFormat.LISTED and 1 < len(tournament.listed) < len(
        odds.title
    ):
        hint = _(
            "Read as a table. For a bracket, set {format} to knockout.",
            format=ctx.syntax.option("format"),
        )
        warnings.insert(0, hint)
    method = [
        _(
            "From {count:,} simulations, each with one skill drawn for each entrant.",
            count=odds.simulations,
        )
    ]
    if tournament.tie_breaks and not tournament.is_knockout:
        rules = listed(_, (_(TIE_BREAKS[one]) for one in tournament.tie_breaks))
        method.append(_("Ranges are the middle 80%. Tie-breaks, in order: {rules}.", rules=rules))
    elif not tournament.is_knockout:
        method.append(
            _("Ranges are the middle 80%. Those who end level on points share the place.")
        )
    if len(lineup.bases) > 1:
        method.append(
            _(
                "A rating is read on the league's scale, if there is one. A record is taken to be "
                "against the average of the rated entrants."
            )
        )
    kinds = [basis_note(_, kind) for kind in lineup.bases]
    return Reply(
        odds_headline(_, odds),
        [*lines, *warnings[:1]],
        notes=kinds
        if len(kinds) < 2
        else [_("The entrants are of mixed kinds, so this is rough.")],
        details=[
            Section(_("Chances of the title"), _entrant_facts(_, odds)),
            *warnings[1:],
            *method,
        ],
        label=label,
        picture=odds_picture(_, odds),
        data=_data(odds, lineup),
    )


def _entrant_facts(_: Language, odds: Odds) -> list[Line]:
    tournament = odds.schedule.tournament
    facts: list[Line] = []
    for one in odds.order[:_MOST_LISTED]:
        parts = [chance_text(odds.title[one])]
        if odds.places > 1:
            parts.append(_("Top {places}", places=odds.places) + f" {chance_text(odds.top[one])}")
        if not tournament.is_knockout:
            points = {"points": odds.expected_points[one], "range": points_range(odds, one)}
            parts.append(_("{points:.1f} points ({range})", **points))
        facts.append(Fact(entrant_name(tournament, one), " · ".join(parts)))
    if rest := odds.order[_MOST_LISTED:]:
        chance = chance_text(min(float(odds.title[rest].sum()), 1))
        facts.append(Fact(_("The other {count:,}", count=len(rest)), chance))
    return facts


def _data(odds: Odds, lineup: Lineup) -> dict[str, object]:
    tournament, names = odds.schedule.tournament, odds.schedule.tournament.entrants
    points = {row.entrant: row.points for row in odds.standings}
    entrants = [
        {
            "name": name,
            "title": float(odds.title[one]),
            "top": float(odds.top[one]),
            "points": points[one],
            "expected_points": float(odds.expected_points[one]),
            "points_interval": odds.points_intervals[one].tolist(),
            "reach" if tournament.is_knockout else "finish": odds.spread[one].tolist(),
            "known": (Doubt.UNKNOWN, one) not in lineup.doubts,
        }
        for one, name in enumerate(names)
    ]
    return {
        "format": tournament.format.value,
        "entrants": entrants,
        "places": odds.places,
        "key_game": [names[one] for one in odds.stakes[0].fixture.pair] if odds.stakes else None,
        "basis": list(lineup.bases),
        "simulations": odds.simulations,
    }
