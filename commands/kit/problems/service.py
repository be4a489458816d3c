"""Problems on the bot's side: its database and its load."""

from commands.kit.language import N_
from commands.kit.problems.wording import Wording, Wordings
from core import errors

_CHECK_THE_URL = N_(
    "Check SHORITSU_DATABASE_URL. It looks like sqlite:///shoritsu.db "
    "or postgresql://user@host/shoritsu"
)
_TELL_THE_HOST = N_("Nothing was changed. Tell whoever runs this bot.")
_TRY_AGAIN = N_("Nothing was changed. Try again in {seconds} s.")

WORDINGS: Wordings = {
    errors.DatabaseOpenError: Wording(
        N_("The database could not be opened: {reason}"), _CHECK_THE_URL, verbatim=("reason",)
    ),
    errors.DatabaseInMemoryError: Wording(
        N_("The database URL names no file, so saved games would be lost."), _CHECK_THE_URL
    ),
    errors.NoDatabaseError: Wording(
        N_("There is no database at {path}."), _CHECK_THE_URL, verbatim=("path",)
    ),
    errors.DatabaseDriverError: Wording(
        N_("PostgreSQL's driver is not installed."),
        N_("Install Shoritsu with its postgres extra, as in: pip install '.[postgres]'"),
    ),
    errors.DatabaseNotEmptyError: Wording(
        N_("That database already holds data, so nothing was copied."), N_("Give an empty one.")
    ),
    errors.DatabaseTooNewError: Wording(
        N_("A newer release of Shoritsu wrote this database."),
        N_("Upgrade Shoritsu. The database has not been changed."),
    ),
    errors.DatabaseBusyError: Wording(N_("The database is locked."), _TRY_AGAIN, seconds=30),
    errors.DatabaseFullError: Wording(N_("The database's disk is full."), _TELL_THE_HOST),
    errors.DatabaseReadOnlyError: Wording(N_("The database is read-only."), _TELL_THE_HOST),
    errors.DatabaseUnreachableError: Wording(
        N_("The database could not be reached."),
        N_("Try again later. If you were saving a game, first check {command[record show]}."),
    ),
    errors.AlreadyDoneError: Wording(
        N_("That request arrived twice, and was carried out once."), N_("Don't repeat it.")
    ),
    errors.BusyError: Wording(N_("I have too much to do just now."), _TRY_AGAIN),
    errors.TooOftenError: Wording(
        N_("That is more than I take from one person in a minute."), _TRY_AGAIN
    ),
    errors.RestartingError: Wording(N_("I am restarting."), _TRY_AGAIN),
}
