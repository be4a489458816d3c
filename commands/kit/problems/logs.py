"""Problems with reading a table as games."""

from commands.kit.language import N_
from commands.kit.problems.wording import Wording, Wordings
from core.importers.logs import errors

_ITS_COLUMNS = N_("Its columns: {headers}")
_NAME_THE_RESULT = N_("Name the column of results in {option[columns]}, as in result=Outcome.")

WORDINGS: Wordings = {
    errors.UnreadableColumnsError: Wording(
        N_("I can't read {fragment} in {option[columns]}."),
        N_("Write a role, =, then a header, as in result=Outcome, date=Day."),
        N_("The usual roles are result, date, opponent, side, tag, season and rating."),
    ),
    errors.NoSuchColumnError: Wording(N_("The table has no column called {name}."), _ITS_COLUMNS),
    errors.NoSuchSheetError: Wording(
        N_("The file has no sheet called {name}."),
        N_("Check the name, or leave sheet= out."),
        N_("Its sheets: {sheets}"),
    ),
    errors.MissingRoleError: Wording(
        N_("{given}= needs {missing}= to go with it."),
        N_("Name both columns in {option[columns]}."),
        verbatim=("given", "missing"),
    ),
    errors.NoResultColumnError: Wording(
        N_("I found no column of wins and losses."), _NAME_THE_RESULT, _ITS_COLUMNS
    ),
    errors.NoSidesError: Wording(
        N_("I found no two columns that name the sides of each game."),
        N_("Name them in {option[columns]}, as winner= and loser=, or as first= and second=."),
        _ITS_COLUMNS,
    ),
    errors.UnlabelledResultsError: Wording(
        N_("No header says which column holds the results."),
        _NAME_THE_RESULT,
        N_("Perhaps one of: {headers}"),
    ),
    errors.TotalsOnlyError: Wording(
        N_("The columns {headers} hold totals, and I need one row for each game."),
        N_("To carry totals over, give a tally such as 199-99 to {command[record add]}."),
    ),
    errors.UnknownResultsError: Wording(
        N_("I don't know what these results in the column {header} mean: {values}"),
        N_("Explain them in {option[columns]}, as in win=3, draw=1, loss=0."),
        N_("If the results are in another column, name it there, as in result=Outcome."),
    ),
    errors.ConflictingResultsError: Wording(
        N_("{first} and {second} both look like results, and they disagree in row {row:,}."),
        _NAME_THE_RESULT,
    ),
    errors.MissingSideError: Wording(
        N_("The column {header} says which side won, but not which side was yours."),
        N_("In {option[columns]}, name your side (side=) or both players (first=, second=)."),
    ),
    errors.WhoseResultError: Wording(
        N_("I can't tell whether the column {header} speaks for {first} or for {second}."),
        N_("In {option[columns]}, give it as first_result= or as second_result=."),
    ),
    errors.UncalculatedFormulasError: Wording(
        N_("The column {header} has formulas that were saved without their values."),
        N_("Open the file in Excel or Google Sheets, and save it again."),
    ),
    errors.DateCellError: Wording(
        N_("I can't read {text} as a date (column {header}, row {row:,})."),
        N_("Correct that cell, or put date=none in {option[columns]} to do without dates."),
    ),
    errors.AmbiguousDateCellError: Wording(
        N_("In {text} (column {header}, row {row:,}), I can't tell the day from the month."),
        N_(
            "Put dates=dmy, dates=mdy or dates=ymd in {option[columns]}: d is the day, m the month."
        ),
    ),
    errors.YearlessDateCellError: Wording(
        N_("The date {text} has no year (column {header}, row {row:,})."),
        N_("Give the first row's year in {option[columns]}, as in year=2025."),
    ),
}
