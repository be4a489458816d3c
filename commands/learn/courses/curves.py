"""“What is a win rate?”, second half: the whole posterior, sampling and the real world."""

import math
from fractions import Fraction

import numpy as np

from commands.kit import N_, Language
from commands.kit.reply import Picture
from commands.learn.courses import drift
from commands.learn.pages import (
    STREAK,
    Activity,
    Chapter,
    Content,
    Knob,
    heading,
    overlay,
    peak_of,
    view_of,
)
from commands.wording.numbers import percent, plain, raised
from commands.wording.phrases import listed, tally_text
from core import lessons
from core.models import Tally
from core.plots.specs import Histogram, Marker, MovementFrame, MovementSpec, SamplesSpec, WinsSpec
from core.stats.comparison import compare
from core.stats.forecast import forecast_wins
from core.stats.intervals import Interval

_WHOLE = Chapter(N_("The whole posterior"))
_GIBBS = Chapter(N_("Gibbs sampling"))
_REAL_WORLD = Chapter(N_("Back to the real world"))
_QUIZ = Chapter(N_("Quiz"))
CHAPTERS = _WHOLE, _GIBBS, _REAL_WORLD, drift.CHAPTER, _QUIZ

# From the results of Sota Fujii's first 200 professional games.
_LATER = Tally(140, 32)
_MOVING_FIRST, _MOVING_SECOND = Tally(77, 10), Tally(91, 22)
LATER_RATE = percent(_LATER.wins / _LATER.decided)

_SIZES = (100, 1_000, 10_000)
_WINDOW, _BINS = Interval(0.7, 1), 30


@_WHOLE.page(
    "evidence",
    N_("One integral gives the whole posterior"),
    "rate",
    {"wins": 28, "losses": 0, "working": True},
)
def _evidence(_: Language) -> Content:
    view = view_of(_, STREAK)
    posterior = view.estimate.posterior
    evidence = Fraction(math.exp(view.estimate.log_evidence)).limit_denominator(10_000)
    density = f"{math.exp(-posterior.log_normaliser):.0f} θ{raised(plain(posterior.a - 1))}(1−θ)"
    text = [
        _(
            "Finding the peak let us ignore P(D), the evidence. To read chances off the curve we "
            "need it: the likelihood, averaged over the prior."
        ),
        _("P(D) = ∫ θ²⁸ · 6θ(1−θ) dθ = {evidence}", evidence=evidence),
        _(
            "Divide by that, and the posterior is {density}. Now areas are chances: θ is {region} "
            "with 95% probability. The mean, {mean}, is the chance of winning the next game.",
            density=density,
            region=view.region,
            mean=view.next_win,
        ),
    ]
    return view.picture(), text


@_WHOLE.page(
    "movement",
    N_("Each win moves the curve"),
    "streak",
    {"length": 28, "animate": True},
    knob=Knob({0: N_("Still"), 1: N_("Animate")}, usual=0),
)
def _movement(_: Language, animated: float) -> Content:
    views = [view_of(_, Tally(wins)) for wins in range(STREAK.wins + 1)]
    steps = (
        MovementFrame(one.header(_("one curve for each game")), one.estimate.posterior)
        for one in views
    )
    alt_text = _(
        "Posterior curves of the true win rate, from {first} to {last}. "
        "The chance of winning the next game goes from {before} to {after}.",
        first=views[0].tally,
        last=views[-1].tally,
        before=views[0].next_win,
        after=views[-1].next_win,
    )
    spec = MovementSpec(_("true win rate"), tuple(steps), bool(animated))
    chances = {f"after_{wins}": view.next_win for wins, view in enumerate(views)}
    text = [
        _(
            "Today's posterior is tomorrow's prior. Every win multiplies the curve by θ, which "
            "pushes it to the right and narrows it."
        ),
        _(
            "The chance of winning the next game starts at {after_0}. It is {after_7} after 7 "
            "wins, {after_14} after 14, {after_21} after 21, and {after_28} after 28.",
            **chances,
        ),
        _("Each win teaches less than the one before, and no streak ever reaches certainty."),
    ]
    return Picture(spec, alt_text), text


