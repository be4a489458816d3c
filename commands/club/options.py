"""The options that describe a match, and how they are read."""

from datetime import date
from typing import Literal, TypeAlias

from discord.app_commands import Range

from commands.kit import N_, Context
from commands.kit.declarations import Member, Suggester
from commands.options import suggestions
from commands.options.selecting import read_past
from core.errors import ShoritsuError
from core.parsing.names import mention_of
from core.store.transaction import Store

Outcome: TypeAlias = Literal["win", "loss", "draw"]
ScoreText: TypeAlias = Range[str, 1, 200]
MatchNumber: TypeAlias = Range[int, 1, 1_000_000_000]

WHICH_LEAGUE = {"record": N_("Which of this server's leagues, if it has several")}
WHICH_MATCH = {"number": N_("The match's number, which is at the top of its message")}
WHEN = {"date": N_("When it was played: yesterday, 2025-03-04 or 2025-03-04 21:30")}
BY_A_MANAGER = WHEN | {
    "player": N_("Whose result it is: an @member, or a guest's name"),
    "opponent": N_("Who they played: an @member, or a guest's name"),
    "result": N_("The result for the first player"),
    "score": N_("The first player's points first: 3-1, or 11-7 9-11 11-5"),
    "partner": N_("In doubles, the first player's partner"),
    "opponent2": N_("In doubles, the second opponent"),
}
LEAGUES: dict[str, Suggester] = {"record": suggestions.ladders}


def when_played(ctx: Context, store: Store, typed: str | None) -> date:
    clock = store.users.clock()
    return read_past(ctx, clock, typed) if typed else clock.now()


def member_names(*members: Member | None) -> tuple[str, ...]:
    for member in filter(None, members):
        if member.bot:
            raise ShoritsuError(
                "{name} is a bot, so it can't be in a match.", "Choose a member.", name=member.name
            )
    return tuple(mention_of(member.id) for member in members if member)
