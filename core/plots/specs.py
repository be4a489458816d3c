"""What to draw, as picklable data. All text arrives translated and formatted."""

from dataclasses import dataclass
from typing import Literal

from core.models import Tally
from core.stats.beta import Beta
from core.stats.intervals import Interval
from core.stats.scoring import Bin

INTERVAL_ROWS_A_PAGE = 12
MOST_INTERVAL_ROWS = 15  # a taller picture is shrunk in a channel
MOST_ODDS_ROWS = 16
MOST_ACROSS, MOST_DOWN = 5, 12  # the tiles of a heat map


class Spec:
    """A picture, as numbers and finished text."""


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
class PosteriorSpec(Spec):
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
class MovementFrame:
    header: Header
    posterior: Beta


@dataclass(frozen=True)
class MovementSpec(Spec):
    """The posterior after each of several games, oldest first."""

    axis_label: str
    steps: tuple[MovementFrame, ...]
    animated: bool


@dataclass(frozen=True)
class TrendPoint:
    games: int
    mean: float
    interval: Interval


@dataclass(frozen=True)
class TrendSpec(Spec):
    """The estimate and its band against the number of games played."""

    header: Header
    axis_label: str
    band_label: str
    points: tuple[TrendPoint, ...]


@dataclass(frozen=True)
class Trail:
    label: str
    games: tuple[float, ...]
    values: tuple[float, ...]


@dataclass(frozen=True)
class FormSpec(Spec):
    """Form and its band against the number of games played."""

    header: Header
    axis_label: str
    band_label: str
    points: tuple[TrendPoint, ...]
    stretches: Trail | None  # plain win rates, as hollow marks
    ratings: Trail | None  # on a scale of their own
    truth: Trail | None = None  # dashed: the rate behind generated games, or a rival's


@dataclass(frozen=True)
class FanSpec(Spec):
    """Where the games ahead may lead, against a goal."""

    header: Header
    axis_label: str
    band_label: str
    levels: tuple[Trail, Trail, Trail]  # the band's low edge, the median and the high edge
    paths: tuple[tuple[float, ...], ...]  # examples, game by game
    goal: Marker


@dataclass(frozen=True)
class TallyBar:
    name: str  # a user's text, shortened to fit
    tally: Tally
    tally_text: str
    value: str


@dataclass(frozen=True)
class RecapFact:
    term: str
    name: str  # a user's text, shortened to fit
    figure: str


@dataclass(frozen=True)
class RecapSpec(Spec):
    """An evening or a season. It grows taller to hold whichever parts there are."""

    header: Header
    path: Trail | None
    blocks: tuple[tuple[TallyBar, ...], ...]
    facts: tuple[RecapFact, ...]


@dataclass(frozen=True)
class Curve:
    name: str | None  # a user's text, shortened to fit
    tally: str
    posterior: Beta
    interval: Interval


@dataclass(frozen=True)
class OverlaySpec(Spec):
    """Two posteriors on one axis, each with its interval shaded and its MAP marked."""

    header: Header
    axis_label: str
    curves: tuple[Curve, Curve]
    same_map_label: str  # shown if the two MAPs coincide


@dataclass(frozen=True)
class IntervalRow:
    name: str  # a user's text, shortened to fit
    point: float
    interval: Interval
    value: str  # written at the right
    note: str = ""  # follows the name and is never shortened, such as a tally or a rank
    emphasised: bool = False
    raw: float | None = None  # a hollow mark


@dataclass(frozen=True)
class IntervalsSpec(Spec):
    """Rates with their intervals, one to a row. The picture grows taller to hold them."""

    header: Header
    axis_label: str
    rows: tuple[IntervalRow, ...]  # from 1 to MOST_INTERVAL_ROWS
    reference: Marker | None = None
    raw_label: str = ""  # explains the hollow marks
    ratings: bool = False  # rather than rates
    label_room: int = 340  # the most pixels that a name and its note may take


@dataclass(frozen=True)
class AccuracySpec(Spec):
    """How often a guess is right, against the chance q of guessing a win. Markers are at a q."""

    header: Header
    axis_label: str
    chance: float  # of a win
    best: Marker
    matching: Marker
    chosen: Marker | None
    bayes_error: float
    bayes_error_label: str


@dataclass(frozen=True)
class WinsSpec(Spec):
    """The chance of each number of wins, with a central range picked out."""

    header: Header
    axis_label: str
    chances: tuple[float, ...]  # of 0 wins, 1 win and so on
    fewest: int
    most: int
    range_label: str
    peak: Marker | None  # at a number of wins


@dataclass(frozen=True)
class ScoreBar:
    score: str
    chance: float
    value: str  # written above the bar
    won: bool


@dataclass(frozen=True)
class SeriesSpec(Spec):
    """The chance of each final score, with the defeats on the left."""

    header: Header
    axis_label: str
    bars: tuple[ScoreBar, ...]
    lost_label: str
    won_label: str


@dataclass(frozen=True)
class NamedCurve:
    label: str
    shape: Beta
    tone: Literal["main", "second", "faint"]
    mark: Marker | None = None


