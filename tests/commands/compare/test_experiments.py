"""/compare outside games: A/B tests, and how large one must be."""

import re

import numpy as np
import pytest

from tests.support.chat import buttons_of, shown_by, text_of


def test_the_lift_agrees_with_simulation(terminal):
    output = terminal.json("compare", "120 of 2400", "２４００人中１５０人")
    assert output == terminal.json("compare", "120-2280", "150-2250")
    a, b = np.random.default_rng(0).beta([122, 152], [2282, 2252], (10**6, 2)).T
    assert output["lift"] == pytest.approx(0.25)
    assert output["lift_interval"] == pytest.approx(
        np.quantile(b / a - 1, [0.025, 0.975]), abs=2e-3
    )
    assert "Lift of new over old: +25% (95% sure: −1% to +57%)" in terminal.text(
        "compare", "old 120 of 2400", "new 150 of 2400"
    )


def test_there_is_no_lift_from_nothing(terminal):
    assert terminal.json("compare", "0 of 500", "9 of 500")["lift"] is None


@pytest.mark.parametrize(("language", "words"), [("en", "win|game"), ("ja", "勝|試合")])
@pytest.mark.parametrize("pair", [("45 of 90", "B 2400中1300"), ("12-9988", "25-9975")])
async def test_outside_games_it_is_a_rate(chat, language, words, pair):
    chat.speak(language.replace("en", "en-US"))
    message = await chat.slash("compare", a=pair[0], b=pair[1])
    assert not re.search(words, shown_by(message) + await chat.whole_text(message))


def test_rare_rates_are_readable_and_never_about_equal(terminal):
    text = terminal.text("compare", "12-9988", "25-9975")
    assert "A: 0.120%, B: 0.250%" in text
    assert "B is 0.13 points higher (95% sure: +0.01 to +0.26)" in text
    assert "within" not in text
    closer = terminal.text("compare", "12-9988", "20-9980")
    assert "About equal" not in closer
    assert "more each to tell" in closer


@pytest.mark.parametrize(
    "pair", [("3-97", "30-970"), ("1-99", "100-9900"), ("19-1", "950-50"), ("0-10", "0-1000")]
)
@pytest.mark.parametrize("beta", [0.1, 2, 50])
def test_equal_rates_are_even_whatever_the_prior(terminal, pair, beta):
    assert terminal.json("compare", *pair, "--beta", beta)["p_a_leads"] == 0.5
    assert "about 50% either way" in terminal.text("compare", *pair, "--beta", beta)


def test_the_estimates_shown_do_not_belie_the_headline(terminal):
    text = terminal.text("compare", "3-97", "30-970")
    assert "A: 3.0% (" in text
    assert "centred on 3%" in text
    output = terminal.json("compare", "3-97", "30-970")
    assert (round(output["p_a_better"], 3), output["groups"][0]["mean"]) == (0.761, 5 / 104)


@pytest.mark.parametrize(
    ("label", "losses"), [("120 of 2,400", [2280, 2250]), ("120 wins, 2,400 losses", [2400] * 2)]
)
async def test_a_slash_is_a_question(chat, label, losses):
    asked = await chat.slash("compare", a="120/2400", b="New １５０／２４００")
    await chat.restart()
    text = await chat.whole_text(await chat.press(asked, label))
    assert f"120 of {120 + losses[0]:,}" in text
    assert f"150 of {150 + losses[1]:,}" in text
    assert "New" in text


async def test_a_reading_that_cannot_be_is_not_offered(chat):
    asked = await chat.slash("compare", a="28/2", b="20-10")
    assert [button["label"] for button in buttons_of(asked)] == ["28 wins, 2 losses"]
    assert "%" not in text_of(asked)


@pytest.mark.parametrize("name", ["100%", "week 3/4"])
def test_a_saved_record_keeps_its_name(terminal, name):
    terminal.json("record", "add", "7-3", "--record", name)
    assert terminal.json("compare", name, "5-5")["groups"][0]["wins"] == 7


@pytest.mark.parametrize(
    ("a", "b", "games"), [("5%", "6%", 8155), ("0.55", "５０％", 1562), ("50 %", "60%", 385)]
)
def test_how_many_each_side_needs(terminal, a, b, games):
    assert terminal.json("compare", a, b)["games_to_settle"] == {"a": games, "b": games}
    assert f"{games:,} each" in terminal.text("compare", a, b)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["120/2400", "3-1"], "Write 120-2400 for wins and losses, or 120 of 2400"),
        (["2400 of 120", "3-1"], "2,400 is more than the total of 120"),
        (["5%", "5.0%"], "too close"),
        (["5%", "120%"], "“120%” is not one"),
        (["5%", "+20%"], "“+20%” is not one"),
        (["5%", "3-1"], "“3-1” is not one"),
        (["5%", "6%", "--period", "today"], "Leave out --period"),
    ],
)
def test_refusals(terminal, words, cause):
    assert cause in terminal.refusal("compare", *words)
