from pathlib import Path

import numpy as np
import pytest
from scipy import integrate, stats

from commands.compare.command import compare
from tests.support.phone import lines_on_a_phone
from tests.support.shared import shared_file
from tests.support.tables import write_csv


def chance_higher(a, b):
    """P(A > B) for two Beta distributions, by SciPy's adaptive quadrature."""
    return integrate.quad(lambda x: stats.beta.pdf(x, *a) * stats.beta.cdf(x, *b), 0, 1)[0]


def tallies(output):
    return {group["name"]: (group["wins"], group["losses"]) for group in output["groups"]}


def save(terminal, record="main", **columns):
    path = write_csv("games.csv", columns)
    terminal.json("record", "import", path, "--record", record, "--yes")


def add(terminal, result, *options):
    terminal.json("record", "add", result, *options)


def test_the_same_map_is_not_the_same_confidence(terminal):
    text = terminal.text("compare", "199-99", "3-1")
    assert text.startswith("Can't tell yet: about 50% either way")  # only the prior favours A
    assert "A is 56.8% likely to be higher" in text
    assert "Same MAP, different confidence: Both peak at 66.7%" in text
    assert "A lies within 61.1% to 71.8%, and B anywhere in 29.0% to 90.1%" in text
    assert "more games for B" in text


def test_the_difference_agrees_with_simulation_and_never_changes(terminal):
    random = np.random.default_rng(1)
    draws = random.beta(79, 12, 10**6) - random.beta(93, 24, 10**6)
    output = terminal.json("compare", "77-10", "91-22")
    assert output["difference_interval"] == pytest.approx(
        np.quantile(draws, [0.025, 0.975]), abs=1e-3
    )
    assert output == terminal.json("compare", "77勝10敗", "91W 22L")


def test_the_games_asked_for_would_settle_it(terminal):
    more = terminal.json("compare", "77-10", "91-22")["games_to_settle"]
    a, b = np.array([79, 12]), np.array([93, 24])
    grown = a * (1 + more["a"] / a.sum()), b * (1 + more["b"] / b.sum())
    assert chance_higher(*grown) == pytest.approx(stats.norm.cdf(1.960 + 0.842), abs=1e-4)


@pytest.mark.parametrize(
    ("a", "b", "words"),
    [
        ("10-90", "90-10", "B is clearly better: >99.9% likely"),
        ("60-40", "45-55", "A is probably better"),
        ("60-40", "45-55", "Look often enough"),
        ("50000-50000", "50100-50000", "About equal"),
        ("5-5", "5-5", "A true gap of 10 points would take about 390 games each"),
        ("0-0", "0-0", "about 50% either way"),
        ("77-10", "91-22", "Not settled, but 92.3% likely that A is better"),
        ("2-1", "190-10", "Not settled, but"),
        ("5-5-2", "5-1-1", "3 draws are left out"),
    ],
)
def test_verdicts(terminal, a, b, words):
    assert words in terminal.text("compare", a, b)


@pytest.mark.parametrize(("short", "posterior"), [("3-0", (5, 2)), ("2-0", (4, 2))])
def test_a_verdict_that_rests_on_the_prior_is_withheld(terminal, short, posterior):
    output = terminal.json("compare", short, "190-10")
    assert output["p_a_better"] == pytest.approx(chance_higher(posterior, (192, 12)))
    assert output["p_a_better_pooled"] > 0.5
    assert (output["leader"], output["certainty"]) == (None, "cant_tell")
    assert "the prior decides" in terminal.text("compare", short, "190-10")


def test_overwhelming_evidence_is_not_put_down_to_luck(terminal):
    add(terminal, "90-10", "--side", "first")
    add(terminal, "10-90", "--side", "second")
    assert "luck" not in terminal.text("compare", "main", "--by", "side")


@pytest.mark.parametrize("language", ["en", "ja"])
def test_two_sides_fit_a_phone(terminal, language):
    results, ratings = ["win", "win", "loss"] * 20 + ["loss", "win", "loss"] * 20, [1500, 1600] * 60
    decks = ["スネークアイ"] * 60 + ["ティアラメンツ"] * 60
    save(terminal, "ladder", result=results, deck=decks, side=["先攻", "後攻"] * 60)
    save(terminal, "chess", result=results[:50], opponent_rating=ratings[:50])
    save(terminal, "blitz", result=results[50:], opponent_rating=[1800] * 70)
    pairs = [("199-99", "3-1"), ("3-0", "190-10"), ("60-40", "45-55"), ("chess", "blitz")]
    pairs += [
        ("120 of 2400", "150 of 2400"),
        ("12-9988", "25-9975"),
        ("3-97", "30-970"),
        ("5%", "6%"),
    ]
    asked = [{"a": a, "b": b} for a, b in pairs]
    asked += [{"a": "ladder", "by": by} for by in ("deck", "side", "half")]
    assert max(lines_on_a_phone(compare, language, **options) for options in asked) <= 7


