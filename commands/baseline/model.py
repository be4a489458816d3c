"""How a model stands against the baselines: by accuracy, and by Brier score if it gives chances."""

from collections.abc import Mapping

from commands.baseline.view import BaselineView, Share, counted
from commands.kit import N_
from commands.kit.reply import Fact, Line, Picture
from commands.wording.forecasts import calibration_picture
from commands.wording.numbers import percent, points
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
    """By balanced accuracy where the classes are so skewed that plain accuracy would mislead."""
    _ = view.language
    if not view.baselines.skewed:
        return _standing(view, model.accuracy, model.against_majority, _gains(view, model))
    verdict = _standing(
        view, model.balanced, model.balanced_against_majority, _balanced_gains(view, model)
    )
    return _("{verdict}, by balanced accuracy", verdict=verdict)


def _standing(
    view: BaselineView, own: Share, majority: AccuracyGain, rules: Mapping[str, AccuracyGain]
) -> str:
    _ = view.language

    def scores(gain: AccuracyGain) -> dict[str, str]:
        # The rival's score on the rows that the model has, which may not be all of them.
        rivals = round(own.value - gain.gain, 12)
        return {"accuracy": counted(own), "rival": percent(rivals, exact=True)}

    if majority.verdict == "worse":
        return _(
            "The model loses to the majority rule: {accuracy} against {rival}", **scores(majority)
        )
    if majority.verdict == "unclear":
        return _(
            "Can't tell the model from the majority rule: {accuracy} against {rival}",
            **scores(majority),
        )
    if unbeaten := [name for name, gain in rules.items() if gain.verdict != "better"]:
        return _(
            "The model beats the majority rule, {accuracy} against {rival}, but not {rule}",
            rule=unbeaten[0],
            **scores(majority),
        )
    best = [majority, *rules.values()][-1]
    return _("The model beats the baselines: {accuracy} against {rival}", **scores(best))


def _gains(view: BaselineView, model: ModelScore) -> dict[str, AccuracyGain]:
    """Over the best column and then the best pair, by their names."""
    found, gains = view.baselines, {}
    if found.best and model.against_best_column:
        gains[view.rule_name([found.best.name])] = model.against_best_column
    if found.pair and model.against_best_pair:
        gains[view.rule_name(found.pair.names)] = model.against_best_pair
    return gains


def _balanced_gains(view: BaselineView, model: ModelScore) -> dict[str, AccuracyGain]:
    rule, gain = view.baselines.balanced, model.balanced_against_best_rule
    return {view.rule_name(rule.names): gain} if rule and gain else {}


def model_lines(view: BaselineView) -> list[Line]:
    _ = view.language
    model = view.baselines.model
    if model is None:
        return []

    def against(majority: AccuracyGain, rules: Mapping[str, AccuracyGain]) -> list[Fact]:
        return [
            Fact(_("Against the majority rule"), _gain(view, majority)),
            *(Fact(_("Against {rule}", rule=name), _gain(view, rules[name])) for name in rules),
        ]

    lines: list[Line] = [
        Fact(_("The model"), _("right {accuracy}", accuracy=view.with_interval(model.accuracy))),
        *against(model.against_majority, _gains(view, model)),
        Fact(_("Balanced accuracy, or mean recall"), view.with_interval(model.balanced)),
    ]
    if view.baselines.skewed:
        lines += against(model.balanced_against_majority, _balanced_gains(view, model))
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
    gap = points(gain.gain)
    return {
        "better": _("{points} points, a real gain", points=gap),
        "worse": _("{points} points, clearly worse", points=gap),
        "unclear": _("{points} points, which could be luck", points=gap),
    }[gain.verdict]


def brier_headline(view: BaselineView, graded: ForecastScore) -> str:
    _ = view.language
    if graded.base_rate.edge.verdict is Verdict.WORSE:
        return _("The probabilities lose to the base rate")
    if graded.base_rate.edge.verdict is Verdict.CANT_TELL:
        return _("Can't tell if the probabilities beat the base rate")
    if unbeaten := [one for one in _rivals(graded) if one.edge.verdict is not Verdict.BETTER]:
        rule = _name(view, unbeaten[0])
        return _("The probabilities beat the base rate, but not {rule}", rule=rule)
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
    return [one for one in (graded.base_rate, graded.best_column, graded.best_pair) if one]


def _name(view: BaselineView, rival: Rival) -> str:
    _ = view.language
    return view.rule_name(rival.names) if rival.names else _("Base rate")
