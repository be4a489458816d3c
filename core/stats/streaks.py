"""The streaks in a sequence of games."""

from dataclasses import dataclass

from core.models import DrawRule, Result


@dataclass(frozen=True)
class Streak:
    length: int
    winning: bool = True

    @property
    def signed_length(self) -> int:
        return self.length if self.winning else -self.length


@dataclass(frozen=True)
class Streaks:
    current: Streak
    longest_winning: Streak
    longest_losing: Streak


def find_streaks(sequence: str, draw_rule: DrawRule = DrawRule.IGNORE) -> Streaks:
    """The current streak, and the longest of each kind.

    Unless it counts as a loss, a draw neither extends a streak nor ends it.
    """
    decided = sequence.replace(Result.DRAW, Result.LOSS if draw_rule is DrawRule.LOSS else "")
    wins = [len(run) for run in decided.split(Result.LOSS)]
    losses = [len(run) for run in decided.split(Result.WIN)]
    return Streaks(
        current=Streak(losses[-1], winning=False) if losses[-1] else Streak(wins[-1]),
        longest_winning=Streak(max(wins)),
        longest_losing=Streak(max(losses), winning=False),
    )
