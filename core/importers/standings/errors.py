"""Why a table cannot be read as standings."""

from dataclasses import dataclass

from core.errors import ShoritsuError


@dataclass
class NoStandingsError(ShoritsuError):
    """The table holds neither standings nor results."""

    headers: list[str]


@dataclass
class UnknownRolesError(ShoritsuError):
    """The `columns` option fits neither standings nor results."""

    fragment: str


@dataclass
class NoNamesError(ShoritsuError):
    headers: list[str]


@dataclass
class CountCellError(ShoritsuError):
    """The cell is not a whole number from 0 to `MAX_COUNT`."""

    header: str
    row: int
    text: str


@dataclass
class TooFewGamesError(ShoritsuError):
    """The row has more results than games played."""

    header: str
    row: int


class NoSingleGamesError(ShoritsuError):
    """Opponents or a period were asked for, and standings have neither."""


class NoDatesError(ShoritsuError):
    """A span of days was asked for, and no game in the table has a date."""
