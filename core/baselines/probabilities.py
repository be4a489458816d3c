"""Grades a model's probabilities by Brier score, against the base rate and the best column."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from core.analysis.features import Feature
from core.baselines.results import ForecastScore, Rival
from core.baselines.validation import fitted_forecasts, held_out_forecasts
from core.parsing.cells import Flags
from core.stats.arrays import Floats
from core.stats.scoring import Edge, Verdict, calibration, edge_over, score


def grade_probabilities(
    chances: Floats, outcomes: Floats, features: Mapping[str, Feature], folds: list[Flags]
) -> ForecastScore:
    """On the rows whose chance is not NaN."""
    scored = ~np.isnan(chances)
    own, seen = chances[scored], outcomes[scored]
    base_rate = np.full(len(seen), seen.mean())

    def rival(name: str | None, forecasts: Floats) -> Rival:
        return Rival(name, score(forecasts, seen), edge_over(own, forecasts, seen))

    def column_rival(name: str, held_out: Floats) -> Rival:
        # Holding rows out costs a column a little on every row, which a mere copy of it would win.
        found = rival(name, held_out)
        fitted = fitted_forecasts(features[name], outcomes, np.ones_like(scored))[scored]
        harder = edge_over(own, fitted, seen)
        if found.edge.verdict is not Verdict.BETTER or harder.verdict is Verdict.BETTER:
            return found
        interval = found.edge.interval._replace(low=harder.interval.low)
        return replace(found, edge=Edge(found.edge.gain, interval, Verdict.CANT_TELL))

    helpful = []
    for name, feature in features.items():
        forecasts = held_out_forecasts(feature, outcomes, folds)[scored]
        if edge_over(forecasts, base_rate, seen).verdict is Verdict.BETTER:
            helpful.append(column_rival(name, forecasts))
    return ForecastScore(
        score=score(own, seen),
        base_rate=rival(None, base_rate),
        best_column=min(helpful, key=lambda one: one.score.brier, default=None),
        calibration=calibration(own, seen),
        ties=int(np.sum(seen == 0.5)),
    )
