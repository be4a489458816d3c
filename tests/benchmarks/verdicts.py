"""How often /compare finds a difference where there is none, and where there is one.

Run it as `python -m tests.benchmarks.verdicts`.
"""

from functools import cache

import numpy as np

from core.analysis.splits import split_record
from core.games.model import Games
from core.models import DrawRule, Tally
from core.parsing.cells import Cells
from core.stats.beta import Prior
from core.stats.comparison import compare
from core.stats.estimate import estimate
from core.stats.evidence import SURE, Certainty, counts_differ_for_good, weigh
from core.stats.power import games_for_power
from tests.support.players import results_at

TRIALS = 1_000
IN_TURN, SHUFFLED = np.arange(600) // 100, np.random.default_rng(0).permutation(600) // 100
IMPROVING = np.linspace(0.35, 0.7, 600)


@cache
def weighed(wins_a, games_a, wins_b, games_b):
    a, b = Tally(wins_a, games_a - wins_a), Tally(wins_b, games_b - wins_b)
    return weigh(estimate(a, Prior()), estimate(b, Prior()))


def one_look(rate, sizes, trials):
    """The shares that pass 97.5% under the prior as it is, and that get a verdict."""
    wins = np.random.default_rng(0).binomial(sizes, rate, (trials, 2)).tolist()
    found = [weighed(a, sizes[0], b, sizes[1]) for a, b in wins]
    return (
        np.mean([abs(one.chance - 0.5) > SURE - 0.5 for one in found]),
        np.mean([one.certainty is not Certainty.CANT_TELL for one in found]),
    )


def many_looks(rates, games, trials):
    """The shares ever told "probably" or more, and "clearly", by a look every 10 games each."""
    played = range(10, games + 1, 10)

    def career(wins):
        looks = [(a, count, b, count) for (a, b), count in zip(wins, played, strict=True)]
        # These two filters only spare the quadrature where it could not give a verdict.
        apart = (look for look in looks if (look[0] - look[2]) ** 2 > spread(*look[:3]) * 3)
        lasting = [
            (a, n, b, n) for a, n, b, _ in looks if counts_differ_for_good((a, n - a), (b, n - b))
        ]
        return (
            any(weighed(*look).certainty is not Certainty.CANT_TELL for look in apart),
            any(weighed(*look).certainty is Certainty.CLEARLY for look in lasting),
        )

    def spread(a, count, b):
        return (a + b) * (1 - (a + b) / (2 * count))

    wins = np.random.default_rng(0).binomial(10, rates, (trials, len(played), 2)).cumsum(axis=1)
    return np.mean([*map(career, wins.tolist())], axis=0)


def standouts(chances, decks, trials):
    """The shares with a standout, and with one that is not put down to time."""

    def split(seed):
        games = Games(results_at(chances, seed), {"tag": Cells.of([*map(str, decks)])})
        return split_record(games, ["tag"], Prior(), DrawRule.IGNORE, 1, 1)

    found = [one for one in map(split, range(trials)) if one.standouts]
    return len(found) / trials, sum(not one.time_may_explain for one in found) / trials


def verdict_rate(rates, games, trials, so_far=(0, 0, 0, 0)):
    """How often these further games at these true rates get the right verdict."""
    wins_a, games_a, wins_b, games_b = so_far
    wins = np.random.default_rng(0).binomial(games, rates, (trials, 2)).tolist()
    found = [
        weighed(wins_a + a, games_a + games[0], wins_b + b, games_b + games[1]) for a, b in wins
    ]
    return np.mean([(one.lead if rates[0] > rates[1] else 1 - one.lead) > SURE for one in found])


def planned_power(rates, trials):
    return verdict_rate(rates, [games_for_power(*rates)] * 2, trials)


def further_power(so_far, trials):
    """Of the further games that /compare asks for, if its estimates are the true rates."""
    tallies = (Tally(wins, games - wins) for wins, games in (so_far[:2], so_far[2:]))
    a, b = (estimate(tally, Prior()).posterior for tally in tallies)
    return verdict_rate((a.mean, b.mean), compare(a, b).games_to_settle, trials, so_far)


def main():
    def report(name, shares):
        print("{:58}{:7.1%}{:7.1%}".format(name, *shares), flush=True)

    for rates in [(0.05, 0.06), (0.5, 0.55), (0.5, 0.6), (0.3, 0.7), (0.1, 0.9), (0.0001, 0.001)]:
        print(f"{rates}: {games_for_power(*rates):,} each, {planned_power(rates, 4 * TRIALS):.1%}")
    for so_far in [(6, 10, 5, 10), (55, 100, 50, 100), (77, 87, 91, 113), (120, 2400, 150, 2400)]:
        print(f"{so_far}, then the games asked for: {further_power(so_far, 4 * TRIALS):.1%}")
    for rate, sizes in [(0.95, (10, 300)), (0.8, (10, 300)), (0.5, (10, 300)), (0.5, (100, 100))]:
        report(f"both {rate:.0%}, {sizes}: unchecked, verdict", one_look(rate, sizes, 4 * TRIALS))
    for rates in [(0.5, 0.5), (0.9, 0.9), (0.6, 0.5)]:
        report(f"{rates}, to 1,000 each: probably, clearly", many_looks(rates, 1_000, TRIALS))
    for name, chances, decks in [
        ("alike, in turn, improving", IMPROVING, IN_TURN),
        ("alike, shuffled, improving", IMPROVING, SHUFFLED),
        ("one 20 points up, shuffled", 0.5 + 0.2 * (SHUFFLED == 0), SHUFFLED),
    ]:
        report(f"six decks {name}: any, unqualified", standouts(chances, decks, TRIALS))


if __name__ == "__main__":
    main()
