"""A model class by class: its confusion table, recall and precision."""

from commands.baseline.view import BaselineView, counted, interval_row
from commands.kit.reply import Fact, Picture
from commands.wording.numbers import percent
from commands.wording.phrases import listed
from core.baselines.classes import ClassScore
from core.baselines.model import ModelScore
from core.plots.specs import IntervalsSpec, Marker

CLASSES_A_PAGE = 5

_MOST_GUESSES_LISTED = 3


def class_facts(view: BaselineView, model: ModelScore) -> list[Fact]:
    """The rows of the confusion table, rarest class first."""
    _ = view.language

    def row(found: ClassScore, rows: int) -> str:
        guesses = sorted(found.guesses.items(), key=lambda guess: -guess[1])
        shown = {name: count for name, count in guesses[:_MOST_GUESSES_LISTED] if count}
        cells = [
            _("{count:,} as {outcome}", count=count, outcome=view.outcome(name))
            for name, count in shown.items()
        ]
        if others := rows - sum(shown.values()):
            cells.append(_("{count:,} otherwise", count=others))
        return _("{guesses}; {scores}", guesses=listed(_, cells), scores=_scores(view, found))

    return [
        Fact(view.outcome(name), row(found, found.recall.rows))
        for name, found in reversed(model.classes.items())
        if found.recall
    ]


def rarest_class_line(view: BaselineView, model: ModelScore) -> str:
    _ = view.language
    name, found, recall = next(
        (name, one, one.recall) for name, one in reversed(model.classes.items()) if one.recall
    )
    return _(
        "It catches {caught:,} of {rows:,} {outcome}: {scores}.",
        caught=recall.count,
        rows=recall.rows,
        outcome=view.outcome(name),
        scores=_scores(view, found),
    )


def recall_picture(view: BaselineView, model: ModelScore, headline: str) -> Picture:
    _ = view.language
    rows = [interval_row(_("The model"), model.balanced, emphasised=True)]
    if rule := view.baselines.balanced:
        rows.append(interval_row(view.short_rule_name(rule.names), rule.accuracy, emphasised=False))
    recalls = [(name, one.recall) for name, one in reversed(model.classes.items()) if one.recall]
    rows += (
        interval_row(_("recall: {outcome}", outcome=view.outcome(name)), recall, emphasised=False)
        for name, recall in recalls[:CLASSES_A_PAGE]
    )
    floor = round(model.balanced.value - model.balanced_against_majority.gain, 12)
    spec = IntervalsSpec(
        view.header(view.title, counted(model.balanced), _("balanced accuracy")),
        _("recall, and its mean"),
        tuple(rows),
        Marker(floor, _("majority rule {accuracy}", accuracy=percent(floor, exact=True))),
    )
    alt_text = _(
        "The model's balanced accuracy and its recall of each class, with 95% intervals. {verdict}",
        verdict=headline,
    )
    return Picture(spec, alt_text)


def _scores(view: BaselineView, found: ClassScore) -> str:
    _ = view.language
    recall = counted(found.recall) if found.recall else ""
    if found.precision is None:
        return _("recall {recall}, never guessed", recall=recall)
    return _(
        "recall {recall}, precision {precision}", recall=recall, precision=counted(found.precision)
    )
