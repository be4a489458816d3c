"""Failures that a person can put right.

One is raised with its English sentences and their facts, and is translated where it is shown.
It has a class of its own only if something catches it, and a function if it is raised twice.
"""

from core.limits import MAX_COUNT


def N_(message: str) -> str:  # noqa: N802  (gettext's name for it)
    """Mark text for the catalogue, to be translated when the language is known."""
    return message


class Verbatim(str):
    """A fact, or a whole sentence, that is shown as it is: not quoted, shortened or translated."""


class ShoritsuError(Exception):
    """A cause, then its fix. Anything else that is raised is a bug.

    Each sentence is a template for the facts, `{command[record add]}` and `{option[player]}`.
    A fact that is text is quoted, and one that is a list shows its first few. Advice that would
    show an empty list is left out.
    """

    wording: tuple[str, ...] = ()  # for a subclass that always says the same

    def __init__(self, *sentences: str, **facts: object) -> None:
        super().__init__(*(sentences or self.wording))
        self.facts = facts


class UnreadableResultsError(ShoritsuError):
    """The text is not in any result notation, so it may be a name."""

    wording = (
        N_("I can't read {fragment} as a result."),
        N_("Write win, loss or draw, a sequence such as WWLD, or totals such as 199-99."),
    )


class SlashedCountsError(ShoritsuError):
    wording = (
        N_("{first}/{second} could mean wins and losses, or wins out of all games."),
        N_("Write {first}-{second} for wins and losses, or {first} of {second}."),
    )


def count_too_large() -> ShoritsuError:
    return ShoritsuError(
        "Wins, losses and draws can each go up to {limit:,}.",
        "Check the numbers for an extra digit.",
        limit=MAX_COUNT,
    )


def name_taken(name: str) -> ShoritsuError:
    return ShoritsuError("The name {name} is already in use.", "Choose another name.", name=name)


class NotYourRecordError(ShoritsuError):
    """The record is someone else's or is gone. Callers are not told which."""

    wording = (
        N_("That record is someone else's, or has been deleted."),
        N_("Start your own with {command[record add]}."),
    )


def outside_server() -> ShoritsuError:
    return ShoritsuError(
        "That works only inside a server.", "Run it in one of that server's channels."
    )


def too_late() -> ShoritsuError:
    return ShoritsuError(
        "The message changed just before your press, so yours was not counted.",
        "It may have been a double tap. Check the message before pressing again.",
    )


def nothing_to_undo(name: str) -> ShoritsuError:
    return ShoritsuError(
        "There is nothing to undo in {name}.",
        "For another record, name it in {option[record]}.",
        name=name,
    )


def database_open(reason: str) -> ShoritsuError:
    return ShoritsuError(
        "The database could not be opened: {reason}",
        "Check SHORITSU_DATABASE_URL. It looks like sqlite:///shoritsu.db or "
        "postgresql://user@host/shoritsu",
        reason=Verbatim(reason),
    )


class DatabaseLockedError(ShoritsuError):
    """Another process held the database's lock for as long as a write would wait."""

    wording = N_("The database is locked."), N_("Nothing was changed. Try again in a minute.")


class NoRoomError(ShoritsuError):
    """A record, or its owner's share of the database, is full."""


class AlreadyDoneError(ShoritsuError):
    """The request was delivered before, and carried out then."""

    wording = (N_("That request arrived twice, and was carried out once."), N_("Don't repeat it."))


def too_much_memory() -> ShoritsuError:
    return ShoritsuError(
        "That needs more memory than I can give to one request, so nothing was changed.",
        "Split the file, delete the columns that you don't need, or choose fewer games.",
    )


def busy(seconds: int) -> ShoritsuError:
    return ShoritsuError(
        "I have too much to do just now.",
        "Nothing was changed. Try again in {seconds} s.",
        seconds=seconds,
    )
