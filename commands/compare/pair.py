"""The reply about two sides, be they records or the two groups of one."""

from collections.abc import Sequence

from commands.compare.contenders import Contender, rating_notes, rating_sections
from commands.compare.verdicts import PairVerdict
from commands.kit import Context, Language
from commands.kit.reply import Fact, Picture, Reply, Section
from commands.wording.estimates import draw_notes, prior_note
from commands.wording.fitting import within_a_short_reply
from commands.wording.numbers import percent, whole
from commands.wording.phrases import shortened
from core.analysis.splits import Subjects
from core.plots.specs import Curve, Header, OverlaySpec
from core.stats.comparison import Comparison, Evidence, compare, weigh
from core.stats.estimate import Estimate

_LONGEST_CAPTION_NAME = 12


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
    comparison, rates = await ctx.run(_measure, a.estimate, b.estimate)
    verdict, hints = PairVerdict(_, a, b, comparison, rates, pairing), []
    if pairing is Subjects.RECORDS:  # the headline is easily read as the chance of one game
        hints.append(_("Who wins a game? Use {versus}", versus=ctx.syntax.command("versus")))
    shown, folded = within_a_short_reply(
        [label or "", verdict.headline, *hints],
        [
            *cautions,
            *verdict.cautions[:1],
            verdict.support,
            *verdict.cautions[1:],
            *verdict.outlook,
        ],
    )
    more = verdict.games_to_settle
    return Reply(
        label=label,
        headline=verdict.headline,
        lines=sorted(shown, key=lambda line: line != verdict.support),
        notes=hints,
        details=[
            *folded,
            *verdict.details,
            Section(
                _("True win rates (95% sure)"), [Fact(one.name, one.summary(_)) for one in (a, b)]
            ),
            *rating_sections(_, [a, b]),
            *_settings(_, a, b),
            *rating_notes(_, [a, b]),
            *notes,
        ],
        picture=_picture(verdict, label),
        data={
            "p_a_better": comparison.p_a_better,
            "p_a_better_pooled": rates.pooled_chance,
            "difference": comparison.difference,
            "difference_interval": comparison.interval,
            "leader": None if rates.prior_decides else comparison.leader,
            "certainty": verdict.evidence.certainty,
            "prior_decides": verdict.evidence.prior_decides,
            "time_may_explain": pairing is Subjects.GROUPS_IN_TURN,
            "games_to_settle": more and more._asdict(),
            "p_a_stronger": verdict.p_a_stronger,
            "groups": [a.data(_), b.data(_)],
        },
    )


def _measure(a: Estimate, b: Estimate) -> tuple[Comparison, Evidence]:
    return compare(a.posterior, b.posterior), weigh(a, b)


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
    if verdict.evidence.prior_decides:
        chances = verdict.chance, verdict.evidence.pooled_chance
        least, most = sorted(each if first is verdict.a else 1 - each for each in chances)
        chance = _("{low} to {high}", low=percent(least, 0), high=percent(most, 0))
        subtitle = _("the prior decides")
    title = label
    if verdict.pairing is Subjects.RECORDS:
        title = _("{first} vs {second}", first=first.name, second=second.name)
    spec = OverlaySpec(
        Header(title, "", subtitle, chance, caption),
        _("true win rate"),
        (_curve(_, first), _curve(_, second)),
        _("same MAP"),
    )
    alt_text = _(
        "Two posterior curves of the true win rate. {first}: {first_rate}. "
        "{second}: {second_rate}. {verdict}",
        first=first.name,
        first_rate=first.summary(_),
        second=second.name,
        second_rate=second.summary(_),
        verdict=verdict.headline,
    )
    return Picture(spec, alt_text)


def _curve(_: Language, side: Contender) -> Curve:
    return Curve(side.name, side.view(_).tally, side.estimate.posterior, side.estimate.region[0])
