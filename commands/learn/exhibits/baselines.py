"""Exhibits on the generated table."""

from commands.kit import N_, Language
from commands.learn.exhibits.parts import bar, bars_picture, heading
from commands.learn.model import Exhibit
from commands.wording.numbers import percent
from core.baselines.rules import ColumnRule
from core.lessons import table
from core.plots.specs import Marker

_OPPONENTS = {
    "weaker": N_("weaker opponent"),
    "equal": N_("equal opponent"),
    "stronger": N_("stronger opponent"),
}
_COLUMNS_SHOWN = 3


def outcomes(_: Language) -> Exhibit:
    classes = table.baselines(table.TARGET).classes
    bars = [
        bar(_("Wins"), classes["win"].value),
        bar(_("Losses"), classes["loss"].value, emphasised=True),
    ]
    header = heading("P(y)", _("{count:,} generated games", count=table.ROWS))
    return Exhibit(bars_picture(_, header, _("share of the rows"), bars), _figures())


def one_column(_: Language) -> Exhibit:
    wins = {level.value: level.focus.value for level in _opponent().levels}
    bars = [
        bar(_(label), wins[name], emphasised=wins[name] < 0.5) for name, label in _OPPONENTS.items()
    ]
    header = heading("P(y|x₁)", _("x₁ is the opponent"), _figures()["column"], _("guesses right"))
    figures = {name: percent(wins[name]) for name in _OPPONENTS}
    return Exhibit(bars_picture(_, header, _("share of games won"), bars), _figures() | figures)


def gap(_: Language) -> Exhibit:
    bars = [
        bar(_("P(y): always guess a win"), 1 - table.baselines(table.TARGET).majority.value),
        bar(_("P(y|x₁): go by the opponent"), 1 - _opponent().accuracy.value),
        bar(_("the true Bayes error"), table.bayes_error(), emphasised=True),
    ]
    header = heading(_("The gap"), _("shorter is better"), bars[-1].value, _("Bayes error"))
    return Exhibit(bars_picture(_, header, _("guesses wrong"), bars), _figures())


def skewed(_: Language) -> Exhibit:
    accuracy = table.baselines(table.RARE).majority.value
    bars = [
        bar(_("of all rows"), accuracy),
        bar(_("of games that began on time"), 1),
        bar(_("of games that began late"), 0, emphasised=True),
    ]
    header = heading(_("Always guess “on time”"), _("accurate, and useless"))
    figures = {"accuracy": percent(accuracy), "rare": percent(1 - accuracy)}
    return Exhibit(bars_picture(_, header, _("guesses right"), bars), figures)


def identifiers(_: Language) -> Exhibit:
    known, fresh = table.memorised_accuracy(table.IDENTIFIER)
    bars = [
        bar(_("on the rows it learned from"), known, emphasised=True),
        bar(_("on new rows"), fresh),
    ]
    header = heading(_("A rule made from IDs"), _("learned from half of the table"))
    figures = {"known": bars[0].value, "fresh": bars[1].value}
    return Exhibit(bars_picture(_, header, _("guesses right"), bars), figures)


def undetermined(_: Language) -> Exhibit:
    found = table.baselines(table.RANDOM)
    bars = [bar(_("P(y): no column"), found.majority.value, emphasised=True)]
    bars += (
        bar(_("by the column {name}", name=rule.name), rule.accuracy.value)
        for rule in found.columns[:_COLUMNS_SHOWN]
    )
    header = heading(_("Predicting a coin toss"), _("even the best columns add nothing"))
    figures = {"majority": bars[0].value, "column": bars[1].value}
    return Exhibit(bars_picture(_, header, _("guesses right"), bars), figures)


def ladder(_: Language) -> Exhibit:
    found, figures = table.baselines(table.TARGET), _figures()
    bars = [
        bar(_("toss a coin"), 1 / len(found.classes)),
        bar("P(y)", found.majority.value),
        bar("P(y|x₁)", _opponent().accuracy.value, emphasised=True),
    ]
    header = heading(
        _("What a model must beat"),
        _("on the generated table"),
        figures["column"],
        _("the baseline"),
    )
    ceiling = Marker(1 - table.bayes_error(), _("ceiling {accuracy}", accuracy=figures["ceiling"]))
    return Exhibit(bars_picture(_, header, _("guesses right"), bars, ceiling), figures)


def _opponent() -> ColumnRule:
    return next(rule for rule in table.baselines(table.TARGET).columns if rule.name == "opponent")


def _figures() -> dict[str, str]:
    majority, column = table.baselines(table.TARGET).majority.value, _opponent().accuracy.value
    return {
        "rows": f"{table.ROWS:,}",
        "majority": percent(majority),
        "majority_error": percent(1 - majority),
        "column": percent(column),
        "column_error": percent(1 - column),
        "ceiling": percent(1 - table.bayes_error()),
        "bayes_error": percent(table.bayes_error()),
    }
