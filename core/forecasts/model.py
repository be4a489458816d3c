"""A forecast, and what it rests on."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum, auto
from typing import ClassVar, TypeAlias

from core.forecasts.series import Series
from core.games.details import Field
from core.models import Tally
from core.ratings.contest import Chances, Contest
from core.ratings.rivalry import Rivalry
from core.ratings.skills import Skills
from core.stats.estimate import Estimate

FORECAST_COLUMNS = Field.OPPONENT, Field.OPPONENT_RATING, Field.SIDE, Field.DATE


@dataclass(frozen=True)
class Conditions:
    """All that is known of a game besides its players."""

    side: str = ""  # the first player's
    series: Series | None = None
    day: date = date.min
    beta: float | None = None  # by default, each record's own
    prior_mean: float = 0.5  # of the first player's win rate

    @property
    def score(self) -> Tally:
        return self.series.score if self.series else Tally()


@dataclass(frozen=True)
class InLeague:
    kind: ClassVar = "league"
    skills: Skills
    teams: tuple[list[int], list[int]]  # each a player or a pair


@dataclass(frozen=True)
class OnForm:
    kind: ClassVar = "form"
    rivalry: Rivalry


@dataclass(frozen=True)
class TwoRecords:
    kind: ClassVar = "records"
    estimates: tuple[Estimate, Estimate]


@dataclass(frozen=True)
class HeadToHead:
    kind: ClassVar = "head_to_head"
    estimate: Estimate


@dataclass(frozen=True)
class TwoRatings:
    kind: ClassVar = "ratings"
    ratings: tuple[float, float]


Basis: TypeAlias = InLeague | OnForm | TwoRecords | HeadToHead | TwoRatings


class Doubt(StrEnum):
    """A reason to trust a forecast less. Live cards store these."""

    UNKNOWN = auto()  # no game of that player's is known
    UNLINKED = auto()
    IDLE = auto()


@dataclass(frozen=True)
class Forecast:
    names: tuple[str, str]
    basis: Basis
    before: Contest  # from the basis alone
    unsaved: Tally  # the games of the series that the basis lacks
    doubts: Sequence[tuple[Doubt, int]]  # each with whom it is about: 0 or 1
    side: str | None  # the first player's, if the forecast allows for it
    game: Chances
    series: Series | None
    series_win: float | None
    is_shogi: bool = False
    unnamed: tuple[bool, bool] = (False, False)  # if so, the name is just a tally or a rating

    @property
    def head_to_head(self) -> Tally | None:
        match self.basis:
            case InLeague(skills, teams):
                return skills.head_to_head(*teams)
            case OnForm(rivalry):
                return rivalry.head_to_head
            case HeadToHead(estimate):
                return estimate.tally
            case _:
                return None
