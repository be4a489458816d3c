"""Options that take a chance, or where a series stands."""

from typing import TypeAlias

from discord.app_commands import Range

from commands.kit import N_, Context
from commands.wording.numbers import plain
from core.errors import ShoritsuError, UnreadableResultsError, Verbatim
from core.forecasts.series import Series
from core.limits import MAX_SERIES
from core.models import Tally
from core.parsing.notation import parse_results
from core.parsing.numbers import amount
from core.stats.beta import Prior

Chance: TypeAlias = Range[str, 1, 30]  # text, since Discord's numbers can't be typed as `65%`
FirstTo: TypeAlias = Range[int, 1, MAX_SERIES]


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


def read_series(first_to: int | None, typed: str | None) -> Series | None:
    if typed is None:
        return Series(first_to, Tally()) if first_to else None
    if first_to is None:
        raise ShoritsuError(
            "{option[score]} is where a series stands, but I don't know how long it is.",
            "Give the wins that take it in {option[first_to]}: 4 for a best of seven.",
        )
    try:
        score = parse_results(typed).tally
    except UnreadableResultsError as error:
        raise ShoritsuError(
            "I can't read {text} as a score.",
            "Write wins, a hyphen, then losses, as in “1-2”.",
            text=typed,
        ) from error
    if max(score.wins, score.losses) > first_to or score.wins == score.losses == first_to:
        raise ShoritsuError(
            "A series that ends at {first_to:,} can't stand at {score}.",
            "Check {option[score]} and {option[first_to]}.",
            first_to=first_to,
            score=score,
        )
    return Series(first_to, score)
