"""All that an overlay shows, worded and measured. The page only lays it out."""

import math
from dataclasses import dataclass, replace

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
_GAMES_GRAPHED = 60
_GAMES_LABELLED = 7  # each with its score and chance. A best of seven has room for all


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
    wanted: bool  # not if it would be of no games, or of a game after the series' end


@dataclass(frozen=True)
class GraphPoint:
    x: float
    chance: float
    text: str  # these two are blank where there is no room
    score: str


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
    versus: str  # the word between them, if there is an opponent
    detail: str
    count: Count
    chance: Chance
    curve: CurveShown
    graph: list[GraphPoint]
    decided: bool
    games: int
    recent: list[tuple[str, str]]  # each game's result, and its mark
    streak: str
    winning: bool
    audience: Audience | None  # None until somebody has guessed


def scene_of(_: Language, board: Scoreboard) -> Scene:
    view = ScoreView.of(_, board.score)
    _, score = view.language, board.score
    setup, opponent, streak = score.card.setup, score.card.setup.opponent, score.streak
    overall = f"{_('Overall')} {view.overall.tally}" if score.before.games else None
    session = f"{_('This session')} {view.session}" if setup.first_to else None
    if Tally.of(score.session) == score.series:
        session = None
    doubt = _("rough guess") if opponent and opponent.doubts and not score.is_decided else None
    return Scene(
        card=score.card.id,
        language=_.code,
        name=view.name,
        contenders=(view.player or _("Player"), opponent.name if opponent else _("Opponent")),
        versus=_("{first} vs {second}", first="", second="") if opponent and view.player else "",
        detail=" · ".join(
            filter(None, [doubt, Chosen.of(_, setup.selection).label, session, overall])
        ),
        count=_count(_, view),
        chance=_chance(_, view),
        curve=_curve(_, view),
        graph=_graph(view),
        decided=score.is_decided,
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
    sessions = (session[:games] for games in range(len(session) + 1))
    *earlier, score = (CardScore(card, None, Tally(), Tally.of(so), so, so) for so in sessions)
    score = replace(score, earlier_chances=[one.chance for one in earlier])
    return scene_of(_, Scoreboard(score, Tally(17, 8), standings([], [])))


def _count(_: Language, view: ScoreView) -> Count:
    first_to = view.score.card.setup.first_to
    caption = series_term(_, first_to) if first_to else _("This session")
    tally = view.score.series if first_to else Tally.of(view.score.session)
    draws = f"{_('Draw')} {tally.draws:,}" if tally.draws else ""
    return Count(caption, tally_text(_, tally), f"{tally.wins:,}", f"{tally.losses:,}", draws)


def _chance(_: Language, view: ScoreView) -> Chance:
    chance = view.score.chance
    if view.score.is_decided:
        return Chance(_("the series"), _("Won") if chance else _("Lost"), chance)
    if view.series_win is None or view.has_no_basis:
        return Chance(view.header.caption, view.header.number, chance)
    return Chance(_("to take the series"), percent(chance), chance)


def _graph(view: ScoreView) -> list[GraphPoint]:
    """The chance as the card gave it at each score, with room for the games to come."""
    score, setup = view.score, view.score.card.setup
    chances, last = [*score.earlier_chances, score.chance], len(score.running_scores) - 1
    most_to_come = (
        2 * setup.first_to - 1 - score.series.games if setup.first_to else _GAMES_LABELLED
    )
    first, room = max(last - _GAMES_GRAPHED, 0), 0 if score.is_decided else most_to_come
    span = max(last - first, min(last + room, _GAMES_LABELLED), 1)
    step = math.ceil(span / _GAMES_LABELLED) * (2 if score.series.games > 99 else 1)  # wider scores
    points = []
    for game, tally in [*enumerate(score.running_scores)][first:]:
        if (chance := chances[game]) is None:  # an earlier release scored it
            continue
        text = percent(chance, 0, exact=score.is_decided and game == last)
        if game == 0 and view.began_with_no_basis:
            text = "–"
        labels = (text, f"{tally.wins}–{tally.losses}") if (last - game) % step == 0 else ("", "")
        points.append(GraphPoint((game - first) / span, chance, *labels))
    return points


def _curve(_: Language, view: ScoreView) -> CurveShown:
    """Of the chance in the next game. Two ratings leave no doubt of that, so of the win rate."""
    shown = view.overall.of(view.belief or view.overall.estimate.posterior)
    shape, estimate = outline(shown.estimate.posterior), shown.estimate
    left, right = (f"{plain(100 * rate)}%" for rate in shape.window)
    is_the_rate = view.rests_on_the_tally or not view.belief
    title = _("true win rate") if is_the_rate else _("true next-game chance")
    caption = "" if view.has_no_basis else view.header.subtitle or shown.header().subtitle
    band = [shape.x_of(rate) for rate in estimate.region[0]]
    wanted = bool(view.belief or view.score.overall.games) and not view.score.is_decided
    return CurveShown(
        title, caption, left, right, shape.xs, shape.ys, band, shape.x_of(estimate.mean), wanted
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
