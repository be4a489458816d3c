"""One member's forecasts against what happened."""

from dataclasses import asdict

import numpy as np

from commands.kit import Language
from commands.kit.reply import Fact, Reply, Section
from commands.polls import erase_button
from commands.wording.forecasts import calibration_picture
from commands.wording.numbers import percent
from core.plots.specs import Header
from core.stats.arrays import Floats
from core.stats.scoring import Bin, binned, chance_of_such_a_miss, score, unavoidable

_EDGES = 0.2, 0.4, 0.6, 0.8  # a bin for each button
_FEW, _FEW_IN_A_BIN, _RARE = 30, 10, 0.05


def calibration_reply(_: Language, forecasts: Floats, outcomes: Floats) -> Reply:
    if not len(forecasts):
        headline = _("None of your answers has been settled yet")
        return Reply(headline, data={"answered": 0, "bins": []}, private=True)
    bins, count = binned(forecasts, outcomes, np.digitize(forecasts, _EDGES)), len(forecasts)
    brier = score(forecasts, outcomes).brier
    floor = min(unavoidable(bins), brier)
    told = min(bins, key=lambda one: (chance_of_such_a_miss(one), -one.count))
    verdict = _("That is within luck.")
    # The worst of several is often a little out.
    if chance_of_such_a_miss(told) * len(bins) < _RARE:
        verdict = _("That is further off than luck explains.")
    answers = _.plural("{count} answer", "{count} answers", count)
    header = Header(None, _("Your calibration"), answers, f"{brier:.3f}", _("Brier score"))
    headline, reading = _reading(_, told, verdict)
    return Reply(
        headline,
        [reading, *_split(_, brier, floor)],
        sections=[Section(_("You said, and it happened"), [_fact(_, one) for one in bins])],
        notes=[_("With so few answers, all of this is rough.")] if count < _FEW else [],
        picture=calibration_picture(_, header, _("the chance that you gave"), bins),
        buttons=[erase_button(_)],
        data={"answered": count, "brier": brier, "unavoidable": floor}
        | {"bins": list(map(asdict, bins))},
        private=True,
    )


def _reading(_: Language, one: Bin, verdict: str) -> tuple[str, str]:
    """A few answers, or ones that all went the same way, give a count but no rate."""
    (said, happened), count = _rates(one), _how_many(_, one)
    if one.count < _FEW_IN_A_BIN or one.observed in (0, 1):
        return _("When you said {said}, {count} came true", said=said, count=count), verdict
    return (
        _("When you say {said}, it happens {happened} of the time", said=said, happened=happened),
        _("{count}. {verdict}", count=count, verdict=verdict),
    )


def _split(_: Language, brier: float, floor: float) -> list[str]:
    lines = [
        _(
            "Of your Brier score of {brier:.3f}, about {floor:.3f} was unavoidable, like the "
            "Bayes error: nobody who knew what you knew could expect less.",
            brier=brier,
            floor=floor,
        )
    ]
    if rest := round(brier, 3) - round(floor, 3):
        lines.append(_("Better-chosen chances could save the other {rest:.3f}.", rest=rest))
    return lines


def _rates(one: Bin) -> tuple[str, str]:
    return percent(one.forecast, 0, exact=True), percent(one.observed, 0, exact=True)


def _how_many(_: Language, one: Bin) -> str:
    return _("{times:,} of {count:,}", times=round(one.observed * one.count), count=one.count)


def _fact(_: Language, one: Bin) -> Fact:
    said, happened = _rates(one)
    return Fact(said, _("{chance} ({remark})", chance=happened, remark=_how_many(_, one)))
