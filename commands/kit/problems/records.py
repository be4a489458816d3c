"""Problems with finding, reaching and changing saved records."""

from commands.kit.language import N_
from commands.kit.problems.wording import Wording, Wordings
from core import errors, limits

WORDINGS: Wordings = {
    errors.UnusableNameError: Wording(
        N_("A record can't be called {name}, as that reads as a result or as someone's name."),
        N_("Choose a name with a word in it, such as “chess” or “season 2”."),
    ),
    errors.NameTakenError: Wording(
        N_("The name {name} is already in use."), N_("Choose another name.")
    ),
    errors.NoSuchRecordError: Wording(
        N_("You have no record called {name}."),
        N_("Check the spelling. A typed record looks like 28-0, 28W 3L or WWLW."),
        N_("Saved records: {existing}"),
    ),
    errors.WhichRecordError: Wording(
        N_("That fits more than one record."), N_("Choose one of: {candidates}")
    ),
    errors.NothingSharedError: Wording(
        N_("That member has not shared such a record with this server."),
        N_("They can do so with {command[record share]}. {command[record list]} shows who has."),
    ),
    errors.NotYourRecordError: Wording(
        N_("That record is someone else's, or has been deleted."),
        N_("Start your own with {command[record add]}."),
    ),
    errors.ReadOnlyShareError: Wording(
        N_("{name} is shared for viewing, and only its owner can do that."),
        N_("Start your own with {command[record add]}."),
    ),
    errors.NotAnEditorError: Wording(
        N_("{name} is this server's, and only its creator or a server manager can do that."),
        N_("Ask one of them, or make a record of your own with {command[record create]}."),
    ),
    errors.NotPersonalError: Wording(
        N_("{name} is this server's, so everyone here can already see it."),
        N_("Only your own records can be shared, or be your default."),
    ),
    errors.OutsideServerError: Wording(
        N_("That works only inside a server."), N_("Run it in one of that server's channels.")
    ),
    errors.TooManyRecordsError: Wording(
        N_("There are already {limit} records, the most that one user or server may have."),
        N_("Remove one with {command[record delete]}, or use one and tag the new games."),
        limit=limits.MAX_RECORDS_PER_OWNER,
    ),
    errors.RecordFullError: Wording(
        N_("That would take {name} past {limit:,} games, so nothing was saved."),
        N_("Start a new record, and carry the totals over as a tally such as 199-99."),
        limit=limits.MAX_GAMES_PER_RECORD,
    ),
    errors.NothingToUndoError: Wording(
        N_("There is nothing to undo in {name}."),
        N_("For another record, name it in {option[record]}."),
    ),
    errors.AlreadyUndoneError: Wording(
        N_("That has already been undone, so nothing changed."),
        N_("To go further back, use {command[record undo]}."),
    ),
    errors.NoSuchGameError: Wording(
        N_("There is no game {number:,}. The record's last is number {games:,}."),
        N_("{command[record history]} shows each game's number."),
    ),
    errors.GameGoneError: Wording(
        N_("That is no longer in the record, so nothing changed."),
        N_("{command[record history]} shows what is."),
    ),
    errors.NoSuchSeasonError: Wording(
        N_("This record has no season called {name}."),
        N_("{command[record season]}, with no name, lists its seasons."),
    ),
    errors.TooManySeasonsError: Wording(
        N_("This record already has {limit:,} seasons, the most allowed."),
        N_("Remove an old one, or start a new record."),
        limit=limits.MAX_SEASONS,
    ),
    errors.TooManyKeptColumnsError: Wording(
        N_("A record can keep {limit} other columns, and this file would take it past that."),
        N_("Delete the columns that you don't need, or import into another record."),
        limit=limits.MAX_KEPT_COLUMNS,
    ),
    errors.PreviewGoneError: Wording(
        N_("That preview has been used, has expired, or is someone else's."),
        N_("Nothing changed. Run {command[record import]} again for a new one."),
    ),
}
