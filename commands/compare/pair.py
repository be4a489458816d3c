"""The reply about two sides, be they records or the two groups of one."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from commands.compare.contenders import Contender, can_pool, rating_notes, rating_sections
from commands.compare.outlook import outlook
from commands.compare.verdicts import PairVerdict
from commands.kit import Context, Language
from commands.kit.reply import Fact, Picture, Reply, Section
from commands.wording.estimates import draw_notes, prior_note
from commands.wording.fitting import within_a_short_reply
from commands.wording.numbers import decimals_to_resolve, percent, points, whole
from commands.wording.phrases import listed, shortened
from core.analysis.splits import Subjects
from core.plots.specs import Curve, Header, OverlaySpec
from core.stats.comparison import Comparison, compare, lift_interval
from core.stats.evidence import pooled, weigh
from core.stats.intervals import Interval

_LONGEST_CAPTION_NAME = 12


class _Lift(NamedTuple):
    """b's rate over a's, less 1."""

    seen: float  # in the plain rates
    interval: Interval


async def pair_reply(
    ctx: Context,
    a: Contender,
    b: Contender,
    pairing: Subjects,
    label: str | None,
    notes: Sequence[str],
    cautions: Sequence[str] = (),
) -> Reply:
    _ = ctx.language
    own, verdict, lift = await ctx.run(_measure, _, a, b, pairing)
    rates, groups = verdict.rates, [a.data(_), b.data(_)]
    a, b = verdict.a, verdict.b
    hints, (ahead, small_print) = [], outlook(verdict)
    if pairing is Subjects.RECORDS and not a.of_trials:  # the headline reads like a game's chance
        hints.append(_("Who wins a game? Use {versus}", versus=ctx.syntax.command("versus")))
    lifts = [_lift_text(_, a, b, lift)] if lift else []
    first, doubts = lifts[0] if lifts and a.of_trials else verdict.support, verdict.cautions
    if a.of_trials:
        wanted = [first, *ahead, *doubts, verdict.support]
    else:
        wanted = [*cautions, *doubts[:1], first, *doubts[1:], *ahead]
    seen = (
        [_plain_rates(_, a, b)]
        if a.of_trials and (a.estimate.tally + b.estimate.tally).games
        else []
    )
    shown, folded = within_a_short_reply(
        [label or "", verdict.headline, *seen, *hints],
        [*dict.fromkeys(wanted)],
    )
    more = verdict.games_to_settle
    rates_title = _("True rates (95% sure)") if a.of_trials else _("True win rates (95% sure)")
    return Reply(
        label=label,
        headline=verdict.headline,
        lines=[*seen, *sorted(shown, key=lambda line: line != first)],
        notes=hints,
        details=[
            *folded,
            *([] if a.of_trials else lifts),
            *verdict.details,
            Section(rates_title, [Fact(one.name, one.summary(_)) for one in (a, b)]),
            *small_print,
            *rating_sections(_, [a, b]),
            *_settings(_, a, b),
            *rating_notes(_, [a, b]),
            *notes,
        ],
        picture=_picture(verdict, label),
        data={
            "p_a_better": own.p_a_better,
            "p_a_better_pooled": rates.pooled_chance,
            "p_a_leads": verdict.chance,
            "difference": own.difference,
            "difference_interval": own.interval,
            "lift": lift and lift.seen,
            "lift_interval": lift and lift.interval,
            "leader": None if rates.prior_decides else own.leader,
            "certainty": verdict.evidence.certainty,
            "prior_decides": verdict.evidence.prior_decides,
            "time_may_explain": pairing is Subjects.GROUPS_IN_TURN,
            "games_to_settle": more and more._asdict(),
            "p_a_stronger": verdict.p_a_stronger,
            "groups": groups,
        },
    )


def _measure(
    _: Language, a: Contender, b: Contender, pairing: Subjects
) -> tuple[Comparison, PairVerdict, _Lift | None]:
    """The comparison by the priors as they are, then what is said, which they must not sway."""
    own = shown = compare(a.estimate.posterior, b.estimate.posterior)
    rates, lift = weigh(a.estimate, b.estimate), None
    if rates.prior_misleads and can_pool(a, b):
        first, second = pooled(a.estimate, b.estimate)
        a, b = replace(a, estimate=first), replace(b, estimate=second)
        shown = compare(first.posterior, second.posterior)
    verdict = PairVerdict(_, a, b, shown, rates, pairing)
    if a.estimate.mle and b.estimate.mle and not verdict.prior_decides:
        interval = lift_interval(shown.a, shown.b, shown.mass)
        lift = _Lift(b.estimate.mle / a.estimate.mle - 1, interval)
    return own, verdict, lift


def _plain_rates(_: Language, a: Contender, b: Contender) -> str:
    rates = {side.name: rate for side in (a, b) if (rate := side.estimate.mle) is not None}
    decimals = decimals_to_resolve(1, max(rates.values()) / 10)
    texts = {name: percent(rate, decimals, exact=True) for name, rate in rates.items()}
    return listed(_, (_("{term}: {detail}", term=name, detail=texts[name]) for name in texts))


def _lift_text(_: Language, a: Contender, b: Contender, lift: _Lift) -> str:
    decimals = decimals_to_resolve((lift.interval.high - lift.interval.low) / 100) - 1
    seen, low, high = (points(share, decimals) + "%" for share in (lift.seen, *lift.interval))
    return _(
        "Lift of {b} over {a}: {lift} (95% sure: {low} to {high}).",
        a=a.name,
        b=b.name,
        lift=seen,
        low=low,
        high=high,
    )


def _settings(_: Language, a: Contender, b: Contender) -> list[str]:
    """The prior and the draws, said once if the two sides treat them alike."""

    def each(side: Contender, notes: list[str]) -> list[str]:
        return [_("{term}: {detail}", term=side.name, detail=note) for note in notes]

    first, second = a.estimate, b.estimate
    notes = [prior_note(_, first.prior)]
    if first.prior != second.prior:
        notes = each(a, notes) + each(b, [prior_note(_, second.prior)])
    if first.draw_rule is second.draw_rule:
        return notes + draw_notes(_, first.tally.draws + second.tally.draws, first.draw_rule)
    return notes + each(a, a.view(_).notes) + each(b, b.view(_).notes)


def _picture(verdict: PairVerdict, label: str | None) -> Picture:
    _ = verdict.language
    # The side that the header's number is about goes first, and so shares its colour.
    first, second, chance = verdict.ranked(verdict.chance)
    if verdict.pairing is Subjects.HALVES:
        first, second, chance = verdict.b, verdict.a, percent(1 - verdict.chance)
    name = shortened(first.name, _LONGEST_CAPTION_NAME)
    low, high = verdict.gap(first)
    subtitle = _("gap: {low} to {high} points", low=low, high=high)
    caption = _("that {name} is higher", name=name)
    if verdict.by_strength and first.performance and second.performance:
        subtitle = _(
            "performance {first} vs {second}",
            first=whole(first.performance.rating),
            second=whole(second.performance.rating),
        )
        caption = _("that {name} is stronger", name=name)
    if verdict.even:
        chance = "≈50%"
    if verdict.prior_decides and verdict.evidence.plain_gap:
        chances = verdict.evidence.chance, verdict.evidence.pooled_chance
        least, most = sorted(each if first is verdict.a else 1 - each for each in chances)
        chance = _("{low} to {high}", low=percent(least, 0), high=percent(most, 0))
        subtitle = _("the prior decides")
    title = label
    if verdict.pairing is Subjects.RECORDS:
        title = _("{first} vs {second}", first=first.name, second=second.name)
    spec = OverlaySpec(
        Header(title, "", subtitle, chance, caption),
        _("true rate") if first.of_trials else _("true win rate"),
        (_curve(_, first), _curve(_, second)),
        _("same MAP"),
    )
    alt_text = _(
        "Two posterior curves of the true rate. {first}: {first_rate}. "
        "{second}: {second_rate}. {verdict}",
        first=first.name,
        first_rate=first.summary(_),
        second=second.name,
        second_rate=second.summary(_),
        verdict=verdict.headline,
    )
    return Picture(spec, alt_text)


def _curve(_: Language, side: Contender) -> Curve:
    return Curve(side.name, side.tally(_), side.estimate.posterior, side.estimate.region[0])
