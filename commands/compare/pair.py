"""The reply about two sides, be they records or the two groups of one."""

from collections.abc import Sequence

from commands.compare.contenders import Contender, rating_notes, rating_sections, rating_text
from commands.compare.outlook import games_to_settle, outlook
from commands.compare.verdicts import Duel, Subjects
from commands.kit.context import Context
from commands.kit.language import Language
from commands.kit.reply import Fact, Picture, Reply, Section
from commands.kit.wording.estimates import draw_notes, prior_note
from commands.kit.wording.numbers import percent
from commands.kit.wording.phrases import shortened
from core.plots.specs import Curve, Header, OverlaySpec
from core.stats.comparison import compare

_LONGEST_CAPTION_NAME = 12


async def pair_reply(
    ctx: Context,
    a: Contender,
    b: Contender,
    pairing: Subjects,
    label: str | None,
    notes: Sequence[str],
) -> Reply:
    _ = ctx.language
    comparison = await ctx.backend.compute(compare, a.estimate.posterior, b.estimate.posterior)
    duel = Duel(_, a, b, comparison, pairing)
    rates = [Fact(side.name, side.summary(_)) for side in (a, b)]
    cautions = []
    if pairing in (Subjects.GROUPS, Subjects.PERIODS) and duel.settled:
        cautions.append(_("Try enough splits, and one will look this clear by luck alone."))
    more = games_to_settle(duel)
    return Reply(
        label=label,
        headline=duel.headline,
        lines=[*duel.facts, *outlook(duel)],
        sections=[Section(_("True win rates (95% sure)"), rates), *rating_sections(_, [a, b])],
        notes=[*_settings(_, a, b), *rating_notes(_, [a, b]), *notes, *cautions],
        picture=_picture(duel),
        data={
            "p_a_better": comparison.p_a_better,
            "difference": comparison.difference,
            "difference_interval": comparison.interval,
            "leader": comparison.leader,
            "games_to_settle": more and more._asdict(),
            "p_a_stronger": duel.p_a_stronger,
            "groups": [a.data(_), b.data(_)],
        },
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


def _picture(duel: Duel) -> Picture:
    _ = duel.language
    # The side that the header's number is about goes first, and so shares its colour.
    first, second, chance = duel.ranked(duel.chance)
    if duel.pairing is Subjects.HALVES:
        first, second, chance = duel.b, duel.a, percent(1 - duel.chance)
    name = shortened(first.name, _LONGEST_CAPTION_NAME)
    _difference, low, high = duel.gap(first)
    subtitle = _("gap: {low} to {high} points", low=low, high=high)
    caption = _("that {name} is higher", name=name)
    if duel.by_strength and first.performance and second.performance:
        subtitle = _(
            "performance {first} vs {second}",
            first=rating_text(first.performance.rating),
            second=rating_text(second.performance.rating),
        )
        caption = _("that {name} is stronger", name=name)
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
