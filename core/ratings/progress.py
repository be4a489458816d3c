"""Takes the filter through a league's games, and can save its place so as to go on from there.

Going on gives the same ratings as starting afresh. A saved place that would not is ignored.
"""

import math
from copy import deepcopy
from dataclasses import dataclass, field
from hashlib import blake2b
from io import BytesIO
from typing import Self

import numpy as np

from core.ratings.drift import Filter
from core.ratings.fixtures import Fixtures
from core.stats.arrays import Floats

WEEK = 7  # ratings are noted at the end of each of this many days before the latest game's

_HISTORY_DAYS = 3_650
_MOST_MOMENTS, _MOST_RATINGS_KEPT = 60, 60_000


@dataclass
class Progress:
    model: Filter = field(default_factory=lambda: Filter(0))
    played: int = 0
    # `Filter.skills` at some moments, by the number of games until then.
    noted: dict[int, Floats] = field(default_factory=dict)

    @classmethod
    def resumed(cls, saved: bytes | None, games: Fixtures) -> Self:
        """From the start, unless the games until the saved place are as they were."""
        if saved is None:
            return cls()
        arrays = dict(np.load(BytesIO(saved)))
        played = int(arrays.pop("played"))
        if arrays.pop("digest").tobytes() != _digest(games, played):
            return cls()
        noted = {int(name): arrays.pop(name) for name in list(arrays) if name.isdigit()}
        if any(moment <= played and moment not in noted for moment in _moments(games)):
            return cls()
        return cls(Filter.restored(arrays), played, noted)

    def saved(self, games: Fixtures) -> bytes:
        """It holds no names."""
        noted = {str(moment): skills for moment, skills in self.noted.items()}
        digest, file = np.frombuffer(_digest(games, self.played), np.uint8), BytesIO()
        np.savez(file, played=self.played, digest=digest, **noted, **vars(self.model))  # type: ignore[arg-type]
        return file.getvalue()

    def advance(self, games: Fixtures, *, leaving: int = 0) -> None:
        """Learn whole rounds, and leave at least this many of the last games."""
        moments, rest = _moments(games), games[self.played :]
        self.noted = {moment: self.noted[moment] for moment in moments if moment <= self.played}
        due = [moment for moment in reversed(moments) if moment > self.played]
        spans = [span for span in rest.rounds() if span.stop <= len(rest) - leaving]
        if spans:
            self.model.admit(int(games.teams[: self.played + spans[-1].stop].max()) + 1)
        for span in spans:
            end = self.played + span.stop - span.start
            while due[-1] < end:  # on a copy, since splitting a round would change the outcome
                part_way = deepcopy(self.model)
                part_way.learn(games[self.played : due[-1]])
                self.noted[due.pop()] = np.array(part_way.skills())
            self.model.learn(rest[span])
            self.played = end
            if due[-1] == end:
                self.noted[due.pop()] = np.array(self.model.skills())

    def history(self) -> Floats:
        """Means and variances, each by (moment, player). NaN before a player's first game."""
        players = self.noted[self.played].shape[1]
        history = np.full((2, len(self.noted), players), np.nan)
        for moment, skills in enumerate(self.noted.values()):
            history[:, moment, : skills.shape[1]] = skills
        return history


def _moments(games: Fixtures) -> list[int]:
    """Their spacing only ever doubles, so more games call for no new moment in the past."""
    count = min(_MOST_MOMENTS, _MOST_RATINGS_KEPT // (int(games.teams.max()) + 1))
    first = int(games.days.searchsorted(games.days[-1] - _HISTORY_DAYS))
    spacing = 2 ** max(math.ceil(math.log2((len(games) - first) / count)), 0)
    spaced = (moment or 1 for moment in range(first - first % spacing, len(games), spacing))
    evenings = games.days.searchsorted(games.days[-1] - np.arange(WEEK + 1), "right")
    return sorted({*spaced, *filter(None, evenings.tolist())})


def _digest(games: Fixtures, played: int) -> bytes:
    """The next game is included, since it is what ended the last round."""
    columns = vars(games[: played + 1]).values()
    return blake2b(b"".join(column.tobytes() for column in columns)).digest()
