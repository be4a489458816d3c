"""What a ranking says, in plain words: who leads, why, and how far to trust it."""

from commands.kit import N_, Context, Language
from commands.leaderboard.ranking import Ranking
from commands.wording.forecasts import basis_note, doubt_lines, sure_text
from commands.wording.numbers import decimals_to_resolve, percent
from commands.wording.phrases import quoted, shortened, tally_text
from core.clock import Clock
from core.forecasts.model import Doubt
from core.ratings.board import Board, Drifting, LearnedPrior, Matchup, Place, Sampling
from core.ratings.results import MASS
from core.stats.intervals import Interval

LONGEST_NAME = 32
_TOUGHER_SCHEDULE, _NARROW = 0.01, 0.05
_DAYS_OF_STEADY_FORM = 730
_AWAY = {"idle": N_("(idle)"), "retired": N_("(retired)"), "unlisted": N_("(unranked)")}
_WORTH_SAYING = 0.6  # of two players, one is always over a half


def sampled_chance(share: float) -> str:
    """In whole percents, as finer figures would be noise from the draws."""
    return percent(round(share, 2), 0)


def range_text(_: Language, interval: Interval) -> str:
    low, high = _ends(interval)
    return _("{low} to {high}", low=low, high=high)


def headline(_: Language, board: Board) -> str:
    top = board.places[0]
    values = {"name": name_of(_, top), "chance": sampled_chance(top.chance_best)}
    if len(board.places) == 1:
        return _("Only {name} can be ranked so far", **values)
    if board.places[1].rank == 1:
        return _("Can't tell yet who is best: the top is tied")
    if _is_out_of_date(board):
        return _("{name} led when last seen, but can't tell who is best now", **values)
    if board.idle_rival:
        return _("{name} leads those who still play", **values)
    if top.chance_best >= MASS:
        return _("{name} is clearly the best ({chance} likely)", **values)
    if top.chance_best > _WORTH_SAYING:
        return _("{name} leads, and is {chance} likely to be the best", **values)
    return _("{name} leads, but can't tell yet who is best", **values)


def matchup_chance(board: Board, matchup: Matchup) -> str:
    return (sampled_chance if isinstance(board.fit, Sampling) else percent)(matchup.chance)


def headline_lines(_: Language, board: Board) -> list[str]:
    """What a headline about form rests on."""
    top, rival, lines = board.places[0], board.idle_rival, []
    if top.last_played:
        values = {"name": name_of(_, top), "tally": tally_text(_, top.tally)}
        lines.append(_("{name} is {tally}, and last played {day}.", day=top.last_played, **values))
    best = max((one for one in board.places if not one.away), key=lambda one: one.estimate)
    if isinstance(board.fit, Drifting) and best.rank > 1:
        lines.append(_("{name} is rated higher, but on few games.", name=name_of(_, best)))
    if rival and rival.away == "idle":
        lines.append(_("{name} is rated higher, but long idle.", name=name_of(_, rival)))
    return lines


def best_caption(_: Language, board: Board) -> str:
    """What the leader's chance is of, for a picture."""
    if _is_out_of_date(board):
        return _("likely the best then")
    return _("likely the best still playing") if board.idle_rival else _("likely to be the best")


def matchup_opening(_: Language, ranking: Ranking, matchup: Matchup) -> tuple[str, list[str]]:
    player, opponent = ranking.named
    name, other = name_of(_, player), name_of(_, opponent)
    chance, lines = matchup_chance(ranking.board, matchup), [sure_text(_, matchup.interval)]
    if matchup.tally is None:
        lines.append(basis_note(_, "records"))
    elif matchup.tally.games:
        lines.append(_("Head to head, it is {tally}.", tally=tally_text(_, matchup.tally)))
    elif player.group == opponent.group:
        lines.append(_("They have not met, so this rests on their games against others."))
    doubts = ranking.doubts or [(Doubt.UNLINKED, 0)] * (player.group != opponent.group)
    headline = _("{name} is {chance} likely to beat {other}", name=name, chance=chance, other=other)
    return headline, [*lines, *doubt_lines(_, doubts, [player.name, opponent.name])]


def surprises(_: Language, board: Board, shown: slice) -> list[str]:
    """Why the order parts from raw win rates, if it does."""
    pair = board.overtaking(shown)
    if pair is None:
        return []
    upper, lower = pair
    names = {"upper": _with_tally(_, upper), "lower": _with_tally(_, lower)}
    if lower.provisional and lower.estimate > upper.estimate:
        return [_("{upper} is above {lower}, as a short record counts for less.", **names)]
    if (upper.schedule or 0) > (lower.schedule or 0) + _TOUGHER_SCHEDULE:
        return [_("{upper} is above {lower}, having met stronger opponents.", **names)]
    if isinstance(board.fit, LearnedPrior):
        return [_("{upper} is above {lower}, as a short record counts for less.", **names)]
    return [_("{upper} is above {lower}, allowing for games played and opponents.", **names)]


def warnings(ctx: Context, ranking: Ranking) -> list[str]:
    _ = ctx.language
    board, lines = ranking.board, []
    if isinstance(board.fit, Sampling) and ranking.days > _DAYS_OF_STEADY_FORM:
        lines.append(
            _(
                "These games span {years:.0f} years, and form changes. For skill now, set "
                "{method} to form.",
                years=ranking.days / 365,
                method=ctx.syntax.option("method"),
            )
        )
    if isinstance(board.fit, Sampling) and not board.fit.convergence.converged:
        lines.append(_("The sampler did not converge, so these figures are rough."))
    if (groups := board.groups) > 1:
        lines.append(
            _(
                "{count:,} groups of players never met, so order across them is a guess.",
                count=groups,
            )
        )
    return lines


def self_reported(_: Language) -> str:
    return _("Self-reported: nobody confirmed these games.")


def marks(_: Language, place: Place) -> str:
    """What follows a name on a board."""
    if place.away:
        return _(_AWAY[place.away])
    climb = f"{'▲' if place.climb > 0 else '▼'}{abs(place.climb)}" if place.climb else ""
    return " ".join(filter(None, ["?" * place.provisional, climb]))


def key_to_marks(_: Language, board: Board, shown: slice) -> list[str]:
    key, places = [], board.places[shown]
    if any(place.provisional and not place.away for place in places):
        key.append(_("? is provisional."))
    if isinstance(board.fit, Drifting) and any(one.climb and not one.away for one in places):
        key.append(_("▲▼ since {day}.", day=board.fit.since))
    if isinstance(board.fit, Drifting) and board.fit.listing.season:
        key.append(_("Ratings carry on from earlier seasons."))
    if isinstance(board.fit, Drifting) and board.fit.listing.members_only:
        key.append(_("Only members are listed."))
    return key


def name_of(_: Language, place: Place) -> str:
    return quoted(_, shortened(place.name, LONGEST_NAME))


def _is_out_of_date(board: Board) -> bool:
    """Whether the leader has become idle since the games that were ranked."""
    return board.places[0].is_idle(Clock().today())


def _with_tally(_: Language, place: Place) -> str:
    return _("{name} ({tally})", name=name_of(_, place), tally=tally_text(_, place.tally))


def _ends(interval: Interval) -> tuple[str, str]:
    width = interval.high - interval.low
    decimals = decimals_to_resolve(width) if width < _NARROW else 0
    return percent(interval.low, decimals), percent(interval.high, decimals)
