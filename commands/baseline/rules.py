"""Words for the rule that one column gives."""

from commands.baseline.report import Report, counted
from commands.kit.reply import Fact
from commands.wording.phrases import listed
from core.baselines.rules import ColumnRule


def rule_facts(report: Report, rule: ColumnRule) -> list[Fact]:
    return [accuracy_fact(report, rule), guess_fact(report, rule), _shift(report, rule)]


def accuracy_fact(report: Report, rule: ColumnRule) -> Fact:
    _ = report.language
    accuracy = report.with_interval(rule.accuracy)
    if rule.possible_leak:
        accuracy = _("{accuracy}, a possible leak", accuracy=accuracy)
    elif not rule.beats_majority:
        accuracy = _("{accuracy}, no clear gain", accuracy=accuracy)
    return Fact(_("Accuracy"), accuracy)


def guess_fact(report: Report, rule: ColumnRule) -> Fact:
    _ = report.language
    usual = report.outcome(report.baselines.majority_class)
    if not rule.exceptions:
        return Fact(_("Rule"), _("always guess {outcome}", outcome=usual))
    values: dict[str, list[str]] = {}
    for level in rule.exceptions:
        values.setdefault(level.guess, []).append(report.quoted_value(rule, level))
    cases = listed(
        _,
        (
            _(
                "guess {outcome} if it is {values}",
                outcome=report.outcome(guess),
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


def _shift(report: Report, rule: ColumnRule) -> Fact:
    _ = report.language
    shift = rule.shift
    term = _("Share of {outcome}", outcome=report.outcome(report.baselines.focus))
    if shift is None:
        return Fact(term, _("no two values have enough rows to compare"))
    text = _(
        "{high} for {highest}, but {low} for {lowest}",
        high=counted(shift.highest.focus),
        highest=report.quoted_value(rule, shift.highest),
        low=counted(shift.lowest.focus),
        lowest=report.quoted_value(rule, shift.lowest),
    )
    if not rule.informative:
        text = _("{shift}, which could be luck", shift=text)
    return Fact(term, text)
