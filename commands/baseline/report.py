"""The findings, with the words for a table's columns, classes and shares."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

from commands.baseline.choosing import Findings
from commands.kit import N_, Language
from commands.options.columns import field_word, value_data, value_text
from commands.wording.fitting import as_many_as_fit
from commands.wording.numbers import percent
from commands.wording.phrases import quoted, shortened
from core.analysis.features import Strays
from core.baselines.analysis import Baselines
from core.baselines.model import ForecastScore, Rival
from core.baselines.rules import AccuracyGain, Case, ColumnRule, LevelShare, Proportion
from core.games.details import Field
from core.games.model import EARLIER, LATER
from core.parsing.text import tidy

_LONGEST_COLUMN = 24
_LONGEST_VALUE = 18
_ROOM_FOR_NAMES = 80
_RECORD_WORDS = {
    Field.RESULT.value: {"win": N_("win"), "loss": N_("loss")},
    Field.HALF.value: {EARLIER: N_("Earlier half"), LATER: N_("Later half")},
}


@dataclass(frozen=True)
class Report:
    language: Language
    findings: Findings
    label: str | None
    source_notes: Sequence[str]
    of_record: bool  # whose own columns and results have words in each language

    @property
    def baselines(self) -> Baselines:
        return self.findings.baselines

    @property
    def title(self) -> str:
        """For a picture: what is being predicted."""
        target = self.column(self.findings.target)
        return f"{self.label} · {target}" if self.of_record else target

    def column(self, name: str) -> str:
        return shortened(
            field_word(self.language, name) if self.of_record else name, _LONGEST_COLUMN
        )

    def quoted_column(self, name: str) -> str:
        _ = self.language
        return _("“{text}”", text=self.column(name))

    def outcome(self, label: str) -> str:
        _ = self.language
        return _(
            "“{text}”", text=shortened(self._word(self.findings.target, label), _LONGEST_VALUE)
        )

    def value(self, rule: ColumnRule, level: LevelShare | Case, most: int = _LONGEST_VALUE) -> str:
        value = self._word(rule.name, level.value) if isinstance(level.value, str) else level.value
        return value_text(self.language, value, most)

    def quoted_value(self, rule: ColumnRule, level: LevelShare | Case) -> str:
        _ = self.language
        text = self.value(rule, level)
        if isinstance(level, LevelShare) and level.pooled:
            return _("the other values")
        return _("“{text}”", text=text) if isinstance(level.value, str) else text

    def with_interval(self, share: Proportion) -> str:
        _ = self.language
        low, high = share.interval
        span = _("{low} to {high}", low=percent(low), high=percent(high))
        return _("{chance} ({remark})", chance=counted(share), remark=span)

    @property
    def notes(self) -> list[str]:
        _ = self.language
        rows = self.baselines.rows
        notes = [
            _(
                "{rows:,} rows. Each is guessed by a rule built without it (10-fold "
                "cross-validation), and the ranges are 95% intervals.",
                rows=rows,
            )
        ]
        if missing := self.baselines.rows_without_target:
            notes.append(
                _.plural(
                    "{count} row has no outcome, so it is left out.",
                    "{count} rows have no outcome, so they are left out.",
                    missing,
                )
            )
        return [*notes, *self.source_notes]

    @property
    def strays(self) -> dict[str, Strays]:
        model, name = self.baselines.model, self.findings.prediction
        own = {name: model.strays} if name and model and model.strays else {}
        return own | self.baselines.strays

    def stray_notes(self, names: Sequence[str]) -> list[str]:
        """The first of these columns that has any, with the number of others."""
        _ = self.language
        found = [name for name in names if name in self.strays]
        if not found:
            return []
        strays = self.strays[found[0]]
        notes = [
            _.plural(
                "In {name}, {count} cell of stray text ({example}) counts as blank.",
                "In {name}, {count} cells of stray text, such as {example}, count as blank.",
                strays.cells,
                name=self.quoted_column(found[0]),
                example=quoted(_, shortened(tidy(strays.example), _LONGEST_VALUE)),
            )
        ]
        if others := [self.column(name) for name in found[1:]]:
            listing = as_many_as_fit(_, others, _ROOM_FOR_NAMES)
            notes.append(_("So does some in {names}.", names=listing))
        return notes

    @property
    def data(self) -> dict[str, object]:
        found, model = self.baselines, self.baselines.model
        return {
            "rows": found.rows,
            "target": self.findings.target,
            "classes": {label: share.value for label, share in found.classes.items()},
            "majority_class": found.majority_class,
            "majority_accuracy": found.majority.value,
            "skewed": found.skewed,
            "best_column": found.best and found.best.name,
            "bayes_error_bound": found.best_error.value,
            "bayes_error_bound_interval": found.best_error.interval,
            "focus_class": found.focus,
            "columns": [_rule_data(rule) for rule in found.columns],
            "set_aside": found.set_aside,
            "strays": {name: strays._asdict() for name, strays in self.strays.items()},
            "prediction": model
            and {
                "name": self.findings.prediction,
                "rows": model.accuracy.rows,
                "accuracy": model.accuracy.value,
                "interval": model.accuracy.interval,
                "against_majority": _contest_data(model.against_majority),
                "against_best_column": _contest_data(model.against_best_column),
                **_forecast_data(model.forecasts),
            },
        }

    def _word(self, column: str, value: str) -> str:
        words = _RECORD_WORDS.get(column, {}) if self.of_record else {}
        return self.language(words[value]) if value in words else value


def counted(share: Proportion) -> str:
    """A share of the rows is a count, so it may truly be 0% or 100%."""
    return percent(share.value, exact=True)


def level_data(level: LevelShare) -> dict[str, object]:
    return {
        "value": value_data(level.value),
        "rows": level.focus.rows,
        "share": level.focus.value,
        "interval": level.focus.interval,
        "guess": level.guess,
        "stands_out": level.stands_out,
        "pooled": level.pooled,
    }


def _rule_data(rule: ColumnRule) -> dict[str, object]:
    return {
        "name": rule.name,
        "kind": rule.kind,
        "accuracy": rule.accuracy.value,
        "interval": rule.accuracy.interval,
        "beats_majority": rule.beats_majority,
        "informative": rule.informative,
        "possible_leak": rule.possible_leak,
        "exceptions": [
            {"value": value_data(value), "guess": guess} for value, guess in rule.exceptions
        ],
        "lowest": rule.shift and level_data(rule.shift.lowest),
        "highest": rule.shift and level_data(rule.shift.highest),
    }


def _contest_data(contest: AccuracyGain | None) -> dict[str, object] | None:
    return vars(contest) if contest else None


def _forecast_data(graded: ForecastScore | None) -> dict[str, object]:
    def rival_data(rival: Rival) -> dict[str, object]:
        return {"name": rival.name, **asdict(rival.score), **asdict(rival.edge)}

    if graded is None:
        return {}
    return {
        **asdict(graded.score),
        "base_rate": rival_data(graded.base_rate),
        "best_column": graded.best_column and rival_data(graded.best_column),
        "calibration": [*map(asdict, graded.calibration)],
    }
