"""“How well can anyone predict?”, second half: baselines on the generated table."""

from functools import cache

from commands.kit import N_, Language
from commands.kit.reply import Picture
from commands.learn.pages import (
    ON_THE_TABLE,
    Activity,
    Chapter,
    Content,
    bar,
    bars_picture,
    heading,
)
from commands.wording.numbers import percent
from core import lessons
from core.baselines.analysis import Baselines
from core.baselines.rules import ColumnRule
from core.plots.specs import Marker

_KNOWN = Chapter(N_("Baselines on a known table"))
_TRAPS = Chapter(N_("Traps, and an honest baseline"))
_QUIZ = Chapter(N_("Quiz"))
CHAPTERS = _KNOWN, _TRAPS, _QUIZ

_OPPONENTS = {
    "weaker": N_("weaker opponent"),
    "equal": N_("equal opponent"),
    "stronger": N_("stronger opponent"),
}
_COLUMNS_SHOWN = 3


@cache
def figures() -> dict[str, str]:
    """The generated table's numbers, for these pages and the quiz."""
    majority, column = _found().majority.value, _opponent().accuracy.value
    on_time = lessons.table_baselines(lessons.RARE).majority.value
    known, fresh = lessons.memorised_accuracy(lessons.IDENTIFIER)
    return {
        "rows": f"{lessons.TABLE_ROWS:,}",
        "majority": percent(majority),
        "majority_error": percent(1 - majority),
        "column": percent(column),
        "column_error": percent(1 - column),
        "ceiling": percent(1 - lessons.table_bayes_error()),
        "bayes_error": percent(lessons.table_bayes_error()),
        "accuracy": percent(on_time),
        "rare": percent(1 - on_time),
        "known": percent(known, exact=True),
        "fresh": percent(fresh),
    }


@_KNOWN.page(
    "majority", N_("P(y): ignore the inputs"), "baseline", ON_THE_TABLE, activity=Activity.TABLE
)
def _majority(_: Language) -> Content:
    classes = _found().classes
    bars = [
        bar(_("Wins"), classes["win"].value),
        bar(_("Losses"), classes["loss"].value, emphasised=True),
    ]
    header = heading("P(y)", _("{count:,} generated games", count=lessons.TABLE_ROWS))
    text = [
        _(
            "Here are {rows} made-up games. The result depends on the opponent, the side, rest "
            "and luck. We wrote the recipe, so for once we know the Bayes error: {bayes_error}.",
            **figures(),
        ),
        _(
            "The simplest stand-in is P(y), how often each result occurs. Wins are commoner, and "
            "always guessing a win gets {majority} right.",
            **figures(),
        ),
        _("Download the table to check every step yourself."),
    ]
    return bars_picture(_, header, _("share of the rows"), bars), text


@_KNOWN.page(
    "column",
    N_("P(y|x₁): look at one column"),
    "baseline",
    ON_THE_TABLE | {"column": "opponent"},
    activity=Activity.TABLE,
)
def _column(_: Language) -> Content:
    wins = {level.value: level.focus.value for level in _opponent().levels}
    bars = [
        bar(_(label), wins[name], emphasised=wins[name] < 0.5) for name, label in _OPPONENTS.items()
    ]
    header = heading("P(y|x₁)", _("x₁ is the opponent"), figures()["column"], _("guesses right"))
    text = [
        _(
            "Split the rows by one input, x₁, and count again. Wins are {weaker} against weaker "
            "opponents, {equal} against equal ones and {stronger} against stronger ones.",
            weaker=percent(wins["weaker"]),
            equal=percent(wins["equal"]),
            stronger=percent(wins["stronger"]),
        ),
        _(
            "Back the favourite in each group, and you get {column} right on rows that were held "
            "back, up from {majority}.",
            **figures(),
        ),
        _("A column of numbers works too, once it is cut into ranges."),
    ]
    return bars_picture(_, header, _("share of games won"), bars), text


@_KNOWN.page(
    "gap",
    N_("The gap that you normally can't see"),
    "baseline",
    ON_THE_TABLE,
    activity=Activity.TABLE,
)
def _gap(_: Language) -> Content:
    text = [
        _(
            "P(y) misses {majority_error}, and the best single column misses {column_error}. The "
            "true Bayes error is {bayes_error}.",
            **figures(),
        ),
        _(
            "The gap is what a model could gain by using opponent, side and rest together. What "
            "remains is luck, which nothing can predict."
        ),
        _(
            "With real data you get only the first two bars. You know that the floor is no higher "
            "than those, but not how much lower."
        ),
    ]
    return _errors_picture(_), text


@_TRAPS.page(
    "skew",
    N_("Skewed labels flatter a useless model"),
    "baseline",
    ON_THE_TABLE | {"target": lessons.RARE},
    activity=Activity.TABLE,
)
def _skew(_: Language) -> Content:
    accuracy = lessons.table_baselines(lessons.RARE).majority.value
    bars = [
        bar(_("of all rows"), accuracy),
        bar(_("of games that began on time"), 1),
        bar(_("of games that began late"), 0, emphasised=True),
    ]
    header = heading(_("Always guess “on time”"), _("accurate, and useless"))
    text = [
        _(
            "Only {rare} of the games in our table began late. A model that always says “on time” "
            "is {accuracy} accurate, and never catches a late start.",
            **figures(),
        ),
        _(
            "So a high accuracy means nothing by itself. Set it beside P(y), and check the rare "
            "class separately."
        ),
    ]
    return bars_picture(_, header, _("guesses right"), bars), text


