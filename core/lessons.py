"""The experiments and worked examples behind the lessons.

They draw from `random`, whose seeded stream, unlike NumPy's, is promised to outlast upgrades.
"""

import csv
import io
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product
from random import Random

import numpy as np
from scipy import special

from core.baselines.analysis import Baselines, find_baselines
from core.models import Tally
from core.ratings.gibbs import Chains, Meetings
from core.stats.arrays import Floats
from core.stats.beta import Beta, Prior

HEADS, TAILS = "H", "T"
CHANCE_OF_HEADS = 0.7
ROUNDS = 10  # in a game

# Three generated players' true chances, game by game.
IMPROVING = np.repeat([0.45, 0.7], [500, 100])
STEADY = np.full(200, 0.55)
WANDERING = 0.5 + 0.25 * np.sin(np.linspace(0, 4 * np.pi, 2_000))

TABLE_NAME = "games.csv"
TABLE_ROWS = 2_000
TARGET, RARE, RANDOM, IDENTIFIER = "result", "late", "toss", "id"

# What each value adds to the log-odds of a win. A column's values are equally common.
_EFFECTS = {
    "opponent": {"weaker": 1.3, "equal": 0.2, "stronger": -1.3},
    "side": {"first": 0.8, "second": -0.8},
    "rested": {"yes": 0.8, "no": -0.8},
}
_USUAL_LOG_ODDS = 0.3
_CHANCE_LATE = 0.05

_SEED = 1
_WARM_UP = 20  # of the sampler


def likelihood(tally: Tally, theta: float) -> float:
    """The chance of these results in one given order."""
    return theta**tally.wins * (1 - theta) ** tally.losses


def likelihood_shape(tally: Tally) -> Beta:
    """The density that is in proportion to the likelihood."""
    return Beta(1, 1).after(tally)


def mirrored_bayes_error(feature: Beta) -> float:
    """The Bayes error of two even classes, if x follows `feature` in one and 1 − x in the other."""
    return min(feature.chance_below(0.5), feature.chance_above(0.5))


def chance_seen_before(inputs: int, rows: int) -> float:
    """The chance that a new case of even yes-or-no inputs matches one of the rows exactly."""
    return 1 - (1 - 0.5**inputs) ** rows


@dataclass(frozen=True)
class Approximation:
    draws: Floats
    error: float  # the most by which it misstates the chance that θ is below any value
    gamma_draws: int  # the work, with the warm-up


@cache
def approximate(
    tally: Tally, beta: float, sizes: tuple[int, ...], seed: int = 0
) -> list[Approximation]:
    """Run the leaderboard's sampler where the answer is known, for its error at rising `sizes`.

    Of two Gamma(β) strengths, λ₁ / (λ₁ + λ₂) is Beta(β, β), so its posterior is the exact one.
    """
    wins, losses = np.array([[tally.wins], [tally.losses]], dtype=np.float64)
    chain = Chains(Meetings(2, np.array([0]), np.array([1]), wins, losses), 1, seed, shape=beta)
    chain.run(1, _WARM_UP)
    exact, draws, found = Prior(beta).distribution.after(tally), np.empty(0), []
    for size in sizes:
        own, other = chain.run(size - len(draws))[0][:, 0].T
        draws = np.r_[draws, own / (own + other)]
        found.append(Approximation(draws, _largest_gap(draws, exact), chain.gamma_draws))
    return found


def _largest_gap(draws: Floats, exact: Beta) -> float:
    """The Kolmogorov–Smirnov distance."""
    below = special.betainc(exact.a, exact.b, np.sort(draws))
    steps = np.linspace(0, 1, len(draws) + 1)
    return float(max((below - steps[:-1]).max(), (steps[1:] - below).max()))


def simulate(chances: Floats) -> Floats:
    """Games played at these true chances: 1 for each win, and 0 for each loss."""
    random = Random(_SEED)
    return np.array([random.random() < chance for chance in chances], np.float64)


def forecasts_from_latest(outcomes: Floats, memory: int) -> Floats:
    """Before each game, the plain win rate in the latest ones. Before the first, a half."""
    wins_before = np.concatenate([[0], outcomes.cumsum()])
    now = np.arange(len(outcomes))
    start = np.maximum(now - memory, 0)
    return np.asarray(np.r_[0.5, (wins_before[now] - wins_before[start])[1:] / (now - start)[1:]])


@dataclass(frozen=True)
class Flips:
    """A biased coin's flips, with the two rules that a person's guesses are set against."""

    outcomes: str
    matching_guesses: str  # heads as often as the coin gives them, but independently of it

    def right(self, guesses: str) -> int:
        return sum(guess == outcome for guess, outcome in zip(guesses, self.outcomes, strict=True))

    @property
    def favourite_right(self) -> int:
        return self.outcomes.count(HEADS)

    @property
    def matching_right(self) -> int:
        return self.right(self.matching_guesses)


def flip(seed: int, rounds: int) -> Flips:
    """A seeded run of flips. More rounds only add to its end, so a game's state is its guesses."""
    random = Random(seed)
    sides = "".join(
        HEADS if random.random() < CHANCE_OF_HEADS else TAILS for _ in range(2 * rounds)
    )
    return Flips(sides[::2], sides[1::2])


def table_bayes_error() -> float:
    """The generated table's Bayes error: E[min(p, 1 − p)], over every mix of the inputs."""
    chances = [_chance(mix) for mix in product(*(each.values() for each in _EFFECTS.values()))]
    return sum(min(chance, 1 - chance) for chance in chances) / len(chances)


@cache
def generate_table(rows: int = TABLE_ROWS) -> dict[str, list[str]]:
    """Made-up games by column. Their recipe is known, and so their Bayes error is too."""
    random = Random(_SEED).random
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


def table_csv() -> bytes:
    file, table = io.StringIO(), generate_table()
    csv.writer(file).writerows([list(table), *zip(*table.values(), strict=True)])
    return file.getvalue().encode()


@cache
def table_baselines(target: str) -> Baselines:
    """Exactly what /baseline finds in the download."""
    table = generate_table()
    return find_baselines(table[target], {name: table[name] for name in table if name != target})


def memorised_accuracy(column: str) -> tuple[float, float]:
    """The accuracy of a rule learned from half the table: on that half, then on the other."""
    table = generate_table()
    rows = list(zip(table[column], table[TARGET], strict=True))
    known, fresh = rows[: TABLE_ROWS // 2], rows[TABLE_ROWS // 2 :]
    rule = {value: outcome for (value, outcome), _ in reversed(Counter(known).most_common())}
    [(usual, _)] = Counter(outcome for _, outcome in known).most_common(1)

    def accuracy(part: list[tuple[str, str]]) -> float:
        return sum(rule.get(value, usual) == outcome for value, outcome in part) / len(part)

    return accuracy(known), accuracy(fresh)


def _chance(effects: Sequence[float]) -> float:
    return float(special.expit(_USUAL_LOG_ODDS + sum(effects)))
