"""Why a file of any kind cannot be read."""

from dataclasses import dataclass

from core.errors import ShoritsuError


class FileTooLargeError(ShoritsuError):
    """The file is past `MAX_FILE_BYTES`."""


class ExpandsTooFarError(ShoritsuError):
    """A workbook or an archive unpacks to more than is allowed."""


class TooManyRowsError(ShoritsuError):
    """The file has more than `MAX_ROWS` rows or games."""


@dataclass
class TooManyGamesError(ShoritsuError):
    """The file has more of the player's games than a record can hold."""

    games: int


class EmptyFileError(ShoritsuError):
    pass


class UnreadableFileError(ShoritsuError):
    """The file is damaged, locked, or in no format that is read here."""


class NoGameFilesError(ShoritsuError):
    """An archive holds no PGN, KIF or CSA file."""


@dataclass
class WhichPlayerError(ShoritsuError):
    """No one name is in nearly every game. The candidates come most frequent first."""

    candidates: list[str]


@dataclass
class NoSuchPlayerError(ShoritsuError):
    name: str
    candidates: list[str]
