"""Problems with an uploaded file as a whole."""

from commands.kit.language import N_
from commands.kit.problems.wording import Wording, Wordings
from core import limits
from core.importers import errors
from core.importers.tables import errors as table_errors

_SPLIT_IT = N_("Split it into smaller files, say one for each year.")
_DROP_COLUMNS = N_("Delete the columns that you don't need, and try again.")
_NAMES_IN_IT = N_("Its most frequent names: {candidates}")

WORDINGS: Wordings = {
    errors.FileTooLargeError: Wording(
        N_("That file is over the limit of {limit} MB."),
        _SPLIT_IT,
        limit=limits.MAX_FILE_BYTES // 2**20,
    ),
    errors.ExpandsTooFarError: Wording(
        N_("That file is too large once it is unpacked."),
        N_("Save just the sheet that you need as CSV, or put fewer files in the ZIP."),
    ),
    errors.TooManyRowsError: Wording(
        N_("That file has over {limit:,} rows or games."), _SPLIT_IT, limit=limits.MAX_ROWS
    ),
    errors.TooManyGamesError: Wording(
        N_("That file has {games:,} games, and a record holds up to {limit:,}."),
        N_("Split it, and import each part into a record of its own."),
        limit=limits.MAX_GAMES_PER_RECORD,
    ),
    errors.EmptyFileError: Wording(
        N_("That file is empty."), N_("Check that it was saved, and that it is the right one.")
    ),
    errors.UnreadableFileError: Wording(
        N_("That file is damaged, or is of a kind that I can't read."),
        N_("Save a table as XLSX, or as CSV in UTF-8. Game files must be PGN, KIF or CSA."),
    ),
    errors.NoGameFilesError: Wording(
        N_("That ZIP holds no PGN, KIF or CSA file."), N_("Attach tables one at a time, unzipped.")
    ),
    errors.WhichPlayerError: Wording(
        N_("I can't tell whose games to take from that file."),
        N_("Give a name in {option[player]}."),
        _NAMES_IN_IT,
    ),
    errors.NoSuchPlayerError: Wording(
        N_("Nobody in that file is called {name}."),
        N_("Spell {option[player]} as the file does."),
        N_("Perhaps one of: {candidates}"),
    ),
    table_errors.TooManyColumnsError: Wording(
        N_("That table has over {limit} columns."), _DROP_COLUMNS, limit=limits.MAX_COLUMNS
    ),
    table_errors.TooManyCellsError: Wording(
        N_("That table is too wide for its number of rows."), _DROP_COLUMNS
    ),
    table_errors.UnclosedQuoteError: Wording(
        N_("A quotation mark in row {row:,} is not closed, and would swallow the rows below."),
        N_("Remove it or close it, and try again."),
    ),
    table_errors.UnsupportedWorkbookError: Wording(
        N_("I can't read .{extension} workbooks."),
        N_("Save it again as XLSX or CSV."),
        verbatim=("extension",),
    ),
    table_errors.LockedWorkbookError: Wording(
        N_("That workbook needs a password."), N_("Save a copy that has none.")
    ),
}