@dataclass(frozen=True)
class CurvesSpec(Spec):
    """A few curves over the whole range of rates."""

    header: Header
    axis_label: str
    curves: tuple[NamedCurve, ...]
    same_height: bool = False  # rather than the same area
    overlap: Marker | None = None  # where two curves cross. What lies under both is shaded


@dataclass(frozen=True)
class ShareBar:
    label: str
    share: float
    value: str
    emphasised: bool = False


@dataclass(frozen=True)
class SharesSpec(Spec):
    header: Header
    axis_label: str
    bars: tuple[ShareBar, ...]
    limit: Marker | None = None


@dataclass(frozen=True)
class CellsSpec(Spec):
    """Two outcomes against two guesses. Each marker is at its own chance."""

    header: Header
    outcomes: tuple[Marker, Marker]
    guesses: tuple[Marker, Marker]
    cells: tuple[str, ...]  # for the first guess and each outcome, then for the second


@dataclass(frozen=True)
class Histogram:
    label: str
    note: str
    densities: tuple[float, ...]  # in even bins across the window


@dataclass(frozen=True)
class SamplesSpec(Spec):
    """Draws from a sampler, set against the curve that they stand for."""

    header: Header
    axis_label: str
    exact: Beta
    window: Interval
    panels: tuple[Histogram, ...]


@dataclass(frozen=True)
class CalibrationSpec(Spec):
    """How often things happened, against the chance that they were given."""

    header: Header
    axis_label: str
    bins: tuple[Bin, ...]
    observed_label: str
    ideal_label: str  # of the diagonal
    whole_axes: bool = False  # so that several can be compared


@dataclass(frozen=True)
class SpreadSpec(Spec):
    """How many people gave each chance."""

    header: Header
    axis_label: str
    counts: tuple[int, ...]  # at even steps from 0 to 1, of which there are at most 21
    marks: tuple[Marker, ...]  # the crowd's forecast, then any rival's


@dataclass(frozen=True)
class BeliefsSpec(Spec):
    """Several people's priors, above what the same data has made of them."""

    header: Header
    axis_label: str
    panels: tuple[tuple[str, tuple[Beta, ...]], ...]  # one or two, each with its label


@dataclass(frozen=True)
class Track:
    name: str  # a user's text, shortened to fit
    moments: tuple[float, ...]
    means: tuple[float, ...]
    lows: tuple[float, ...]
    highs: tuple[float, ...]


@dataclass(frozen=True)
class RatingsSpec(Spec):
    """Two ratings with their bands. Both run up to the same moment."""

    header: Header
    axis_label: str
    tracks: tuple[Track, Track]
    by_date: bool  # if so a moment is a date's ordinal, and otherwise a count of games


@dataclass(frozen=True)
class EloCurveSpec(Spec):
    header: Header
    axis_label: str
    lead: float


@dataclass(frozen=True)
class PowerSpec(Spec):
    """The chance of a verdict against the games that each side plays."""

    header: Header
    axis_label: str
    curve: Trail
    enough: Marker  # at a number of games
    power: float  # what those give


@dataclass(frozen=True)
class Heading:
    name: str  # a user's text, shortened to fit
    figure: str
    note: str = ""
    bar: float | None = None  # from 0 to 1, if the figure is a share and not a win rate
    standing: Literal["best", "worst"] | None = None


@dataclass(frozen=True)
class Tile:
    rate: float
    value: str
    tally: str  # blank if it has no games
    thin: bool


@dataclass(frozen=True)
class HeatMapSpec(Spec):
    """Win rates in a table, blue above 50% and orange below. It grows taller to hold them."""

    header: Header
    across: tuple[Heading, ...]  # from 1 to MOST_ACROSS
    down: tuple[Heading, ...]  # from 1 to MOST_DOWN
    tiles: tuple[tuple[Tile, ...], ...]  # a line for each of `down`
    corner: tuple[str, str]  # what the figures of `across` and of `down` are
    key: tuple[str, str, str]  # the words for a low rate, a high one and a thin tile


@dataclass(frozen=True)
class OddsRow:
    name: str  # a user's text, shortened to fit
    chances: tuple[float, ...]
    values: tuple[str, ...]  # of each chance, written where there is room
    figures: tuple[str, ...] = ()  # in plain columns, before the chances
    is_out: bool = False


@dataclass(frozen=True)
class OddsSpec(Spec):
    """A tournament's entrants, with a tile for each round or each finishing place."""

    header: Header
    rows: tuple[OddsRow, ...]  # from 2 to MOST_ODDS_ROWS
    figure_headings: tuple[str, ...]
    headings: tuple[str, ...]  # of the tiles
    footer: str
    # In a bracket: for each column, the first and last rows of those who play for one place.
    groups: tuple[tuple[tuple[int, int], ...], ...] = ()


def is_animated(spec: Spec) -> bool:
    return isinstance(spec, MovementSpec) and spec.animated


def file_extension(spec: Spec) -> str:
    return "gif" if is_animated(spec) else "png"
