"""The streaks in a sequence of games. A draw neither extends a streak nor ends it."""

from dataclasses import dataclass

from core.models import Result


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


def find_streaks(sequence: str) -> Streaks:
    decided = sequence.replace(Result.DRAW, "")
    wins = [len(run) for run in decided.split(Result.LOSS)]
    losses = [len(run) for run in decided.split(Result.WIN)]
    return Streaks(
        current=Streak(losses[-1], winning=False) if losses[-1] else Streak(wins[-1]),
        longest_winning=Streak(max(wins)),
        longest_losing=Streak(max(losses), winning=False),
    )
