"""What it would take to tell two sides apart."""

from commands.compare.verdicts import Duel
from commands.wording.numbers import plain
from core.analysis.splits import Subjects
from core.ratings.performance import games_to_tell_apart
from core.stats.comparison import PRACTICAL_MARGIN, MoreGames, next_visible_gap


def games_to_settle(duel: Duel) -> MoreGames | None:
    """By whichever measure the verdict rests on."""
    if duel.settled or duel.weighed.prior_decides:
        return None
    if duel.by_strength:
        return games_to_tell_apart(duel.uneven[0], duel.uneven[1], duel.comparison.mass)
    return duel.comparison.games_to_settle


def outlook(duel: Duel) -> list[str]:
    _ = duel.language
    if duel.comparison.practically_equal and not duel.uneven:
        margin = plain(100 * PRACTICAL_MARGIN)
        return [_("The two are within {margin} points of each other.", margin=margin)]
    if duel.settled or duel.weighed.prior_decides:
        return []
    if more := games_to_settle(duel):
        return [_projection(duel, more)]
    gap, games = next_visible_gap(duel.comparison)
    level = _(
        "A true gap of {gap} points would take about {games:,} games each to show.",
        gap=plain(100 * gap),
        games=roughly(games),
    )
    return [level]


def roughly(games: int) -> int:
    """A projection deserves no more than two digits."""
    return int(float(f"{games:.2g}"))


def _projection(duel: Duel, more: MoreGames) -> str:
    _ = duel.language
    short = [(side, games) for side, games in zip((duel.a, duel.b), more, strict=True) if games]
    if duel.pairing in (Subjects.PERIODS, Subjects.HALVES):
        each = max(side.estimate.tally.games + games for side, games in short)
        return _(
            "A gap this size takes about {games:,} games in each to show.", games=roughly(each)
        )
    needs = [
        _.plural(
            "about {count} more game for {name}",
            "about {count} more games for {name}",
            roughly(games),
            name=side.name,
        )
        for side, games in short
    ]
    return _("It might take {games} to tell.", games=_(" and ").join(needs))
