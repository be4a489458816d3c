"""Will I make it? The chance of reaching a goal, and the fan of paths towards it."""

import math
from dataclasses import asdict

from commands.kit import N_, Context
from commands.kit.reply import Fact, Line, Picture, Reply
from commands.options.goals import (
    RATED_GAMES,
    climb_to,
    goal_text,
    height_text,
    outlook_text,
    require_plausible,
)
from commands.predict.basis import Basis
from commands.wording.numbers import percent, plain
from core.games.details import Field
from core.games.model import Games
from core.games.selection import Selection
from core.parsing.periods import LastGames
from core.plots.specs import FanSpec, Marker, Trail
from core.stats.goals import LIKELY_MASS, Climb, Fan, Goal, fan_of, forecast_goal


async def goal_answer(ctx: Context, basis: Basis, goal: Goal) -> Reply:
    _ = ctx.language
    climb = climb_to(goal, await _latest_games(ctx, basis))
    require_plausible(goal, climb.start)
    found = await ctx.run(forecast_goal, basis.rate, climb)
    headline = outlook_text(_, goal, climb, found.chance, certain=basis.certain)
    lines: list[Line] = []
    if not climb.is_possible:
        fewest = math.ceil(round((climb.target - climb.start) / climb.points.win, 6))
        lines.append(_("It takes at least {count:,} wins.", count=fewest))
    elif found.games and not climb.is_done:
        few, median, many = found.games
        likely = N_("about {median:,} games ({few:,} to {many:,})")
        lines.append(Fact(_("If you make it"), _(likely, median=median, few=few, many=many)))
    if goal.points or not goal.is_gain:
        win, loss = plain(climb.points.win), plain(climb.points.loss)
        worth = _("+{win} a win, −{loss} a loss", win=win, loss=loss)
        start = _("From {start}", start=height_text(goal, climb.start))
        lines.append(worth if goal.is_gain else Fact(start, worth))

    notes = [_("It counts if you get there at any time. The range of games is 80% sure.")]
    if not (goal.is_gain or goal.points):
        notes.append(_("The points are the average of those that you logged lately."))
    notes.append(_("If opponents get stronger as you climb, the chance is lower."))
    notes.append(_("{log} takes a goal too, and keeps it in view.", log=ctx.syntax.command("log")))
    picture = None
    if not climb.is_done:
        fan = await ctx.run(fan_of, basis.rate, climb)
        chance = percent(found.chance, exact=basis.certain or not climb.is_possible)
        picture = _picture(basis, goal, climb, fan, chance)
    return Reply(
        headline,
        lines,
        notes=notes,
        picture=picture,
        data={
            "goal_chance": found.chance,
            "goal_games": found.games and found.games[1],
            "goal_games_interval": found.games and found.games[::2],
            "goal": asdict(climb),
        },
    )


async def _latest_games(ctx: Context, basis: Basis) -> Games:
    """A rating moves with every game, whichever of them the win rate is taken from."""
    if not (basis.subject and (record := basis.subject.record)):
        return Games()
    terms = basis.subject.chosen.selection.terms if record.league else ()
    own = tuple(term for term in terms if term.name in (Field.PLAYER, Field.PARTNER))
    latest = Selection(LastGames(RATED_GAMES), own)
    return await ctx.read(lambda store: store.games.load(record, latest, [Field.RATING]))


def _picture(basis: Basis, goal: Goal, climb: Climb, fan: Fan, chance: str) -> Picture:
    _ = basis.language
    name, level = goal_text(_, goal), percent(LIKELY_MASS, 0)
    within = _.plural("the next game", "the next {count} games", climb.games)
    lows, medians, highs = (Trail("", tuple(fan.games), tuple(row)) for row in fan.levels.tolist())
    spec = FanSpec(
        header=basis.header(within, chance, _("to reach {goal}", goal=name)),
        axis_label=_("games from now"),
        band_label=_("{level} of paths", level=level),
        levels=(lows, medians, highs),
        paths=tuple(tuple(path.tolist()) for path in fan.paths),
        goal=Marker(climb.target, _("{term}: {detail}", term=_("Goal"), detail=name)),
    )
    low, high = (height_text(goal, edge.values[-1]) for edge in (lows, highs))
    alt_text = _(
        "A fan of possible paths towards {goal}, which is reached with a chance of {chance}. "
        "At the end, its {level} band runs from {low} to {high}.",
        goal=name,
        chance=chance,
        level=level,
        low=low,
        high=high,
    )
    return Picture(spec, alt_text)
