"""Each row's result, and the ways of reading it that all kinds of table share."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations
from typing import TypeVar

from core.errors import ShoritsuError
from core.importers.errors import no_result_column, uncalculated_formulas, unlabelled_results
from core.importers.logs.options import Role
from core.importers.logs.roles import Cast
from core.importers.logs.values import DRAW, compare, is_unplayed, labels_a_tally, meanings
from core.importers.reading import Remark
from core.importers.tables import UNCALCULATED, Column
from core.models import Result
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

_STATUS_HEADER = "(?:game|match)?(?:status|state)|(?:試合)?(?:状態|状況)|ステータス"
_NOT_PLAYED = re.compile(
    "scheduled|postponed|cancell?ed|not.?started|upcoming|中止|延期|予定|試合前"
)
_ENOUGH_READ = 0.7
_EXAMPLES = 8


@dataclass(frozen=True)
class Outcomes:
    columns: Mapping[Role, Column]
    results: Sequence[Result | None]
    legend: Mapping[str, Result] = field(default_factory=dict)  # if one cell says it all
    remark: Remark | None = None

    @property
    def count(self) -> int:
        return len(self.results) - self.results.count(None)

    @property
    def header(self) -> str:
        return " / ".join(column.header for column in self.columns.values())


def by_legend(
    role: Role, column: Column, legend: Mapping[str, Result], remark: Remark | None = None
) -> Outcomes:
    return Outcomes({role: column}, list(map(legend.get, column.cells)), legend, remark)


def by_scores(columns: Mapping[Role, Column]) -> Outcomes:
    own, other = (each_cell(number, column.cells) for column in columns.values())
    return Outcomes(columns, list(map(compare, own, other)))


def without_fixtures(cast: Cast, outcomes: Outcomes) -> Outcomes:
    """A schedule may give 0-0 for a game that its status shows was never played."""
    status = next((one for one in cast.spare if cast.is_headed(one, _STATUS_HEADER)), None)
    if status is None:
        return outcomes
    unplayed = each_cell(lambda cell: _NOT_PLAYED.search(fold(cell)), status.cells)
    rows = zip(outcomes.results, unplayed, strict=True)
    return replace(outcomes, results=[None if off and one is DRAW else one for one, off in rows])


def each_cell(read: Callable[[str], T], cells: Sequence[str]) -> list[T]:
    """Read every cell, at the cost of reading each distinct one."""
    known = {cell: read(cell) for cell in set(cells)}
    return [known[cell] for cell in cells]


def best_reading(cast: Cast, column: Column, readings: Iterable[Outcomes]) -> Outcomes | None:
    """The way of reading a column that makes sense of the most rows, if that is enough."""
    best = max(readings, key=lambda reading: reading.count)
    played = sum(
        count
        for value, count in column.counts.items()
        if not (is_unplayed(value) or labels_a_tally(column, value))
    )
    # One stray note must not sink a short log. Words that the user taught are trusted outright.
    enough = min(_ENOUGH_READ * played, max(played - 1, 2))
    taught = bool(cast.options.words) and any(
        fold(value) in cast.options.words for value in column.counts
    )
    return best if best.count and (best.count >= enough or taught) else None


def agreed(cast: Cast, readings: Sequence[Outcomes]) -> Outcomes:
    """The fullest of equally good readings, as long as none contradicts another."""
    for one, other in combinations(readings, 2):
        # Level scores leave room for a win on penalties.
        harmless = (None, DRAW) if Role.SCORE in other.columns else (None,)
        for row, this, that in zip(cast.table.rows, one.results, other.results, strict=True):
            if this and that not in harmless and this != that:
                raise ShoritsuError(
                    "{first} and {second} both look like results, and they "
                    "disagree in row {row:,}.",
                    "Name the column of results in {option[columns]}, as in result=Outcome.",
                    first=one.header,
                    second=other.header,
                    row=row,
                )
    return max(readings, key=lambda reading: reading.count)


def why_unreadable(cast: Cast, column: Column) -> ShoritsuError:
    if UNCALCULATED in column.counts:
        return uncalculated_formulas(column.header)
    known = meanings(column, cast.options.words, labelled=True)
    values = [value for value, _ in column.counts.most_common() if value not in known]
    return ShoritsuError(
        "I don't know what these results in the column {header} mean: {values}",
        "Explain them in {option[columns]}, as in win=3, draw=1, loss=0.",
        "If the results are in another column, name it there, as in result=Outcome.",
        header=column.header,
        values=[value[:40] for value in values[:_EXAMPLES]],
    )


def why_no_result(cast: Cast) -> ShoritsuError:
    flags = []
    for column in cast.spare:
        if UNCALCULATED in column.counts:
            return uncalculated_formulas(column.header)
        few = 1 < len(column.counts) <= len(Result)
        if few and meanings(column, {}, labelled=True).keys() == column.counts.keys():
            flags.append(column.header)
    return unlabelled_results(flags) if flags else no_result_column(cast.table.headers)
