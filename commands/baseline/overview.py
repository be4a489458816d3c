"""The reply that ranks every column against the majority rule."""

from collections.abc import Sequence

from commands.baseline import forecasts, verdicts
from commands.baseline.report import Report, counted
from commands.baseline.rules import rule_facts
from commands.kit import N_, Context
from commands.kit.paging import Paging
from commands.kit.reply import Fact, Picture, Reply, Section
from commands.wording.fitting import as_many_as_fit, fact_length
from core.analysis.features import Unusable
from core.baselines.rules import ColumnRule, Proportion
from core.plots.specs import Header, IntervalRow, IntervalsSpec, Marker
from core.stats.scoring import Verdict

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
    model = found.model
    details = [
        *verdicts.model_lines(report),
        *verdicts.outcome_facts(report),
        verdicts.bound_fact(report),
        *verdicts.explanations(report),
        *sections,
        *_set_aside(ctx, report, Unusable.IDENTIFIER, Unusable.CONSTANT),
        *verdicts.model_notes(report),
        *report.notes,
    ]
    notes = [
        *_set_aside(ctx, report, Unusable.AMBIGUOUS_DATES),
        *report.stray_notes([*report.strays]),
    ]
    warnings, hindsight = verdicts.warnings(ctx, report), verdicts.hindsight_notes(ctx, report)
    if model and model.forecasts and model.probability_of:
        graded, rival = model.forecasts, model.forecasts.best_column
        # A column that matches a model is often one that is known only afterwards.
        suspect = rival and rival.edge.verdict is not Verdict.BETTER
        return Reply(
            forecasts.headline(report, graded),
            [*forecasts.scores(report, graded), *warnings],
            notes=[*(hindsight if suspect else []), *notes],
            details=[
                *forecasts.details(report, graded),
                verdicts.headline(report),
                *details,
                *page.notes(ctx),
            ],
            picture=forecasts.picture(report, graded, model.probability_of),
        )
    return Reply(
        verdicts.headline(report),
        [verdicts.sure(report), *warnings],
        notes=[*notes, *page.notes(ctx)],
        details=[*details, *hindsight],
        picture=_picture(report, shown),
    )


def _page_size(facts: Sequence[Sequence[Fact]]) -> int:
    """Fewer columns go on a page if long values would make any page too long to send."""
    lengths = sorted((sum(map(fact_length, column)) for column in facts), reverse=True)
    fitting = (size for size in _PAGE_SIZES if sum(lengths[:size]) <= _ROOM_FOR_COLUMNS)
    return next(fitting, _PAGE_SIZES[-1])


def _set_aside(ctx: Context, report: Report, *reasons: Unusable) -> list[str]:
    _ = report.language
    notes, set_aside = [], report.baselines.set_aside
    for reason in reasons:
        if columns := [report.column(name) for name, why in set_aside.items() if why is reason]:
            names = as_many_as_fit(_, columns, _ROOM_FOR_SET_ASIDE)
            notes.append(_(_SET_ASIDE[reason], names=names, dates=ctx.syntax.option("dates")))
    return notes


def _row(name: str, accuracy: Proportion, *, emphasised: bool) -> IntervalRow:
    return IntervalRow(
        name, accuracy.value, accuracy.interval, counted(accuracy), emphasised=emphasised
    )


def _picture(report: Report, shown: Sequence[ColumnRule]) -> Picture:
    _ = report.language
    found = report.baselines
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
