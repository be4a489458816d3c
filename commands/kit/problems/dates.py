"""Problems with typed dates, periods and time zones."""

from commands.kit.language import N_
from commands.kit.problems.wording import Wording, Wordings
from core import dates, errors

_YEAR_FIRST = N_("Write the year, the month, then the day, as in 2025-03-04.")

WORDINGS: Wordings = {
    dates.UnreadableDateError: Wording(N_("I can't read {text} as a date."), _YEAR_FIRST),
    dates.AmbiguousDateError: Wording(
        N_("In {text}, I can't tell the day from the month."), _YEAR_FIRST
    ),
    dates.MissingYearError: Wording(N_("{text} has no year."), _YEAR_FIRST),
    errors.FutureDateError: Wording(
        N_("{text} has not come yet."),
        N_("It is now {now} by your clock. If that is wrong, fix it with {command[settings]}."),
        verbatim=("now",),
    ),
    errors.UnreadablePeriodError: Wording(
        N_("{text} is not a period, or a season of this record."),
        N_("Try today, this month, last 20, a season's name, or 2025-04-01..2025-09-30."),
    ),
    errors.BackwardsPeriodError: Wording(
        N_("{text} ends before it starts."), N_("Put the earlier date first.")
    ),
    errors.NoSeasonError: Wording(
        N_("This record has no such season yet."), N_("Start one with {command[record season]}.")
    ),
    errors.UnknownZoneError: Wording(
        N_("I don't know the time zone {text}."),
        N_("Give a large city, as in Tokyo or Europe/London, or an offset, as in UTC+9."),
    ),
}
