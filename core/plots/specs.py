"""What to draw, as picklable data. All text arrives translated and formatted."""

from dataclasses import dataclass

from core.stats.beta import Beta
from core.stats.intervals import Interval


@dataclass(frozen=True)
class Header:
    """The top of every picture: who and what on the left, the one number on the right."""

    name: str | None  # a user's text, shortened to fit
    tally: str
    subtitle: str
    number: str
    caption: str


@dataclass(frozen=True)
class Marker:
    at: float
    label: str


@dataclass(frozen=True)
class PosteriorSpec:
    """One posterior, with its credible region shaded."""

    header: Header
    axis_label: str
    posterior: Beta
    region: tuple[Interval, ...]
    prior: Beta
    prior_label: str
    mean: Marker
    map: Marker | None
    mle: Marker | None


@dataclass(frozen=True)
class Step:
    header: Header
    posterior: Beta


@dataclass(frozen=True)
class MovementSpec:
    """The posterior after each of several games, oldest first."""

    axis_label: str
    steps: tuple[Step, ...]
    animated: bool


@dataclass(frozen=True)
class TrendPoint:
    games: int
    mean: float
    interval: Interval


@dataclass(frozen=True)
class TrendSpec:
    """The estimate and its band against the number of games played."""

    header: Header
    axis_label: str
    band_label: str
    points: tuple[TrendPoint, ...]


Spec = PosteriorSpec | MovementSpec | TrendSpec


def file_extension(spec: Spec) -> str:
    return "gif" if isinstance(spec, MovementSpec) and spec.animated else "png"
