"""Why a file of any kind cannot be read."""

from core.errors import N_, ShoritsuError, Verbatim
from core.limits import (
    MAX_COLUMNS,
    MAX_FILE_BYTES,
    MAX_FILES_IN_A_ZIP,
    MAX_GAMES_PER_RECORD,
    MAX_ROWS,
    MAX_TEXT_BYTES,
)


def file_too_large() -> ShoritsuError:
    return ShoritsuError(
        "That file is over the limit of {limit} MB.",
        "Split it into smaller files, say one for each year.",
        limit=MAX_FILE_BYTES // 2**20,
    )


def expands_too_far() -> ShoritsuError:
    return ShoritsuError(
        "That file is too large once it is unpacked.",
        "Save just the sheet that you need as CSV, or put fewer files in the ZIP.",
    )


def too_many_files() -> ShoritsuError:
    return ShoritsuError(
        "That ZIP holds over {limit:,} files.",
        "Split it into smaller files, say one for each year.",
        limit=MAX_FILES_IN_A_ZIP,
    )


def too_much_text() -> ShoritsuError:
    return ShoritsuError(
        "The cells of that file hold over {limit} MB of text.",
        "Delete the sheets and columns that you don't need, or split the file.",
        limit=MAX_TEXT_BYTES // 2**20,
    )


def too_many_rows() -> ShoritsuError:
    return ShoritsuError(
        "That file has over {limit:,} rows or games.",
        "Split it into smaller files, say one for each year.",
        limit=MAX_ROWS,
    )


def too_many_games(games: int) -> ShoritsuError:
    return ShoritsuError(
        "That file has {games:,} games, and a record holds up to {limit:,}.",
        "Split it, and import each part into a record of its own.",
        games=games,
        limit=MAX_GAMES_PER_RECORD,
    )


class EmptyFileError(ShoritsuError):
    wording = (
        N_("That file is empty."),
        N_("Check that it was saved, and that it is the right one."),
    )


class UnreadableFileError(ShoritsuError):
    """The file is damaged, locked, or in no format that is read here."""

    wording = (
        N_("That file is damaged, or is of a kind that I can't read."),
        N_("Save a table as XLSX, or as CSV in UTF-8. Game files must be PGN, KIF, CSA or SGF."),
    )


def unsupported_workbook(extension: str) -> ShoritsuError:
    return ShoritsuError(
        "I can't read .{extension} workbooks.",
        "Open it in your spreadsheet program, and use Save As to make an XLSX or CSV copy.",
        extension=Verbatim(extension),
    )


class NoLayoutError(ShoritsuError):
    wording = (
        N_("That file is in no layout that I can read."),
        N_(
            "I read a row for each game, with a result, two scores, or a winner and a loser. "
            "I also read several games in a row, round-robin grids, Swiss cross-tables, "
            "and PGN, KIF, CSA, SGF and TRF files."
        ),
        N_("If a column does hold results, name it in {option[columns]}, as in result=Outcome."),
    )


def no_game_files() -> ShoritsuError:
    return ShoritsuError(
        "That ZIP holds no PGN, KIF, CSA or SGF file.", "Attach tables one at a time, unzipped."
    )


def too_many_columns() -> ShoritsuError:
    return ShoritsuError(
        "That table has over {limit} columns.",
        "Delete the columns that you don't need, and try again.",
        limit=MAX_COLUMNS,
    )


def too_many_cells() -> ShoritsuError:
    return ShoritsuError(
        "That file has too many cells to read at once.",
        "Delete the sheets and columns that you don't need, or split the file.",
    )


class UnreadableColumnsError(ShoritsuError):
    """Part of the `columns` option is not a known name, `=` and a value that suits it."""

    wording = (
        N_("I can't read {fragment} in {option[columns]}."),
        N_("Write a role, =, then a header, as in result=Outcome, date=Day."),
        N_("The usual roles are result, date, opponent, side, tag, season and rating."),
    )


def uncalculated_formulas(header: str) -> ShoritsuError:
    return ShoritsuError(
        "The column {header} has formulas that were saved without their values.",
        "Open the file in Excel or Google Sheets, and save it again.",
        header=header,
    )
