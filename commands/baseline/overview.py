"""The reply that ranks every column against the majority rule."""

from collections.abc import Sequence

from commands.baseline.classes import CLASSES_A_PAGE, class_facts, rarest_class_line, recall_picture
from commands.baseline.levels import rule_facts
from commands.baseline.model import (
    accuracy_headline,
    brier_details,
    brier_headline,
    brier_scores,
    calibration_of,
    model_lines,
    model_notes,
)
from commands.baseline.view import BaselineView, counted, interval_row
from commands.kit import N_, Context
from commands.kit.buttons import Paging
from commands.kit.reply import Fact, Picture, Reply, Section
from commands.wording.fitting import as_many_as_fit, fact_length, fitted_sections
from commands.wording.phrases import listed
from core.analysis.features import Unusable
from core.baselines.analysis import PairRule
from core.baselines.rules import ColumnRule
from core.plots.specs import IntervalsSpec, Marker
from core.stats.scoring import Verdict

_PAGE_SIZES = (8, 6, 4, 2)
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
_MOST_LEAKS_LISTED = 3
_PROMISING_GAIN = 0.1  # in accuracy, which only a short table fails to confirm


def overview_reply(ctx: Context, view: BaselineView, page_number: int) -> Reply:
    _ = ctx.language
    found = view.baselines
    facts = [rule_facts(view, rule) for rule in found.columns]
    model = found.model
    classes = class_facts(view, model) if model else []
    class_page = Paging(page_number, len(classes), CLASSES_A_PAGE)
    taken = sum(sorted(map(fact_length, classes))[-CLASSES_A_PAGE:])
    page = Paging(page_number, len(facts), _page_size(facts, _ROOM_FOR_COLUMNS - taken))
    page_notes = max(page, class_page, key=lambda one: one.count).notes(ctx)
    shown = found.columns[page.span]
    sections = [
        Section(f"{rank}. {view.column(rule.name)}", facts[rank - 1])
        for rank, rule in enumerate(shown, page.span.start + 1)
    ]
    details = [
        *model_lines(view),
        *view.outcome_facts,
        *_pair_facts(view),
        _bound(view),
        *([_why_none_helps(view)] if found.columns and not (found.best or found.pair) else []),
        *fitted_sections(_, _("What the model took each class for"), classes[class_page.span]),
        *sections,
        *_set_aside(ctx, view, Unusable.IDENTIFIER, Unusable.CONSTANT),
        *model_notes(view),
        *view.notes,
    ]
    notes = [
        *view.unreadable_notes,
        *_set_aside(ctx, view, Unusable.AMBIGUOUS_DATES),
        *view.stray_notes([*view.strays]),
    ]
    warnings, hindsight = _warnings(ctx, view), _hindsight_notes(ctx, view)
    if model and model.forecasts and model.probability_of:
        graded = model.forecasts
        # A column that matches a model is often one that is known only afterwards.
        rivals = filter(None, (graded.best_column, graded.best_pair))
        suspect = any(rival.edge.verdict is not Verdict.BETTER for rival in rivals)
        return Reply(
            brier_headline(view, graded),
            [*brier_scores(view, graded), *warnings],
            notes=[*(hindsight if suspect else []), *notes],
            details=[
                *brier_details(view, graded),
                _headline(view),
                *details,
                *page_notes,
            ],
            picture=calibration_of(view, graded, model.probability_of),
        )
    headline = _headline(view)
    if model and found.skewed:
        line, picture = rarest_class_line(view, model), recall_picture(view, model, headline)
    else:
        line, picture = _sure(view), _picture(view, shown)
    return Reply(
        headline,
        [line, *warnings],
        notes=[*notes, *page_notes],
        details=[*details, *hindsight],
        picture=picture,
    )


def _page_size(facts: Sequence[Sequence[Fact]], room: int) -> int:
    """Fewer columns go on a page if long values would make any page too long to send."""
    lengths = sorted((sum(map(fact_length, column)) for column in facts), reverse=True)
    fitting = (size for size in _PAGE_SIZES if sum(lengths[:size]) <= room)
    return next(fitting, _PAGE_SIZES[-1])


def _set_aside(ctx: Context, view: BaselineView, *reasons: Unusable) -> list[str]:
    _ = view.language
    notes, set_aside = [], view.baselines.set_aside
    for reason in reasons:
        if columns := [view.column(name) for name, why in set_aside.items() if why is reason]:
            names = as_many_as_fit(_, columns, _ROOM_FOR_SET_ASIDE)
            notes.append(_(_SET_ASIDE[reason], names=names, dates=ctx.syntax.option("dates")))
    return notes


