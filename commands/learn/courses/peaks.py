"""“What is a win rate?”, first half: from wins ÷ games to MAP."""

import math
from typing import Literal

from commands.kit import N_, Language
from commands.kit.reply import Picture
from commands.learn.pages import (
    STREAK,
    Chapter,
    Content,
    Knob,
    bar,
    bars_picture,
    heading,
    overlay,
    peak_of,
    view_of,
)
from commands.wording.numbers import chance, percent, plain, scientific
from commands.wording.phrases import tally_text
from core import lessons
from core.models import Tally
from core.plots.specs import CurvesSpec, Marker, NamedCurve, ShareBar
from core.stats.beta import Prior

_PERFECT = Chapter(N_("A perfect record"))
_LIKELIHOOD = Chapter(N_("Likelihood and the MLE"))
_PRIORS = Chapter(N_("Priors and Bayes' theorem"))
_MAP = Chapter(N_("MAP and its limits"))
CHAPTERS = _PERFECT, _LIKELIHOOD, _PRIORS, _MAP

_SWEEP, _VETERAN, _NEWCOMER = Tally(3, 0), Tally(199, 99), Tally(3, 1)
_BETAS = {float(beta): f"β = {beta}" for beta in (1, 2, 5, 10, 20)}


def figures(_: Language) -> dict[str, str]:
    """The numbers that these pages share with the quiz."""
    return {
        "mle": _mle_of(_SWEEP),
        "luck": percent(lessons.likelihood(_SWEEP, 0.5)),
        "laplace": _map_sum(_, Prior.beta),
        "sceptic": _map_sum(_, 10),
        "map": peak_of(view_of(_, _VETERAN)),
        "veteran": view_of(_, _VETERAN).region,
        "newcomer": view_of(_, _NEWCOMER).region,
    }


@_PERFECT.page("streak", N_("Can a win rate be 100%?"), "rate", {"wins": 28, "losses": 0})
def _streak(_: Language) -> Content:
    bars = [
        bar(tally_text(_, tally), tally.wins / tally.decided, emphasised=tally == STREAK)
        for tally in (Tally(1, 0), _SWEEP, STREAK)
    ]
    header = heading(_("Three unbeaten records"), _("division can't tell them apart"))
    text = [
        _(
            "By June 2017, the 14-year-old Sota Fujii had played 28 games of professional shogi "
            "and won them all. Divide wins by games, and his win rate is {raw}.",
            raw=bars[-1].value,
        ),
        _(
            "Taken as a forecast, that says he can never lose, to anyone. The same sum says so of "
            "a beginner who has won once."
        ),
        _(
            "A record is only evidence. What we want is the true win rate behind it, which we "
            "will call θ."
        ),
    ]
    return bars_picture(_, header, _("wins ÷ games"), bars), text


@_LIKELIHOOD.page(
    "likelihood",
    N_("Suppose a θ, then ask how likely the record is"),
    "streak",
    {"length": 28, "theta": 0.9},
)
def _likelihood(_: Language) -> Content:
    even, strong = (math.log10(lessons.likelihood(STREAK, theta)) for theta in (0.5, 0.9))
    bars = [
        ShareBar("θ = 0.5", lessons.likelihood(STREAK, 0.5), scientific(even)),
        *(bar(f"θ = {theta}", lessons.likelihood(STREAK, theta)) for theta in (0.9, 0.95, 0.99)),
    ]
    header = heading(tally_text(_, STREAK), _("how well each true rate explains it"))
    text = [
        _(
            "If each game is won with chance θ, then 28 wins in a row has chance θ²⁸. This is the "
            "likelihood of that θ."
        ),
        _(
            "For an even player, θ = 0.5, it is {even}. For a very strong one, θ = 0.9, it is "
            "{strong}.",
            even=chance(_, even),
            strong=chance(_, strong),
        ),
        _("So the streak all but rules out an even player, yet it does not need a perfect one."),
    ]
    return bars_picture(_, header, _("chance of 28 wins in a row"), bars), text


