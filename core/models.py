"""The values that pass between the layers."""

from dataclasses import astuple, dataclass, field
from enum import StrEnum
from typing import Literal, Self


class Result(StrEnum):
    WIN = "W"
    LOSS = "L"
    DRAW = "D"


OPPOSITE = {Result.WIN: Result.LOSS, Result.LOSS: Result.WIN, Result.DRAW: Result.DRAW}


class DrawRule(StrEnum):
    """How a draw counts in an estimate. Communities disagree."""

    IGNORE = "ignore"
    HALF = "half"
    LOSS = "loss"

    @property
    def for_whole_games(self) -> "DrawRule":
        """The rule for questions about streaks and series, where no game is half won."""
        return DrawRule.IGNORE if self is DrawRule.HALF else self


@dataclass(frozen=True)
class Tally:
    """Totals, with no order."""

    wins: int = 0
    losses: int = 0
    draws: int = 0

    @classmethod
    def of(cls, sequence: str) -> Self:
        return cls(*(sequence.count(result) for result in Result))

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.wins + other.wins, self.losses + other.losses, self.draws + other.draws)

    def without(self, other: "Tally") -> "Tally":
        return Tally(*(max(a - b, 0) for a, b in zip(astuple(self), astuple(other), strict=True)))

    def counted(self, rule: DrawRule) -> tuple[float, float]:
        """The wins and the losses, once the draws are shared out between them."""
        match rule:
            case DrawRule.IGNORE:
                return self.wins, self.losses
            case DrawRule.HALF:
                return self.wins + self.draws / 2, self.losses + self.draws / 2
            case DrawRule.LOSS:
                return self.wins, self.losses + self.draws

    @property
    def turned(self) -> "Tally":
        """As the opponents saw it."""
        return Tally(self.losses, self.wins, self.draws)

    @property
    def decided(self) -> int:
        return self.wins + self.losses

    @property
    def games(self) -> int:
        return self.decided + self.draws

    @property
    def largest_count(self) -> int:
        return max(self.wins, self.losses, self.draws)

    @property
    def one_sided(self) -> bool:
        """Whether there are wins or losses, but not both."""
        return (self.wins == 0) != (self.losses == 0)


@dataclass(frozen=True)
class History:
    """Totals carried over from the past, then games in the order they were played."""

    carried: Tally = Tally()
    sequence: str = ""  # one `Result` letter a game, oldest first

    @property
    def tally(self) -> Tally:
        return self.carried + Tally.of(self.sequence)


@dataclass(frozen=True)
class Caller:
    """Who is asking, and from where."""

    user_id: int
    username: str = ""
    server_id: int | None = None  # None in a DM and in the terminal
    manages_server: bool = False
    likely_zone: str = "UTC"  # their time zone until they set one
    channel_id: int = 0

    @property
    def place_id(self) -> int:
        return self.server_id or self.channel_id


NOBODY = Caller(user_id=-1)  # for what the bot does unasked


class OwnerKind(StrEnum):
    USER = "user"
    SERVER = "server"


@dataclass(frozen=True)
class Owner:
    kind: OwnerKind
    id: int


@dataclass(frozen=True)
class Share:
    """A personal record, shown to one server."""

    server_id: int
    username: str  # its owner's


@dataclass(frozen=True)
class Record:
    id: int
    owner: Owner
    name: str
    beta: float | None = None  # its own default
    draw_rule: DrawRule = DrawRule.IGNORE
    creator_id: int | None = None  # of a server's record, until they ask to be forgotten
    share: Share | None = None  # with the server that the caller is in
    league: bool = False  # its games name both sides
    revision: int = field(default=0, compare=False)  # rises with each change to it
    size: int = field(default=0, compare=False)  # the bytes that it takes in the store


@dataclass(frozen=True)
class Change:
    """What the store announces after a commit. Whoever listens reads the new state afresh.

    An account goes by its record's id. It is `stale` when a use of the record finds it so.
    """

    of: Literal["record", "card", "overlay", "match", "poll", "account", "stale"]
    id: int
