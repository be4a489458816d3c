"""Sorts a record's games into groups by one of its columns."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from core.baselines.analysis import DEFAULT_BINS
from core.baselines.features import Categories, Measurements, read_feature
from core.baselines.results import Bin
from core.games.model import LABELS, Field, GameColumns
from core.models import CarriedTotals, Tally
from core.parsing.cells import Cells, Labels
from core.parsing.text import fold

GroupName = str | Bin | None  # None for the games that have no value

_IN_PLAYED_ORDER = Field.HALF, Field.SEASON, Field.MONTH


@dataclass
class Bucket:
    name: GroupName
    rows: list[int] = field(default_factory=list)
    carried: Tally = field(default_factory=Tally)

    def tally(self, games: GameColumns) -> Tally:
        return self.carried + Tally.of("".join([games.results[row] for row in self.rows]))


@dataclass(frozen=True)
class Grouping:
    named: list[Bucket]
    blank: Bucket
    ordered: bool  # by time or by size of value. If not, they are in alphabetical order


def group_games(games: GameColumns, totals: Sequence[CarriedTotals], by: str) -> Grouping:
    """Numbers and dates are binned. Totals join a group if they name its side, tag or opponent."""
    cells = games.cells([by])[by]
    if by in LABELS or by in _IN_PLAYED_ORDER:
        buckets, ordered = _by_label(cells, totals, by), by in _IN_PLAYED_ORDER
    else:
        buckets, ordered = _by_value(cells, by)
        buckets[-1].carried = sum((each.tally for each in totals), Tally())
    *named, blank = buckets
    if not ordered:
        named.sort(key=lambda bucket: fold(str(bucket.name)))
    return Grouping(named, blank, ordered)


def _by_label(cells: Sequence[str], totals: Sequence[CarriedTotals], by: str) -> list[Bucket]:
    """In order of appearance, each as it was first spelt, and then the blanks."""
    blank = Bucket(None)
    buckets = {"": blank}

    def bucket(label: str) -> Bucket:
        return buckets.setdefault(fold(label), Bucket(label))

    rows = defaultdict(list)
    for row, label in enumerate(cells):
        rows[label].append(row)
    for label, places in rows.items():
        bucket(label).rows += places
    for each in totals:
        bucket(vars(each.details).get(by) or "").carried += each.tally
    return [*(each for each in buckets.values() if each is not blank), blank]


def _by_value(cells: Sequence[str], by: str) -> tuple[list[Bucket], bool]:
    """The blanks come last. Also returns whether the values have an order."""
    feature = read_feature(by, cells, DEFAULT_BINS) if cells else None
    names: Sequence[GroupName]
    if isinstance(feature, Categories | Measurements):
        codes, names = feature.levels(np.ones(len(cells), dtype=np.bool_))
        ordered = feature.ordered
    else:  # nearly every value is different, or none is
        labels = Labels.of(Cells.of(cells))
        codes, names, ordered = labels.codes, [*labels.names, None], False
    buckets = [Bucket(name) for name in names]
    for row, code in enumerate(codes.tolist()):
        buckets[code].rows.append(row)  # a missing label is −1, which picks the last
    return buckets, ordered