@_LIKELIHOOD.page(
    "mle", N_("The likelihood peaks at wins ÷ games"), "rate", {"wins": 6, "losses": 4}
)
def _mle(_: Language) -> Content:
    text = [
        _(
            "Try every θ and you get a curve. For w wins and l losses it is θʷ(1−θ)ˡ, and its "
            "peak is the maximum likelihood estimate, or MLE."
        ),
        _(
            "The slope of its logarithm is w/θ − l/(1−θ). That is zero at θ = w/n, where n = w + "
            "l. So the everyday win rate is the MLE: {other_mle} for 6–4.",
            other_mle=_mle_of(Tally(6, 4)),
        ),
        _(
            "With no losses the curve climbs all the way to the edge, and the MLE is {mle}.",
            mle=_mle_of(STREAK),
        ),
    ]
    return _likelihoods(_, STREAK, Tally(6, 4)), text


@_LIKELIHOOD.page("three", N_("Three games fool the MLE"), "rate", {"wins": 3, "losses": 0})
def _three(_: Language) -> Content:
    text = [
        _(
            "Win three games out of three and the MLE is {mle}, just as at 28–0. Yet an even "
            "player starts that way {luck} of the time.",
            **figures(_),
        ),
        _(
            "Lose the fourth and it drops to {after_loss}. Your skill did not change that much in "
            "one game.",
            after_loss=_mle_of(_SWEEP + Tally(losses=1)),
        ),
        _(
            "The curves are wide, so many rates fit. The MLE keeps only the peak, and ignores all "
            "that we knew about players beforehand."
        ),
    ]
    return _likelihoods(_, _SWEEP, _SWEEP + Tally(losses=1)), text


@_PRIORS.page(
    "bayes",
    N_("Bayes' theorem adds what we already knew"),
    "rate",
    {"wins": 3, "losses": 0, "working": True},
)
def _bayes(_: Language) -> Content:
    view = view_of(_, _SWEEP)
    curves = (
        NamedCurve(_("prior"), view.estimate.prior.distribution, "faint"),
        NamedCurve(_("likelihood"), lessons.likelihood_shape(_SWEEP), "second"),
        NamedCurve(_("posterior"), view.estimate.posterior, "main"),
    )
    peak = peak_of(view)
    header = heading(view.tally, _("posterior ∝ likelihood × prior"), peak, _("the peak"))
    alt_text = _(
        "A prior that peaks at even, a likelihood that climbs to the right, and the posterior "
        "between them, which peaks at {peak}.",
        peak=peak,
    )
    text = [
        _(
            "Before any game, we think middling rates are commoner than extreme ones. That belief "
            "is the prior, P(θ). Bayes' theorem updates it with the record D:"
        ),
        _("P(θ|D) = P(D|θ) P(θ) / P(D)"),
        _(
            "The result is the posterior: likelihood times prior, scaled so that its area is 1. "
            "For 3–0 it is a compromise that peaks at {peak}.",
            peak=peak,
        ),
    ]
    return Picture(CurvesSpec(header, _("true win rate"), curves), alt_text), text


@_PRIORS.page(
    "conjugate",
    N_("A Beta prior turns the update into addition"),
    "rate",
    {"wins": 28, "losses": 0, "beta": 2},
)
def _conjugate(_: Language) -> Content:
    curves = (
        NamedCurve("β = 1", Prior(1).distribution, "faint"),
        NamedCurve("β = 2", Prior(2).distribution, "main"),
        NamedCurve("β = 10", Prior(10).distribution, "second"),
    )
    header = heading(_("Three priors"), _("Beta(β, β), before any game"))
    alt_text = _("Three priors centred on even: flat at β = 1, a low arch at 2, and a peak at 10.")
    after = view_of(_, STREAK).estimate.posterior
    posterior = f"Beta({plain(after.a)}, {plain(after.b)})"
    text = [
        _(
            "The prior Beta(β, β) has the shape θᵝ⁻¹(1−θ)ᵝ⁻¹. The larger β is, the more firmly it "
            "expects an even player."
        ),
        _(
            "The likelihood is also powers of θ and 1−θ, so multiplying just adds the exponents, "
            "and gives Beta(β + w, β + l). A prior that keeps its family like this is called "
            "conjugate."
        ),
        _("With β = 2, Fujii's posterior is {posterior}.", posterior=posterior),
    ]
    return Picture(CurvesSpec(header, _("true win rate"), curves), alt_text), text


@_MAP.page(
    "map",
    N_("MAP: the peak of the posterior"),
    "rate",
    {"wins": 28, "losses": 0},
    knob=Knob(_BETAS, usual=2),
)
def _map(_: Language, beta: float) -> Content:
    text = [
        _(
            "The most probable θ after the games is the maximum a posteriori estimate, or MAP: (w "
            "+ β − 1) / (n + 2β − 2)."
        ),
        _(
            "At β = 2, that adds one imaginary win and one imaginary loss, which is known as "
            "Laplace smoothing. Fujii gets {laplace}: superb, but beatable.",
            **figures(_),
        ),
    ]
    return _at_beta(_, beta, text)


