import csv
import re

import numpy as np
import openpyxl
import pytest

from commands.baseline.command import baseline
from tests.support.phone import lines_on_a_phone
from tests.support.shared import shared_file
from tests.support.tables import write_csv

# 40 of 50 go out in the sun, and 5 of 50 in the rain. So 85 rows follow the weather.
OUT = ["yes"] * 40 + ["no"] * 10 + ["yes"] * 5 + ["no"] * 45
WEATHER = ["sun"] * 50 + ["rain"] * 50
DAYS = {"name": [f"day {n}" for n in range(100)], "weather": WEATHER, "out": OUT}


def column(output, name):
    return next(each for each in output["columns"] if each["name"] == name)


def test_the_rule_its_accuracy_and_the_bound(terminal):
    path = write_csv("days.csv", DAYS)
    output = terminal.json("baseline", path, "out")
    assert (output["rows"], output["majority_accuracy"]) == (100, 0.55)
    assert (output["best_column"], column(output, "weather")["accuracy"]) == ("weather", 0.85)
    assert output["set_aside"] == {"name": "identifier"}
    text = terminal.text("baseline", path, "out")
    assert "The score to beat is 85.0%, from “weather” alone" in text
    assert "Rule: guess “yes” if it is “sun”; otherwise “no”" in text
    assert "80.0% for “sun”, but 10.0% for “rain”" in text
    assert "Upper bound on the Bayes error: 15.0%" in text


def test_one_column_level_by_level(terminal):
    path = write_csv("days.csv", DAYS | {"weather": [*WEATHER[:95], *[""] * 5]})
    levels = terminal.json("baseline", path, " ＯＵＴ", "Weather")["levels"]
    assert [(each["value"], each["rows"], each["share"]) for each in levels] == [
        ("sun", 50, 0.8),
        ("rain", 45, 5 / 45),
        (None, 5, 0),
    ]
    assert "(blank): 0%" in terminal.text("baseline", path, "out", "weather")


def test_rare_values_are_pooled_and_a_short_table_proves_little(terminal):
    cabins = {"cabin": [*"abcdef"] * 2 + [""] * 12, "y": [1] * 9 + [0] * 12 + [1] * 3}
    text = terminal.text("baseline", write_csv("cabins.csv", cabins), "y")
    assert "75.0% for the other values, but 25.0% for (blank)" in text
    few = {"x": [*"aaaaabbbbb"], "y": [1, 1, 1, 1, 0, 0, 0, 0, 0, 1]}
    text = terminal.text("baseline", write_csv("few.csv", few), "y")
    assert "“x” scores 80.0%, but 10 rows are too few" in text


def test_neighbouring_bins_make_one_rule(terminal):
    path = write_csv("ages.csv", {"age": [*range(50)] * 2, "y": [*"n" * 30, *"y" * 20] * 2})
    assert "guess “y” if it is 30 to 49; otherwise" in terminal.text("baseline", path, "y")
    assert len(terminal.json("baseline", path, "y", "age", "--bins", 10)["levels"]) == 10


@pytest.mark.parametrize("seed", range(3))
def test_the_bound_holds_where_the_bayes_error_is_known(terminal, seed):
    random = np.random.default_rng(seed)
    votes = random.integers(0, 2, (3, 4_000))
    y = (votes.sum(axis=0) >= 2) ^ (random.random(4_000) < 0.1)  # a Bayes error of 10%
    path = write_csv("votes.csv", {"y": y, **dict(zip("abc", votes, strict=True))})
    # One vote agrees with the majority of three 3/4 of the time: 0.75 × 0.1 + 0.25 × 0.9.
    assert terminal.json("baseline", path, "y")["bayes_error_bound"] == pytest.approx(0.3, abs=0.03)


def test_no_column_helps_with_noise(terminal):
    a, b, noise = np.random.default_rng(0).integers(0, 2, (3, 2_000))
    path = write_csv("bits.csv", {"a": a, "b": b, "y": noise})
    assert terminal.json("baseline", path, "y")["best_column"] is None
    text = terminal.text("baseline", path, "y")
    assert "No single column helps" in text
    assert "only work together" in text


def test_a_pair_is_the_score_to_beat_and_a_model_must_beat_it(terminal):
    row = np.arange(400)
    a, b, slip = row % 2, row // 2 % 2, row < 40
    path = write_csv("bits.csv", {"a": a, "b": b, "y": a ^ b ^ slip, "model": a ^ b})
    words = "baseline", path, "y", "--prediction", "model"
    output = terminal.json(*words)
    assert (output["best_column"], {*output["best_pair"]["columns"]}) == (None, {"a", "b"})
    assert (output["score_to_beat"], output["bayes_error_bound"]) == (0.9, 0.1)
    assert re.search("but not “.” and “.” together", terminal.text(*words))
    assert "The score to beat is 90.0%" in terminal.text(*words[:3], "--exclude", "model")