@_TRAPS.page(
    "ids",
    N_("An ID column is perfect, and worthless"),
    "baseline",
    ON_THE_TABLE,
    activity=Activity.TABLE,
)
def _ids(_: Language) -> Content:
    known, fresh = lessons.memorised_accuracy(lessons.IDENTIFIER)
    bars = [
        bar(_("on the rows it learned from"), known, emphasised=True),
        bar(_("on new rows"), fresh),
    ]
    header = heading(_("A rule made from IDs"), _("learned from half of the table"))
    text = [
        _(
            "Every game has its own ID. Learn the result for each ID, and you score {known} on "
            "the rows that you learned from.",
            **figures(),
        ),
        _(
            "On new rows no ID is familiar, so the rule falls back on P(y) and scores {fresh}. "
            "Names and timestamps set the same trap.",
            **figures(),
        ),
        _(
            "Always score a rule on rows that it has not seen. Cross-validation does so by "
            "holding back each part of the table in turn."
        ),
    ]
    return bars_picture(_, header, _("guesses right"), bars), text


@_TRAPS.page(
    "chance",
    N_("Some outcomes are not in the inputs"),
    "baseline",
    ON_THE_TABLE | {"target": lessons.RANDOM},
    activity=Activity.TABLE,
)
def _chance(_: Language) -> Content:
    found = lessons.table_baselines(lessons.RANDOM)
    bars = [bar(_("P(y): no column"), found.majority.value, emphasised=True)]
    bars += (
        bar(_("by the column {name}", name=rule.name), rule.accuracy.value)
        for rule in found.columns[:_COLUMNS_SHOWN]
    )
    header = heading(_("Predicting a coin toss"), _("even the best columns add nothing"))
    text = [
        _(
            "Our table also records a coin toss. P(y) calls it right {majority} of the time, and "
            "the best column manages {column}.",
            majority=bars[0].value,
            column=bars[1].value,
        ),
        _(
            "When no column moves P(y|x₁) away from P(y), there are three suspects. The inputs "
            "miss what matters, or they work only in combination, or the outcome is mostly "
            "chance."
        ),
        _("A bigger model can help only with the second."),
    ]
    return bars_picture(_, header, _("guesses right"), bars), text


@_TRAPS.page(
    "honest", N_("Choose an honest baseline"), "baseline", ON_THE_TABLE, activity=Activity.TABLE
)
def _honest(_: Language) -> Content:
    bars = [
        bar(_("toss a coin"), 1 / len(_found().classes)),
        bar("P(y)", _found().majority.value),
        bar("P(y|x₁)", _opponent().accuracy.value, emphasised=True),
    ]
    title, subtitle = _("What a model must beat"), _("on the generated table")
    header = heading(title, subtitle, bars[-1].value, _("the baseline"))
    label = _("ceiling {accuracy}", accuracy=figures()["ceiling"])
    ceiling = Marker(1 - lessons.table_bayes_error(), label)
    text = [
        _(
            "Beating a coin toss proves little. On our table, P(y) gives {majority} for free, and "
            "one column gives {column}. A model has to beat that to earn its keep.",
            **figures(),
        ),
        _(
            "Use the best simple rule, score it on the same unseen rows as the model, and allow "
            "for luck in the difference."
        ),
        _(
            "Be wary of great scores too. Nothing can average over {ceiling} here, so a model far "
            "above that has seen the answers.",
            **figures(),
        ),
    ]
    return bars_picture(_, header, _("guesses right"), bars, ceiling), text


@_QUIZ.page(
    "quiz", N_("Check what you have learned"), "predict", {"record": "7-3"}, activity=Activity.QUIZ
)
def _quiz(_: Language) -> Content:
    text = [
        _(
            "Back the favourite, and accept that some error is nobody's fault. You seldom know "
            "how much, so judge a model against simple rules on unseen rows."
        ),
        _("The quiz is short, and only you see your answers. Each comes with an explanation."),
    ]
    return _errors_picture(_), text


def _errors_picture(_: Language) -> Picture:
    bars = [
        bar(_("P(y): always guess a win"), 1 - _found().majority.value),
        bar(_("P(y|x₁): go by the opponent"), 1 - _opponent().accuracy.value),
        bar(_("the true Bayes error"), lessons.table_bayes_error(), emphasised=True),
    ]
    header = heading(_("The gap"), _("shorter is better"), bars[-1].value, _("Bayes error"))
    return bars_picture(_, header, _("guesses wrong"), bars)


def _found() -> Baselines:
    return lessons.table_baselines(lessons.TARGET)


def _opponent() -> ColumnRule:
    return next(rule for rule in _found().columns if rule.name == "opponent")
