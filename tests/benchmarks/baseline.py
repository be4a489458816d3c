"""Times the analysis behind /baseline. Run it as `python -m tests.benchmarks.baseline`.

The yardstick is cross-validation with even bins in plain Python. It is told each column's kind,
tries no pairs and tests nothing for significance, so it does less of the work.
"""

import csv
import io
import time
from bisect import bisect_left
from collections import Counter, defaultdict
from datetime import datetime
from statistics import quantiles

import numpy as np

import core.importers.tables  # noqa: F401  (so that importing it is not timed)
from bot.terminal.context import ShellSyntax
from commands.baseline.sources import BaselineQuery, from_file
from commands.kit import language_for
from core.analysis.features import DEFAULT_BINS
from core.baselines.analysis import find_baselines
from tests.support.tables import csv_bytes

SIZES = (10_000, 30_000, 100_000)
FOLDS = 10
READERS = {"number": float, "date": lambda text: datetime.fromisoformat(text).toordinal()}


def make_table(rows):
    """A target and 20 columns, passed through CSV so that each cell is a string of its own."""
    random = np.random.default_rng(0)
    signal = random.normal(size=rows)
    seconds = random.integers(0, 10**8, rows)
    table = {
        "target": (signal + random.normal(size=rows) > 0.3).astype(int),
        "id row": np.arange(rows),
        "id name": [f"Player {row}" for row in range(rows)],
        "date day": np.datetime64("2020-01-01") + seconds // 86_400,
        "date time": np.datetime64("2020-01-01T00:00:00") + seconds,
    }
    for index, levels in enumerate((2, 2, 3, 5, 12, 50, 200, 2_000)):
        table[f"category {index}"] = [f"level {n}" for n in random.integers(0, levels, rows)]
    for index, decimals in enumerate((1, 1, 2, 2, 3, 6, 6, 6)):
        values = np.round(signal + random.normal(size=rows) * (index + 1), decimals)
        table[f"number {index}"] = np.where(random.random(rows) < 0.03, "", values.astype(str))
    file = io.StringIO()
    csv.writer(file).writerows(zip(*table.values(), strict=True))
    file.seek(0)
    columns = dict(zip(table, zip(*csv.reader(file), strict=True), strict=True))
    return columns.pop("target"), columns


def make_file(rows):
    """A target and 20 columns in cells so short that 100,000 rows are within the upload limit."""
    random = np.random.default_rng(0)
    signal = random.normal(size=rows)
    table = {
        "target": np.where(signal + random.normal(size=rows) > 0.3, "yes", "no"),
        "id": np.arange(rows),
        "day": np.datetime64("2020-01-01") + random.integers(0, 1_000, rows),
    }
    for index, levels in enumerate((2, 2, 2, 3, 3, 5, 12, 50, 200, 2_000)):
        table[f"category {index}"] = [f"v{n}" for n in random.integers(0, levels, rows)]
    for index in range(8):
        table[f"number {index}"] = np.round(signal + random.normal(size=rows) * (index + 1), 1)
    return csv_bytes(table)


def plain_accuracy(target, column, read):
    values = [read(cell) if cell else None for cell in column] if read else column
    right = 0
    for fold in range(FOLDS):
        training = [row for row in range(len(target)) if row % FOLDS != fold]
        levels = values
        if read:
            known = [values[row] for row in training if values[row] is not None]
            cuts = quantiles(known, n=DEFAULT_BINS)
            levels = [None if value is None else bisect_left(cuts, value) for value in values]
        counts = defaultdict(Counter)
        for row in training:
            counts[levels[row]][target[row]] += 1
        rule = {level: count.most_common(1)[0][0] for level, count in counts.items()}
        right += sum(
            rule.get(levels[row]) == target[row] for row in range(fold, len(target), FOLDS)
        )
    return right / len(target)


def plain_best(target, columns):
    return max(
        plain_accuracy(target, column, READERS.get(name.split()[0]))
        for name, column in columns.items()
        if not name.startswith("id")
    )


def timed(function, *arguments):
    start = time.process_time()
    return function(*arguments), time.process_time() - start


def main():
    print("CPU seconds for 20 columns\n   rows  Shoritsu  µs a row  plain Python  best accuracy")
    for rows in SIZES:
        table = make_table(rows)
        found, seconds = timed(find_baselines, *table)
        accuracy, plain_seconds = timed(plain_best, *table)
        print(
            f"{rows:7,}{seconds:10.2f}{1e6 * seconds / rows:10.1f}{plain_seconds:14.2f}"
            f"  {found.best.accuracy.value:.1%} and {accuracy:.1%}"
        )
    print("\nFrom the bytes of a CSV file\n   rows     MiB  CPU seconds  µs a row")
    query = BaselineQuery(language_for("en"), ShellSyntax(), "target")
    for rows in SIZES:
        data = make_file(rows)
        _, seconds = timed(from_file, query, "table.csv", data)
        print(f"{rows:7,}{len(data) / 2**20:8.1f}{seconds:13.2f}{1e6 * seconds / rows:10.1f}")


if __name__ == "__main__":
    main()