@_MAP.page(
    "sceptic",
    N_("A firmer prior takes more convincing"),
    "rate",
    {"wins": 28, "losses": 0, "beta": 10},
    knob=Knob(_BETAS, usual=10),
)
def _sceptic(_: Language, beta: float) -> Content:
    text = [
        _(
            "Professionals are closely matched, so you might choose β = 10. For MAP, which counts "
            "β − 1 of each, that adds nine wins and nine losses, and it falls to {sceptic}.",
            **figures(_),
        ),
        _(
            "No β is the correct one. It is an assumption, so state it and see how much it "
            "matters. With enough games, it hardly does."
        ),
    ]
    return _at_beta(_, beta, text)


@_MAP.page(
    "veteran", N_("One number hides how sure we are"), "compare", {"a": "199-99", "b": "3-1"}
)
def _veteran(_: Language) -> Content:
    old, new = view_of(_, _VETERAN, name=_("veteran")), view_of(_, _NEWCOMER, name=_("newcomer"))
    header = heading(_("Same peak, different width"), _("shaded: 95% sure"), peak_of(old), "MAP")
    text = [
        _(
            "A veteran is 199–99 and a newcomer is 3–1. At β = 2 they have exactly the same MAP, "
            "{map}.",
            map=peak_of(old),
        ),
        _(
            "But we can be 95% sure that the veteran's true rate is {veteran}, while for the "
            "newcomer we can say only {newcomer}.",
            veteran=old.region,
            newcomer=new.region,
        ),
        _("The difference is in the width of the curve, and a peak has no width."),
    ]
    return overlay(_, header, old, new), text


def _likelihoods(_: Language, main: Tally, second: Tally) -> Picture:
    def curve(tally: Tally, role: Literal["main", "second"]) -> NamedCurve:
        peak = Marker(tally.wins / tally.decided, "MLE")
        return NamedCurve(tally_text(_, tally), lessons.likelihood_shape(tally), role, peak)

    caption = _("MLE of {tally}", tally=tally_text(_, main))
    header = heading(_("Likelihood"), _("drawn to the same height"), _mle_of(main), caption)
    alt_text = _(
        "Two likelihood curves. That of {first} peaks at {first_mle}, and that of {second} at "
        "{second_mle}.",
        first=tally_text(_, main),
        first_mle=_mle_of(main),
        second=tally_text(_, second),
        second_mle=_mle_of(second),
    )
    curves = curve(main, "main"), curve(second, "second")
    return Picture(CurvesSpec(header, _("true win rate"), curves, same_height=True), alt_text)


def _at_beta(_: Language, beta: float, text: list[str]) -> Content:
    """A page on MAP, with the picture and a last paragraph for the chosen β."""
    view, chosen = view_of(_, STREAK, beta), _map_sum(_, beta)
    header = heading(view.tally, _("prior, β = {beta}", beta=plain(beta)), peak_of(view), "MAP")
    shown = _(
        "The picture shows β = {beta}, where MAP is {chosen}.", beta=plain(beta), chosen=chosen
    )
    peak = Marker(view.estimate.map or 0, _("the posterior's MAP"))
    # The axis is whole, and the likelihood is always the tallest, so no β changes either scale.
    curves = (
        NamedCurve(_("prior"), view.estimate.prior.distribution, "faint"),
        NamedCurve(_("likelihood"), lessons.likelihood_shape(STREAK), "second"),
        NamedCurve("", view.estimate.posterior, "main", peak),
    )
    alt_text = _("The prior, the likelihood of 28–0, and the posterior. {shown}", shown=shown)
    return Picture(CurvesSpec(header, _("true win rate"), curves), alt_text), [*text, shown]


def _mle_of(tally: Tally) -> str:
    return percent(tally.wins / tally.decided, 0, exact=True)


def _map_sum(_: Language, beta: float) -> str:
    view = view_of(_, STREAK, beta)
    a, b = view.estimate.posterior.a, view.estimate.posterior.b
    return f"{plain(a - 1)}/{plain(a + b - 2)} = {peak_of(view)}"
