"""Words and the picture for a model that gives probabilities."""

from commands.baseline.report import Report
from commands.kit import N_
from commands.kit.reply import Fact, Line, Picture
from commands.wording.forecasts import calibration_picture
from commands.wording.phrases import listed
from core.baselines.model import ForecastScore, Rival
from core.plots.specs import Header
from core.stats.scoring import Verdict

_STANDINGS = {
    Verdict.BETTER: N_("{brier:.4f}, worse than the model"),
    Verdict.WORSE: N_("{brier:.4f}, better than the model"),
    Verdict.CANT_TELL: N_("{brier:.4f}, too close to tell"),
}


def headline(report: Report, graded: ForecastScore) -> str:
    _ = report.language
    column = graded.best_column
    if graded.base_rate.edge.verdict is Verdict.WORSE:
        return _("The probabilities lose to the base rate")
    if graded.base_rate.edge.verdict is Verdict.CANT_TELL:
        return _("Can't tell if the probabilities beat the base rate")
    if column and column.edge.verdict is not Verdict.BETTER:
        name = report.quoted_column(column.name or "")
        return _("The probabilities beat the base rate, but not {name} alone", name=name)
    return _("The probabilities beat the baselines")


def scores(report: Report, graded: ForecastScore) -> list[Fact]:
    _ = report.language
    return [
        Fact(_("Brier score"), _("{brier:.4f} (lower is better)", brier=graded.score.brier)),
        *(
            Fact(_name(report, one), _(_STANDINGS[one.edge.verdict], brier=one.score.brier))
            for one in _rivals(graded)
        ),
    ]


def details(report: Report, graded: ForecastScore) -> list[Line]:
    _ = report.language
    losses = [(_("The model"), graded.score)]
    losses += ((_name(report, one), one.score) for one in _rivals(graded))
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


def picture(report: Report, graded: ForecastScore, outcome: str) -> Picture:
    _ = report.language
    subtitle = _("base rate {brier:.4f}", brier=graded.base_rate.score.brier)
    header = Header(report.title, "", subtitle, f"{graded.score.brier:.4f}", _("Brier score"))
    axis_label = _("the model's chance of {outcome}", outcome=report.outcome(outcome))
    return calibration_picture(_, header, axis_label, graded.calibration)


def _rivals(graded: ForecastScore) -> list[Rival]:
    return [one for one in (graded.base_rate, graded.best_column) if one]


def _name(report: Report, rival: Rival) -> str:
    _ = report.language
    if rival.name is None:
        return _("Base rate")
    return _("{name} alone", name=report.quoted_column(rival.name))
