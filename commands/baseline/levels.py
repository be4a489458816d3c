"""The reply about one column: P(y|x₁) at each of its levels, against P(y)."""

from collections.abc import Sequence

from commands.baseline import verdicts
from commands.baseline.report import Report, counted, level_data
from commands.baseline.rules import accuracy_fact, guess_fact
from commands.kit import Context
from commands.kit.paging import Paging
from commands.kit.reply import Fact, Picture, Reply
from commands.wording.fitting import fitted_sections
from core.baselines.rules import ColumnRule, LevelShare
from core.plots.specs import INTERVAL_ROWS_A_PAGE, Header, IntervalRow, IntervalsSpec, Marker

_LONGEST_VALUE = 24


def levels_reply(ctx: Context, report: Report, rule: ColumnRule, page_number: int) -> Reply:
    _ = ctx.language
    focus = report.outcome(report.baselines.focus)
    page = Paging(page_number, len(rule.levels), INTERVAL_ROWS_A_PAGE)
    shown = rule.levels[page.span]
    facts = [
        Fact(
            report.value(rule, level, _LONGEST_VALUE),
            _.plural(
                "{share} of {count} row",
                "{share} of {count} rows",
                level.focus.rows,
                share=report.with_interval(level.focus),
            ),
        )
        for level in shown
    ]
    notes = [*report.stray_notes([rule.name]), *page.notes(ctx)]
    if rule.level_count > len(rule.levels):
        notes.append(
            _(
                "Only the {shown} commonest of its {count:,} values are listed.",
                shown=len(rule.levels),
                count=rule.level_count,
            )
        )
    headline = _headline(report, rule)
    return Reply(
        headline=headline,
        lines=[_meaning(report, rule)],
        details=[
            accuracy_fact(report, rule),
            guess_fact(report, rule),
            *verdicts.outcome_facts(report),
            *verdicts.model_lines(report),
            *fitted_sections(_, _("Share of {outcome}", outcome=focus), facts),
            *verdicts.model_notes(report),
            *report.notes,
        ],
        notes=notes,
        picture=_picture(report, rule, shown, headline),
        data={"column": rule.name, "levels": [level_data(level) for level in rule.levels]},
    )


def _headline(report: Report, rule: ColumnRule) -> str:
    _ = report.language
    name = report.quoted_column(rule.name)
    if rule.shift is None:
        return _("{name} alone gets {accuracy} right", name=name, accuracy=counted(rule.accuracy))
    return _(
        "{name} moves the share of {outcome} from {high} to {low}",
        name=name,
        outcome=report.outcome(report.baselines.focus),
        high=counted(rule.shift.highest.focus),
        low=counted(rule.shift.lowest.focus),
    )


def _meaning(report: Report, rule: ColumnRule) -> str:
    _ = report.language
    if rule.possible_leak:
        return _("It predicts almost perfectly. Check that it is known before the outcome.")
    if rule.beats_majority:
        return _("That is more than luck, and it makes for better guesses.")
    if rule.informative:
        return _("That is more than luck, but not enough to make better guesses.")
    return _("Can't tell yet whether it matters: among a table's columns, this could be luck.")


def _picture(
    report: Report, rule: ColumnRule, shown: Sequence[LevelShare], headline: str
) -> Picture:
    _ = report.language
    found = report.baselines
    focus, overall = report.outcome(found.focus), found.classes[found.focus]
    rows = tuple(
        IntervalRow(
            report.value(rule, level, _LONGEST_VALUE),
            level.focus.value,
            level.focus.interval,
            counted(level.focus),
            emphasised=level.stands_out,
        )
        for level in shown
    )
    number, caption = counted(rule.accuracy), _("accuracy")
    if rule.shift:
        spread = rule.shift.highest.focus.value - rule.shift.lowest.focus.value
        number, caption = f"{100 * spread:.1f}", _("points apart")
    spec = IntervalsSpec(
        Header(
            report.column(rule.name),
            "",
            _("{rows:,} rows, 95% intervals", rows=found.rows),
            number,
            caption,
        ),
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
