"""What it would take to tell two sides apart."""

import numpy as np

from commands.compare.contenders import roughly
from commands.compare.verdicts import PairVerdict
from commands.kit import N_
from commands.wording.numbers import percent, plain
from core.analysis.splits import Subjects
from core.stats.comparison import MoreGames, next_visible_gap, practical_margin
from core.stats.evidence import SURE
from core.stats.power import POWER


def outlook(verdict: PairVerdict) -> tuple[list[str], list[str]]:
    """The sentences, if there is anything to say, and their small print."""
    _, comparison = verdict.language, verdict.comparison
    if comparison.practically_equal and not verdict.uneven:
        margin = plain(float(f"{100 * practical_margin(comparison.a, comparison.b):.2g}"))
        return [_("The two are within {margin} points of each other.", margin=margin)], []
    if verdict.settled or verdict.prior_decides:
        return [], []
    note = _(
        "The number suggested gives a verdict {power} of the time, if the gap is real.",
        power=percent(POWER, 0),
    )
    bar = [] if verdict.grade else [_("A verdict takes over {sure}.", sure=percent(SURE))]
    if more := verdict.games_to_settle:
        return [_projection(verdict, more), *bar], [note]
    gap, games = next_visible_gap(comparison)
    level = (
        N_("A true gap of {gap} points would take about {games:,} trials each to show.")
        if verdict.a.of_trials
        else N_("A true gap of {gap} points would take about {games:,} games each to show.")
    )
    digits = np.format_float_positional(100 * gap, precision=7, trim="-")
    return [_(level, gap=digits, games=roughly(games))], [note]


def _projection(verdict: PairVerdict, more: MoreGames) -> str:
    _ = verdict.language
    short = [
        (side, games) for side, games in zip((verdict.a, verdict.b), more, strict=True) if games
    ]
    if verdict.pairing in (Subjects.PERIODS, Subjects.HALVES):
        each = max(side.estimate.tally.games + games for side, games in short)
        return _(
            "A gap this size takes about {games:,} games in each to show.", games=roughly(each)
        )
    if verdict.a.of_trials and roughly(more.a) == roughly(more.b):
        return _("It might take {count:,} more each to tell.", count=roughly(more.a))
    needs = [
        _("about {count:,} more for {name}", count=roughly(games), name=side.name)
        if side.of_trials
        else _.plural(
            "about {count} more game for {name}",
            "about {count} more games for {name}",
            roughly(games),
            name=side.name,
        )
        for side, games in short
    ]
    return _("It might take {games} to tell.", games=_(" and ").join(needs))
