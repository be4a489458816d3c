"""Failures that a person can put right. Each carries facts; the commands layer words them."""

from dataclasses import dataclass


class ShoritsuError(Exception):
    """An expected failure. Anything else that is raised is a bug."""


@dataclass
class UnreadableResultsError(ShoritsuError):
    """The text is not in any result notation, so it may be a name."""

    fragment: str


@dataclass
class AmbiguousTallyError(ShoritsuError):
    """`28/30` may be wins and losses, or wins out of games."""

    first: int
    second: int


@dataclass
class RepeatedCountError(ShoritsuError):
    """A tally such as `3W 1L 2W` counts one kind of result twice."""

    fragment: str


@dataclass
class WrongTotalError(ShoritsuError):
    """A tally such as `30戦28勝1敗` does not add up."""

    stated: int
    counted: int


class CountTooLargeError(ShoritsuError):
    """Wins, losses or draws would pass `MAX_COUNT`."""


class NothingToAddError(ShoritsuError):
    """A tally of no games."""


@dataclass
class UnusableNameError(ShoritsuError):
    """The name is blank, or the `record` option would read it as something else."""

    name: str


@dataclass
class NoSuchRecordError(ShoritsuError):
    name: str
    existing: list[str]


class NotYourRecordError(ShoritsuError):
    """The record is someone else's or is gone. Callers are not told which."""


class TooManyRecordsError(ShoritsuError):
    """One more record would pass `MAX_RECORDS_PER_OWNER`."""


@dataclass
class RecordFullError(ShoritsuError):
    """The games would take a record past `MAX_GAMES_PER_RECORD`."""

    name: str


@dataclass
class NothingToUndoError(ShoritsuError):
    name: str


class AlreadyUndoneError(ShoritsuError):
    """The entry that a button points at has been removed."""


@dataclass
class DatabaseOpenError(ShoritsuError):
    """The database cannot be opened. `reason` is the driver's own, and holds no password."""

    reason: str


class DatabaseInMemoryError(ShoritsuError):
    """The URL names no file, so confirmed writes would be lost."""


class DatabaseTooNewError(ShoritsuError):
    """A later release has migrated the database."""
