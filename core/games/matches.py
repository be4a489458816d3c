"""A match is a report of one game. It is a game in its league only for as long as it counts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from enum import StrEnum, auto
from typing import Self

from core.errors import ShoritsuError, Verbatim
from core.games.details import SCORES, SEATS, TEAMS, Details, named_twice, number_text
from core.models import OPPOSITE, Record, Result
from core.parsing.names import members_in, spelling_key
from core.parsing.scores import MatchScore

SETS = "sets"  # a game's detail. It has the winner's points first, so it reads the same to both


class State(StrEnum):
    ASKING = auto()  # whether it is a game that someone else has reported
    PENDING = auto()
    DISPUTED = auto()
    COUNTED = auto()
    MERGED = auto()  # it was that game
    WITHDRAWN = auto()
    EXPIRED = auto()  # nobody answered, so it waits for a manager
    VOID = auto()


class Step(StrEnum):
    REPORT = auto()
    ENTER = auto()  # a manager's report
    REMATCH = auto()
    MERGE = auto()
    CONFIRM = auto()
    DISPUTE = auto()
    WITHDRAW = auto()
    EXPIRE = auto()
    VOID = auto()
    CORRECT = auto()
    CONTEST = auto()  # a dispute of a match that counts, or of its voiding
    UPHOLD = auto()
    MOVE = auto()  # a link gave a seat to a member
    MOVE_BACK = auto()
    UNVOID = auto()


OPEN = State.PENDING, State.DISPUTED, State.EXPIRED
DECIDED = State.COUNTED, State.VOID
LAPSES = {State.ASKING: State.WITHDRAWN, State.PENDING: State.EXPIRED}  # with no answer in time
RULINGS = Step.ENTER, Step.CORRECT, Step.VOID, Step.UNVOID, Step.MOVE, Step.MOVE_BACK


@dataclass(frozen=True)
class Report:
    """From the first team's view. A member goes by their mention, and a guest by name."""

    team: tuple[str, ...]
    opponents: tuple[str, ...]
    result: Result
    score: MatchScore
    played: date

    @property
    def players(self) -> tuple[str, ...]:
        return self.team + self.opponents

    @property
    def confirmers(self) -> tuple[str, ...]:
        """Who loses by it, besides whoever reports it. In a loss at singles, the opponent."""
        return (self.team[1:] if self.result is Result.LOSS else ()) or self.opponents

    @property
    def seats(self) -> Details:
        """Every seat, with a blank for an empty one."""
        taken = {
            seat: name
            for seats, team in zip(TEAMS, (self.team, self.opponents), strict=True)
            for seat, name in zip(seats, team, strict=False)
        }
        return {seat.value: taken.get(seat, "") for seat in SEATS}

    @property
    def details(self) -> Details:
        """All that a match sets in its game, with a blank for what it lacks."""
        points = self.score.overall if self.score else (None, None)
        sets = str(self.winner_first().score) if len(self.score.sets) > 1 else ""
        return self.seats | dict(zip(SCORES, map(number_text, points), strict=True)) | {SETS: sets}

    def as_text(self) -> dict[str, str]:
        """By the name of each part, as it is stored."""
        outcome = {"result": self.result.value, "score": str(self.score)}
        return self.seats | outcome | {"played": self.played.isoformat()}

    def turned(self) -> Self:
        result, score = OPPOSITE[self.result], self.score.turned()
        return replace(self, team=self.opponents, opponents=self.team, result=result, score=score)

    def winner_first(self) -> Self:
        return self.turned() if self.result is Result.LOSS else self

    def has_the_teams_of(self, other: "Report") -> bool:
        return self._sides() in (other._sides(), other._sides()[::-1])

    def agrees_with(self, other: Self) -> bool:
        """For two reports of one game. Either may give the score in less detail, or not at all."""
        other = other if self._sides() == other._sides() else other.turned()
        scores = self.score, other.score
        if all(scores) and min(len(one.sets) for one in scores) > 1:
            return self.score == other.score
        return self.result is other.result and len({one.overall for one in scores if one}) < 2

    def check(self) -> None:
        if len(self.team) != len(self.opponents):
            raise ShoritsuError(
                "Doubles needs two players on each side.",
                "Give both {option[partner]} and {option[opponent2]}, or neither.",
            )
        if name := named_twice(self.players):
            raise ShoritsuError(
                "{name} is in that match twice.", "Name each player once.", name=name
            )
        if self.score and self.score.result is not self.result:
            raise ShoritsuError(
                "The score {score} does not agree with the result.",
                "Put the points of {name} first, and check {option[result]}.",
                score=Verbatim(self.score),
                name=self.team[0],
            )

    def _sides(self) -> list[set[str]]:
        return [set(map(spelling_key, team)) for team in (self.team, self.opponents)]


@dataclass(frozen=True)
class Swing:
    """What a match did to the ladder, when it came to count. Players are in the report's order."""

    win: float  # the first team's chance, as it was forecast
    loss: float
    before: Sequence[float | None]  # None for a newcomer
    after: Sequence[float]


@dataclass(frozen=True)
class Event:
    step: Step
    user_id: int | None  # None for the bot itself, or for someone since forgotten
    at: int
    was: Mapping[str, str] = field(default_factory=dict)  # what a correction replaced


@dataclass(frozen=True)
class Match:
    id: int
    number: int  # within its server
    league: Record
    state: State
    report: Report
    reporter_id: int | None
    language: str
    twin_id: int | None  # the earlier match that this may be a second report of
    entry_id: int | None  # what holds its game, while it counts
    swing: Swing | None
    events: Sequence[Event]
    contested: bool  # it is disputed, and stays as a manager left it until one answers
    message_id: int | None  # of the public message that is kept showing it

    @property
    def awaited(self) -> list[int]:
        """The members who can confirm it. Nobody else's word overrides a dispute."""
        confirmers = members_in(self.report.confirmers)
        if self.state is not State.DISPUTED:
            return confirmers
        disputes = [one for one in self.events if one.step in (Step.DISPUTE, Step.CONTEST)]
        return [one for one in confirmers if one == disputes[-1].user_id]

    @property
    def unheard(self) -> list[int]:
        """Its members who have had no say since a manager last changed it."""
        heard = set[int | None]()
        for event in self.events:
            heard = {event.user_id} if event.step in RULINGS else heard | {event.user_id}
        return [one for one in members_in(self.report.players) if one not in heard]


@dataclass(frozen=True)
class Bulletin:
    """Tells members of a change to their games that no match's message shows."""

    id: int
    league: Record
    user_id: int | None  # who made the change
    at: int
    about: str
    members: Sequence[int]  # who may dispute it
    disputers: Sequence[int]  # those of them who have, and await a manager
