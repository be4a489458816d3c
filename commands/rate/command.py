"""The /rate command, and the other ways to read its estimate."""

from dataclasses import replace
from functools import partial

from discord.app_commands import Range

from commands.kit import N_, Context, Topic, command
from commands.kit.reply import Button, Call, Fact, Reply, Section, action
from commands.loading.subjects import load_recent, two_records, typed_subject, with_form
from commands.options import Count, Name, Notation, PriorWeight, Terms, suggestions
from commands.options.figures import Chance, read_prior_mean
from commands.options.selecting import Asked
from commands.rate.working import working_sections
from commands.wording.estimates import EstimateView, prior_note, selection_note
from commands.wording.numbers import percent, plain
from core.models import DrawRule, History, Tally
from core.parsing.text import visible
from core.stats.beta import Prior
from core.stats.estimate import Estimate, estimate
from core.stats.intervals import IntervalKind

PRESET_BETAS = (1, 2, 10)
_NOTABLE_UNBEATEN_RUN = 5


@command(
    "rate",
    N_("How good is a record really? Gives the chance of winning the next game"),
    topic=Topic.ESTIMATES,
    describe={
        "wins": N_("Games won"),
        "losses": N_("Games lost"),
        "name": N_("A label for the reply and its picture"),
        "level": N_("How sure the interval should be, in percent (default 95)"),
        "interval": N_("central leaves out equal tails (default); hdi is the narrowest"),
        "working": N_("Show the formulas with the numbers filled in"),
    },
    suggest={"record": suggestions.subjects, **suggestions.SELECTING},
    examples=[{"wins": 28, "losses": 0}, {"record": N_("WWLWD"), "beta": 10}],
)
async def rate(
    ctx: Context,
    wins: Count | None = None,
    losses: Count | None = None,
    beta: PriorWeight | None = None,
    *,
    record: Notation | None = None,
    period: Name | None = None,
    name: Name | None = None,
    prior_mean: Chance | None = None,
    level: Range[float, 50.0, 99.9] = 95,
    interval: IntervalKind = "central",
    working: bool = False,
    where: Terms | None = None,
) -> Reply:
    if wins is None and losses is None:
        subject = await load_recent(ctx, record, Asked.of(ctx, period, where))
    elif record is None:
        subject = typed_subject(
            ctx, History(Tally(wins or 0, losses or 0)), Asked.of(ctx, period, where)
        )
    else:
        raise two_records()
    subject = replace(subject, name=visible(name) or subject.name)
    view = subject.view(
        ctx, subject.prior(beta, read_prior_mean(ctx, prior_mean)), level / 100, interval
    )
    view = await with_form(ctx, subject, view)
    reply = _reply(ctx, view.estimate, subject.label, working=working)
    return replace(
        reply,
        notes=subject.chosen.offers,
        details=[*reply.details, *subject.folded_notes],
        # Stored details end with a share, and a button's own arguments cannot.
        replay=None if subject.notes or (subject.record and subject.record.share) else reply.replay,
        data={**reply.data, **subject.chosen.data},
    )


@action("rate")
async def redraw(
    ctx: Context,
    wins: int,
    losses: int,
    draws: int,
    beta: float,
    prior_mean: float,
    mass: float,
    interval: IntervalKind,
    working: bool,
    draw_rule: str = DrawRule.IGNORE,
    form_changed: int = 0,
) -> Reply:
    """It holds only a tally, so if form has changed it can speak only of all time."""
    tally, prior = Tally(wins, losses, draws), Prior(beta, prior_mean)
    result = estimate(tally, prior, mass, interval, DrawRule(draw_rule))
    return _reply(ctx, result, ctx.label, working=working, all_time=bool(form_changed))


def _reply(
    ctx: Context, result: Estimate, label: str | None, *, working: bool, all_time: bool = False
) -> Reply:
    _ = ctx.language
    view, form_changed = EstimateView(_, result, label), all_time or bool(result.form)
    headline, header = view.headline, view.header()
    if all_time:
        headline = _("{rate} all-time win rate", rate=view.mean)
        header = replace(header, caption=_("overall"))
    notes = [view.interval_note, prior_note(_, result.prior), *view.notes]
    if is_a_streak(view):
        notes.append(selection_note(_))
    again = partial(_again, result, form_changed)
    presets = [
        Button(
            f"β = {beta}",
            again(beta, working),
            "primary" if beta == result.prior.beta else "secondary",
        )
        for beta in PRESET_BETAS
    ]
    toggle = _("Hide working") if working else _("Show working")
    return Reply(
        label=label,
        headline=headline,
        lines=[view.summary, *([] if result.form else [*verdict(view), point_estimates(view)])],
        sections=working_sections(view) if working else (),
        details=[*readings(view, all_time=form_changed), *notes],
        replay=again(result.prior.beta, False),
        picture=view.picture(header),
        buttons=[*presets, Button(toggle, again(result.prior.beta, not working))],
        data=view.data
        | {
            "mle": result.mle,
            "map": result.map,
            "p_above_half": result.p_above_half,
            "intervals": result.region,
        },
    )


def _again(result: Estimate, form_changed: bool, beta: float, working: bool) -> Call:
    # Nine digits keep the whole call inside a button's 100 characters.
    beta, mean, mass = (float(f"{x:.9g}") for x in (beta, result.prior.mean, result.mass))
    tally = result.tally
    settings = beta, mean, mass, result.kind, working, result.draw_rule
    return redraw.call(
        tally.wins, tally.losses, tally.draws, *settings, *([1] if form_changed else [])
    )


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
    priors = _("Overall, under other priors") if all_time else _("Next game, under other priors")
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
