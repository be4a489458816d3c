"""How often /compare finds tilt in a steady player, and in one who has it.

Run it as `python -m tests.benchmarks.tilt`.
"""

from types import SimpleNamespace
from unittest.mock import patch

import numpy as np

from core.analysis.habits import GAME_OF_SESSION, HABITS, HOUR, PREVIOUS, WEEKDAY
from tests.support import ladder_players as players

PLAYERS, TILTED_PLAYERS = 1_000, 300
STEADY = [
    (0.55, 400, players.at_random),
    (0.55, 400, players.after_a_loss),
    (0.55, 400, players.half_the_time_after_a_loss),
    (0.55, 400, players.after_two_losses),
    (0.55, 30, players.half_the_time_after_a_loss),
    (0.8, 100, players.half_the_time_after_a_loss),
]
SLUMPS = {  # when the player is worse
    PREVIOUS: lambda so_far, _hour, _weekday: so_far.endswith("L"),
    HOUR: lambda _so_far, hour, _weekday: hour >= 24,
    WEEKDAY: lambda _so_far, _hour, weekday: weekday == 4,
    GAME_OF_SESSION: lambda so_far, _hour, _weekday: len(so_far) >= 6,
}


def power(by, count, drop):
    def chance(*now):
        return 0.6 - drop * SLUMPS[by](*now)

    logs = (players.evenings(n, count, chance, players.at_random) for n in range(TILTED_PLAYERS))
    return np.mean([players.gets_a_verdict(games, by) for games in logs])


# How many more games it would take is most of the work, and no part of a verdict.
@patch("core.analysis.splits.compare", lambda *_: SimpleNamespace(games_to_settle=None))
def main():
    def report(name, shares):
        print(f"{name:48}" + "".join(f"{share:16.1%}" for share in shares), flush=True)

    print(" " * 48 + "".join(f"{by:>16}" for by in HABITS))
    for rate, count, stops in STEADY:
        logs = (players.evenings(n, count, players.steady(rate), stops) for n in range(PLAYERS))
        found = [[players.gets_a_verdict(games, by) for by in HABITS] for games in logs]
        report(f"{rate:.0%}, {count} games, stops {stops.__name__}", np.mean(found, axis=0))
    for count, drop in [(400, 0.1), (400, 0.2), (1_500, 0.1)]:
        report(f"{count} games, {drop:.0%} worse", [power(by, count, drop) for by in HABITS])


if __name__ == "__main__":
    main()