def frauds():
    """The model catches 110 of 120, with 100 false alarms. Night has 90 of them, and 1,000 more."""
    row = np.arange(10_000)
    columns = {
        "y": [*np.where(row < 120, "fraud", "ok"), "#REF!", "???"],
        "model": [*np.where((row >= 10) & (row < 220), "fraud", "ok"), "ok", "ok"],
        "time": [*np.where((row >= 30) & (row < 1_120), "night", "day"), "day", "day"],
    }
    return "baseline", write_csv("frauds.csv", columns), "y"


def test_a_rare_class_is_judged_by_balanced_accuracy(terminal):
    words = *frauds(), "--prediction", "model"
    model = terminal.json(*words)["prediction"]
    assert model["confusion"] == {
        "ok": {"ok": 9780, "fraud": 100},
        "fraud": {"ok": 10, "fraud": 110},
    }
    assert model["recall"] == {"ok": 9780 / 9880, "fraud": 110 / 120}
    assert model["precision"] == {"ok": 9780 / 9790, "fraud": 110 / 210}
    assert model["balanced_accuracy"] == pytest.approx((110 / 120 + 9780 / 9880) / 2)
    assert model["against_majority"]["verdict"] == "unclear"
    text = terminal.text(*words)
    assert "beats the baselines: 95.3% against 82.4%, by balanced accuracy" in text
    assert "“fraud”: 110 as “fraud”, 10 as “ok”; recall 91.7%, precision 52.4%" in text
    assert "2 rows have unreadable outcomes, such as “#REF!”" in text


def test_skewed_classes_have_a_balanced_score_to_beat(terminal):
    best = terminal.json(*frauds(), "--exclude", "model")["best_balanced"]
    assert best["columns"] == ["time"]
    assert best["accuracy"] == pytest.approx((90 / 120 + 8880 / 9880) / 2)


def test_every_class_is_on_some_page(terminal):
    y = [f"kind {n % 12}" for n in range(240)]
    words = "baseline", write_csv("kinds.csv", {"y": y, "m": y}), "y", "--prediction", "m"
    text = "".join(terminal.text(*words, "--page", page) for page in (1, 2, 3))
    assert text.count("recall 100%, precision 100%") == 12


def test_a_leak_is_flagged_and_can_be_left_out(terminal):
    path = write_csv("days.csv", DAYS | {"steps, counted": [int(out == "yes") for out in OUT]})
    assert "gets 100% right, and may be a leak" in terminal.text("baseline", path, "out")
    output = terminal.json("baseline", path, "out", "--exclude", "steps, counted")
    assert output["best_column"] == "weather"


def test_skewed_labels_and_a_column_that_only_moves_the_chances(terminal):
    y = ["bad"] * 60 + ["ok"] * 940
    path = write_csv("parts.csv", {"y": y, "line": ["old"] * 300 + ["new"] * 700})
    text = terminal.text("baseline", path, "y")
    assert "accuracy misleads" in text
    assert "“line” does move the chances" in text


def test_more_than_two_classes(terminal):
    path = write_csv("pets.csv", {"pet": [*"aaabbc"] * 20, "home": [*"xxxyyy"] * 20})
    output = terminal.json("baseline", path, "pet")
    assert output["classes"] == pytest.approx({"a": 1 / 2, "b": 1 / 3, "c": 1 / 6})
    assert column(output, "home")["accuracy"] == pytest.approx(5 / 6)


@pytest.mark.parametrize(
    ("model", "headline"),
    [
        (OUT, "beats the baselines: 100% against 85.0%"),
        (
            [0.9] * 50 + [0.2] * 50,
            "beats the majority rule, 85.0% against 55.0%, but not “weather”",
        ),
        (["yes"] + ["no"] * 99, "Can't tell the model from the majority rule: 56.0% against 55.0%"),
        ([0.1] * 50 + [0.8] * 50, "loses to the majority rule: 15.0% against 55.0%"),
    ],
)
def test_a_model_against_the_baselines(terminal, model, headline):
    path = write_csv("days.csv", DAYS | {"model": model})
    assert headline in terminal.text("baseline", path, "out", "--prediction", "model")


