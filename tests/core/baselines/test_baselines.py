"""Expected values come from real files counted by hand, and from tables of known structure."""

import csv
import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest

from core.analysis.features import FeatureKind, Unusable
from core.baselines.analysis import find_baselines
from core.baselines.classes import balanced_gain
from core.baselines.cuts import likeliest_ranges
from core.baselines.rules import accuracy_gain, share
from tests.benchmarks.noise import noise_wins
from tests.support.refusals import refused
from tests.support.shared import shared_file


@pytest.fixture
def random():
    return np.random.default_rng(0)


def texts(values):
    return [str(value) for value in values]


def analyse(target, prediction=None, **columns):
    columns = {name: texts(column) for name, column in columns.items()}
    return find_baselines(
        texts(target), columns, prediction=None if prediction is None else texts(prediction)
    )


def real_table(name, keep=lambda _: True):
    with shared_file(name).open(encoding="utf-8-sig") as file:
        rows = list(filter(keep, csv.DictReader(file)))
    return {header: [row[header] for row in rows] for header in rows[0]}


def test_titanic():
    table = real_table("titanic.csv")
    found = find_baselines(table.pop("survived"), table)
    assert (found.rows, found.majority.count, found.focus, found.skewed) == (891, 549, "1", False)
    assert (found.best.name, found.best.accuracy.count) == ("sex", 701)
    assert [(level.value, level.guess, level.focus.count) for level in found.best.levels] == [
        ("male", "0", 109),
        ("female", "1", 233),
    ]
    assert found.set_aside == {"name": Unusable.IDENTIFIER, "ticket": Unusable.IDENTIFIER}
    assert {rule.name for rule in found.columns if rule.kind is FeatureKind.NUMBER} == {
        "age",
        "fare",
    }
    assert not any(rule.possible_leak for rule in found.columns)


def test_fujiis_side_moves_the_chance_but_not_the_accuracy():
    table = real_table("fujii.csv")
    found = find_baselines(table.pop("result"), table)
    side = next(rule for rule in found.columns if rule.name == "first_or_second")
    assert (side.shift.highest.focus.value, side.shift.lowest.focus.value) == (77 / 87, 91 / 113)
    assert (side.accuracy.value, side.informative) == (0.84, False)
    assert (found.best, found.skewed) == (None, True)


def test_elo_beats_always_backing_the_home_team():
    table = real_table("nfl_games.csv", lambda row: row["result1"] != "0.5")
    columns = {name: table[name] for name in ("date", "team1", "elo1", "elo2")}
    found = find_baselines(table["result1"], columns, prediction=table["elo_prob1"])
    assert round(found.majority.value, 3) == 0.58
    assert (round(found.model.accuracy.value, 3), found.model.probability_of) == (0.665, "1")
    assert found.model.against_majority.verdict == "better"
    assert found.model.against_best_column.verdict == "better"


@pytest.mark.parametrize("inputs", [1, 2])
def test_the_best_error_bounds_a_known_bayes_error(random, inputs):
    # Normal classes whose means are 2 apart have a Bayes error of Φ(−1).
    bayes_error, target = 0.158655, random.integers(0, 2, 5_000)
    xs = random.normal(target * 2 / np.sqrt(inputs), size=(inputs, len(target)))
    found = analyse(target, **{f"x{index}": x for index, x in enumerate(xs)})
    assert bayes_error < found.best_error.interval.high < 0.3


def test_a_column_that_holds_all_there_is_reaches_the_bayes_error(random):
    x = random.integers(0, 3, 3_000)
    target = np.where(random.random(len(x)) < 0.3, random.integers(0, 3, len(x)), x)
    low, high = analyse(target, x=x).best_error.interval
    assert low < 0.2 < high


@pytest.mark.slow
@pytest.mark.parametrize(("rows", "rate"), [(40, 0.5), (400, 0.5), (400, 0.05)])
def test_noise_rarely_seems_to_help(random, rows, rate):
    helps, informative = [], []
    for _ in range(60):
        found = analyse(
            random.permutation(rows) < rate * rows,
            number=random.normal(size=rows),
            **{
                f"of{levels}": random.choice(list("abcdefghijklmno"[:levels]), rows)
                for levels in (2, 4, 15)
            },
        )
        helps.append(found.best is not None)
        informative.append(any(rule.informative for rule in found.columns))
    assert np.mean(helps) <= np.mean(informative) < 0.1


def test_only_a_pair_helps_with_an_xor(random):
    a, b = random.integers(0, 2, (2, 2_000))
    x = random.normal(size=(6, 2_000))
    found = analyse(a ^ (x[0] > 0), a=a, b=b, **{f"x{n}": one for n, one in enumerate(x)})
    assert (found.best, {*found.pair.names}) == (None, {"a", "x0"})
    assert found.best_error.value < 0.03


