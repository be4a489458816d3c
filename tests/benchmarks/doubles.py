"""Recovers players' order from doubles, beside OpenSkill: `python -m tests.benchmarks.doubles`."""

import numpy as np

from tests.support.drifting import doubles
from tests.support.peers import agreements

CLUBS = ((20, 100, 0), (20, 400, 0), (20, 400, 0.5), (100, 3_000, 0))
SEEDS = 30


def main():
    print("players  games  singles  Shoritsu  OpenSkill  difference ± its standard error")
    for players, games, singles in CLUBS:
        seasons = (doubles(players, games, seed, singles=singles) for seed in range(SEEDS))
        ours, theirs = np.array([agreements(season) for season in seasons]).T
        error = (ours - theirs).std(ddof=1) / SEEDS**0.5
        print(
            f"{players:7}{games:7,}{singles:9.0%}{ours.mean():10.3f}{theirs.mean():11.3f}"
            f"{(ours - theirs).mean():+12.3f} ± {error:.3f}"
        )


if __name__ == "__main__":
    main()