def test_each_record_keeps_its_own_prior_and_draw_rule(terminal):
    add(terminal, "6-2-4", "--record", "go")
    terminal.json("record", "settings", "--record", "go", "--beta", 10, "--draws", "half")
    output = terminal.json("compare", "go", "3-3-1")
    assert output["p_a_better"] == pytest.approx(chance_higher((18, 14), (5, 5)))
    text = terminal.text("compare", "go", "3-3-1")
    assert "go: 4 draws count as half a win each" in text
    assert "B: Prior: β = 2" in text
    output = terminal.json("compare", "go", "3-3", "--beta", 1)
    assert output["p_a_better"] == pytest.approx(chance_higher((9, 5), (4, 4)))


def test_a_period_narrows_the_saved_record_and_leaves_a_typed_one_whole(terminal):
    add(terminal, "LLLLWWW")
    output = terminal.json("compare", "main", "60-40", "--period", "last 3")
    assert tallies(output) == {"main": (3, 0), None: (60, 40)}


@pytest.mark.each_database
def test_a_split_takes_in_totals_and_any_spelling(terminal):
    add(terminal, "70-10", "--side", "First")
    add(terminal, "WWWWWWW", "--side", "ｆｉｒｓｔ")
    add(terminal, "91-22", "--side", "second")
    add(terminal, "WL")
    for by in ("side", " SIDE", "手番"):
        output = terminal.json("compare", "main", "--by", by)
        assert output["p_a_better"] == pytest.approx(0.923057287022)
    assert "2 games are in no group" in terminal.text("compare", "main", "--by", "side")


def test_a_lone_tag_is_compared_with_the_other_games(terminal):
    add(terminal, "WWW", "--tag", "tired")
    add(terminal, "WLL")
    assert tallies(terminal.json("compare", "main", "--by", "tag")) == {
        "tired": (3, 0),
        None: (1, 2),
    }


@pytest.mark.parametrize(
    ("games", "headline"),
    [("L" * 20 + "W" * 20, "Clearly improved"), ("W" * 20 + "L" * 20, "have clearly slipped")],
)
def test_typed_games_split_into_halves(terminal, games, headline):
    assert headline in terminal.text("compare", games, "--by", "half")


@pytest.mark.each_database
def test_losing_more_to_far_stronger_opponents_is_improving(terminal):
    results = ["win", "win", "win", "loss"] * 25 + ["win", "loss"] * 50
    save(terminal, result=results, opponent_rating=[1000] * 100 + [1600] * 100)
    text = terminal.text("compare", "main", "--by", "half")
    assert "Clearly improved: >99.9% likely, allowing for opponents" in text
    output = terminal.json("compare", "main", "--by", "half")
    # Elo's own formula: 400 log₁₀ of the odds, above the opponent.
    assert [group["performance"] for group in output["groups"]] == pytest.approx(
        [1000 + 400 * np.log10(3), 1600], abs=3
    )
    assert output["p_a_better"] > 0.99 > 0.01 > output["p_a_stronger"]


@pytest.mark.each_database
def test_months_come_in_order_and_are_not_pulled_towards_even(terminal):
    days = [f"{2020 + month // 12}-{month % 12 + 1:02}-15" for month in range(15)] * 5
    save(terminal, date=days, result=["loss"] * 3 + ["win"] * 72)
    output = terminal.json("compare", "main", "--by", "month")
    assert list(tallies(output)) == sorted({day[:7] for day in days})[3:]
    assert min(group["mean"] for group in output["groups"]) > 72 / 75
    earliest = terminal.json("compare", "main", "--by", "month", "--page", 9)
    assert tallies(earliest) == dict.fromkeys(["2020-01", "2020-02", "2020-03"], (4, 1))


def test_the_luckiest_of_many_groups_is_not_a_finding(terminal):
    # Alone, 21–9 against the rest would pass for 95% sure.
    for place, wins in enumerate([21, 15, 14, 15, 13, 16, 15, 14, 13, 14]):
        add(terminal, f"{wins}-{30 - wins}", "--tag", f"deck {place}")
    assert chance_higher((23, 11), (131, 143)) > 0.975
    text = terminal.text("compare", "main", "--by", "tag")
    assert "Can't tell yet: none of the 10 groups stands out" in text
    assert "deck 0 comes closest" in text
    assert "games in a group to show" in text

    add(terminal, "1-29", "--tag", "joke")
    assert "Below the rest, beyond luck: joke" in terminal.text("compare", "main", "--by", "tag")


