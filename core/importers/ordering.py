"""Puts games in the order that they were played, as far as their dates and the file tell."""

from collections.abc import Iterable, Sequence
from datetime import UTC, date, datetime, time
from itertools import groupby, pairwise

_NEARLY_ALWAYS = 0.8


def runs_backwards(dates: Sequence[date | None], counts_down: bool = False) -> bool:
    """Whether the file lists the newest game first. A few rows may be out of place."""
    forwards, backwards = _steps(pairwise(_moments(filter(None, dates))))
    return backwards > 2 * forwards if forwards or backwards else counts_down


def oldest_first(dates: Sequence[date | None], backwards: bool) -> list[int]:
    """The positions in order of play. Games that the dates cannot tell apart keep their places."""
    positions = range(len(dates))[:: -1 if backwards else 1]
    moments = dict(zip(positions, _moments(dates[at] for at in positions), strict=True))
    return sorted(positions, key=moments.__getitem__)


def by_rounds(
    order: list[int], dates: Sequence[date | None], rounds: Sequence[float | None]
) -> list[int]:
    """Turns each date's games round if their numbers count down, whichever way the dates run."""
    days = [list(day) for _, day in groupby(order, dates.__getitem__)]
    pairs = (pair for day in days if dates[day[0]] for pair in pairwise(rounds[at] for at in day))
    steps = [after - before for before, after in pairs if before and after and before != after]
    if 2 * steps.count(-1) <= len(steps):
        return order
    return [at for day in days for at in (day[::-1] if dates[day[0]] else day)]


def keeps_time(dates: Sequence[date | None]) -> bool:
    """Whether times run one way within each day, as a clock does and a game's length does not."""
    pairs = pairwise(_moments(dates))
    steps = _steps((one, next_one) for one, next_one in pairs if one.date() == next_one.date())
    return max(steps) >= _NEARLY_ALWAYS * sum(steps)


def _steps(pairs: Iterable[tuple[datetime, datetime]]) -> tuple[int, int]:
    forwards = [after > before for before, after in pairs if after != before]
    return forwards.count(True), forwards.count(False)


def _moments(dates: Iterable[date | None]) -> list[datetime]:
    """Values that can be compared. A game with no time or no date stays by the one before it."""
    moments, last = [], datetime.combine(date.min, time.min)
    for played in dates:
        if isinstance(played, datetime):
            last = played.astimezone(UTC).replace(tzinfo=None) if played.tzinfo else played
        elif played and played != last.date():
            last = datetime.combine(played, time.min)
        moments.append(last)
    return moments
