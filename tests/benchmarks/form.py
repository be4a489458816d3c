"""Tries current form on simulated players. Run it as `python -m tests.benchmarks.form`.

The yardstick is the Beta model, which takes the win rate to be steady.
"""

import time

import numpy as np
from scipy import stats

from core.ratings.form import SURE_OF_A_CHANGE, current_form
from core.stats.beta import Prior
from tests.support.players import JUMP, played

PLAYERS = 400
CAREERS = {
    **{f"steady {rate:.0%}, 1,000 games": np.full(1_000, rate) for rate in (0.3, 0.5, 0.7, 0.95)},
    "40% then 70%, 200 games": JUMP,
    "40% rising to 70%, 200 games": np.linspace(0.4, 0.7, 200),
    "500 at 45%, 100 at 70%": np.repeat([0.45, 0.7], [500, 100]),
}


def trial(chances, seed):
    games = played(chances, seed)
    form, wins = current_form(games, Prior()), games.results.count("W")
    low, high = stats.beta.interval(0.95, wins + 2, len(games) - wins + 2)
    return (
        form.changed,
        form.chances_of_change.max() > SURE_OF_A_CHANGE,
        form.interval.low < chances[-1] < form.interval.high,
        low < chances[-1] < high,
    )


def main():
    print(f"{'':30}changed at the end  at any time  interval holds  Beta's holds")
    for number, (name, chances) in enumerate(CAREERS.items()):
        shares = np.mean([trial(chances, (number, player)) for player in range(PLAYERS)], axis=0)
        print("{:30}{:18.1%}{:13.1%}{:16.1%}{:14.1%}".format(name, *shares), flush=True)
    for count in (100, 1_000, 100_000):
        games, start = played(np.full(count, 0.6), seed=0), time.process_time()
        current_form(games, Prior())
        print(f"{count:,} games take {time.process_time() - start:.2f} CPU seconds")


if __name__ == "__main__":
    main()