def test_the_likeliest_best_leads_and_the_rest_follow_by_estimate(terminal):
    for deck, tally in {"Ember": "50-50", "Tide": "5-15", "Gale": "26-14"}.items():
        add(terminal, tally, "--details", f"opponent deck={deck}")
    best = terminal.json("compare", "main", "--by", "opponent deck")["best"]
    draws = np.random.default_rng(0).beta([52, 7, 28], [52, 17, 16], (10**5, 3))
    assert best["name"] == "Gale"
    assert best["p_best"] == pytest.approx(np.mean(draws.argmax(axis=1) == 2), abs=0.005)
    text = terminal.text("compare", "main", "--by", "opponent deck")
    assert "Likeliest best: vs Gale (9" in text
    assert text.index("vs Gale: ") < text.index("vs Ember: ") < text.index("vs Tide: ")
    assert "対Gale" in terminal.text("compare", "main", "--by", "opponent deck", "--lang", "ja")


@pytest.mark.parametrize("decks", ["ab", "abc"])
def test_decks_used_in_turn_may_differ_only_in_time(terminal, decks):
    results = ["win", "loss", "loss", "loss"] * 15 + ["win", "win", "win", "loss"] * 15
    in_turn = np.repeat([*decks], 120 // len(decks))
    mixed = [decks[(row % 60 < 10) + (result == "win") > 0] for row, result in enumerate(results)]
    save(terminal, result=results, deck=in_turn, sleeve=mixed)
    assert terminal.json("compare", "main", "--by", "deck")["time_may_explain"]
    assert "Played at different times" in terminal.text("compare", "main", "--by", "deck")
    for by in ("sleeve", "half"):
        assert not terminal.json("compare", "main", "--by", by)["time_may_explain"]


def test_dates_in_doubt_are_said_to_be_labels(terminal):
    days = ["03/04/2024", "04/04/2024", "05/06/2024"]
    for day in days:
        add(terminal, "WL", "--details", f"built={day}")
    text = terminal.text("compare", "main", "--by", "built")
    assert "In “built”, I can't tell the day from the month" in text


@pytest.mark.each_database
def test_an_imported_column_splits_by_value_or_by_range(terminal):
    save(
        terminal,
        result=["loss"] * 50 + ["win"] * 50,
        Deck=["Ramp", "burn", "RAMP ", "burn"] * 25,
        sleep=[hours / 10 for hours in range(100)],
    )
    by_deck = terminal.json("compare", "main", "--by", "deck")
    assert tallies(by_deck) == {"burn": (25, 25), "Ramp": (25, 25)}
    groups = terminal.json("compare", "main", "--by", "sleep")["groups"]
    assert [(group["name"], group["stands_out"]) for group in groups[::2]] == [
        ([0, 1.9], "below"),
        ([4, 5.9], None),
        ([8, 9.9], "above"),
    ]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["main"], "nothing to compare"),
        (["main", "3-1", "side"], "not both"),
        (["main", "MAIN"], "Both of those"),
        (["main", "nobody"], "no record called"),
        (["3-1", "--by", "half"], "can't be split"),
        (["3-1", "1-3", "--period", "today"], "no dates"),
        (["main", "--by", "deck"], "Choose one of: “side”, “half”"),
        (["main", "--by", "opponent"], "record add"),
        (["main", "--by", "side"], "fewer than two groups"),
        (["main", "--by", "half", "--period", "last 1"], "fewer than two groups"),
    ],
)
def test_refusals(terminal, words, cause):
    add(terminal, "WWL", "--side", "first")
    assert cause in terminal.refusal("compare", *words)


def test_fujii_by_side(terminal):
    terminal.json("record", "import", shared_file("fujii.csv"), "--yes")
    output = terminal.json("compare", "main", "--by", "side")
    assert tallies(output) == {"先": (77, 10), "後": (91, 22)}


def test_a_climbing_player_is_not_told_that_they_got_worse(terminal):
    terminal.json("record", "import", shared_file("lichess.pgn"), "--yes")
    earlier, later = terminal.json("compare", "main", "--by", "half")["groups"]
    rates = [half["wins"] / (half["wins"] + half["losses"]) for half in (earlier, later)]
    assert rates == pytest.approx([0.517, 0.479], abs=5e-4)
    assert later["average_rating"] - earlier["average_rating"] == pytest.approx(45, abs=5)
    assert later["performance"] > earlier["performance"]
    text = terminal.text("compare", "main", "--by", "half")
    assert "likely to have improved, allowing for opponents" in text
    assert not {"worse", "slipped:"} & set(text.split())


def test_one_loss_to_a_master_is_not_the_best_performance(terminal):
    rows = ["win,Sicilian,1500", "loss,Sicilian,1500", "win,French,1400", "loss,French,1400"] * 20
    Path("log.csv").write_text(
        "\n".join(["result,opening,opponent_rating", *rows, "loss,Pirc,2500"])
    )
    terminal.text("record", "import", "log.csv", "--yes")
    groups = terminal.json("compare", "main", "--by", "opening")["groups"]
    assert max(groups, key=lambda group: group["performance"])["name"] == "Sicilian"
