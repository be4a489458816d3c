"""How a model stands against the baselines: by accuracy, and by Brier score if it gives chances."""

from commands.baseline.view import BaselineView, counted
from commands.kit import N_
from commands.kit.reply import Fact, Line, Picture
from commands.wording.forecasts import calibration_picture
from commands.wording.numbers import percent
from commands.wording.phrases import listed
from core.baselines.model import ForecastScore, ModelScore, Rival
from core.baselines.rules import AccuracyGain
from core.plots.specs import Header
from core.stats.scoring import Verdict

_STANDINGS = {
    Verdict.BETTER: N_("{brier:.4f}, worse than the model"),
    Verdict.WORSE: N_("{brier:.4f}, better than the model"),
    Verdict.CANT_TELL: N_("{brier:.4f}, too close to tell"),
}


def accuracy_headline(view: BaselineView, model: ModelScore) -> str:
    _ = view.language
    best, rival = view.baselines.best, model.against_best_column

    def scores(gain: AccuracyGain) -> dict[str, str]:
        # The rival's score on the rows that the model has, which may not be all of them.
        rivals = round(model.accuracy.value - gain.gain, 12)
        return {"accuracy": counted(model.accuracy), "rival": percent(rivals, exact=True)}

    majority = scores(model.against_majority)
    if model.against_majority.verdict == "worse":
        return _("The model loses to the majority rule: {accuracy} against {rival}", **majority)
    if model.against_majority.verdict == "unclear":
        return _(
            "Can't tell the model from the majority rule: {accuracy} against {rival}", **majority
        )
    if best and rival and rival.verdict != "better":
        return _(
            "The model beats the majority rule, {accuracy} against {rival}, but not {name} alone",
            name=view.quoted_column(best.name),
            **majority,
        )
    return _(
        "The model beats the baselines: {accuracy} against {rival}",
        **scores(rival or model.against_majority),
    )


def model_lines(view: BaselineView) -> list[Line]:
    _ = view.language
    found, model = view.baselines, view.baselines.model
    if model is None:
        return []
    lines: list[Line] = [
        Fact(_("The model"), _("right {accuracy}", accuracy=view.with_interval(model.accuracy))),
        Fact(_("Against the majority rule"), _gain(view, model.against_majority)),
    ]
    if found.best and model.against_best_column:
        term = _("Against {name} alone", name=view.quoted_column(found.best.name))
        lines.append(Fact(term, _gain(view, model.against_best_column)))
    return lines


def model_notes(view: BaselineView) -> list[str]:
    _ = view.language
    model = view.baselines.model
    if model is None:
        return []
    notes = [_("The model's score is fair only if it was not trained on these rows.")]
    if model.probability_of is not None:
        notes.append(
            _(
                "Its numbers are read as the chance of {outcome}, which it guesses above 0.5.",
                outcome=view.outcome(model.probability_of),
            )
        )
    if model.accuracy.rows < view.baselines.rows:
        notes.append(
            _("It is judged on the {rows:,} rows that have a prediction.", rows=model.accuracy.rows)
        )
    return notes


def _gain(view: BaselineView, gain: AccuracyGain) -> str:
    _ = view.language
    points = f"{100 * gain.gain:+.1f}".replace("-", "−")
    return {
        "better": _("{points} points, a real gain", points=points),
        "worse": _("{points} points, clearly worse", points=points),
        "unclear": _("{points} points, which could be luck", points=points),
    }[gain.verdict]


def brier_headline(view: BaselineView, graded: ForecastScore) -> str:
    _ = view.language
    column = graded.best_column
    if graded.base_rate.edge.verdict is Verdict.WORSE:
        return _("The probabilities lose to the base rate")
    if graded.base_rate.edge.verdict is Verdict.CANT_TELL:
        return _("Can't tell if the probabilities beat the base rate")
    if column and column.edge.verdict is not Verdict.BETTER:
        name = view.quoted_column(column.name or "")
        return _("The probabilities beat the base rate, but not {name} alone", name=name)
    return _("The probabilities beat the baselines")


def brier_scores(view: BaselineView, graded: ForecastScore) -> list[Fact]:
    _ = view.language
    return [
        Fact(_("Brier score"), _("{brier:.4f} (lower is better)", brier=graded.score.brier)),
        *(
            Fact(_name(view, one), _(_STANDINGS[one.edge.verdict], brier=one.score.brier))
            for one in _rivals(graded)
        ),
    ]


def brier_details(view: BaselineView, graded: ForecastScore) -> list[Line]:
    _ = view.language
    losses = [(_("The model"), graded.score)]
    losses += ((_name(view, one), one.score) for one in _rivals(graded))
    lines: list[Line] = [
        Fact(_("Log loss"), listed(_, (f"{name} {one.log_loss:.4f}" for name, one in losses))),
        _("The base rate gives every row the same chance: the share of all the rows."),
    ]
    if graded.ties:
        lines.append(
            _.plural(
                "{count} tie counts as a half, and as a wrong guess for accuracy.",
                "{count} ties count as halves, and as wrong guesses for accuracy.",
                graded.ties,
            )
        )
    return lines


def calibration_of(view: BaselineView, graded: ForecastScore, outcome: str) -> Picture:
    _ = view.language
    subtitle = _("base rate {brier:.4f}", brier=graded.base_rate.score.brier)
    header = Header(view.title, "", subtitle, f"{graded.score.brier:.4f}", _("Brier score"))
    axis_label = _("the model's chance of {outcome}", outcome=view.outcome(outcome))
    return calibration_picture(_, header, axis_label, graded.calibration)


def _rivals(graded: ForecastScore) -> list[Rival]:
    return [one for one in (graded.base_rate, graded.best_column) if one]


def _name(view: BaselineView, rival: Rival) -> str:
    _ = view.language
    if rival.name is None:
        return _("Base rate")
    return _("{name} alone", name=view.quoted_column(rival.name))
