"""Why a group cannot be ranked."""

from dataclasses import dataclass

from core.errors import ShoritsuError

MAX_PLAYERS = 2_000
MAX_PAIRS = 50_000  # of players who met, for strengths
MAX_LOG_ROWS = 500_000  # distinct opponents, results and days, over all of a server's records


@dataclass
class TooManyPlayersError(ShoritsuError):
    players: int


class TooManyMeetingsError(ShoritsuError):
    """There are more than `MAX_PAIRS` pairs, or `MAX_LOG_ROWS` rows to find them in."""


class NothingToRankError(ShoritsuError):
    """Nobody has a game that counts."""


class NoGamesInSeasonError(ShoritsuError):
    """The period is a season that none of the games belongs to."""


class NoOpponentsError(ShoritsuError):
    """No game that counts names its opponent."""


@dataclass
class NotRankedError(ShoritsuError):
    name: str
    candidates: list[str]


@dataclass
class SamePlayerError(ShoritsuError):
    """Someone was named as their own opponent."""

    name: str