@pytest.mark.parametrize(
    "labels", [("1", "0", "0.5"), ("W", "L", "T"), ("勝ち", "負け", "引き分け"), ("H", "A", "D")]
)
def test_probabilities_get_a_brier_score_with_ties_as_halves(terminal, labels):
    win, loss, tie = labels
    y = [win] * 35 + [loss] * 10 + [tie] * 5 + [win] * 10 + [loss] * 35 + [tie] * 5
    path = write_csv("games.csv", {"y": y, "p": [0.8] * 50 + [0.2] * 50})
    model = terminal.json("baseline", path, "y", "--prediction", "p")["prediction"]
    assert model["brier"] == pytest.approx((70 * 0.2**2 + 20 * 0.8**2 + 10 * 0.3**2) / 100)
    assert model["base_rate"]["brier"] == pytest.approx(0.9 * 0.25)
    assert [one["observed"] for one in model["calibration"]] == pytest.approx([0.25, 0.75])
    assert model["accuracy"] == 0.7


@pytest.mark.parametrize(
    ("sun", "rain", "headline"),
    [
        (0.8, 0.1, "beat the base rate, but not “weather” alone"),
        (0.46, 0.44, "beat the base rate"),
        (0.2, 0.9, "lose to the base rate"),
        (0.52, 0.51, "Can't tell if the probabilities beat"),
    ],
)
def test_probabilities_against_the_baselines(terminal, sun, rain, headline):
    path = write_csv("days.csv", DAYS | {"model": [sun] * 50 + [rain] * 50})
    assert headline in terminal.text("baseline", path, "out", "--prediction", "model")


def test_a_class_for_ties_can_still_be_predicted_as_a_label(terminal):
    y = ["1", "0", "0.5", "1"] * 10
    output = terminal.json(
        "baseline", write_csv("games.csv", {"y": y, "p": y}), "y", "--prediction", "p"
    )
    assert output["prediction"]["accuracy"] == 1


def test_stray_text_among_numbers_is_reported(terminal):
    ages = [*(row % 40 + 0.5 for row in range(96)), "ask", "ask", "", "N/A"]
    path = write_csv("days.csv", DAYS | {"age": ages, "p": ["later", *np.arange(1, 100) / 100]})
    assert terminal.json("baseline", path, "out", "--prediction", "p")["strays"] == {
        "p": {"cells": 1, "example": "later"},
        "age": {"cells": 2, "example": "ask"},
    }
    for column in ([], ["age"]):
        assert "2 cells of stray text, such as “ask”" in terminal.text(
            "baseline", path, "out", *column
        )


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("column", [None, "weather"])
def test_the_reply_fits_a_phone(terminal, language, column):
    games = {"result": ["win" if out == "yes" else "loss" for out in OUT], "weather": WEATHER}
    terminal.json("record", "import", write_csv("games.csv", games), "--yes")
    assert lines_on_a_phone(baseline, language, column=column) <= 6


def test_dates_saved_as_a_spreadsheets_day_counts_are_not_ids(terminal):
    path = write_csv("days.csv", {"Date": range(45_658, 45_758), "out": OUT})  # from 2025-01-01
    levels = terminal.json("baseline", path, "out", "date")["levels"]
    assert levels[0]["value"] == ["2025-01-01", "2025-01-20"]


def days_in_doubt():
    """The 1st to the 10th of January to October, of which the first five months are sunny."""
    when = [f"{day:02}/{month:02}/2024" for month in range(1, 11) for day in range(1, 11)]
    return write_csv("days.csv", DAYS | {"when": when})


def test_dates_in_doubt_are_set_aside_and_the_rest_is_judged(terminal):
    output = terminal.json("baseline", days_in_doubt(), "out")
    assert (output["set_aside"]["when"], output["best_column"]) == ("ambiguous_dates", "weather")
    assert "the month: “when”. Give the order in --dates" in terminal.text(
        "baseline", "days.csv", "out"
    )
    assert "Set --dates to dmy" in terminal.refusal("baseline", "days.csv", "out", "when")


def test_dates_in_doubt_are_read_in_the_order_given(terminal):
    words = "baseline", days_in_doubt(), "out", "when", "--dates"
    first_bins = [terminal.json(*words, order)["levels"][0] for order in ("dmy", "mdy")]
    assert [each["value"] for each in first_bins] == [["2024-01-01", "2024-02-10"]] * 2
    # January and February are sunny throughout. The 1st and 2nd of each month are not.
    assert [each["share"] for each in first_bins] == [1, 10 / 20]


def test_columns_go_by_letter_and_number_too(terminal):
    output = terminal.json("baseline", write_csv("days.csv", DAYS), "C", "2", "--exclude", "a")
    assert (output["target"], output["column"], output["set_aside"]) == ("out", "weather", {})


def test_a_log_with_no_header_keeps_its_first_game(terminal):
    rows = {"Zoe": ["Al", "Bo", "Cy"] * 4, "Won": ["win", "loss"] * 6}
    assert terminal.json("baseline", write_csv("log.csv", rows), "B")["rows"] == 13


