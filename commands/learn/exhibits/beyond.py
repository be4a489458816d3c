"""Exhibits on sampling, and on what the simple model leaves out."""

import numpy as np

from commands.kit import Language
from commands.kit.reply import Picture
from commands.learn.exhibits.parts import STREAK, heading, view_of
from commands.learn.exhibits.posterior import overlay
from commands.learn.model import Exhibit
from commands.wording.numbers import percent
from commands.wording.phrases import listed, tally_text
from core.lessons.sampling import approximate
from core.models import Tally
from core.plots.specs import Histogram, SamplesSpec
from core.stats.comparison import compare
from core.stats.intervals import Interval

# From the results of Sota Fujii's first 200 professional games.
_LATER = Tally(140, 32)
_MOVING_FIRST, _MOVING_SECOND = Tally(77, 10), Tally(91, 22)

_SIZES = (100, 1_000, 10_000)
_WINDOW, _BINS = Interval(0.7, 1), 30


def sampler(_: Language) -> Exhibit:
    view, panels = view_of(_, STREAK), []
    figures: dict[str, str] = {}
    for found in approximate(STREAK, view.estimate.prior.beta, _SIZES):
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
    return Exhibit(Picture(spec, alt_text), figures)


def what_came_next(_: Language) -> Exhibit:
    streak, later = view_of(_, STREAK, name=_("the streak")), view_of(_, _LATER, name=_("later"))
    rate = percent(later.estimate.mle or 0)
    header = heading(_("Sota Fujii"), _("shaded: 95% sure"), rate, _("games 29 to 200"))
    figures = {"later": tally_text(_, _LATER), "rate": rate, "region": streak.region}
    return Exhibit(overlay(_, header, streak, later), figures)


def by_side(_: Language) -> Exhibit:
    first = view_of(_, _MOVING_FIRST, name=_("moving first"))
    second = view_of(_, _MOVING_SECOND, name=_("moving second"))
    chance = percent(compare(first.estimate.posterior, second.estimate.posterior).p_a_better, 0)
    header = heading(
        _("Sota Fujii"), _("his first 200 games"), chance, _("likely better moving first")
    )
    figures = {"first": first.tally, "second": second.tally, "chance": chance}
    return Exhibit(overlay(_, header, first, second), figures)
