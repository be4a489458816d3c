"""Options that take a chance. They are text, since Discord's numbers can't be typed as `65%`."""

from typing import TypeAlias

from discord.app_commands import Range

from commands.kit.context import Context
from commands.kit.language import N_
from commands.kit.wording.numbers import plain
from core.errors import ShoritsuError, Verbatim
from core.parsing.numbers import amount
from core.stats.beta import Prior

Chance: TypeAlias = Range[str, 1, 30]


def read_chance(
    ctx: Context, option: str, typed: str | None, low: float = 0, high: float = 1
) -> float | None:
    if typed is None:
        return None
    chance = amount(str(typed))
    if chance is None or not low <= chance <= high:
        raise ShoritsuError(
            "{option} can't be {value}.",
            "Give a chance from {low}% to {high}%, written as 65% or 0.65.",
            *([N_("A record such as 28-0 goes in {record}.")] if chance is None else []),
            option=Verbatim(ctx.syntax.option(option)),
            value=str(typed),
            record=Verbatim(ctx.syntax.option("record")),
            low=Verbatim(plain(100 * low)),
            high=Verbatim(plain(100 * high)),
        )
    return chance


def read_prior_mean(ctx: Context, typed: str | None) -> float:
    return read_chance(ctx, "prior_mean", typed, 0.01, 0.99) or Prior.mean
