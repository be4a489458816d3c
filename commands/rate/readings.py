"""The detail under /rate's headline, in plain words."""

from dataclasses import replace

from commands.kit.reply import Fact, Section
from commands.wording.estimates import EstimateView
from commands.wording.numbers import percent, plain

PRESET_BETAS = (1, 2, 10)
_NOTABLE_UNBEATEN_RUN = 5


def verdict(view: EstimateView) -> list[str]:
    """A warning, while the interval reaches both sides of 50%."""
    _ = view.language
    region = view.estimate.region
    if not any(view.estimate.counted):
        return [_("No wins or losses: this is only the prior.")]
    if region[0].low < 0.5 < region[-1].high:
        return [_("Can't tell yet if that beats 50%.")]
    if is_a_streak(view):
        return [_("A record picked for its streak flatters.")]
    return []


def is_a_streak(view: EstimateView) -> bool:
    return view.estimate.counted[1] == 0 and view.estimate.tally.wins >= _NOTABLE_UNBEATEN_RUN


def point_estimates(view: EstimateView) -> str:
    rates = (
        "–" if rate is None else view.percent(rate, exact=True)
        for rate in (view.estimate.mle, view.estimate.map)
    )
    return "MLE {} · MAP {}".format(*rates)


def readings(view: EstimateView, *, all_time: bool) -> list[Section]:
    _ = view.language
    above_half = Fact(
        _("Above 50%"),
        _(
            "{chance} likely that the true rate beats even",
            chance=percent(view.estimate.p_above_half),
        ),
    )
    priors = _("All time, under other priors") if all_time else _("Next game, under other priors")
    return [
        Section(_("Other ways to read it"), [_mle(view), _map(view), above_half]),
        Section(priors, _under_other_priors(view)),
    ]


def _mle(view: EstimateView) -> Fact:
    _ = view.language
    mle = view.estimate.mle
    if mle is None:
        return Fact(_("MLE"), _("none until a game is won or lost"))
    rate = view.percent(mle, exact=True)
    return Fact(_("MLE"), _("{rate}, the record at face value", rate=rate))


def _map(view: EstimateView) -> Fact:
    _ = view.language
    peak = view.estimate.map
    if peak is None:
        return Fact(_("MAP"), _("none, as the curve has no single peak"))
    rate = view.percent(peak, exact=True)
    return Fact(_("MAP"), _("{rate}, where the curve peaks", rate=rate))


def _under_other_priors(view: EstimateView) -> list[Fact]:
    _ = view.language
    estimate = view.estimate
    meanings = dict(zip(PRESET_BETAS, (_("open-minded"), _("mild"), _("sceptical")), strict=True))
    facts = []
    for beta in sorted({*PRESET_BETAS, estimate.prior.beta}):
        prior = replace(estimate.prior, beta=beta).distribution
        posterior = prior.after(estimate.tally, estimate.draw_rule)
        remark = _("used here") if beta == estimate.prior.beta else meanings[int(beta)]
        detail = _("{chance} ({remark})", chance=view.percent(posterior.mean), remark=remark)
        facts.append(Fact(f"β = {plain(beta)}", detail))
    return facts
