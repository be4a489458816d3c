"""The reply that ranks every column against the majority rule."""

from collections.abc import Sequence

from commands.baseline import verdicts
from commands.baseline.report import Report, counted
from commands.baseline.rules import rule_facts
from commands.kit.context import Context
from commands.kit.language import N_
from commands.kit.paging import Paging
from commands.kit.reply import Fact, Picture, Reply, Section
from commands.kit.wording.fitting import as_many_as_fit, fact_length
from core.baselines.results import ColumnRule, Proportion, Unusable
from core.plots.specs import Header, IntervalRow, IntervalsSpec, Marker

_PAGE_SIZES = (8, 6, 4)
_ROOM_FOR_COLUMNS = 2_700
_ROOM_FOR_SET_ASIDE = 120
_SET_ASIDE = {
    Unusable.AMBIGUOUS_DATES: N_(
        "Set aside, as I can't tell the day from the month: {names}. "
        "Give the order in {dates}, or write the dates as 2025-03-04."
    ),
    Unusable.IDENTIFIER: N_("Set aside as IDs, whose values seldom repeat: {names}"),
    Unusable.CONSTANT: N_("Set aside as the same in every row: {names}"),
}


def overview_reply(ctx: Context, report: Report, page_number: int) -> Reply:
    found = report.baselines
    facts = [rule_facts(report, rule) for rule in found.columns]
    page = Paging(page_number, len(facts), _page_size(facts))
    shown = found.columns[page.span]
    sections = [
        Section(f"{rank}. {report.column(rule.name)}", facts[rank - 1])
        for rank, rule in enumerate(shown, page.span.start + 1)
    ]
    return Reply(
        headline=verdicts.headline(report),
        lines=[
            *verdicts.model_lines(report),
            *verdicts.outcome_facts(report),
            verdicts.bound_fact(report),
            *verdicts.warnings(ctx, report),
        ],
        sections=sections,
        notes=[
            *_set_aside(ctx, report),
            *verdicts.hindsight_notes(ctx, report),
            *verdicts.model_notes(report),
            *report.notes,
            *page.notes(ctx),
        ],
        picture=_picture(report, shown),
    )


def _page_size(facts: Sequence[Sequence[Fact]]) -> int:
    """Fewer columns go on a page if long values would make any page too long to send."""
    lengths = sorted((sum(map(fact_length, column)) for column in facts), reverse=True)
    fitting = (size for size in _PAGE_SIZES if sum(lengths[:size]) <= _ROOM_FOR_COLUMNS)
    return next(fitting, _PAGE_SIZES[-1])


def _set_aside(ctx: Context, report: Report) -> list[str]:
    _, notes, set_aside = report.language, [], report.baselines.set_aside
    for reason, note in _SET_ASIDE.items():
        if columns := [report.column(name) for name, why in set_aside.items() if why is reason]:
            names = as_many_as_fit(_, columns, _ROOM_FOR_SET_ASIDE)
            notes.append(_(note, names=names, dates=ctx.syntax.option("dates")))
    return notes


def _row(name: str, accuracy: Proportion, *, emphasised: bool) -> IntervalRow:
    return IntervalRow(
        name, accuracy.value, accuracy.interval, counted(accuracy), emphasised=emphasised
    )


def _picture(report: Report, shown: Sequence[ColumnRule]) -> Picture:
    _, found = report.language, report.baselines
    leading = found.best.accuracy if found.best else found.majority
    starred = found.best.name if found.best and not found.model else None
    rows = [
        _row(report.column(rule.name), rule.accuracy, emphasised=rule.name == starred)
        for rule in shown
    ]
    number, caption = counted(leading), _("the score to beat")
    if found.model:
        rows.append(_row(_("The model"), found.model.accuracy, emphasised=True))
        rows.sort(key=lambda row: -row.point)
        number, caption = counted(found.model.accuracy), _("the model's accuracy")
    elif found.best and found.best.possible_leak:
        caption = _("a possible leak")
    majority = _("majority rule {accuracy}", accuracy=counted(found.majority))
    spec = IntervalsSpec(
        Header(
            report.title,
            "",
            _("{rows:,} rows, 95% intervals", rows=found.rows),
            number,
            caption,
        ),
        _("accuracy"),
        tuple(rows) or (_row(_("no column"), found.majority, emphasised=False),),
        Marker(found.majority.value, majority),
    )
    alt_text = _(
        "Each column's accuracy with its 95% interval, best first, "
        "against a line for the majority rule at {accuracy}. {verdict}",
        accuracy=counted(found.majority),
        verdict=verdicts.headline(report),
    )
    return Picture(spec, alt_text)
