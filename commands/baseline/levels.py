"""One column in words: its rule, and the reply that gives P(y|x₁) at each of its levels."""

from collections.abc import Sequence

from commands.baseline.model import model_lines, model_notes
from commands.baseline.view import BaselineView, counted, interval_row, level_data
from commands.kit import Context
from commands.kit.buttons import Paging
from commands.kit.reply import Fact, Picture, Reply
from commands.wording.fitting import fitted_sections
from commands.wording.phrases import listed
from core.baselines.rules import ColumnRule, LevelShare
from core.plots.specs import INTERVAL_ROWS_A_PAGE, IntervalsSpec, Marker

_LONGEST_VALUE = 24


def levels_reply(ctx: Context, view: BaselineView, rule: ColumnRule, page_number: int) -> Reply:
    _ = ctx.language
    focus = view.outcome(view.baselines.focus)
    page = Paging(page_number, len(rule.levels), INTERVAL_ROWS_A_PAGE)
    shown = rule.levels[page.span]
    facts = [
        Fact(
            view.value(rule, level, _LONGEST_VALUE),
            _.plural(
                "{share} of {count} row",
                "{share} of {count} rows",
                level.focus.rows,
                share=view.with_interval(level.focus),
            ),
        )
        for level in shown
    ]
    notes = [*view.unreadable_notes, *view.stray_notes([rule.name]), *page.notes(ctx)]
    if rule.level_count > len(rule.levels):
        notes.append(
            _(
                "Only the {shown} commonest of its {count:,} values are listed.",
                shown=len(rule.levels),
                count=rule.level_count,
            )
        )
    headline = _headline(view, rule)
    return Reply(
        headline=headline,
        lines=[_meaning(view, rule)],
        details=[
            _accuracy(view, rule),
            _guesses(view, rule),
            *view.outcome_facts,
            *model_lines(view),
            *fitted_sections(_, _("Share of {outcome}", outcome=focus), facts),
            *model_notes(view),
            *view.notes,
        ],
        notes=notes,
        picture=_picture(view, rule, shown, headline),
        data={"column": rule.name, "levels": [level_data(level) for level in rule.levels]},
    )


def _headline(view: BaselineView, rule: ColumnRule) -> str:
    _ = view.language
    name = view.quoted_column(rule.name)
    if rule.shift is None:
        return _("{name} alone gets {accuracy} right", name=name, accuracy=counted(rule.accuracy))
    return _(
        "{name} moves the share of {outcome} from {high} to {low}",
        name=name,
        outcome=view.outcome(view.baselines.focus),
        high=counted(rule.shift.highest.focus),
        low=counted(rule.shift.lowest.focus),
    )


def _meaning(view: BaselineView, rule: ColumnRule) -> str:
    _ = view.language
    if rule.possible_leak:
        return _("It predicts almost perfectly. Check that it is known before the outcome.")
    if rule.beats_majority:
        return _("That is more than luck, and it makes for better guesses.")
    if rule.informative:
        return _("That is more than luck, but not enough to make better guesses.")
    return _("Can't tell yet whether it matters: among a table's columns, this could be luck.")


def _picture(
    view: BaselineView, rule: ColumnRule, shown: Sequence[LevelShare], headline: str
) -> Picture:
    _ = view.language
    found = view.baselines
    focus, overall = view.outcome(found.focus), found.classes[found.focus]
    rows = tuple(
        interval_row(
            view.value(rule, level, _LONGEST_VALUE), level.focus, emphasised=level.stands_out
        )
        for level in shown
    )
    number, caption = counted(rule.accuracy), _("accuracy")
    if rule.shift:
        spread = rule.shift.highest.focus.value - rule.shift.lowest.focus.value
        number, caption = f"{100 * spread:.1f}", _("points apart")
    spec = IntervalsSpec(
        view.header(view.column(rule.name), number, caption),
        _("Share of {outcome}", outcome=focus),
        rows,
        Marker(overall.value, _("overall {rate}", rate=counted(overall))),
    )
    alt_text = _(
        "The share of {outcome} at each value of the column, with 95% intervals, "
        "against the overall {rate}. {verdict}",
        outcome=focus,
        rate=counted(overall),
        verdict=headline,
    )
    return Picture(spec, alt_text)


def rule_facts(view: BaselineView, rule: ColumnRule) -> list[Fact]:
    return [_accuracy(view, rule), _guesses(view, rule), _shift(view, rule)]


def _accuracy(view: BaselineView, rule: ColumnRule) -> Fact:
    _ = view.language
    accuracy = view.with_interval(rule.accuracy)
    if rule.possible_leak:
        accuracy = _("{accuracy}, a possible leak", accuracy=accuracy)
    elif not rule.beats_majority:
        accuracy = _("{accuracy}, no clear gain", accuracy=accuracy)
    return Fact(_("Accuracy"), accuracy)


def _guesses(view: BaselineView, rule: ColumnRule) -> Fact:
    _ = view.language
    usual = view.outcome(view.baselines.majority_class)
    if not rule.exceptions:
        return Fact(_("Rule"), _("always guess {outcome}", outcome=usual))
    values: dict[str, list[str]] = {}
    for level in rule.exceptions:
        values.setdefault(level.guess, []).append(view.quoted_value(rule, level))
    cases = listed(
        _,
        (
            _(
                "guess {outcome} if it is {values}",
                outcome=view.outcome(guess),
                values=_(" or ").join(texts),
            )
            for guess, texts in values.items()
        ),
    )
    if more := rule.exception_count - len(rule.exceptions):
        cases = _.plural(
            "{cases}, with {count} more exception",
            "{cases}, with {count} more exceptions",
            more,
            cases=cases,
        )
    return Fact(_("Rule"), _("{cases}; otherwise {outcome}", cases=cases, outcome=usual))


def _shift(view: BaselineView, rule: ColumnRule) -> Fact:
    _ = view.language
    shift = rule.shift
    term = _("Share of {outcome}", outcome=view.outcome(view.baselines.focus))
    if shift is None:
        return Fact(term, _("no two values have enough rows to compare"))
    text = _(
        "{high} for {highest}, but {low} for {lowest}",
        high=counted(shift.highest.focus),
        highest=view.quoted_value(rule, shift.highest),
        low=counted(shift.lowest.focus),
        lowest=view.quoted_value(rule, shift.lowest),
    )
    if not rule.informative:
        text = _("{shift}, which could be luck", shift=text)
    return Fact(term, text)
