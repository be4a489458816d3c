"""Puts games in the order that they were played, as far as their dates and the file tell."""

from collections.abc import Iterable, Sequence
from datetime import UTC, date, datetime, time, timedelta
from itertools import groupby, pairwise, starmap
from operator import le

_NEARLY_ALWAYS = 0.8
_DAY, _DAWN = timedelta(days=1), 6


def runs_backwards(dates: Sequence[date | None], counts_down: bool = False) -> bool:
    """Whether the file lists the newest game first. A few rows may be out of place."""
    forwards, backwards = _steps(pairwise(_moments(filter(None, dates))))
    return backwards > 2 * forwards if forwards or backwards else counts_down


def oldest_first(dates: Sequence[date | None], backwards: bool) -> list[int]:
    """The positions in order of play. Games that the dates cannot tell apart keep their places."""
    step = -1 if backwards else 1
    moments = _moments(dates[::step])[::step]
    return sorted(range(len(dates))[::step], key=moments.__getitem__)


def by_rounds(
    order: list[int], sessions: Sequence[object | None], rounds: Sequence[float | None]
) -> list[int]:
    """Turns an event's games round if their numbers count down, whichever way the dates run."""
    runs, steps = [[at] for at in order[:1]], []
    for before, at in pairwise(order):
        together = sessions[at] and sessions[at] == sessions[before]
        now, last = rounds[at], rounds[before]
        steps.append(now - last if together and now and last else 0)
        if not together or steps[-1] > 0:
            runs.append([])
        runs[-1].append(at)
    falling = 2 * steps.count(-1) > len(steps) - steps.count(0)
    return [at for run in runs for at in reversed(run)] if falling else order


def past_midnight(dates: Sequence[date | None]) -> list[date | None]:
    """Moves on a day the small hours that follow an evening, if the times are then all in order."""
    timed = {at: one for at, one in enumerate(dates) if type(one) is datetime and not one.tzinfo}
    if len(timed) == len(dates) and all(starmap(le, pairwise(timed.values()))):
        return list(dates)  # as nearly every log with times is
    days = [list(day) for _, day in groupby(timed, lambda at: timed[at].date())]
    pairs = [(timed[one], timed[other]) for day in days for one, other in pairwise(day)]
    forwards, backwards = _steps(pair for pair in pairs if abs(pair[0] - pair[1]) < _DAY / 2)
    step = -1 if backwards or (not forwards and runs_backwards(_days(dates))) else 1
    moved = list(dates)
    for day in days:
        times = [timed[at] for at in day[::step]]
        late = [one < times[0] - _DAY / 2 and one.hour < _DAWN for one in times]
        times = [one + _DAY * is_late for one, is_late in zip(times, late, strict=True)]
        if times != sorted(times):
            return list(dates)
        for at, moment in zip(day[::step], times, strict=True):
            moved[at] = moment
    return moved


def _days(dates: Iterable[date | None]) -> list[date | None]:
    return [one.date() if isinstance(one, datetime) else one for one in dates]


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
