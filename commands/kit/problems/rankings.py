"""Problems with standings, and with ranking a group."""

from commands.kit.language import N_
from commands.kit.problems.wording import Wording, Wordings
from core import limits
from core.importers.standings import errors as standings
from core.stats.ranking import errors

_ITS_COLUMNS = N_("Its columns: {headers}")
_NAME_THE_COLUMNS = (
    N_("For standings, set {option[columns]} like this: name=Team, wins=W, losses=L"),
    N_("games= can stand in for losses=. For results, use winner= and loser=."),
)
_NARROW_IT = N_("Choose a shorter {option[period]}, or attach a table of fewer players.")

WORDINGS: Wordings = {
    standings.NoStandingsError: Wording(
        N_("I found neither standings nor results in that table."),
        *_NAME_THE_COLUMNS,
        _ITS_COLUMNS,
    ),
    standings.UnknownRolesError: Wording(
        N_("I can't read {fragment} in {option[columns]}."), *_NAME_THE_COLUMNS
    ),
    standings.NoNamesError: Wording(
        N_("I found the totals, but no column of names."),
        N_("Name it in {option[columns]}, as in name=Team."),
        _ITS_COLUMNS,
    ),
    standings.CountCellError: Wording(
        N_("I can't read {text} as a count of games (column {header}, row {row:,})."),
        N_("Use whole numbers from 0 to {limit:,}, or name another column in {option[columns]}."),
        limit=limits.MAX_COUNT,
    ),
    standings.TooFewGamesError: Wording(
        N_("Row {row:,} has more results than the games played in the column {header}."),
        N_("Correct that row, or name the columns in {option[columns]}, as wins= and games=."),
    ),
    errors.TooManyPlayersError: Wording(
        N_("There are {players:,} players, and a leaderboard holds up to {limit:,}."),
        _NARROW_IT,
        limit=errors.MAX_PLAYERS,
    ),
    errors.TooManyMeetingsError: Wording(
        N_("There are too many games to allow for opponents. The limit is {limit:,} pairs."),
        N_("Choose a shorter {option[period]}, or leave {option[method]} out."),
        limit=errors.MAX_PAIRS,
    ),
    errors.NothingToRankError: Wording(
        N_("There are no wins or losses to rank."),
        N_("Add some games, or widen {option[period]}. Draws count only with {option[draws]}."),
    ),
    errors.NoGamesInSeasonError: Wording(
        N_("None of these games belongs to such a season."),
        N_("Give days in {option[period]}, such as this year, or leave it out."),
    ),
    errors.NoOpponentsError: Wording(
        N_("None of these wins and losses names its opponent, so I can't tell who played whom."),
        N_("In {command[record add]}, give a member's username as {option[opponent]}."),
        N_("To rank by win rate, leave {option[method]} out."),
    ),
    errors.NotRankedError: Wording(
        N_("No one player on this leaderboard is called {name}."),
        N_("Spell the name as the leaderboard does."),
        N_("Perhaps one of: {candidates}"),
    ),
    errors.SamePlayerError: Wording(
        N_("Both names mean {name}."), N_("Name someone else as {option[opponent]}.")
    ),
    standings.NoSingleGamesError: Wording(
        N_("Standings don't say who played whom, or when."),
        N_("Leave out {option[method]}, {option[opponent]} and {option[period]}."),
        N_("Or attach results: a row for each game, with its winner and its loser."),
    ),
    standings.NoDatesError: Wording(
        N_("The games in that table have no dates."),
        N_("Leave {option[period]} out, or name the dates in {option[columns]}, as in date=Day."),
    ),
}
