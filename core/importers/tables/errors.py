"""Why a file cannot be read as tables."""

from dataclasses import dataclass

from core.errors import ShoritsuError


class TooManyColumnsError(ShoritsuError):
    """A value lies past column `MAX_COLUMNS`."""


class TooManyCellsError(ShoritsuError):
    """The rows and the columns are each within their limit, but are too much together."""


@dataclass
class UnclosedQuoteError(ShoritsuError):
    """A quotation mark opens a cell in this row, and would swallow the rows below."""

    row: int


@dataclass
class UnsupportedWorkbookError(ShoritsuError):
    """The workbook has to be saved again as XLSX or CSV."""

    extension: str  # xls, xlsb, ods or numbers


class LockedWorkbookError(ShoritsuError):
    """The workbook needs a password."""
