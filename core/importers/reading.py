"""What reading a file found, and what it passed over."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from typing import Any

from core.games.model import Game
from core.importers.questions import Question

_PLACES_KEPT = 5


class Format(StrEnum):
    TABLE = "table"
    PGN = "pgn"
    KIF = "kif"
    CSA = "csa"
    SGF = "sgf"


class SkipReason(StrEnum):
    NO_RESULT = "no_result"  # a blank result, or a game that was not finished
    BYE = "bye"
    FORFEIT = "forfeit"  # or a disqualification, of one side or of both
    UNREADABLE_RESULT = "unreadable_result"
    NOT_A_GAME = "not_a_game"  # a repeated header, or a row of totals
    OTHER_PLAYERS = "other_players"
    AGAINST_SELF = "against_self"
    REPEATED = "repeated"  # the file holds this very game twice


@dataclass
class Skipped:
    count: int = 0
    places: list[int] = field(default_factory=list)  # the first few rows or games, from 1
    example: str | None = None


class Skips(dict[SkipReason, Skipped]):
    def add(self, reason: SkipReason, place: int, example: str | None = None) -> None:
        skipped = self.setdefault(reason, Skipped(example=example))
        skipped.count += 1
        if len(skipped.places) < _PLACES_KEPT and place not in skipped.places:
            skipped.places.append(place)


class Remark(Enum):
    """Something that the reader settled by itself, which the preview must own up to."""

    PLAYER_DETECTED = auto()
    NEWEST_FIRST = auto()
    DATES_FILLED_DOWN = auto()  # a blank date was taken to be the one above it
    DAY_FIRST = auto()  # 03/04 was read as 3 April, since other dates allow nothing else
    MONTH_FIRST = auto()
    YEAR_FIRST = auto()
    PAST_MIDNIGHT = auto()  # 0:10 after 23:50 under one date was put on the next day
    FIRST_SIDE_ASSUMED = auto()  # 3-1, or a league's W, was taken to speak for the first side
    SEVERAL_IN_A_ROW = auto()  # a grid or the like was rewritten with a row for each game
    WINNER_OUTSCORED = auto()  # the stated winner was believed, though the scores say otherwise
    ANOTHER_LOG = auto()  # the sheet holds a second table of games, which was not read


@dataclass(frozen=True)
class Reading:
    format: Format
    games: Sequence[Game]  # oldest first, as far as the file tells
    skips: Skips
    player: str | None = None  # whose view the results take, in a file that names both sides
    remarks: frozenset[Remark] = frozenset()
    questions: list[Question] = field(default_factory=list)  # none of which had to stop it
    layout: tuple[str, ...] = ()  # what another file must have, for the same answers to suit it
    # For a table:
    sheet: str | None = None
    roles: dict[str, str] = field(default_factory=dict)  # role -> header
    made_up: frozenset[str] = frozenset()  # the headers that the file does not have
    kept: tuple[str, ...] = ()  # the headers of the columns in each game's `extras`
    results_seen: dict[str, str] = field(default_factory=dict)  # cell text -> `Result` letter
    settings: dict[str, Any] = field(default_factory=dict)  # of the record that was exported

    @property
    def roles_in_file(self) -> dict[str, str]:
        return {role: name for role, name in self.roles.items() if name not in self.made_up}
