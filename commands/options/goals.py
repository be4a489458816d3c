"""The `goal`, `games` and `points` options: how they are read, and what they leave to climb."""

from dataclasses import replace

from commands.kit import N_, Context, Language
from commands.wording.numbers import percent, whole
from core.errors import ShoritsuError, Verbatim
from core.games.details import Field
from core.games.model import Games
from core.limits import MAX_GOAL_GAMES
from core.parsing.goals import parse_goal, parse_points
from core.players.model import LOWEST_LIKELY_RATING
from core.stats.goals import Climb, Goal, Points, learn_points

GOAL_OPTIONS = {
    "goal": N_("A rating to reach, such as 1800, or more wins than losses, such as +10"),
    "points": N_("What a win gives and a loss takes, such as 16-12. By default, as you logged"),
}
RATED_GAMES = 300  # the latest, from which the points are learnt
_USUAL_GAMES = 100


def read_goal(
    ctx: Context, typed: str | None, games: int | None, points: str | None
) -> Goal | None:
    if typed is None:
        if points:
            raise needs_a_goal(ctx, "points")
        return None
    if games and games > MAX_GOAL_GAMES:
        raise ShoritsuError(
            "A goal can be up to {limit:,} games ahead.",
            "Give fewer in {option[games]}.",
            limit=MAX_GOAL_GAMES,
        )
    return replace(parse_goal(typed), games=games, points=parse_points(points) if points else None)


def needs_a_goal(ctx: Context, option: str) -> ShoritsuError:
    return ShoritsuError(
        "{given} is for reaching a goal, and you gave none.",
        "Give one in {option[goal]}, such as 1800.",
        given=Verbatim(ctx.syntax.option(option)),
    )


def require_plausible(goal: Goal, rating: float) -> None:
    """A bare 10, from someone rated 2000, is more likely ten wins than a rating."""
    if not goal.is_gain and goal.start is None and goal.target < LOWEST_LIKELY_RATING <= rating:
        raise ShoritsuError(
            "{target:g} is far below your rating of {start:g}, so I can't tell what it means.",
            "Give a rating, as in 1800 or 1650→1800, or more wins than losses, as in +10.",
            target=goal.target,
            start=rating,
        )


def climb_to(goal: Goal, latest: Games) -> Climb:
    """`latest` are the player's last games of any kind, with their ratings."""
    games = goal.games or _USUAL_GAMES
    if goal.is_gain:
        return Climb(0, goal.target, goal.points or Points(1, 1), games)
    learnt, rating = learn_points(latest.results, latest.numbers(Field.RATING))
    start, points = rating if goal.start is None else goal.start, goal.points or learnt
    if start is None:
        raise ShoritsuError(
            "I don't know your rating now, so I can't tell how far away that goal is.",
            "Say where you are, as in 1650→1800. For more wins than losses, write +10.",
        )
    if points is None:
        raise ShoritsuError(
            "Too few ratings are logged to tell what a win and a loss are worth.",
            "Give that in {option[points]}, as in 16-12.",
        )
    return Climb(start, goal.target, points, games)


def height_text(goal: Goal, height: float) -> str:
    figure = whole(height) if abs(height) >= 100 else f"{height:.3g}"
    return f"+{figure}" if goal.is_gain and height > 0 else figure.replace("-", "−")


def goal_text(_: Language, goal: Goal) -> str:
    target = height_text(goal, goal.target)
    if not goal.is_gain:
        return target
    return _("{gain} points", gain=target) if goal.points else _("{gain} net wins", gain=target)


def outlook_text(_: Language, goal: Goal, climb: Climb, chance: float, *, certain: bool) -> str:
    """`certain` is whether every game's result is."""
    values = {
        "goal": goal_text(_, goal),
        "games": _.plural("{count} game", "{count} games", climb.games),
    }
    if climb.is_done:
        return _("{goal} is reached", **values)
    if not climb.games:
        return _("The games for {goal} have run out", **values)
    if not climb.is_possible:
        return _("{goal} is out of reach in {games}", **values)
    figure = percent(chance, exact=certain)
    return _("{chance} to reach {goal} within {games}", chance=figure, **values)
