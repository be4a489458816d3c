"""Exhibits on a win rate that moves, and on judging forecasts."""

import numpy as np

from commands.kit import N_, Language
from commands.learn.exhibits.parts import bars_picture, heading, view_of
from commands.learn.model import Exhibit
from commands.wording.forecasts import calibration_picture
from commands.wording.form import Career, CareerView
from commands.wording.numbers import percent
from core.games.model import Games
from core.lessons import drift
from core.models import DrawRule, Tally
from core.plots.specs import ShareBar
from core.stats.arrays import Floats
from core.stats.beta import Prior
from core.stats.scoring import calibration, score

SHORT, MEDIUM, WHOLE = 5, 50, len(drift.WANDERING)
MEMORIES: dict[float, str] = {SHORT: N_("Last 5"), MEDIUM: N_("Last 50"), WHOLE: N_("All games")}


def improving(_: Language) -> Exhibit:
    return _career(_, drift.IMPROVING)


def steady(_: Language) -> Exhibit:
    return _career(_, drift.STEADY)


def penalties(_: Language) -> Exhibit:
    def cost(chance: float, *, won: bool) -> ShareBar:
        label = N_("said {chance}, and won") if won else N_("said {chance}, and lost")
        error = score(np.array([chance]), np.array([float(won)])).brier
        return ShareBar(_(label, chance=percent(chance, 0)), error, f"{error:.2f}", not won)

    def average(said: float) -> str:
        seven_in_ten = np.repeat([1.0, 0.0], [7, 3])
        return f"{score(np.full(10, said), seven_in_ten).brier:.2f}"

    bars = [cost(chance, won=won) for chance in (0.5, 0.7, 0.9) for won in (True, False)]
    header = heading(_("What one forecast costs"), _("lower is better"))
    picture = bars_picture(_, header, _("squared error, as a share of the worst"), bars)
    return Exhibit(picture, {"timid": average(0.5), "honest": average(0.7), "bold": average(0.9)})


def calibrated(_: Language, memory: float) -> Exhibit:
    outcomes = drift.play(drift.WANDERING)
    forecasts = {each: drift.forecasts_from_latest(outcomes, int(each)) for each in MEMORIES}
    briers = {each: f"{score(made, outcomes).brier:.3f}" for each, made in forecasts.items()}
    best = f"{score(drift.WANDERING, outcomes).brier:.3f}"
    subtitle = _("the true chances score {best}", best=best)
    header = heading(_(MEMORIES[memory]), subtitle, briers[memory], _("Brier score"))
    # The first few forecasts have values of their own, which would make bins of one game.
    bins = calibration(forecasts[memory][SHORT:], outcomes[SHORT:])
    figures = {"short": briers[SHORT], "medium": briers[MEDIUM], "whole": briers[WHOLE]}
    picture = calibration_picture(_, header, _("the forecast"), bins)
    return Exhibit(picture, figures | {"best": best})


def _career(_: Language, chances: Floats) -> Exhibit:
    results = drift.as_results(drift.play(chances))
    career = Career.of(Games(results), Prior(), DrawRule.IGNORE)
    overall = view_of(_, Tally.of(results))
    figures = {
        "overall": overall.next_win,
        "form": percent(career.form.rate),
        "stretch": str(career.stretch),
        "worst": percent(min(career.stretches.values()), 0),
        "best": percent(max(career.stretches.values()), 0),
    }
    return Exhibit(CareerView(career, overall).picture(), figures)
