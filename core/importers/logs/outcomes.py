"""Each row's result, and the ways of reading it that all kinds of table share."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self, TypeVar

from core.importers.forfeits import awarded
from core.importers.logs.mapping import ColumnMap, mostly
from core.importers.logs.values import DRAW, compare, is_aside, is_unplayed, result_word
from core.importers.options import Role
from core.importers.reading import Remark, SkipReason
from core.importers.tables.model import UNCALCULATED, Column
from core.limits import MAX_NAME_LENGTH
from core.models import OPPOSITE, Result
from core.parsing.numbers import number
from core.parsing.text import fold

T = TypeVar("T")

RESULT_HEADER = (
    r"(?:my|our|player|user|game|match|battle|final|fulltime|ft|自分の?|試合|対戦|対局)*"
    r"(?:results?|res|outcome|結果|勝敗|勝ち?負け?|成績|戦績|リザルト|星取り?)"
    r"|w(?:in|on)?(?:or)?l(?:oss|ose|ost)?(?:[dt]|draw|tie)?|wdl|ftr"
)
WON = (
    r"(?:is|did|has|i|you|we)*(?:wins?|won|victory|勝ち?|勝利)(?:flag|flg|フラグ)?"
    r"|勝(?:ち|て|利し)ましたか|勝ったか?"
)

STATUS_HEADER = "(?:game|match)?(?:status|state)|(?:試合)?(?:状態|状況)|ステータス"
_NOT_PLAYED = re.compile(
    "scheduled|postponed|cancell?ed|not.?started|upcoming|pending|(?:un|not.?)played"
    "|中止|延期|予定|試合前"
)
_CALLED_OFF = re.compile(r"cancel|abort|\b(?:bye|nc|no result|no contest)\b|中止|無効")
_ENOUGH_READ = 0.7
_UNMARKED = {"0", "FALSE"}


@dataclass(frozen=True)
class Outcomes:
    columns: Mapping[Role, Column]
    results: Sequence[Result | None]
    legend: Mapping[str, Result] = field(default_factory=dict)  # if one cell says it all
    remark: Remark | None = None
    unplayed: frozenset[int] = frozenset()  # rows that hold no game, whatever they seem to say
    whose: str = ""  # in a league's table, the header or name that a "win" is for
    reasons: Mapping[int, SkipReason] = field(default_factory=dict)  # of byes and forfeits
    awards: Mapping[int, Result] = field(default_factory=dict)  # what those rows seemed to say

    @property
    def count(self) -> int:
        return len(self.results) - self.results.count(None)

    @property
    def header(self) -> str:
        return " / ".join(column.header for column in self.columns.values())

    def text(self, row: int) -> str:
        return " / ".join(column.cells[row] for column in self.columns.values())[:MAX_NAME_LENGTH]

    def is_unread(self, row: int) -> bool:
        """Whether the row has something for a result, and its meaning is not known."""
        if self.results[row] or row in self.unplayed:
            return False
        cells = [(column, column.cells[row]) for column in self.columns.values()]
        unmarked = len(cells) > 1 and all(cell in _UNMARKED for _, cell in cells)
        return not (
            unmarked or any(is_unplayed(cell) or is_aside(column, cell) for column, cell in cells)
        )

    def without(self, rows: Collection[int]) -> Self:
        if not rows:
            return self
        results = [None if row in rows else one for row, one in enumerate(self.results)]
        return replace(self, results=results, unplayed=self.unplayed.union(rows))


def by_legend(
    role: Role, column: Column, legend: Mapping[str, Result], remark: Remark | None = None
) -> Outcomes:
    return Outcomes({role: column}, list(map(legend.get, column.cells)), legend, remark)


def by_scores(columns: Mapping[Role, Column]) -> Outcomes:
    own, other = (each_cell(number, column.cells) for column in columns.values())
    return Outcomes(columns, list(map(compare, own, other)))


def without_fixtures(mapping: ColumnMap, outcomes: Outcomes) -> Outcomes:
    """Leave out the draws, such as 0-0, whose status shows that they were never played."""
    for status in mapping.headed(STATUS_HEADER)[:1]:
        off = each_cell(lambda cell: _NOT_PLAYED.search(fold(cell)), status.cells)
        return outcomes.without(
            {row for row, one in enumerate(outcomes.results) if off[row] and one is DRAW}
        )
    return outcomes


def with_forfeits(outcomes: Outcomes) -> Outcomes:
    """Give each forfeit the result that it was awarded, which a tournament scores."""
    results = list(outcomes.results)
    for row, why in outcomes.reasons.items():
        if why is SkipReason.FORFEIT:
            results[row] = outcomes.awards.get(row) or awarded(outcomes.text(row))
    return replace(outcomes, results=results)


def none_yet(mapping: ColumnMap) -> Outcomes | None:
    """For a list of fixtures, whose results, scores and winners are all still blank."""
    header = f"{RESULT_HEADER}|winner|勝者|.*(?:score|goals|スコア|得点).*"
    columns = [one for one in mapping.table.columns if mapping.is_headed(one, header)]
    values = {value for one in columns for value in one.counts}
    if not columns or UNCALCULATED in values or not all(map(is_unplayed, values)):
        return None
    is_elsewhere = any(map(mostly(result_word), mapping.spare))
    return None if is_elsewhere else by_legend(Role.RESULT, columns[0], {})


def still_to_play(mapping: ColumnMap, outcomes: Outcomes) -> set[int]:
    """The rows with a blank for a result, or a word such as "postponed" but not "cancelled"."""
    statuses = mapping.headed(STATUS_HEADER)[:1]

    def is_to_come(row: int) -> bool:
        cells = [column.cells[row] for column in outcomes.columns.values()]
        words = fold(" ".join([*cells, *(status.cells[row] for status in statuses)]))
        is_blank = all(map(is_unplayed, cells)) and row not in outcomes.unplayed
        return bool(is_blank or _NOT_PLAYED.search(words)) and not _CALLED_OFF.search(words)

    return {row for row, result in enumerate(outcomes.results) if not result and is_to_come(row)}


def as_told(mapping: ColumnMap, outcomes: Outcomes) -> Outcomes:
    """Apply what the user has said about the values, which may stand in several cells."""
    words, results = mapping.options.words, outcomes.results
    if words:
        texts = each_cell(fold, [*map(outcomes.text, range(len(results)))])
        results = [
            one or (None if row in outcomes.unplayed else words.get(texts[row]))
            for row, one in enumerate(results)
        ]
        skipped = {row for row, text in enumerate(texts) if text in words and not words[text]}
        outcomes = replace(outcomes, results=results).without(skipped)
    if mapping.options.turned:
        legend = {value: OPPOSITE[result] for value, result in outcomes.legend.items()}
        results = [one and OPPOSITE[one] for one in outcomes.results]
        return replace(outcomes, results=results, legend=legend, remark=None)
    return outcomes


def each_cell(read: Callable[[str], T], cells: Sequence[str]) -> list[T]:
    """Read every cell, at the cost of reading each distinct one."""
    known = {cell: read(cell) for cell in set(cells)}
    return [known[cell] for cell in cells]


def fullest(*readings: Outcomes) -> Outcomes:
    return max(readings, key=lambda reading: reading.count)


def are_enough(read: int, unread: int) -> bool:
    """Whether enough results were read to go on. One stray note must not sink a short log."""
    return read > 0 and read >= min(_ENOUGH_READ * (read + unread), max(read + unread - 1, 2))


def makes_sense(mapping: ColumnMap, outcomes: Outcomes) -> bool:
    """Whether one column can be taken for the results. Words that the user taught are trusted."""
    [column], words = outcomes.columns.values(), mapping.options.words
    if words and any(fold(value) in words for value in column.counts):
        return True
    counts = column.counts - Counter(column.cells[row] for row in outcomes.unplayed)
    played = (
        count
        for value, count in counts.items()
        if not (is_unplayed(value) or is_aside(column, value))
    )
    return are_enough(outcomes.count, sum(played) - outcomes.count)
