"""A goal, in /predict and on /log's panel."""

import pytest

from tests.commands.test_one_answer import IMPROVED
from tests.support.chat import text_of


def chance(terminal, *words):
    return terminal.json("predict", *words)["goal_chance"]


def log_rated(terminal, *games):
    for result, rating, deck in games:
        terminal.text("record", "add", result, "--details", f"rating={rating}, deck={deck}")


def test_worked_figures(terminal):
    basis = "--record", "60-40", "--games", 50, "--goal"
    assert chance(terminal, *basis, "+10") == pytest.approx(0.6039, abs=5e-5)
    for goal in ("+200", "1600→1800"):
        found = chance(terminal, *basis, goal, "--points", "16-12")
        assert found == pytest.approx(0.6739, abs=5e-5)
    assert chance(terminal, "70%") is None


def test_the_rating_and_its_points_come_from_every_game(terminal):
    terminal.text("record", "add", "58-39")
    log_rated(terminal, ("W", 1596, "A"), ("W", 1612, "A"), ("L", 1600, "B"))
    assert chance(terminal, "--goal", 1800, "--games", 50) == pytest.approx(0.6739, abs=5e-5)
    filtered = terminal.json("predict", "--goal", 1800, "--where", "deck=A")["goal"]
    assert (filtered["start"], filtered["points"]) == (1600, {"win": 16, "loss": 12})
    assert "1500 is reached" in terminal.text("predict", "--goal", 1500)
    assert "in 5 games\nIt takes at least 13 wins" in terminal.text(
        "predict", "--goal", 1800, "--games", 5
    )


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("predict 60% --goal 1800", "write +10"),
        ("predict 60% --goal 1700-1800", "--points"),
        ("predict 60% --points 16-12", "you gave none"),
        ("predict 60% --goal +5 --games 2001", "up to 2,000"),
        ("log --games 20", "you gave none"),
        ("log --goal master", "as a goal"),
    ],
)
def test_refusals(terminal, words, cause):
    assert cause in terminal.refusal(*words.split())


def test_a_remote_goal_is_never_given_as_0(terminal):
    text = terminal.text("predict", "1%", "--goal", "+1999", "--games", 2000)
    assert text.startswith("<0.1% to reach")


@pytest.mark.each_database
def test_the_panel_counts_down_and_agrees_with_predict_on_current_form(terminal):
    terminal.text("record", "add", IMPROVED)
    kept = terminal.json("log", "--goal", "+10", "--games", 30)["goal_chance"]
    assert kept == chance(terminal, "--goal", "+10", "--games", 30) > 0.5
    terminal.text("record", "add", "LL", "--date", "2020-01-01")
    terminal.text("record", "add", "WDWWL")
    assert terminal.json("log")["goal_chance"] == chance(terminal, "--goal", "+8", "--games", 26)
    assert "within 26 games (now +2)" in terminal.text("log")
    terminal.text("record", "add", "L" * 26)
    assert "have run out" in terminal.text("log")
    assert terminal.json("log", "--goal", "-")["goal_chance"] is None


def test_a_stated_start_moves_by_the_points_until_a_rating_is_logged(terminal):
    terminal.text("log", "--goal", "1600-1800", "--points", "16-12", "--result", "win")
    assert "(now 1616)" in terminal.text("log")
    log_rated(terminal, ("W", 1640, "A"))
    assert "(now 1640)" in terminal.text("log")


async def test_a_goal_from_the_form_asks_for_ratings(chat):
    panel = await chat.slash("log")

    async def set_up(**answers):
        opened = await chat.player.click(panel, label="Set up")
        sides = opened.modal["components"][2]["component"]["options"][0]["value"]
        await chat.submit(opened, {"Sides": [sides], **answers})

    await set_up(Goal="１６００")
    assert "**Goal**: 1600. Its chance needs" in text_of(panel)
    for label, rating in [("1st win", "1516"), ("2nd loss", "-12"), ("1st win", "+16")]:
        opened = await chat.player.click(panel, label=label)
        await chat.submit(opened, {"Your rating after it": rating})
    headline = text_of(await chat.slash("predict", goal="1600")).splitlines()[1]
    assert f"**Goal**: {headline} (now 1520)" in text_of(panel)
    await set_up(Goal="")
    assert "Goal" not in text_of(panel)


def test_a_small_goal_with_no_plus_is_not_a_rating_already_reached(terminal):
    terminal.text("record", "add", "win", "--details", "rating=1500")
    assert "+10" in terminal.refusal("predict", "--goal", "10", "--points", "16")
    assert "+10" in terminal.refusal("log", "--goal", "10")
