"""Problems with the database, which whoever runs the bot must fix."""

from commands.kit.language import N_
from commands.kit.problems.wording import Wording, Wordings
from core import errors

_CHECK_THE_URL = N_("Set SHORITSU_DATABASE_URL to a writable file, as in sqlite:///shoritsu.db")

WORDINGS: Wordings = {
    errors.DatabaseOpenError: Wording(
        N_("The database could not be opened: {reason}"), _CHECK_THE_URL, verbatim=("reason",)
    ),
    errors.DatabaseInMemoryError: Wording(
        N_("The database URL names no file, so saved games would be lost."), _CHECK_THE_URL
    ),
    errors.DatabaseTooNewError: Wording(
        N_("A newer release of Shoritsu wrote this database."),
        N_("Upgrade Shoritsu. The database has not been changed."),
    ),
}