def test_a_column_can_inform_without_changing_the_guess(random):
    x = random.integers(0, 2, 2_000)
    [rule] = analyse(random.random(len(x)) < 0.7 + 0.2 * x, x=x).columns
    assert (rule.informative, rule.beats_majority) == (True, False)


def test_many_small_levels_can_help_together(random):
    x = np.repeat(np.arange(200), 6)
    found = analyse(random.random(len(x)) < 0.2 + 0.6 * (x % 2), x=[f"team {n}" for n in x])
    assert (found.best.level_count, len(found.best.levels)) == (200, 50)
    assert not any(level.stands_out for level in found.best.levels)


def test_a_rule_is_not_scored_on_the_rows_it_was_built_from(random):
    # In sample, levels of two rows would score 75%.
    [rule] = analyse(random.integers(0, 2, 2_000), x=[f"p{n // 2}" for n in range(2_000)]).columns
    assert rule.accuracy.value == pytest.approx(0.5, abs=0.05)


def test_leaks_are_flagged(random):
    margin = random.normal(size=1_000)
    honest = margin + random.normal(size=1_000)
    found = analyse(margin > 0, copy=np.where(margin > 0, "a", "b"), margin=margin, honest=honest)
    assert {rule.name for rule in found.columns if rule.possible_leak} == {"copy", "margin"}


def test_matching_the_majority_on_skewed_labels_is_no_leak(random):
    found = analyse(np.arange(1_000) < 5, x=random.normal(size=1_000))
    assert (found.skewed, found.columns[0].possible_leak) == (True, False)


def test_spellings_of_a_label_are_one_class_and_blanks_are_counted():
    found = analyse(
        ["No Show", "no  show ", "ＮＯＳＨＯＷ", "1", "1.0", "", "N/A"] * 3, x="aaabbcc" * 3
    )
    assert {name: part.count for name, part in found.classes.items()} == {"No Show": 9, "1": 6}
    assert (found.rows, found.rows_without_target, found.columns[0].level_count) == (15, 6, 2)


def test_a_minus_beside_a_plus_is_a_class():
    found = analyse("+--" * 4)
    assert (list(found.classes), found.focus) == (["-", "+"], "+")


@pytest.mark.parametrize(
    ("target", "cause", "facts"),
    [
        ([], "rows with an outcome", {"rows": 0, "needed": 10}),
        (["a", "b", "?"] * 4, "rows with an outcome", {"rows": 8, "needed": 10}),
        (["Win", "win"] * 6, "nothing to predict", {"label": "Win"}),
        (np.arange(300) % 30 / 7, "it is a measurement", {"distinct": 30}),
        ([f"name {n}" for n in range(12)], "like names or IDs", {"distinct": 12, "rows": 12}),
    ],
)
def test_a_target_that_is_not_classes_is_refused(target, cause, facts):
    with refused(cause, **facts):
        analyse(target)


@pytest.mark.parametrize(
    ("target", "prediction", "probability_of"),
    [
        (["cat", "dog", "dog"], ["CAT", "dog", "bird"], None),
        ("abc", "abb", None),
        ([1, 0, 0], [True, False, True], None),
        (["yes", "no", "no"], ["1.0", "0.0", "1.0"], None),
        (["yes", "no", "no"], ["90%", "50%", "51%"], "yes"),
        ([1, 0, 0], ["0,4", "0,1", "0"], "1"),
        (["cat", "dog", "dog"], [0.9, 0.2, 0.6], "cat"),
    ],
)
def test_predictions_as_labels_or_probabilities(target, prediction, probability_of):
    model = analyse(target * 5, prediction * 5).model
    assert (model.accuracy.count, model.probability_of) == (10, probability_of)


def test_a_model_is_compared_on_the_rows_that_it_predicted():
    model = analyse([1] * 10 + [0] * 30, [1] * 10 + [0] * 10 + [""] * 20).model
    assert (model.accuracy.rows, model.against_majority.gain) == (20, 0.5)


def test_a_backward_model_is_not_turned_round():
    assert analyse([1, 0] * 20, [0.1, 0.9] * 20).model.against_majority.verdict == "worse"


@pytest.mark.parametrize(
    ("target", "prediction", "error"),
    [
        ("aba", [3.5, 7, 9], "as a prediction"),
        ("abc", [0.2, 0.7, 0.1], "as a prediction"),
        ("aba", ["", "", ""], "rows with a prediction"),
    ],
)
def test_unusable_predictions_are_refused(target, prediction, error):
    with refused(error):
        analyse(target * 5, prediction * 5)