def test_a_header_of_numbers_is_found_by_its_target(terminal):
    sunny = [int(weather == "sun") for weather in WEATHER]
    path = write_csv("matrix.csv", {"10": sunny, "20": [3, 4] * 50, "30": [5] * 100, "y": OUT})
    output = terminal.json("baseline", path, "y")
    assert (output["rows"], output["best_column"]) == (100, "10")


def test_the_target_picks_the_sheet(terminal):
    book = openpyxl.Workbook()
    for row in range(300):
        book.active.append(["item", "price"] if row == 0 else [f"item {row}", row])
    sheet = book.create_sheet("Diary")
    for row in [["My diary"], [], list(DAYS), *zip(*DAYS.values(), strict=True)]:
        sheet.append(row)
    book.save("book.xlsx")
    assert "book.xlsx · Diary\nThe score to beat is 85.0%" in terminal.text(
        "baseline", "book.xlsx", "out"
    )


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize(("rule", "rows", "wins"), [("half", 100, 0.45), ("loss", 120, 0.375)])
@pytest.mark.each_database
def test_a_saved_record_follows_its_draw_rule(terminal, language, rule, rows, wins):
    terminal.json("record", "add", "500-0")
    terminal.json("record", "add", "W" * 40 + "L" * 10 + "D" * 20, "--side", "first")
    terminal.json("record", "add", "W" * 5 + "L" * 45, "--side", "second")
    terminal.json("record", "settings", "--draws", rule)
    output = terminal.json("baseline", "--column", "手番", "--lang", language)
    assert (output["rows"], output["classes"]["win"], output["column"]) == (rows, wins, "side")
    assert terminal.json("baseline", "--period", "last 50")["majority_accuracy"] == 0.9
    text = terminal.text("baseline")
    assert "20 draws" in text
    assert "500 games that were saved only as totals are left out" in text


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([], "Attach a table"),
        (["days.csv"], "Columns: “name”, “weather”, “out”"),
        (["days.csv", "wether"], "Did you mean “weather”?\nColumns: “name”"),
        (["days.csv", "out", "wind"], "--column names “wind”"),
        (["days.csv", "out", "--exclude", "name, wind"], "--exclude names “wind”"),
        (["days.csv", "out", "name"], "like an ID"),
        (["days.csv", "out", "out"], "already the target"),
        (["days.csv", "name"], "like names or IDs"),
        (["days.csv", "out", "--prediction", "out"], "its own prediction"),
        (["days.csv", "out", "--prediction", "weather"], "“sun” as a prediction"),
        (["days.csv", "out", "--period", "today"], "you gave a file"),
        (["--record", "28-0"], "no columns"),
    ],
)
def test_refusals(terminal, words, cause):
    write_csv("days.csv", DAYS)
    assert cause in terminal.refusal("baseline", *words)


def test_titanic(terminal):
    output = terminal.json("baseline", shared_file("titanic.csv"), "survived")
    assert (output["rows"], output["best_column"]) == (891, "sex")
    assert output["majority_accuracy"] == pytest.approx(0.6162, abs=5e-5)
    assert column(output, "sex")["accuracy"] == pytest.approx(0.7868, abs=5e-5)
    assert "name" in output["set_aside"]


def test_fujii_moves_with_the_side_while_accuracy_stays(terminal):
    text = terminal.text("baseline", shared_file("fujii.csv"), "result", "first_or_second")
    assert "from 88.5% to 80.5%" in text
    assert "Accuracy: 84.0%" in text


def test_elo_on_the_nfl_with_its_ties(terminal):
    with shared_file("nfl_games.csv").open(newline="") as file:
        errors = [
            float(game["elo_prob1"]) - float(game["result1"]) for game in csv.DictReader(file)
        ]
    words = shared_file("nfl_games.csv"), "result1", "--prediction", "elo_prob1"
    model = terminal.json("baseline", *words, "--exclude", "score1,score2")["prediction"]
    assert model["brier"] == pytest.approx(np.mean(np.square(errors)))
    assert model["best_column"]["verdict"] == "better"


@pytest.mark.slow
def test_elo_on_the_nfl(terminal):
    with shared_file("nfl_games.csv").open(newline="") as file:
        games = [game for game in csv.DictReader(file) if game["result1"] != "0.5"]
    path = write_csv("nfl.csv", {name: [game[name] for game in games] for name in games[0]})
    words = "baseline", path, "result1", "--prediction", "elo_prob1"
    assert "beats the majority rule, 66.5% against 58.0%" in terminal.text(*words)
    model = terminal.json(*words, "--exclude", "score1,score2")["prediction"]
    assert model["against_best_column"]["verdict"] == "better"
