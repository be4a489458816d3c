"""What each /baseline reply is worded from, and its JSON."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

from commands.kit import N_, Language
from commands.kit.reply import Fact
from commands.options.columns import field_word, value_data, value_text
from commands.options.grouping import HALF_WORDS
from commands.wording.fitting import as_many_as_fit
from commands.wording.numbers import percent
from commands.wording.phrases import listed, quoted, shortened
from core.analysis.features import Strays
from core.baselines.analysis import Baselines
from core.baselines.classes import BalancedAccuracy
from core.baselines.model import ForecastScore, ModelScore, Rival
from core.baselines.rules import ANY_VALUE, NEW_VALUE, Case, ColumnRule, LevelShare, Proportion
from core.games.details import Field
from core.parsing.text import tidy
from core.plots.specs import Header, IntervalRow

Share = Proportion | BalancedAccuracy

_LONGEST_COLUMN = 24
_LONGEST_VALUE = 18
_ROOM_FOR_NAMES = 80
_MOST_CLASSES_LISTED = 4
_RECORD_WORDS = {
    Field.RESULT.value: {"win": N_("win"), "loss": N_("loss")},
    Field.HALF.value: HALF_WORDS,
}


@dataclass(frozen=True)
class BaselineView:
    """A table's baselines, with the words for its columns, classes and shares."""

    language: Language
    baselines: Baselines
    target: str
    prediction: str | None
    chosen: ColumnRule | None  # the column to look at closely
    of_record: bool  # whose own columns and results have words in each language
    label: str | None = None
    source_notes: Sequence[str] = ()

    @property
    def title(self) -> str:
        """For a picture: what is being predicted."""
        target = self.column(self.target)
        return f"{self.label} · {target}" if self.of_record else target

    def column(self, name: str) -> str:
        return shortened(
            field_word(self.language, name) if self.of_record else name, _LONGEST_COLUMN
        )

    def quoted_column(self, name: str) -> str:
        return self.language("“{text}”", text=self.column(name))

    def rule_name(self, names: Sequence[str]) -> str:
        _ = self.language
        first, *others = map(self.quoted_column, names)
        if others:
            return _("{first} and {second} together", first=first, second=others[0])
        return _("{name} alone", name=first)

    def short_rule_name(self, names: Sequence[str]) -> str:
        """For a picture."""
        return " + ".join(
            shortened(self.column(one), _LONGEST_COLUMN // len(names)) for one in names
        )

    def outcome(self, label: str) -> str:
        word = shortened(self._word(self.target, label), _LONGEST_VALUE)
        return self.language("“{text}”", text=word)

    def value(self, rule: ColumnRule, level: LevelShare | Case, most: int = _LONGEST_VALUE) -> str:
        if level.value in (ANY_VALUE, NEW_VALUE):
            return self.language(str(level.value))
        value = self._word(rule.name, level.value) if isinstance(level.value, str) else level.value
        return value_text(self.language, value, most)

    def quoted_value(self, rule: ColumnRule, level: LevelShare | Case) -> str:
        _ = self.language
        text = self.value(rule, level)
        if isinstance(level, LevelShare) and level.pooled:
            return _("the other values")
        is_a_cell = isinstance(level.value, str) and level.value not in (ANY_VALUE, NEW_VALUE)
        return _("“{text}”", text=text) if is_a_cell else text

    def with_interval(self, share: Share) -> str:
        return self.language("{chance} ({remark})", chance=counted(share), remark=self.span(share))

    def span(self, share: Share) -> str:
        low, high = map(percent, share.interval)
        return self.language("{low} to {high}", low=low, high=high)

    def header(self, name: str, number: str, caption: str) -> Header:
        subtitle = self.language("{rows:,} rows, 95% intervals", rows=self.baselines.rows)
        return Header(name, "", subtitle, number, caption)

    @property
    def outcome_facts(self) -> list[Fact]:
        """P(y), and the rule that it gives."""
        _ = self.language
        found = self.baselines
        shares = [
            f"{self.outcome(label)} {counted(share)}" for label, share in found.classes.items()
        ]
        text = listed(_, shares[:_MOST_CLASSES_LISTED])
        if (more := len(shares) - _MOST_CLASSES_LISTED) > 0:
            text = _("{some} and {count:,} more", some=text, count=more)
        return [
            Fact(_("Outcomes in {name}", name=self.quoted_column(self.target)), text),
            Fact(
                _("Always guessing {outcome}", outcome=self.outcome(found.majority_class)),
                _("right {accuracy}", accuracy=self.with_interval(found.majority)),
            ),
        ]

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
    def unreadable_notes(self) -> list[str]:
        _ = self.language
        if not (unreadable := self.baselines.unreadable_targets):
            return []
        return [
            _.plural(
                "{count} row has an unreadable outcome ({example}), so it is left out.",
                "{count} rows have unreadable outcomes, such as {example}, so they are left out.",
                unreadable.cells,
                example=self.outcome(unreadable.example),
            )
        ]

    @property
    def strays(self) -> dict[str, Strays]:
        model, name = self.baselines.model, self.prediction
        own = {name: model.strays} if name and model and model.strays else {}
        return own | self.baselines.strays

    def stray_notes(self, names: Sequence[str]) -> list[str]:
        """Notes on stray text: in the first of these columns that has any, then where else."""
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
            "target": self.target,
            "classes": {label: share.value for label, share in found.classes.items()},
            "majority_class": found.majority_class,
            "majority_accuracy": found.majority.value,
            "skewed": found.skewed,
            "best_column": found.best and found.best.name,
            "best_pair": found.pair and _scored_rule_data(found.pair.names, found.pair.accuracy),
            "best_balanced": found.balanced
            and _scored_rule_data(found.balanced.names, found.balanced.accuracy),
            "score_to_beat": found.score_to_beat.value,
            "blank_outcomes": found.rows_without_target,
            "unreadable_outcomes": found.unreadable_targets and found.unreadable_targets._asdict(),
            "bayes_error_bound": found.best_error.value,
            "bayes_error_bound_interval": found.best_error.interval,
            "focus_class": found.focus,
            "columns": [_rule_data(rule) for rule in found.columns],
            "set_aside": found.set_aside,
            "strays": {name: strays._asdict() for name, strays in self.strays.items()},
            "prediction": model
            and {
                "name": self.prediction,
                "rows": model.accuracy.rows,
                "accuracy": model.accuracy.value,
                "interval": model.accuracy.interval,
                "against_majority": asdict(model.against_majority),
                "against_best_column": model.against_best_column
                and asdict(model.against_best_column),
                "against_best_pair": model.against_best_pair and asdict(model.against_best_pair),
                **_class_data(model),
                **_forecast_data(model.forecasts),
            },
        }

    def _word(self, column: str, value: str) -> str:
        words = _RECORD_WORDS.get(column, {}) if self.of_record else {}
        return self.language(words[value]) if value in words else value