@given(st.integers(0, 60), st.integers(1, 60))
def test_the_interval_and_the_paired_test_agree_with_scipy(won, lost):
    known = binomtest(won, won + lost)
    assert share(won, won + lost).interval == pytest.approx(known.proportion_ci(method="wilson"))
    right = np.arange(won + lost) < won
    assert accuracy_gain(right, ~right, known.pvalue * 0.99).verdict == "unclear"
    if won != lost:
        verdict = accuracy_gain(right, ~right, known.pvalue * 1.01).verdict
        assert verdict == ("better" if won > lost else "worse")


cells = st.one_of(
    st.text(max_size=4),
    st.sampled_from(["", "NA", "1", "1,5", "2024-01-02", "3/4/2020", "1e999", "\ud800", "1\n2"]),
    st.floats().map(str),
)


@given(st.lists(cells, min_size=1, max_size=24), st.integers(2, 49))
def test_any_cells_give_a_sound_repeatable_result(values, bins):
    table = list("aab" * 8), {"x": (values * 24)[:24]}, bins
    found = find_baselines(*table)
    assert pickle.loads(pickle.dumps(found)) == find_baselines(*table)
    assert len(found.columns) + len(found.set_aside) == 1
    for rule in found.columns:
        assert sum(level.focus.rows for level in rule.levels) == 24
        assert sum(level.focus.count for level in rule.levels) == 16


def test_cuts_find_what_five_even_bins_miss_in_the_titanics_fares():
    table = real_table("titanic.csv")
    classes = table.pop("pclass")
    assert round(find_baselines(classes, table, 20).best.accuracy.value, 3) == 0.793
    found = find_baselines(classes, table)
    assert found.pair.accuracy.value > found.best.accuracy.value > 0.793


def test_a_narrow_band_is_found(random):
    x = random.integers(0, 100, 1_000) / 2
    band = (x >= 18) & (x < 22)
    best = analyse(band ^ (random.random(len(x)) < 0.05), x=x).best
    assert best.exceptions == (((18, 21.5), "True"),)
    assert best.accuracy.value == pytest.approx(0.95, abs=0.02)


@given(st.lists(st.integers(1, 9), min_size=1, max_size=6))
def test_clear_ranges_are_recovered(lengths):
    table = np.repeat([[30, 0], [0, 30]] * 3, (lengths + [0] * 6)[:6], axis=0)
    assert likeliest_ranges(table) == [0, *np.cumsum(lengths)]


def test_cuts_are_not_chosen_on_the_rows_that_score_them(random):
    scores = [
        analyse(np.arange(100) % 2, x=random.normal(size=100)).columns[0].accuracy.value
        for _ in range(20)
    ]
    assert np.mean(scores) < 0.52


@pytest.mark.parametrize("filled", [30, 80])  # so a category, then an ID
def test_being_blank_is_a_level_even_among_values_that_never_repeat(filled):
    cabins = [f"cabin {n}" for n in range(filled)] + [""] * (100 - filled)
    assert analyse([*map(bool, cabins)], cabin=cabins).best.accuracy.value == 1


@pytest.mark.slow
@pytest.mark.parametrize(("rate", "signal"), [(0.5, False), (0.5, True), (0.1, False)])
def test_noise_wins_no_more_than_one_time_in_twenty(rate, signal):
    assert noise_wins(200, rate, 40, beside_a_signal=signal) <= 0.05


@pytest.mark.parametrize(("rare", "alarms"), [(3, 0.5), (120, 0.01), (120, 0.03), (120, 0.5)])
def test_guessing_at_random_seldom_gets_a_balanced_verdict(random, rare, alarms):
    classes = (np.arange(2_000) < rare).astype(int)
    tries = (random.random((300, len(classes))) < alarms) == classes
    verdicts = [balanced_gain(right, classes == 0, classes, 0.05).verdict for right in tries]
    assert verdicts.count("unclear") >= 0.93 * len(tries)


@pytest.mark.parametrize(
    ("usual", "odd", "left_out"),
    [
        ("01", ["#REF!", "pending", "pending"], 3),
        (["ok", "fraud"], ["???", "Unknown", "frad"], 3),
        ("01", ["2"], 0),
        (["win", "loss"], ["draw"], 0),
        (["cat", "dog"], ["bird"] * 3, 0),
        (["yes", "no"], ["maybe"] * 20, 0),
    ],
)
def test_a_few_unreadable_outcomes_are_left_out_but_no_rare_class_is(usual, odd, left_out):
    found = analyse([*usual] * 150 + odd + [""])
    assert (found.rows, found.rows_without_target) == (300 + len(odd) - left_out, 1)
    assert (found.unreadable_targets or [0])[0] == left_out