@_GIBBS.page(
    "gibbs",
    N_("When the integral can't be solved, sample"),
    "rate",
    {"wins": 28, "losses": 0, "working": True},
)
def _gibbs(_: Language) -> Content:
    view, panels = view_of(_, STREAK), []
    figures: dict[str, str] = {}
    for found in lessons.approximate(STREAK, view.estimate.prior.beta, _SIZES):
        size, error = len(found.draws), f"{100 * found.error:.1f}"
        counts = np.histogram(found.draws, _BINS, _WINDOW)[0]
        densities = counts / size * _BINS / (_WINDOW.high - _WINDOW.low)
        label, note = _("{count:,} draws", count=size), _("error: {error} points", error=error)
        panels.append(Histogram(label, note, tuple(densities.tolist())))
        figures |= {f"error_{size}": error, f"work_{size}": f"{found.gamma_draws:,}"}
    header = heading(_("Gibbs sampling of 28–0"), _("bars: the draws · line: the exact curve"))
    alt_text = _(
        "Three histograms that fit the exact curve more and more closely: {panels}",
        panels=listed(_, (f"{panel.label} ({panel.note})" for panel in panels)),
    )
    spec = SamplesSpec(header, _("true win rate"), view.estimate.posterior, _WINDOW, tuple(panels))
    text = [
        _(
            "Give every player a strength, and P(D) has no closed form. Gibbs sampling avoids it: "
            "redraw each unknown in turn, given the rest, and the draws pile up in the "
            "posterior's shape."
        ),
        _(
            "Here the leaderboard's own sampler runs on 28–0, where we know the answer. The error "
            "is the largest gap in the chance that θ is below a given value."
        ),
        _("100 draws: off by {error_100} points, for {work_100} random numbers.", **figures),
        _("1,000 draws: off by {error_1000} points, for {work_1000}.", **figures),
        _("10,000 draws: off by {error_10000} points, for {work_10000}.", **figures),
        _("Ten times the work leaves about a third of the error. MLE and MAP took one division."),
    ]
    return Picture(spec, alt_text), text


@_REAL_WORLD.page(
    "later", N_("What happened next"), "predict", {"record": "28-0", "games": _LATER.games}
)
def _later(_: Language) -> Content:
    ahead = forecast_wins(view_of(_, STREAK).estimate.posterior, _LATER.games)
    span = _("{low} to {high}", low=ahead.fewest, high=ahead.most)
    spec = WinsSpec(
        heading(_("Sota Fujii"), _("games 29 to 200"), str(_LATER.wins), _("number of wins")),
        _("wins in {games} games, as forecast from 28–0", games=_LATER.games),
        ahead.chances,
        ahead.fewest,
        ahead.most,
        _("{level} sure: {region}", level="95%", region=span),
        Marker(_LATER.wins, _("actual: {wins}", wins=_LATER.wins)),
    )
    alt_text = _(
        "Bars for the chance of each number of wins. The 95% range is {span}, and {wins} lies "
        "just below it.",
        span=span,
        wins=_LATER.wins,
    )
    text = [
        _(
            "Fujii won game 29 and lost game 30. From game 29 to game 200 he went {later}, or "
            "{rate}. That is outstanding, and still just below our forecast.",
            later=tally_text(_, _LATER),
            rate=LATER_RATE,
        ),
        _(
            "A forecast allows both for the doubt about θ and for the luck of those {games} "
            "games. Its 95% range was {span} wins.",
            games=_LATER.games,
            span=span,
        ),
        _(
            "We picked this record because it was a streak, and streaks are where luck ran well. "
            "Winners also move up to meet stronger opponents."
        ),
        _("An interval is only as good as the model behind it."),
    ]
    return Picture(spec, alt_text), text


@_REAL_WORLD.page(
    "limits", N_("What the model leaves out"), "compare", {"a": "77-10", "b": "91-22"}
)
def _limits(_: Language) -> Content:
    first = view_of(_, _MOVING_FIRST, name=_("moving first"))
    second = view_of(_, _MOVING_SECOND, name=_("moving second"))
    chance = percent(compare(first.estimate.posterior, second.estimate.posterior).p_a_better, 0)
    header = heading(
        _("Sota Fujii"), _("his first 200 games"), chance, _("likely better moving first")
    )
    text = [
        _(
            "We assumed one fixed θ, and games that don't affect each other. Real players "
            "improve, tire, and meet different opponents."
        ),
        _(
            "Even the side may matter. In his first 200 games Fujii was {first} moving first and "
            "{second} moving second, so it is {chance} likely that he was better moving first.",
            first=first.tally,
            second=second.tally,
            chance=chance,
        ),
        _(
            "To check a record, split it by side, month or opponent, and see whether the parts "
            "agree."
        ),
    ]
    return overlay(_, header, first, second), text


@_QUIZ.page(
    "quiz",
    N_("Check what you have learned"),
    "rate",
    {"wins": 28, "losses": 0},
    activity=Activity.QUIZ,
)
def _quiz(_: Language) -> Content:
    view = view_of(_, STREAK)
    text = [
        _(
            "At face value, 28–0 is perfect. With a mild prior, its peak is {map}, the next game "
            "is {mean}, and the true rate is probably {region}.",
            map=peak_of(view),
            mean=view.next_win,
            region=view.region,
        ),
        _("The quiz is short, and only you see your answers. Each comes with an explanation."),
    ]
    return view.picture(), text
