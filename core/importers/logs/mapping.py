"""Keeps track of which column plays which role. The user's choices come before any guess."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import islice, pairwise

from core.importers.logs.values import is_unplayed, meanings, scoreline
from core.importers.options import Options, Role, column_called, columns_for, which_column
from core.importers.questions import NONE, Offer
from core.importers.tables.model import Column, Table
from core.parsing.numbers import number
from core.parsing.text import fold, unpunctuated

Check = Callable[[Column], bool]

_VALUES_SAMPLED = 200
_ASIDE = re.compile(r"\(.*?\)|\[.*?\]")


class ColumnMap:
    """The roles that a table's columns have been given so far, and the search for the rest."""

    def __init__(self, table: Table, options: Options) -> None:
        self.table = table
        self.options = options
        self.roles = {
            role: column_called(name, table, role) for role, name in options.columns.items() if name
        }
        self.respelt: dict[Role, Sequence[str]] = {}  # cells to use in place of a role's own
        self._keys = {column: _keys(column.name) for column in table.columns}

    @property
    def spare(self) -> list[Column]:
        """The columns that hold something and have no role yet."""
        taken = set(self.roles.values())
        return [column for column in self.table.columns if column.counts and column not in taken]

    def chose(self, *roles: Role) -> bool:
        """Whether the user named a column for any of the roles."""
        return any(self.options.columns.get(role) for role in roles)

    def is_headed(self, column: Column, pattern: str) -> bool:
        """Whether the header fits, once folded and stripped of spaces and punctuation."""
        return any(re.fullmatch(pattern, key) for key in self._keys[column])

    def headed(self, *patterns: str) -> list[Column]:
        """The spare columns whose headers fit, those for the earlier patterns first."""
        spare = self.spare
        fitting = (one for pattern in patterns for one in spare if self.is_headed(one, pattern))
        return list(dict.fromkeys(fitting))

    def candidates(self, role: Role, *patterns: str) -> list[Column]:
        if role in self.options.columns:
            return [self.roles[role]] if role in self.roles else []
        return self.headed(*patterns)

    def find(self, role: Role, *patterns: str, check: Check | None = None) -> Column | None:
        """The best candidate whose values pass the check, or whichever the user named."""
        for column in self.candidates(role, *patterns):
            if check is None or self.chose(role) or check(column):
                return column
        return None

    def fill(self, role: Role, *patterns: str, check: Check | None = None) -> Column | None:
        if role not in self.roles and (column := self.find(role, *patterns, check=check)):
            self.roles[role] = column
        return self.roles.get(role)

    def find_pair(
        self, roles: tuple[Role, Role], patterns: Iterable[tuple[str, str]], check: Check
    ) -> dict[Role, Column]:
        """A column for each of two roles, or for neither."""
        for first_pattern, second_pattern in patterns:
            first = self.find(roles[0], first_pattern, check=check)
            others = self.candidates(roles[1], second_pattern)
            for second in others:
                if first and second is not first and (self.chose(roles[1]) or check(second)):
                    return {roles[0]: first, roles[1]: second}
        return {}

    def require_both(self, first: Role, second: Role) -> None:
        named = {self.roles[role] for role in (first, second) if role in self.roles}
        if len(named) == 1:
            missing = second if first in self.roles else first
            others = columns_for(missing, (one for one in self.table.columns if one not in named))
            raise which_column(missing, [*others, Offer({first: NONE, second: NONE})])

    def numbering(self, step: int) -> list[Column]:
        """The spare columns that only count the rows, upwards or downwards."""
        return [column for column in self.spare if _counts_rows(column, step)]

    def cells(self, role: Role) -> Sequence[str]:
        """The role's cells, which are all blank if no column has it."""
        if role in self.respelt:
            return self.respelt[role]
        return self.roles[role].cells if role in self.roles else [""] * len(self.table.rows)


def mostly(test: Callable[[str], object], share: float = 0.8) -> Check:
    """A check that the test gives something for that share of a column's values."""

    def check(column: Column) -> bool:
        first_values = islice(column.counts.items(), _VALUES_SAMPLED)
        sample = [(value, count) for value, count in first_values if not is_unplayed(value)]
        passed = sum(count for value, count in sample if test(value) is not None)
        return passed >= share * sum(count for _, count in sample) > 0

    return check


holds_numbers = mostly(number)
holds_scores = mostly(number, 0.5)  # among forfeits, such as W and DQ


def holds_names(column: Column) -> bool:
    marks = len(column.counts) <= 3 and len(meanings(column, {}, labelled=True)) == len(
        column.counts
    )
    return not (marks or holds_numbers(column) or mostly(scoreline)(column))


def _counts_rows(column: Column, step: int) -> bool:
    steps = pairwise(map(number, column.cells))
    return len(column.cells) > 2 and all(
        one is not None and one + step == two for one, two in steps
    )


def _keys(header: str) -> set[str]:
    folded = fold(header)
    return {unpunctuated(text) for text in (folded, _ASIDE.sub("", folded) or folded)}
