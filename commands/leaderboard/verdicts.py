"""What a ranking says, in plain words: who leads, why, and how far to trust it."""

from commands.kit.context import Context
from commands.kit.language import Language
from commands.kit.wording.numbers import decimals_to_resolve, percent
from commands.kit.wording.phrases import quoted, shortened, tally_text
from commands.leaderboard.ranking import Ranking
from core.ratings.board import Board, LearnedPrior, Matchup, Place, Sampling
from core.ratings.results import MASS
from core.stats.intervals import Interval

LONGEST_NAME = 32
_TOUGHER_SCHEDULE = 0.01
_DAYS_OF_STEADY_FORM = 730


def sampled_chance(share: float) -> str:
    """In whole percents, as finer figures would be noise from the draws."""
    return percent(round(share, 2), 0)


def range_text(_: Language, interval: Interval) -> str:
    decimals = decimals_to_resolve(interval.high - interval.low) if _narrow(interval) else 0
    low, high = (percent(end, decimals) for end in interval)
    return _("{low} to {high}", low=low, high=high)


def headline(_: Language, board: Board) -> str:
    top = board.places[0]
    values = {"name": name_of(_, top), "chance": sampled_chance(top.chance_best)}
    if len(board.places) == 1:
        return _("Only {name} can be ranked so far", **values)
    if board.places[1].rank == 1:
        return _("Can't tell yet who is best: the top is tied")
    if top.chance_best >= MASS:
        return _("{name} is clearly the best ({chance} likely)", **values)
    if top.chance_best > 0.5:
        return _("{name} leads, and is {chance} likely to be the best", **values)
    return _("{name} leads, but can't tell yet who is best", **values)


def matchup_headline(_: Language, player: Place, opponent: Place, matchup: Matchup) -> str:
    names = {"name": name_of(_, player), "other": name_of(_, opponent)}
    chance = sampled_chance(matchup.chance)
    return _("{name} is {chance} likely to beat {other}", chance=chance, **names)


def matchup_lines(_: Language, player: Place, opponent: Place, matchup: Matchup) -> list[str]:
    values = {"level": percent(MASS, 0), "range": range_text(_, matchup.interval)}
    lines = [_("We can be {level} sure that the true chance is {range}.", **values)]
    if matchup.tally.games:
        lines.append(_("Head to head, it is {tally}.", tally=tally_text(_, matchup.tally)))
    elif player.group == opponent.group:
        lines.append(_("They have not met, so this rests on their games against others."))
    else:
        lines.append(_("No chain of games links these two, so this is little more than a guess."))
    return lines


def why_this_order(_: Language, board: Board, shown: slice) -> str:
    if len(board.places) == 1:
        return _("With nobody to compare, the raw win rate is just pulled a little towards even.")
    pair = board.overtaking(shown)
    if pair is None:
        return _("The order matches raw win rates, though short records count for less.")
    upper, lower = pair
    names = {"upper": _with_tally(_, upper), "lower": _with_tally(_, lower)}
    if isinstance(board.fit, LearnedPrior):
        return _(
            "{upper} ranks above {lower} despite a lower raw win rate: the fewer the games, the "
            "more a record is pulled towards the group's usual {mean}.",
            mean=percent(board.fit.mean, 0),
            **names,
        )
    if (upper.schedule or 0) > (lower.schedule or 0) + _TOUGHER_SCHEDULE:
        return _(
            "{upper} ranks above {lower} despite a lower raw win rate, having met stronger "
            "opponents. Short records also count for less.",
            **names,
        )
    return _(
        "{upper} ranks above {lower} despite a lower raw win rate: short records are pulled "
        "towards the middle, and it matters whom each game was against.",
        **names,
    )


def warnings(ctx: Context, ranking: Ranking) -> list[str]:
    _, board, lines = ctx.language, ranking.board, []
    if isinstance(board.fit, Sampling) and ranking.days > _DAYS_OF_STEADY_FORM:
        lines.append(
            _(
                "Warning: these games span {years:.0f} years, and form changes. For skill now, "
                "set {method} to form, or choose a {period}.",
                years=ranking.days / 365,
                **{name: ctx.syntax.option(name) for name in ("method", "period")},
            )
        )
    if isinstance(board.fit, Sampling) and not board.fit.convergence.converged:
        lines.append(
            _(
                "Warning: the sampler's chains did not converge, so these figures are rough. "
                "More games between the strong and the weak would help."
            )
        )
    if (groups := board.groups) > 1:
        lines.append(
            _(
                "Warning: there are {count:,} groups of players that never met, even through "
                "others. Order across groups only assumes that they are equally strong.",
                count=groups,
            )
        )
    return lines


def name_of(_: Language, place: Place) -> str:
    return quoted(_, shortened(place.name, LONGEST_NAME))


def _with_tally(_: Language, place: Place) -> str:
    return _("{name} ({tally})", name=name_of(_, place), tally=tally_text(_, place.tally))


def _narrow(interval: Interval) -> bool:
    return interval.high - interval.low < 0.05
