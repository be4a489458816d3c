"""Answers with a tournament's odds, and offers to suppose the result of a coming game."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from commands.kit import Context
from commands.kit.reply import Button, Menu, Reply, action
from commands.loading.cups import odds_for
from commands.tournament.hosting import Roll, host
from commands.tournament.report import odds_reply
from commands.wording.tournaments import result_text
from core.errors import ShoritsuError
from core.forecasts.lineup import Lineup
from core.limits import MAX_SUPPOSED
from core.models import Result
from core.tournaments.model import Ending, Played, Tournament
from core.tournaments.odds import Odds
from core.tournaments.typed import supposing

_IN_A_MENU = 25


@dataclass(frozen=True)
class Scenario:
    """All that the odds rest on. A button keeps it, as a press can't reach the file again."""

    tournament: Tournament
    lineup: Lineup
    places: int
    roll: Roll = ()  # if a server could play it
    league: str | None = None  # in which it would, unless that is the default


async def answer(ctx: Context, scenario: Scenario, label: str | None) -> Reply:
    _, tournament = ctx.language, scenario.tournament
    odds = await odds_for(ctx, tournament, scenario.lineup, scenario.places)
    reply = odds_reply(ctx, odds, scenario.lineup, label)
    if ctx.has_menus and (odds.stakes or tournament.supposed):
        text = _adapter().dump_json((scenario,)).decode()
        with suppress(ShoritsuError):  # a busy database need not cost the caller their answer
            kept = await ctx.write(lambda store: store.button_states.keep_details(text))
            choices = [
                Button(result_text(_, tournament, one), suppose.call(kept, *one[:3]))
                for one in _results_to_offer(odds)
            ]
            undo = Button(_("As it stands"), suppose.call(kept, 0, 0, None))
            menus = [Menu(_("What if…"), choices)] if choices else []
            starts = [Button(_("Start"), start.call(kept), "primary")] * bool(scenario.roll)
            return replace(reply, menus=menus, buttons=[undo] if tournament.supposed else starts)
    return reply


@action("what_if")
async def suppose(ctx: Context, kept: str, first: int, second: int, result: str | None) -> Reply:
    """With no result, it drops those that were supposed."""
    scenario = await _recalled(ctx, kept)
    tournament = scenario.tournament
    if result:
        tournament = supposing(tournament, first, second, Result(result))
    else:
        real = (one for one in tournament.results if one.ending is not Ending.SUPPOSED)
        tournament = replace(tournament, results=tuple(real))
    return await answer(ctx, replace(scenario, tournament=tournament), ctx.label)


@action("cup_start", posts=True)
async def start(ctx: Context, kept: str) -> Reply:
    scenario = await _recalled(ctx, kept)
    event = scenario.tournament
    rules = event.format, [*event.points], event.first_to, event.bracket
    return await host(ctx, scenario.league, rules, scenario.roll, joining=False)


async def _recalled(ctx: Context, kept: str) -> Scenario:
    stored = await ctx.read(lambda store: store.button_states.recall(kept))
    scenario: Scenario = _adapter().validate_python(stored)[0]
    return scenario


def _results_to_offer(odds: Odds) -> list[Played]:
    """Those of the games that matter most."""
    tournament = odds.schedule.tournament
    if len(tournament.supposed) >= MAX_SUPPOSED:
        return []
    has_draws = any(Result.DRAW in stake.chances for stake in odds.stakes)
    results = [Result.WIN, Result.LOSS, *[Result.DRAW] * has_draws]
    stakes = odds.stakes[: _IN_A_MENU // len(results)]
    return [Played(*stake.fixture.pair, result) for stake in stakes for result in results]


@cache
def _adapter() -> Any:
    from pydantic import TypeAdapter  # slow to import, and a terminal never needs it

    return TypeAdapter(tuple[Scenario])
