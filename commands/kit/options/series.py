"""The `first_to` and `score` options: how long a series is, and where it stands."""

from typing import TypeAlias

from discord.app_commands import Range

from core.errors import ShoritsuError, UnreadableResultsError
from core.limits import MAX_SERIES
from core.models import Tally
from core.parsing.notation import parse_results

FirstTo: TypeAlias = Range[int, 1, MAX_SERIES]


def read_score(typed: str | None, first_to: int | None) -> Tally:
    if typed is None:
        return Tally()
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
    return score
