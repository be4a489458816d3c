"""Exhibits on raw win rates and likelihood."""

import math

from commands.kit import Language
from commands.kit.reply import Picture
from commands.learn.exhibits.parts import STREAK, bar, bars_picture, heading, view_of
from commands.learn.model import Exhibit
from commands.wording.numbers import chance, percent, scientific
from commands.wording.phrases import tally_text
from core.lessons.examples import likelihood, likelihood_shape
from core.models import Tally
from core.plots.specs import CurvesSpec, Header, Marker, NamedCurve, ShareBar

SWEEP = Tally(3, 0)


def raw_rates(_: Language) -> Exhibit:
    bars = [
        bar(tally_text(_, tally), tally.wins / tally.decided, emphasised=tally == STREAK)
        for tally in (Tally(1, 0), SWEEP, STREAK)
    ]
    header = heading(_("Three unbeaten records"), _("division can't tell them apart"))
    return Exhibit(bars_picture(_, header, _("wins ÷ games"), bars), {"raw": bars[-1].value})


def two_suppositions(_: Language) -> Exhibit:
    chances = {theta: likelihood(STREAK, theta) for theta in (0.5, 0.9, 0.95, 0.99)}
    even, strong = chances[0.5], chances[0.9]
    bars = [
        ShareBar("θ = 0.5", even, scientific(math.log10(even))),
        *(bar(f"θ = {theta}", each) for theta, each in chances.items() if theta > 0.5),
    ]
    header = heading(tally_text(_, STREAK), _("how well each true rate explains it"))
    figures = {"even": chance(_, math.log10(even)), "strong": chance(_, math.log10(strong))}
    return Exhibit(bars_picture(_, header, _("chance of 28 wins in a row"), bars), figures)


def peaks(_: Language) -> Exhibit:
    return _curves(_, STREAK, Tally(6, 4))


def three_games(_: Language) -> Exhibit:
    shown = _curves(_, SWEEP, Tally(2, 1))
    after_loss = view_of(_, SWEEP + Tally(losses=1)).estimate.mle or 0
    figures = {"luck": percent(likelihood(SWEEP, 0.5)), "after_loss": percent(after_loss, 0)}
    return Exhibit(shown.picture, {**shown.figures, **figures})


def _curves(_: Language, main: Tally, second: Tally) -> Exhibit:
    tallies = [tally_text(_, tally) for tally in (main, second)]
    mles = [view_of(_, tally).estimate.mle or 0 for tally in (main, second)]
    texts = [percent(mle, 0, exact=True) for mle in mles]
    curves = (
        NamedCurve(tallies[0], likelihood_shape(main), "main", Marker(mles[0], "MLE")),
        NamedCurve(tallies[1], likelihood_shape(second), "second", Marker(mles[1], "MLE")),
    )
    caption = _("MLE of {tally}", tally=tallies[0])
    header = Header(None, _("Likelihood"), _("drawn to the same height"), texts[0], caption)
    alt_text = _(
        "Two likelihood curves. That of {first} peaks at {first_mle}, and that of {second} at "
        "{second_mle}.",
        first=tallies[0],
        first_mle=texts[0],
        second=tallies[1],
        second_mle=texts[1],
    )
    spec = CurvesSpec(header, _("true win rate"), curves, same_height=True)
    return Exhibit(Picture(spec, alt_text), {"mle": texts[0], "other_mle": texts[1]})
