import pytest

from commands.record.overview import show
from tests.support.phone import lines_on_a_phone
from tests.support.tables import write_csv

AT_45, AT_70 = "WLLWLWLWLWLLWLWLWLWL", "WWLWWLWWLW"


def save(terminal, **columns):
    terminal.json("record", "import", write_csv("games.csv", columns), "--yes")


def test_form_follows_an_improvement_that_the_pooled_rate_hides(terminal):
    games = AT_45 * 25 + AT_70 * 12
    output = terminal.json("record", "show", games)
    assert output["mean"] == terminal.json("rate", "--record", games)["mean"] == 311 / 624
    low, high = output["form"]["interval"]
    assert 0.5 < low < output["form"]["rate"] < 0.7 < high
    assert output["form"]["p_changed"] > 0.95
    text = terminal.text("record", "show", games)
    assert "Form has changed" in text
    assert "Win percentage: 49.8% (309–311)" in text


@pytest.mark.parametrize("games", [AT_45 * 25, AT_45 * 5 + AT_70 * 4, "W", "D"])
def test_nothing_is_said_of_a_change_that_is_not_sure(terminal, games):
    assert terminal.json("record", "show", games)["form"]["p_changed"] < 0.95
    assert "changed" not in terminal.text("record", "show", games)


def test_form_starts_from_the_totals_prior_and_draw_rule_of_the_record(terminal):
    terminal.json("record", "add", "300-100")
    terminal.json("record", "add", "DDWD")
    terminal.json("record", "settings", "--beta", 50, "--draws", "half")
    assert terminal.json("record", "show")["form"]["rate"] == pytest.approx(352.5 / 504, abs=0.015)
    assert "expected score" in terminal.text("record", "show").splitlines()[1]


def test_ratings_are_followed_and_the_reply_stays_short(terminal):
    ratings = [*range(1200, 1800, 2), 1750]
    results = ["win", "loss"] * 150 + ["draw"]
    save(terminal, result=results, rating=ratings, opponent_rating=ratings)
    output = terminal.json("record", "show")
    assert output["rating"] == {"first": 1200, "last": 1750, "highest": 1798}
    text = terminal.text("record", "show")
    assert "Rating: 1200 → 1750 (peak 1798)" in text
    assert "Form has changed" in text
    assert max(lines_on_a_phone(show, language) for language in ("en", "ja")) <= 7
