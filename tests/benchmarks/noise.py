"""How often /baseline takes noise for a finding. Run it as `python -m tests.benchmarks.noise`."""

import numpy as np

from core.baselines.analysis import find_baselines

TRIALS = 200


def noise_wins(rows, rate, trials, *, beside_a_signal=False):
    """The share of tables in which a rule with one of eight noise columns is a score to beat."""
    random, wins = np.random.default_rng(rows), 0
    for _ in range(trials):
        outcomes = random.permutation(rows) < rate * rows
        columns = {f"number {n}": random.normal(size=rows).round(2) for n in range(3)}
        columns |= {f"of {n}": random.choice([*"abcdefghijklmno"[:n]], rows) for n in (2, 4, 15)}
        blank = random.random(rows) < 0.5
        columns["gappy"] = np.where(blank, "", random.normal(size=rows).round(2).astype(str))
        columns["cabin"] = np.where(blank, "", [f"c{n}" for n in random.integers(0, rows, rows)])
        if beside_a_signal:
            columns["signal"] = random.normal(outcomes).round(2)
        found = find_baselines(
            [*map(str, outcomes)], {name: [*map(str, cells)] for name, cells in columns.items()}
        )
        used = {found.best.name} if found.best else set()
        used.update(*(rule.names for rule in (found.pair, found.balanced) if rule))
        wins += bool(used - {"signal"})
    return wins / trials


def main():
    print(" rows  rate  all noise  beside a signal")
    for rows, rate in [(40, 0.5), (400, 0.5), (400, 0.05), (2_000, 0.5)]:
        shares = (noise_wins(rows, rate, TRIALS, beside_a_signal=one) for one in (False, True))
        print("{:5,}{:6.0%}{:11.1%}{:17.1%}".format(rows, rate, *shares), flush=True)


if __name__ == "__main__":
    main()
