"""How a record's tally grew, thinned to a bounded number of steps."""

from itertools import pairwise

from core.models import History, Tally


def running_tallies(history: History, most: int) -> list[Tally]:
    """The tally before the first ordered game, then at even steps up to the last."""
    tallies = [history.carried]
    for start, stop in pairwise(_even_steps(len(history.sequence), most)):
        tallies.append(tallies[-1] + Tally.of(history.sequence[start:stop]))
    return tallies


def spread_evenly(tally: Tally, most: int) -> list[Tally]:
    """A path from 0–0 to a tally whose order is unknown, at its overall win rate."""
    tallies = [Tally()]
    for games in _even_steps(tally.decided, most)[1:]:
        wins = (2 * games * tally.wins + tally.decided) // (2 * tally.decided)  # halves round up
        tallies.append(Tally(wins, games - wins))
    return tallies


def _even_steps(games: int, most: int) -> list[int]:
    if most < 2:
        raise ValueError(f"most must be at least 2, not {most}")
    steps = min(games, most - 1)
    return [0, *(games * step // steps for step in range(1, steps + 1))]
