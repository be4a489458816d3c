"""Why a group cannot be ranked."""

from core.errors import N_, ShoritsuError

MAX_PLAYERS = 2_000
MAX_RATED_PLAYERS = 5_000  # whose form is followed
MAX_PAIRS = 50_000  # of players who met, for strengths
MAX_LOG_ROWS = 500_000  # games against named opponents, over all of a server's records


class DoublesError(ShoritsuError):
    wording = (
        N_("These games include doubles, and strength is only for singles."),
        N_("Choose form in {option[method]}, which rates each player of a pair."),
    )


def too_many_players(players: int, limit: int = MAX_PLAYERS) -> ShoritsuError:
    return ShoritsuError(
        "There are {players:,} players, and a leaderboard holds up to {limit:,}.",
        "Choose a shorter {option[period]}, or attach a table of fewer players.",
        players=players,
        limit=limit,
    )


def too_many_meetings() -> ShoritsuError:
    return ShoritsuError(
        "There are too many games to allow for opponents. The limit is {limit:,} pairs.",
        "Choose a shorter {option[period]}, or leave {option[method]} out.",
        limit=MAX_PAIRS,
    )


def nothing_to_rank() -> ShoritsuError:
    return ShoritsuError(
        "There are no wins or losses to rank.",
        "Add some games, or widen {option[period]}. Draws count only with {option[draws]}.",
    )
