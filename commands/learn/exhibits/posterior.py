"""Exhibits on priors, MAP and the whole posterior."""

import math
from dataclasses import replace
from fractions import Fraction

from commands.kit import Language
from commands.kit.reply import Picture
from commands.learn.exhibits.likelihood import SWEEP
from commands.learn.exhibits.parts import STREAK, heading, view_of
from commands.learn.model import Exhibit
from commands.wording.estimates import EstimateView
from commands.wording.numbers import percent, plain, raised
from commands.wording.phrases import tally_text
from core.lessons.examples import likelihood_shape
from core.models import Tally
from core.plots.specs import (
    Curve,
    CurvesSpec,
    Header,
    MovementSpec,
    NamedCurve,
    OverlaySpec,
    PosteriorSpec,
    Step,
)
from core.stats.beta import Prior


def bayes(_: Language) -> Exhibit:
    view = view_of(_, SWEEP)
    curves = (
        NamedCurve(_("prior"), view.estimate.prior.distribution, "faint"),
        NamedCurve(_("likelihood"), likelihood_shape(SWEEP), "second"),
        NamedCurve(_("posterior"), view.estimate.posterior, "main"),
    )
    peak = _peak(view)
    header = heading(view.tally, _("posterior ∝ likelihood × prior"), peak, _("the peak"))
    alt_text = _(
        "A prior that peaks at even, a likelihood that climbs to the right, and the posterior "
        "between them, which peaks at {peak}.",
        peak=peak,
    )
    return Exhibit(
        Picture(CurvesSpec(header, _("true win rate"), curves), alt_text), {"peak": peak}
    )


def priors(_: Language) -> Exhibit:
    curves = (
        NamedCurve("β = 1", Prior(1).distribution, "faint"),
        NamedCurve("β = 2", Prior(2).distribution, "main"),
        NamedCurve("β = 10", Prior(10).distribution, "second"),
    )
    header = heading(_("Three priors"), _("Beta(β, β), before any game"))
    alt_text = _("Three priors centred on even: flat at β = 1, a low arch at 2, and a peak at 10.")
    posterior = view_of(_, STREAK).estimate.posterior
    return Exhibit(
        Picture(CurvesSpec(header, _("true win rate"), curves), alt_text),
        {"posterior": f"Beta({plain(posterior.a)}, {plain(posterior.b)})"},
    )


def map_estimate(_: Language, beta: float = Prior.beta) -> Exhibit:
    view = view_of(_, STREAK, beta)
    picture = view.picture()
    assert isinstance(picture.spec, PosteriorSpec)
    header = heading(view.tally, picture.spec.prior_label, _peak(view), "MAP")
    figures = {"beta": plain(beta), "chosen": _map_sum(view)}
    figures |= {
        "laplace": _map_sum(view_of(_, STREAK)),
        "sceptic": _map_sum(view_of(_, STREAK, 10)),
    }
    return Exhibit(replace(picture, spec=replace(picture.spec, header=header)), figures)


def veteran_and_newcomer(_: Language) -> Exhibit:
    old = view_of(_, Tally(199, 99), name=_("veteran"))
    new = view_of(_, Tally(3, 1), name=_("newcomer"))
    header = heading(_("Same peak, different width"), _("shaded: 95% sure"), _peak(old), "MAP")
    figures = {"map": _peak(old), "veteran": old.region, "newcomer": new.region}
    return Exhibit(overlay(_, header, old, new), figures)


def whole_posterior(_: Language) -> Exhibit:
    view = view_of(_, STREAK)
    posterior = view.estimate.posterior
    power = raised(plain(posterior.a - 1))
    figures = {
        "evidence": str(Fraction(math.exp(view.estimate.log_evidence)).limit_denominator(10_000)),
        "density": f"{math.exp(-posterior.log_normaliser):.0f} θ{power}(1−θ)",
        "mean": view.next_win,
        "map": _peak(view),
        "region": view.region,
    }
    return Exhibit(view.picture(), figures)


def movement(_: Language, animated: float) -> Exhibit:
    views = [view_of(_, Tally(wins)) for wins in range(STREAK.wins + 1)]
    steps = (
        Step(one.header(_("one curve for each game")), one.estimate.posterior) for one in views
    )
    alt_text = _(
        "Posterior curves of the true win rate, from {first} to {last}. "
        "The chance of winning the next game goes from {before} to {after}.",
        first=views[0].tally,
        last=tally_text(_, STREAK),
        before=views[0].next_win,
        after=views[-1].next_win,
    )
    spec = MovementSpec(_("true win rate"), tuple(steps), bool(animated))
    figures = {f"after_{wins}": view.next_win for wins, view in enumerate(views)}
    return Exhibit(Picture(spec, alt_text), figures)


def overlay(_: Language, header: Header, first: EstimateView, second: EstimateView) -> Picture:
    one, other = (
        Curve(view.label, view.tally, view.estimate.posterior, view.estimate.region[0])
        for view in (first, second)
    )
    alt_text = _(
        "Two posterior curves. The shaded range is {first_range} at {first}, and {second_range} "
        "at {second}.",
        first=first.tally,
        first_range=first.region,
        second=second.tally,
        second_range=second.region,
    )
    return Picture(OverlaySpec(header, _("true win rate"), (one, other), _("same MAP")), alt_text)


def _peak(view: EstimateView) -> str:
    return percent(view.estimate.map or 0, exact=True)


def _map_sum(view: EstimateView) -> str:
    a, b = view.estimate.posterior.a, view.estimate.posterior.b
    return f"{plain(a - 1)}/{plain(a + b - 2)} = {_peak(view)}"
