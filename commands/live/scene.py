"""All that an overlay shows, worded and measured. The page only lays it out."""

from dataclasses import dataclass

from commands.kit import Language
from commands.live.wording import ScoreView
from commands.options.selecting import Chosen
from commands.wording.forecasts import series_term
from commands.wording.numbers import percent, plain
from commands.wording.phrases import sequence_text, streak_text, tally_text
from core.live.cards import Card, CardScore, Link, Scoreboard, Setup
from core.live.curve import outline
from core.live.standings import standings
from core.models import History, Tally
from core.stats.beta import Prior

_GAMES_SHOWN = 10
_SHORTEST_STREAK = 2


@dataclass(frozen=True)
class Count:
    caption: str
    text: str
    wins: str
    losses: str
    draws: str  # for the layout that has room only for the other two


@dataclass(frozen=True)
class Chance:
    caption: str
    text: str
    share: float


@dataclass(frozen=True)
class CurveShown:
    title: str
    caption: str
    left: str
    right: str
    xs: list[float]
    ys: list[float]
    band: list[float]
    mean: float


@dataclass(frozen=True)
class Audience:
    caption: str
    win: str
    loss: str
    share: float | None
    locked: bool


@dataclass(frozen=True)
class Scene:
    card: int
    language: str
    name: str  # with any opponent's
    contenders: tuple[str, str]  # never blank, for the layout that sets them against each other
    detail: str
    count: Count
    chance: Chance
    curve: CurveShown
    games: int
    recent: list[tuple[str, str]]  # each game's result, and its mark
    streak: str
    winning: bool
    audience: Audience | None  # None until somebody has guessed


def scene_of(_: Language, board: Scoreboard) -> Scene:
    score, view = board.score, ScoreView(_, board.score)
    setup, opponent, streak = score.card.setup, score.card.setup.opponent, score.streak
    overall = f"{_('Overall')} {view.overall.tally}" if score.before.games else None
    session = f"{_('This session')} {view.session}" if setup.first_to else None
    if Tally.of(score.session) == score.series:
        session = None
    doubt = _("rough guess") if opponent and opponent.doubts else None
    return Scene(
        card=score.card.id,
        language=_.code,
        name=view.name,
        contenders=(view.player or _("Player"), opponent.name if opponent else _("Opponent")),
        detail=" · ".join(
            filter(None, [doubt, Chosen.of(_, setup.selection).label, session, overall])
        ),
        count=_count(_, view),
        chance=_chance(_, view),
        curve=_curve(_, view),
        games=len(score.session),
        recent=[(one, sequence_text(_, one, 1)) for one in score.session[-_GAMES_SHOWN:]],
        streak=streak_text(_, streak) if streak.length >= _SHORTEST_STREAK else "",
        winning=streak.winning,
        audience=_audience(_, board) if board.split.games or board.standings.guessers else None,
    )


def sample_scene(_: Language) -> Scene:
    """For the panel's preview, while no card is running."""
    session = "WLWWLWWW"
    setup = Setup(_.code, _("Your name"), History(), Prior(), None, Tally(), hidden=False)
    card = Card(0, 0, None, 0, setup, Link.NONE, None, None, 0, 0, None, locked=False, ended=False)
    score = CardScore(card, None, Tally(), Tally.of(session), session, session)
    return scene_of(_, Scoreboard(score, Tally(17, 8), standings([], [])))


def _count(_: Language, view: ScoreView) -> Count:
    first_to = view.score.card.setup.first_to
    caption = series_term(_, first_to) if first_to else _("This session")
    tally = view.score.series if first_to else Tally.of(view.score.session)
    draws = f"{_('Draw')} {tally.draws:,}" if tally.draws else ""
    return Count(caption, tally_text(_, tally), f"{tally.wins:,}", f"{tally.losses:,}", draws)


def _chance(_: Language, view: ScoreView) -> Chance:
    first_to, series = view.score.card.setup.first_to, view.score.series
    if view.series_win is None or view.has_no_basis:
        header = view.header
        return Chance(header.caption, header.number, view.next_win)
    if first_to in (series.wins, series.losses):
        outcome = _("Won") if series.wins == first_to else _("Lost")
        return Chance(_("the series"), outcome, view.series_win)
    return Chance(_("to take the series"), percent(view.series_win), view.series_win)


def _curve(_: Language, view: ScoreView) -> CurveShown:
    """Of the chance in the next game. Two ratings leave no doubt of that, so of the win rate."""
    shown = view.overall.of(view.belief or view.overall.estimate.posterior)
    shape, estimate = outline(shown.estimate.posterior), shown.estimate
    left, right = (f"{plain(100 * rate)}%" for rate in shape.window)
    is_the_rate = view.rests_on_the_tally or not view.belief
    title = _("true win rate") if is_the_rate else _("true chance in the next game")
    caption = view.header.subtitle or shown.header().subtitle
    band = [shape.x_of(rate) for rate in estimate.region[0]]
    return CurveShown(
        title, caption, left, right, shape.xs, shape.ys, band, shape.x_of(estimate.mean)
    )


def _audience(_: Language, board: Scoreboard) -> Audience:
    split, locked = board.split, board.score.card.locked
    return Audience(
        _("Guesses locked") if locked else _("Viewers guess"),
        f"{_('Win')} {split.wins:,}",
        f"{_('Loss')} {split.losses:,}",
        split.wins / split.games if split.games else None,
        locked,
    )
