"""Reads a match's score as players type it: `3-1`, `11-7 9-11 11-5`, `6-4, 7-6(5)`."""

import re
from dataclasses import dataclass
from typing import Self

from core.errors import ShoritsuError
from core.models import Result
from core.parsing.notation import plain_dashes

MAX_SETS = 15

_POINTS = r"(\d{1,9}(?:\.\d{1,2})?)(?!\d)"
_SET = re.compile(rf"{_POINTS} ?(?:[-:対]|to) ?{_POINTS}(?: ?\(\d\d?(?:-\d\d?)?\))?[ ,;/、・]*")


@dataclass(frozen=True)
class MatchScore:
    sets: tuple[tuple[float, float], ...] = ()  # own points first. Empty if none was given

    def __bool__(self) -> bool:
        return bool(self.sets)

    def __str__(self) -> str:
        return " ".join(f"{own:.12g}–{other:.12g}" for own, other in self.sets)

    @property
    def overall(self) -> tuple[float, float]:
        """A lone set's points, or else the sets that each side took."""
        if len(self.sets) == 1:
            return self.sets[0]
        return sum(a > b for a, b in self.sets), sum(a < b for a, b in self.sets)

    @property
    def result(self) -> Result:
        own, other = self.overall
        return Result.DRAW if own == other else Result.WIN if own > other else Result.LOSS

    def turned(self) -> Self:
        return type(self)(tuple((other, own) for own, other in self.sets))


def parse_score(typed: str) -> MatchScore:
    """Read a score, leaving out a tie-break's points in brackets."""
    text = plain_dashes(typed.replace("½", ".5"))
    text = re.sub(r"(?<!\d)\.5", "0.5", text)
    sets = _SET.findall(text)
    if _SET.sub("", text) or len(sets) > MAX_SETS:
        raise ShoritsuError(
            "I can't read {text} as a score.",
            "Write it like 3-1, or up to {limit} sets like 11-7 9-11 11-5.",
            text=typed,
            limit=MAX_SETS,
        )
    return MatchScore(tuple((float(own), float(other)) for own, other in sets))
