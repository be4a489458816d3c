"""Says how good a league's forecasts were."""

from dataclasses import asdict

from commands.kit import N_, Language
from commands.kit.reply import Fact, Picture, Reply, Section
from commands.leaderboard.grading import Graded
from commands.leaderboard.ranking import Source
from commands.leaderboard.report import source_sections
from commands.options.selecting import period_text
from commands.wording.numbers import percent
from commands.wording.phrases import listed
from core.plots.specs import CalibrationSpec, Header
from core.ratings.grading import Baseline, Grade
from core.ratings.results import MASS
from core.stats.scoring import Score, Verdict

_BASELINES: dict[Baseline, str] = {
    "coin": N_("A coin"),
    "side": N_("Backing the side"),
    "elo": N_("Elo"),
}
_VERDICTS = {
    Verdict.BETTER: N_("worse"),
    Verdict.WORSE: N_("better"),
    Verdict.CANT_TELL: N_("can't tell"),
}


def grade_reply(_: Language, source: Source, graded: Graded) -> Reply:
    grade, period = graded.grade, graded.selection.period
    games = _.plural("{count} game", "{count} games", len(grade.outcomes))
    lines = [Fact(_("Brier score"), _("{brier:.4f} (lower is better)", brier=grade.score.brier))]
    lines += (
        Fact(_(_BASELINES[name]), f"{score.brier:.4f} · {_(_VERDICTS[edge.verdict])}")
        for name, (score, edge) in grade.baselines.items()
    )
    scores: list[tuple[str, Score]] = [(_("These forecasts"), grade.score)]
    scores += ((_(_BASELINES[name]), score) for name, (score, _edge) in grade.baselines.items())
    method = _(
        "Each game was forecast from earlier dates only. A verdict needs {level} confidence, "
        "by a paired test of squared errors. Elo used the K that had done best so far.",
        level=percent(MASS, 0),
    )
    return Reply(
        label=source.label,
        headline=_headline(_, grade),
        lines=lines,
        details=[
            Section(_("Log loss"), [Fact(name, f"{one.log_loss:.4f}") for name, one in scores]),
            Section(_("How it was graded"), [method]),
            *source_sections(_, source),
        ],
        notes=[*([period_text(_, period)] if period else []), *source.notes],
        picture=_picture(_, grade, games),
        download=graded.download,
        data={"method": "form", "graded": _data(grade)},
    )


def _headline(_: Language, grade: Grade) -> str:
    match grade.baselines["coin"][1].verdict, grade.baselines["elo"][1].verdict:
        case Verdict.WORSE, _elo:
            return _("The forecasts did worse than a coin")
        case Verdict.CANT_TELL, _elo:
            return _("Can't tell if the forecasts beat a coin")
        case _coin, Verdict.BETTER:
            return _("The forecasts beat a coin, and Elo")
        case _coin, Verdict.WORSE:
            return _("The forecasts beat a coin, but lost to Elo")
        case _:
            return _("The forecasts beat a coin. Can't tell if they beat Elo")


def _picture(_: Language, grade: Grade, games: str) -> Picture:
    coin, elo = grade.baselines["coin"][0].brier, grade.baselines["elo"][0].brier
    subtitle = _("coin {coin:.4f} · Elo {elo:.4f}", coin=coin, elo=elo)
    header = Header(None, games, subtitle, f"{grade.score.brier:.4f}", _("Brier score"))
    labels = _("the favourite's forecast"), _("what it scored"), _("as forecast")
    points = (f"{percent(one.forecast)} → {percent(one.observed)}" for one in grade.calibration)
    alt_text = _(
        "What favourites were forecast to score, and what they did score: {points}",
        points=listed(_, points),
    )
    return Picture(CalibrationSpec(header, labels[0], grade.calibration, *labels[1:]), alt_text)


def _data(grade: Grade) -> dict[str, object]:
    return {
        "games": len(grade.outcomes),
        **asdict(grade.score),
        "baselines": {
            name: asdict(score) | asdict(edge) for name, (score, edge) in grade.baselines.items()
        },
        "calibration": [*map(asdict, grade.calibration)],
    }
