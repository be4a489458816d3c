"""A table of made-up games. Its recipe is known, and so its Bayes error is too."""

import csv
import io
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import product
from random import Random

from scipy import special

from core.baselines.analysis import Baselines, find_baselines

TABLE_NAME = "games.csv"
ROWS = 2_000
TARGET, RARE, RANDOM, IDENTIFIER = "result", "late", "toss", "id"

# What each value adds to the log-odds of a win. A column's values are equally common.
_EFFECTS = {
    "opponent": {"weaker": 1.3, "equal": 0.2, "stronger": -1.3},
    "side": {"first": 0.8, "second": -0.8},
    "rested": {"yes": 0.8, "no": -0.8},
}
_USUAL_LOG_ODDS = 0.3
_CHANCE_LATE = 0.05


def bayes_error() -> float:
    """E[min(p, 1 − p)], over every mix of the inputs."""
    chances = [_chance(mix) for mix in product(*(each.values() for each in _EFFECTS.values()))]
    return sum(min(chance, 1 - chance) for chance in chances) / len(chances)


@cache
def generate(rows: int = ROWS) -> dict[str, list[str]]:
    random = Random(1).random  # unlike NumPy's, this stream is promised to outlast upgrades
    table: dict[str, list[str]] = defaultdict(list)
    for row in range(rows):
        inputs = {name: list(each)[int(random() * len(each))] for name, each in _EFFECTS.items()}
        chance = _chance([_EFFECTS[name][value] for name, value in inputs.items()])
        cells = {
            IDENTIFIER: f"game-{row + 1}",
            **inputs,
            RARE: "yes" if random() < _CHANCE_LATE else "no",
            RANDOM: "heads" if random() < 0.5 else "tails",
            TARGET: "win" if random() < chance else "loss",
        }
        for name, cell in cells.items():
            table[name].append(cell)
    return dict(table)


def as_csv() -> bytes:
    file, table = io.StringIO(), generate()
    csv.writer(file).writerows([list(table), *zip(*table.values(), strict=True)])
    return file.getvalue().encode()


@cache
def baselines(target: str) -> Baselines:
    """Exactly what /baseline finds in the download."""
    table = generate()
    return find_baselines(table[target], {name: table[name] for name in table if name != target})


def memorised_accuracy(column: str) -> tuple[float, float]:
    """Of a rule that is learned from the first half: on that half, then on the other."""
    table = generate()
    rows = list(zip(table[column], table[TARGET], strict=True))
    known, fresh = rows[: ROWS // 2], rows[ROWS // 2 :]
    rule = {value: outcome for (value, outcome), _ in reversed(Counter(known).most_common())}
    [(usual, _)] = Counter(outcome for _, outcome in known).most_common(1)

    def accuracy(part: list[tuple[str, str]]) -> float:
        return sum(rule.get(value, usual) == outcome for value, outcome in part) / len(part)

    return accuracy(known), accuracy(fresh)


def _chance(effects: Sequence[float]) -> float:
    return float(special.expit(_USUAL_LOG_ODDS + sum(effects)))