def counted(share: Share) -> str:
    """A share of the rows as a percentage, which may truly be 0% or 100%."""
    return percent(share.value, exact=True)


def interval_row(name: str, share: Share, *, emphasised: bool) -> IntervalRow:
    return IntervalRow(name, share.value, share.interval, counted(share), emphasised=emphasised)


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


def _scored_rule_data(names: Sequence[str], accuracy: Share) -> dict[str, object]:
    return {"columns": names, "accuracy": accuracy.value, "interval": accuracy.interval}


def _class_data(model: ModelScore) -> dict[str, object]:
    classes, rival = model.classes.items(), model.balanced_against_best_rule
    return {
        "confusion": {name: one.guesses for name, one in classes},
        "recall": {name: one.recall and one.recall.value for name, one in classes},
        "precision": {name: one.precision and one.precision.value for name, one in classes},
        "balanced_accuracy": model.balanced.value,
        "balanced_interval": model.balanced.interval,
        "balanced_against_majority": asdict(model.balanced_against_majority),
        "balanced_against_best_rule": rival and asdict(rival),
    }


def _forecast_data(graded: ForecastScore | None) -> dict[str, object]:
    def rival_data(rival: Rival) -> dict[str, object]:
        name = rival.names if len(rival.names) > 1 else next(iter(rival.names), None)
        return {"name": name, **asdict(rival.score), **asdict(rival.edge)}

    if graded is None:
        return {}
    return {
        **asdict(graded.score),
        "base_rate": rival_data(graded.base_rate),
        "best_column": graded.best_column and rival_data(graded.best_column),
        "best_pair": graded.best_pair and rival_data(graded.best_pair),
        "calibration": [*map(asdict, graded.calibration)],
    }
