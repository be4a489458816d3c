import numpy as np
import pytest
from scipy import stats

from core import lessons
from core.models import Tally


def test_the_tables_bayes_error_is_what_a_huge_sample_shows():
    rows = lessons.generate_table.__wrapped__(100_000)
    mixes = np.unique(
        [rows[name] for name in ("opponent", "side", "rested")], axis=1, return_inverse=True
    )[1].ravel()
    wins = np.bincount(mixes, np.array(rows["result"]) == "win")
    misses = np.minimum(wins, np.bincount(mixes) - wins).sum()
    assert misses / len(mixes) == pytest.approx(lessons.table_bayes_error(), abs=0.004)


def test_the_samplers_error_is_measured_and_shrinks():
    runs = lessons.approximate(Tally(28, 0), 2, (100, 1_000, 10_000))
    errors = [stats.kstest(run.draws, stats.beta(30, 2).cdf).statistic for run in runs]
    assert [run.error for run in runs] == pytest.approx(errors)
    assert errors == sorted(errors, reverse=True)


def test_a_longer_game_starts_with_the_same_flips():
    flips = lessons.flip(7, 20_000)
    assert flips.outcomes.startswith(lessons.flip(7, 5).outcomes)
    assert flips.favourite_right / 20_000 == pytest.approx(0.7, abs=0.01)
    assert flips.matching_right / 20_000 == pytest.approx(0.58, abs=0.01)


def test_a_forecast_goes_by_the_latest_earlier_games():
    forecasts = lessons.forecasts_from_latest(np.array([1.0, 1, 0, 0, 1]), memory=2)
    assert forecasts == pytest.approx([0.5, 1, 1, 0.5, 0])
