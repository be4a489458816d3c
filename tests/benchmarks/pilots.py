"""Whether a pooled /matchups credits a deck with its pilot's strength.

Run it as `python -m tests.benchmarks.pilots`.
"""

import numpy as np

from core.analysis.matchups import LIKELY, SURE
from tests.support.ladder_players import team_verdicts

TEAMS = 200


def main():
    print("loyalty pilot  deck  model     error  holds  probably  bring")
    for scene in [(1, 0.8, 0), (0.8, 0.8, 0), (0.8, 2, 0), (0.8, 0, 0.6), (0.8, -0.8, 0.6)]:
        found = np.array([team_verdicts(seed, *scene) for seed in range(TEAMS)])
        for name, (error, holds, best) in zip(
            ("by pilot", "plain"), found.transpose(1, 2, 0), strict=True
        ):
            shares = error.mean(), holds.mean(), np.mean(best >= LIKELY), np.mean(best >= SURE)
            print(
                "{:7}{:6}{:6}  {:8}{:+7.1%}{:7.1%}{:10.1%}{:7.1%}".format(*scene, name, *shares),
                flush=True,
            )


if __name__ == "__main__":
    main()
