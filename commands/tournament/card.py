"""Words and pictures for a server's tournament: while members join, as it runs, and at its end."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from commands.kit import Context, Language
from commands.kit.reply import Fact, Line, Picture, Reply, Section
from commands.tournament.report import odds_reply
from commands.wording.forecasts import LONGEST_NAME
from commands.wording.numbers import plain
from commands.wording.phrases import listed, name_text, record_label, tally_text
from commands.wording.tournaments import (
    TIE_BREAKS,
    chance_text,
    entrant_name,
    favourites,
    fixture_text,
    rules_text,
)
from core.forecasts.lineup import Lineup
from core.games.cups import Cup, Entrant
from core.plots.specs import FormSpec, Header, Trail, TrendPoint
from core.stats.intervals import Interval
from core.tournaments.odds import Odds
from core.tournaments.progress import Progress, unplayed
from core.tournaments.standings import Standing

_JOINED_SHOWN, _TABLE_ROWS, _SHOWN, _PODIUM = 40, 32, 4, 3


def joining_reply(ctx: Context, cup: Cup) -> Reply:
    _ = ctx.language
    rules = unplayed(replace(cup, entrants=[Entrant(())] * 2))  # it may not have two yet
    names = [name_text(name, LONGEST_NAME) for name in cup.names]
    joined = Fact(_("{count:,} entered", count=len(names)), _some(_, names, _JOINED_SHOWN))
    return Reply(
        _("Join the tournament"),
        [rules_text(_, rules), *[joined] * bool(names)],
        notes=[_("When a manager starts it, entrants are seeded by rating.")],
        label=record_label(ctx, cup.league),
    )


def running_reply(ctx: Context, progress: Progress, odds: Odds, lineup: Lineup) -> Reply:
    _, tournament = ctx.language, odds.schedule.tournament
    reply = odds_reply(ctx, odds, lineup, record_label(ctx, progress.cup.league))
    table = [] if tournament.is_knockout else odds.standings[:_TABLE_ROWS]
    rows: list[Line] = [_table_row(_, odds, row) for row in table]
    details = [Section(_("Table"), rows), *reply.details[1:]] if rows else reply.details
    if odds.schedule.is_over:
        final = Fact(_("Final"), fixture_text(_, tournament, odds.schedule.fixtures[-1]))
        return replace(reply, lines=rows[:_PODIUM] or [final], notes=[], details=details)
    coming = [fixture_text(_, tournament, one) for one in odds.schedule.next_up()]
    notes = [_("Report a game with {match}.", match=ctx.syntax.command("match"))]
    if numbers := [*map(str, reversed(progress.friendlies))]:
        notes.append(_("Friendlies, and no part of it: match {numbers}", numbers=_some(_, numbers)))
    return replace(
        reply,
        lines=[Fact(_("To play"), _some(_, coming)), *reply.lines],
        notes=notes,
        details=[*details, *reply.notes],
    )


def _table_row(_: Language, odds: Odds, row: Standing) -> Fact:
    parts = [_("Points") + f" {plain(row.points)}", tally_text(_, row.tally)]
    if row.tie_break:
        rule, figure = row.tie_break
        parts.append(
            _("tie-break: {rule} {figure}", rule=_(TIE_BREAKS[rule]), figure=plain(figure))
        )
    if not odds.schedule.is_over:
        parts.append(_("Title") + f" {chance_text(odds.title[row.entrant])}")
    name = entrant_name(odds.schedule.tournament, row.entrant)
    return Fact(f"{row.place}. {name}", " · ".join(parts))


def _some(_: Language, items: Sequence[str], most: int = _SHOWN) -> str:
    names, more = listed(_, items[:most]), len(items) - most
    return _("{names} and {count:,} more", names=names, count=more) if more > 0 else names


def history_picture(
    _: Language, odds: Odds, history: Sequence[tuple[int, Sequence[float]]]
) -> Picture | None:
    """The champion, and whoever else came closest. None if nothing moved."""
    tournament, champion = odds.schedule.tournament, favourites(odds)[0]
    steps, chances = tuple(step for step, _row in history), np.array([row for _s, row in history])
    if not np.ptp(chances[:, champion]):
        return None
    peaks = chances.max(axis=0)
    rival = max((one for one in odds.order if one != champion), key=peaks.__getitem__)
    own, other = (entrant_name(tournament, one) for one in (champion, rival))
    first = chance_text(chances[0, champion], 0)
    spec = FormSpec(
        Header(
            tournament.entrants[champion],
            "",
            _("How the title odds moved"),
            first,
            _("at the start"),
        ),
        _("Results so far"),
        own,
        tuple(
            TrendPoint(step, chance, Interval(chance, chance))
            for step, chance in zip(steps, chances[:, champion].tolist(), strict=True)
        ),
        None,
        None,
        Trail(other, steps, tuple(chances[:, rival].tolist())),
    )
    alt_text = _(
        "How the title odds moved. {name} began at {first}, and {rival} got as high as {peak}.",
        name=own,
        first=first,
        rival=other,
        peak=chance_text(peaks[rival], 0),
    )
    return Picture(spec, alt_text)