def _picture(view: BaselineView, shown: Sequence[ColumnRule]) -> Picture:
    _ = view.language
    found = view.baselines
    starred = found.best.name if found.best and not (found.model or found.pair) else None
    rows = [
        interval_row(view.column(rule.name), rule.accuracy, emphasised=rule.name == starred)
        for rule in shown
    ]
    if pair := found.pair:
        name = view.short_rule_name(pair.names)
        rows.insert(0, interval_row(name, pair.accuracy, emphasised=not found.model))
    number, caption = counted(found.score_to_beat), _("the score to beat")
    if found.model:
        rows.append(interval_row(_("The model"), found.model.accuracy, emphasised=True))
        rows.sort(key=lambda row: -row.point)
        number, caption = counted(found.model.accuracy), _("the model's accuracy")
    elif (leader := found.pair or found.best) and leader.possible_leak:
        caption = _("a possible leak")
    majority = _("majority rule {accuracy}", accuracy=counted(found.majority))
    spec = IntervalsSpec(
        view.header(view.title, number, caption),
        _("accuracy"),
        tuple(rows) or (interval_row(_("no column"), found.majority, emphasised=False),),
        Marker(found.majority.value, majority),
    )
    alt_text = _(
        "Each column's accuracy with its 95% interval, best first, "
        "against a line for the majority rule at {accuracy}. {verdict}",
        accuracy=counted(found.majority),
        verdict=_headline(view),
    )
    return Picture(spec, alt_text)


def _headline(view: BaselineView) -> str:
    _ = view.language
    found = view.baselines
    if found.model:
        return accuracy_headline(view, found.model)
    leader = found.pair or found.best
    if leader is None:
        majority = counted(found.majority)
        if not found.columns:
            return _("The score to beat is {accuracy}, with no column to go on", accuracy=majority)
        return _("No single column helps: the score to beat is {accuracy}", accuracy=majority)
    names = leader.names if isinstance(leader, PairRule) else [leader.name]
    values = {"accuracy": counted(leader.accuracy), "rule": view.rule_name(names)}
    if leader.possible_leak:
        return _("Going by {rule} gets {accuracy} right, and may be a leak", **values)
    return _("The score to beat is {accuracy}, from {rule}", **values)


def _sure(view: BaselineView) -> str:
    """The interval for the accuracy that the headline leads with."""
    _ = view.language
    found = view.baselines
    region = view.span(found.model.accuracy if found.model else found.score_to_beat)
    return _("{level} sure: {region}", level="95%", region=region)


def _pair_facts(view: BaselineView) -> list[Fact]:
    _ = view.language
    pair = view.baselines.pair
    if pair is None:
        return []
    accuracy = _("right {accuracy}", accuracy=view.with_interval(pair.accuracy))
    return [Fact(view.rule_name(pair.names), accuracy)]


def _bound(view: BaselineView) -> Fact:
    _ = view.language
    return Fact(
        _("Upper bound on the Bayes error"),
        _(
            "{error}, the best rule's error. The least possible error may be much lower.",
            error=view.with_interval(view.baselines.best_error),
        ),
    )


def _warnings(ctx: Context, view: BaselineView) -> list[str]:
    _ = ctx.language
    found = view.baselines
    lines = []
    leaks = [view.quoted_column(rule.name) for rule in found.columns if rule.possible_leak]
    if found.pair and found.pair.possible_leak:
        leaks.append(view.rule_name(found.pair.names))
    if leaks:
        names = leaks[:_MOST_LEAKS_LISTED] + ["…"] * (len(leaks) > _MOST_LEAKS_LISTED)
        lines.append(
            _(
                "Possible leak: the outcome follows almost perfectly from {names}. "
                "If that is known only afterwards, leave it out with {exclude}.",
                names=listed(_, names),
                exclude=ctx.syntax.option("exclude"),
            )
        )
    if found.skewed and not found.model:
        lines.append(
            _(
                "Most outcomes are {outcome}, so accuracy misleads.",
                outcome=view.outcome(found.majority_class),
            )
        )
        if rule := found.balanced:
            lines.append(
                _(
                    "By balanced accuracy, beat {accuracy}, from {rule}.",
                    accuracy=counted(rule.accuracy),
                    rule=view.rule_name(rule.names),
                )
            )
    return lines


def _hindsight_notes(ctx: Context, view: BaselineView) -> list[str]:
    """A warning against columns such as one team's score, which tell too little to be flagged."""
    _ = ctx.language
    best, model = view.baselines.pair or view.baselines.best, view.baselines.model
    rival = model and model.forecasts and model.forecasts.best_column
    if not (best or rival) or (best and best.possible_leak):
        return []
    return [
        _(
            "Only columns that are known before the outcome are fair. {exclude} leaves others out.",
            exclude=ctx.syntax.option("exclude"),
        )
    ]


def _why_none_helps(view: BaselineView) -> str:
    _ = view.language
    found = view.baselines
    top = found.columns[0]
    if top.accuracy.value - found.majority.value >= _PROMISING_GAIN:
        return _(
            "{name} scores {accuracy}, but {rows:,} rows are too few to tell that from luck.",
            name=view.quoted_column(top.name),
            accuracy=counted(top.accuracy),
            rows=found.rows,
        )
    if telling := next((rule for rule in found.columns if rule.informative), None):
        return _(
            "{name} does move the chances, but not far enough to make better guesses. "
            "Columns may do more together.",
            name=view.quoted_column(telling.name),
        )
    return _(
        "The columns may miss what matters, or only work together, or the outcome may be "
        "mostly chance. A small effect also takes more rows to show."
    )
