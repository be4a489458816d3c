"""The reply about two sides, be they records or the two groups of one."""

from collections.abc import Sequence

from commands.compare.contenders import Contender, rating_notes, rating_sections
from commands.compare.outlook import games_to_settle, outlook
from commands.compare.verdicts import Duel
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
    duel, hints = Duel(_, a, b, comparison, rates, pairing), []
    if pairing is Subjects.RECORDS:  # the headline is easily read as the chance of one game
        hints.append(_("Who wins a game? Use {versus}", versus=ctx.syntax.command("versus")))
    shown, folded = within_a_short_reply(
        [label or "", duel.headline, *hints],
        [*cautions, *duel.cautions[:1], duel.support, *duel.cautions[1:], *outlook(duel)],
    )
    more = games_to_settle(duel)
    return Reply(
        label=label,
        headline=duel.headline,
        lines=sorted(shown, key=lambda line: line != duel.support),
        notes=hints,
        details=[
            *folded,
            *duel.details,
            Section(
                _("True win rates (95% sure)"), [Fact(one.name, one.summary(_)) for one in (a, b)]
            ),
            *rating_sections(_, [a, b]),
            *_settings(_, a, b),
            *rating_notes(_, [a, b]),
            *notes,
        ],
        picture=_picture(duel, label),
        data={
            "p_a_better": comparison.p_a_better,
            "p_a_better_pooled": rates.pooled_chance,
            "difference": comparison.difference,
            "difference_interval": comparison.interval,
            "leader": None if rates.prior_decides else comparison.leader,
            "certainty": duel.weighed.certainty,
            "prior_decides": duel.weighed.prior_decides,
            "time_may_explain": pairing is Subjects.GROUPS_IN_TURN,
            "games_to_settle": more and more._asdict(),
            "p_a_stronger": duel.p_a_stronger,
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


def _picture(duel: Duel, label: str | None) -> Picture:
    _ = duel.language
    # The side that the header's number is about goes first, and so shares its colour.
    first, second, chance = duel.ranked(duel.chance)
    if duel.pairing is Subjects.HALVES:
        first, second, chance = duel.b, duel.a, percent(1 - duel.chance)
    name = shortened(first.name, _LONGEST_CAPTION_NAME)
    low, high = duel.gap(first)
    subtitle = _("gap: {low} to {high} points", low=low, high=high)
    caption = _("that {name} is higher", name=name)
    if duel.by_strength and first.performance and second.performance:
        subtitle = _(
            "performance {first} vs {second}",
            first=whole(first.performance.rating),
            second=whole(second.performance.rating),
        )
        caption = _("that {name} is stronger", name=name)
    if duel.weighed.prior_decides:
        chances = duel.chance, duel.weighed.pooled_chance
        least, most = sorted(each if first is duel.a else 1 - each for each in chances)
        chance = _("{low} to {high}", low=percent(least, 0), high=percent(most, 0))
        subtitle = _("the prior decides")
    title = label
    if duel.pairing is Subjects.RECORDS:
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
        verdict=duel.headline,
    )
    return Picture(spec, alt_text)


def _curve(_: Language, side: Contender) -> Curve:
    return Curve(side.name, side.view(_).tally, side.estimate.posterior, side.estimate.region[0])
