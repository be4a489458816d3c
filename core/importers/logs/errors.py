"""Why a table cannot be read as games. Nearly all are put right with the `columns` option."""

from dataclasses import dataclass

from core.errors import ShoritsuError


@dataclass
class UnreadableColumnsError(ShoritsuError):
    """Part of the `columns` option is not a known name, `=` and a value that suits it."""

    fragment: str


@dataclass
class NoSuchColumnError(ShoritsuError):
    name: str
    headers: list[str]


@dataclass
class NoSuchSheetError(ShoritsuError):
    name: str
    sheets: list[str]  # empty if the file is not a workbook


@dataclass
class MissingRoleError(ShoritsuError):
    """A role that was given, such as `first`, is of no use without its partner."""

    given: str
    missing: str


@dataclass
class NoResultColumnError(ShoritsuError):
    headers: list[str]


@dataclass
class NoSidesError(ShoritsuError):
    """Everyone's games were asked for, but no two columns name the sides."""

    headers: list[str]


@dataclass
class UnlabelledResultsError(ShoritsuError):
    """These columns hold 1 and 0 or yes and no, but no header says that they mean a win."""

    headers: list[str]


@dataclass
class TotalsOnlyError(ShoritsuError):
    """These columns count games, where one row for each game is needed."""

    headers: list[str]


@dataclass
class UnknownResultsError(ShoritsuError):
    """Too many of the result column's values have no known meaning."""

    header: str
    values: list[str]


@dataclass
class ConflictingResultsError(ShoritsuError):
    """Two columns look equally like the result, and first disagree in this row."""

    first: str
    second: str
    row: int


@dataclass
class MissingSideError(ShoritsuError):
    """Results such as `1-0` or `black` say which side won, but not which was the player's."""

    header: str


@dataclass
class WhoseResultError(ShoritsuError):
    """In a table of two sides, the column may speak for either one, or for the log's keeper."""

    header: str
    first: str
    second: str


@dataclass
class UncalculatedFormulasError(ShoritsuError):
    """The column's formulas were saved without their values."""

    header: str


@dataclass
class DateCellError(ShoritsuError):
    """The date in this row cannot be read."""

    header: str
    row: int
    text: str


class AmbiguousDateCellError(DateCellError):
    """No date in the column settles the order of day, month and year."""


class YearlessDateCellError(DateCellError):
    pass
