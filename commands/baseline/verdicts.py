"""What the baselines mean: the score to beat, the bound, the warnings and a model's standing."""

from commands.baseline.report import Report, counted
from commands.kit import Context
from commands.kit.reply import Fact, Line
from commands.wording.numbers import percent
from commands.wording.phrases import listed
from core.baselines.model import ModelScore
from core.baselines.rules import AccuracyGain

_MOST_CLASSES_LISTED = 4
_MOST_LEAKS_LISTED = 3
_PROMISING_GAIN = 0.1  # in accuracy, which only a short table fails to confirm


def headline(report: Report) -> str:
    _ = report.language
    found = report.baselines
    if found.model:
        return _model_headline(report, found.model)
    if found.best is None:
        majority = counted(found.majority)
        if not found.columns:
            return _("The score to beat is {accuracy}, with no column to go on", accuracy=majority)
        return _("No single column helps: the score to beat is {accuracy}", accuracy=majority)
    values = {
        "accuracy": counted(found.best.accuracy),
        "name": report.quoted_column(found.best.name),
    }
    if found.best.possible_leak:
        return _("{name} alone gets {accuracy} right, and may be a leak", **values)
    return _("The score to beat is {accuracy}, from {name} alone", **values)


def sure(report: Report) -> str:
    """The interval for the accuracy that the headline leads with."""
    _ = report.language
    found = report.baselines
    leader = found.model or found.best
    low, high = map(percent, (leader.accuracy if leader else found.majority).interval)
    region = _("{low} to {high}", low=low, high=high)
    return _("{level} sure: {region}", level="95%", region=region)


def outcome_facts(report: Report) -> list[Fact]:
    """P(y), and the rule that it gives."""
    _ = report.language
    found = report.baselines
    shares = [f"{report.outcome(label)} {counted(share)}" for label, share in found.classes.items()]
    text = listed(_, shares[:_MOST_CLASSES_LISTED])
    if (more := len(shares) - _MOST_CLASSES_LISTED) > 0:
        text = _("{some} and {count:,} more", some=text, count=more)
    return [
        Fact(_("Outcomes in {name}", name=report.quoted_column(report.findings.target)), text),
        Fact(
            _("Always guessing {outcome}", outcome=report.outcome(found.majority_class)),
            _("right {accuracy}", accuracy=report.with_interval(found.majority)),
        ),
    ]


def bound_fact(report: Report) -> Fact:
    _ = report.language
    return Fact(
        _("Upper bound on the Bayes error"),
        _(
            "{error}, the best rule's error. The least possible error may be much lower.",
            error=report.with_interval(report.baselines.best_error),
        ),
    )


def warnings(ctx: Context, report: Report) -> list[str]:
    _ = ctx.language
    found = report.baselines
    lines = []
    if leaks := [report.quoted_column(rule.name) for rule in found.columns if rule.possible_leak]:
        names = leaks[:_MOST_LEAKS_LISTED] + ["…"] * (len(leaks) > _MOST_LEAKS_LISTED)
        lines.append(
            _(
                "Possible leak: the outcome follows almost perfectly from {names}. "
                "If that is known only afterwards, leave it out with {exclude}.",
                names=listed(_, names),
                exclude=ctx.syntax.option("exclude"),
            )
        )
    if found.skewed and not (found.model and found.model.forecasts):
        lines.append(
            _(
                "Most outcomes are {outcome}, so accuracy misleads.",
                outcome=report.outcome(found.majority_class),
            )
        )
    return lines


def explanations(report: Report) -> list[str]:
    found = report.baselines
    return [_why_none_helps(report)] if found.columns and found.best is None else []


def model_lines(report: Report) -> list[Line]:
    _ = report.language
    found, model = report.baselines, report.baselines.model
    if model is None:
        return []
    lines: list[Line] = [
        Fact(_("The model"), _("right {accuracy}", accuracy=report.with_interval(model.accuracy))),
        Fact(_("Against the majority rule"), _contest(report, model.against_majority)),
    ]
    if found.best and model.against_best_column:
        term = _("Against {name} alone", name=report.quoted_column(found.best.name))
        lines.append(Fact(term, _contest(report, model.against_best_column)))
    return lines


def hindsight_notes(ctx: Context, report: Report) -> list[str]:
    """One team's score gives much of a result away, yet too little to be flagged as a leak."""
    _ = ctx.language
    best, model = report.baselines.best, report.baselines.model
    rival = model and model.forecasts and model.forecasts.best_column
    if not (best or rival) or (best and best.possible_leak):
        return []
    return [
        _(
            "Only columns that are known before the outcome are fair. {exclude} leaves others out.",
            exclude=ctx.syntax.option("exclude"),
        )
    ]


def model_notes(report: Report) -> list[str]:
    _ = report.language
    model = report.baselines.model
    if model is None:
        return []
    notes = [_("The model's score is fair only if it was not trained on these rows.")]
    if model.probability_of is not None:
        notes.append(
            _(
                "Its numbers are read as the chance of {outcome}, which it guesses above 0.5.",
                outcome=report.outcome(model.probability_of),
            )
        )
    if model.accuracy.rows < report.baselines.rows:
        notes.append(
            _("It is judged on the {rows:,} rows that have a prediction.", rows=model.accuracy.rows)
        )
    return notes


def _model_headline(report: Report, model: ModelScore) -> str:
    _ = report.language
    best, rival = report.baselines.best, model.against_best_column

    def scores(contest: AccuracyGain) -> dict[str, str]:
        # The rival's score on the rows that the model has, which may not be all of them.
        rivals = round(model.accuracy.value - contest.gain, 12)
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
            name=report.quoted_column(best.name),
            **majority,
        )
    return _(
        "The model beats the baselines: {accuracy} against {rival}",
        **scores(rival or model.against_majority),
    )


def _contest(report: Report, contest: AccuracyGain) -> str:
    _ = report.language
    points = f"{100 * contest.gain:+.1f}".replace("-", "−")
    return {
        "better": _("{points} points, a real gain", points=points),
        "worse": _("{points} points, clearly worse", points=points),
        "unclear": _("{points} points, which could be luck", points=points),
    }[contest.verdict]


def _why_none_helps(report: Report) -> str:
    _ = report.language
    found = report.baselines
    top = found.columns[0]
    if top.accuracy.value - found.majority.value >= _PROMISING_GAIN:
        return _(
            "{name} scores {accuracy}, but {rows:,} rows are too few to tell that from luck.",
            name=report.quoted_column(top.name),
            accuracy=counted(top.accuracy),
            rows=found.rows,
        )
    if telling := next((rule for rule in found.columns if rule.informative), None):
        return _(
            "{name} does move the chances, but not far enough to make better guesses. "
            "Columns may do more together.",
            name=report.quoted_column(telling.name),
        )
    return _(
        "The columns may miss what matters, or only work together, or the outcome may be "
        "mostly chance. A small effect also takes more rows to show."
    )
