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


@dataclass
class ReadOnlyShareError(ShoritsuError):
    """The record is shared here, and only its owner may do this."""

    name: str


@dataclass
class NotAnEditorError(ShoritsuError):
    """The record is this server's, and the caller neither made it nor manages the server."""

    name: str


@dataclass
class NotPersonalError(ShoritsuError):
    """A server's record cannot be shared or be someone's default."""

    name: str


class OutsideServerError(ShoritsuError):
    """This needs a server, and the caller is in a DM or the terminal."""


class NothingSharedError(ShoritsuError):
    """The member who was named shares no such record with this server."""


@dataclass
class WhichRecordError(ShoritsuError):
    """Several records fit. Each candidate is spelt so that it names only one."""

    candidates: list[str]


@dataclass
class NameTakenError(ShoritsuError):
    name: str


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
class NoSuchGameError(ShoritsuError):
    number: int
    games: int


class GameGoneError(ShoritsuError):
    """The game that a button points at has been removed."""


@dataclass
class NoSuchSeasonError(ShoritsuError):
    name: str


class TooManySeasonsError(ShoritsuError):
    """One more season would pass `MAX_SEASONS`."""


class TooManyKeptColumnsError(ShoritsuError):
    """An import would take a record past `MAX_KEPT_COLUMNS`."""


class PreviewGoneError(ShoritsuError):
    """The import has been confirmed or cancelled, has expired, or is someone else's."""


@dataclass
class UnknownZoneError(ShoritsuError):
    text: str


@dataclass
class FutureDateError(ShoritsuError):
    text: str
    now: str


@dataclass
class UnreadablePeriodError(ShoritsuError):
    text: str


@dataclass
class BackwardsPeriodError(ShoritsuError):
    text: str


class NoSeasonError(ShoritsuError):
    """The period is "this season", and the record has none."""


@dataclass
class DatabaseOpenError(ShoritsuError):
    """The database cannot be opened. `reason` is the driver's own, and holds no password."""

    reason: str


class DatabaseInMemoryError(ShoritsuError):
    """The URL names no file, so confirmed writes would be lost."""


class DatabaseTooNewError(ShoritsuError):
    """A later release has migrated the database."""


class DatabaseDriverError(ShoritsuError):
    """The URL is PostgreSQL's, and its extra is not installed."""


class DatabaseBusyError(ShoritsuError):
    """Something else has held a lock for too long."""


class DatabaseFullError(ShoritsuError):
    pass


class DatabaseReadOnlyError(ShoritsuError):
    pass


class DatabaseUnreachableError(ShoritsuError):
    """The disk or the connection failed. Unlike after the other faults, a write may have landed."""


class DatabaseNotEmptyError(ShoritsuError):
    """The target of a copy already holds something."""


@dataclass
class NoDatabaseError(ShoritsuError):
    """The source of a copy does not exist."""

    path: str


class AlreadyDoneError(ShoritsuError):
    """The request was delivered before, and carried out then."""


@dataclass
class BusyError(ShoritsuError):
    """A queue is full."""

    seconds: int  # until it is worth trying again


class TooOftenError(BusyError):
    """One user has passed their allowance for the minute."""


class RestartingError(BusyError):
    pass
