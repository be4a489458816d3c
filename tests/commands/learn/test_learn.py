import re
import shlex

import pytest

from commands.kit import language_for
from commands.learn.courses import COURSES
from commands.learn.pages import Activity
from core.lessons import ROUNDS, TABLE_NAME
from tests.bot.chat.test_discord_limits import JAPANESE, assert_within_limits, pictures
from tests.support.chat import answer_to, buttons_of, menus_of, text_of


def labels(message):
    return [each["label"] for each in buttons_of(message) if "label" in each]


def page_text(terminal, topic, key):
    course = next(course for course in COURSES if course.key == topic)
    number = [page.key for page in course.pages].index(key) + 1
    return " ".join(terminal.json("learn", topic, "--page", number)["text"])


@pytest.mark.slow
@pytest.mark.parametrize("course", COURSES, ids=lambda course: course.key)
@pytest.mark.parametrize(("locale", "onward"), [("en-US", "Next"), ("ja", "次へ")])
async def test_every_page_and_question_fits_discord(chat, course, locale, onward):
    def check(message):
        assert_within_limits(message)
        for text in [text_of(message), *(each.description for each in pictures(message))]:
            assert not re.search("[{}]", text)
            assert bool(JAPANESE.search(text)) == (locale == "ja")

    assert len({page.key for page in course.pages}) == len(course.pages)
    chat.speak(locale)
    message = await chat.slash("learn", topic=course.key)
    for number, page in enumerate(course.pages, 1):
        if number > 1:
            message = await chat.press(message, onward)
        for label in labels(message)[2:][-1:] if page.knob else []:
            message = await chat.press(message, label)
        check(message)
        assert f"{number}/{len(course.pages)}" in text_of(message)
        assert len(pictures(message)) == 1

    message = await chat.press(message, language_for(locale)("Take the quiz"))
    for _ in course.quiz:
        check(message)
        message = await chat.press(message, "A")
    check(message)


async def test_anyone_turns_the_page_even_after_a_restart(chat):
    lesson = await chat.slash("learn")
    await chat.restart()
    chat.speak("ja")
    turned = await chat.press(lesson, "Next", by=chat.stranger)
    assert (turned.id, turned.ephemeral) == (lesson.id, False)
    assert "What is a win rate? · 2/" in text_of(turned)

    [menu] = menus_of(turned)
    chapter = next(each["value"] for each in menu["options"] if "MAP" in each["label"])
    await chat.restart()
    jumped = answer_to(await chat.manager.select(turned, [chapter], custom_id=menu["custom_id"]))
    assert "29/30" in text_of(jumped)
    assert "β = 5, where MAP is 32/36" in text_of(await chat.press(jumped, "β = 5"))


async def test_the_coin_is_played_privately(chat):
    lesson = await chat.slash("learn", topic="predicting")
    game = await chat.press(lesson, "Play privately", by=chat.stranger)
    assert game.ephemeral
    await chat.restart()
    for _ in range(ROUNDS):
        game = await chat.press(game, "Heads", by=chat.stranger)
    yours, favourite = re.findall(r"(?:You|favourite)\*\*: (\d+)/10", text_of(game))
    assert yours == favourite
    assert "as you did, gets 70% right" in text_of(game)
    assert "Call a biased coin" in text_of(lesson)


async def test_the_quiz_is_private_and_explains(chat):
    lesson = await chat.slash("learn", page=len(COURSES[0].pages))
    quiz = await chat.press(lesson, "Take the quiz", by=chat.stranger)
    marked = await chat.press(quiz, "A", by=chat.stranger)
    assert (marked.id, marked.ephemeral) == (quiz.id, True)
    assert all(each in text_of(marked) for each in ("not quite", "The answer is B", "12.5%"))


def test_answers_can_be_typed(terminal):
    assert "Question 1 of 5" in terminal.text("learn", "--answers", "start")
    assert terminal.json("learn", "--answers", "b a ｃ,B A")["marks"] == [True] * 4 + [False]
    game = terminal.json("learn", "predicting", "--answers", "hT表")
    assert game["right"] == sum(a == b for a, b in zip("HTH", game["flips"], strict=True))
    assert "answers to the quiz" in terminal.refusal("learn", "--answers", "Z")
    assert "H for heads" in terminal.refusal("learn", "predicting", "--answers", "AB")
    assert "from 1 to" in terminal.refusal("learn", "--page", 99)


@pytest.mark.parametrize(
    ("topic", "key", "figures"),
    [
        ("winrate", "likelihood", ["3.7e-9", "5.2%"]),  # 0.5²⁸ and 0.9²⁸
        ("winrate", "sceptic", ["37/46"]),
        ("winrate", "veteran", ["66.7%", "61.1% to 71.8%", "29.0% to 90.1%"]),  # scipy.stats.beta
        ("winrate", "evidence", ["1/155", "930 θ²⁹(1−θ)"]),  # 6 / (30 · 31)
        ("winrate", "later", ["142 to 171"]),  # scipy.stats.betabinom(172, 30, 2)
        ("winrate", "calibration", ["score 0.257"]),
        ("winrate", "brier", ["70% scores 0.21", "90% scores 0.25"]),  # 0.7 · 0.1² + 0.3 · 0.9²
        ("predicting", "cells", ["49% + 9% = 58%"]),
        ("predicting", "classes", ["14.5%"]),  # I(½; 6, 3) = 37/256
    ],
)
def test_the_worked_figures(terminal, topic, key, figures):
    text = page_text(terminal, topic, key)
    assert all(figure in text for figure in figures)


@pytest.mark.parametrize(
    ("topic", "number", "page"),
    [(one.key, number, page) for one in COURSES for number, page in enumerate(one.pages, 1)],
    ids=lambda value: getattr(value, "key", value),
)
def test_a_newcomer_can_try_it(terminal, topic, number, page):
    """With an empty database, and no file but one that the page itself offers."""
    download = ["--export"] if page.activity is Activity.TABLE else []
    example = terminal.json("learn", topic, number, *download)["try"]
    assert terminal.json(*shlex.split(example)[1:])


def test_the_pictures_show_what_the_text_says():
    def spec(key, *setting):
        page = next(page for page in COURSES[0].pages if page.key == key)
        return page.write(language_for("en"), *setting)[0].spec

    assert [curve.label for curve in spec("three").curves] == ["3–0", "3–1"]
    assert (spec("later").fewest, spec("later").most, spec("later").peak.at) == (142, 171, 140)
    assert spec("drift").truth.values[499:501] == (0.45, 0.7)
    for beta in (1, 2, 20):  # the tallest curve sets the scale
        assert max(
            one.shape.density(one.shape.mode or 0) for one in spec("map", beta).curves
        ) == pytest.approx(29)


def test_the_download_agrees_with_the_pages(terminal):
    assert terminal.json("learn", "predicting", "--export")["path"].endswith(TABLE_NAME)
    report = terminal.text("baseline", TABLE_NAME, "result")
    *_, column, majority = re.findall(r"[\d.]+%", page_text(terminal, "predicting", "column"))
    assert f"The score to beat is {column}" in report
    assert majority in report


def test_the_generated_players_show_what_the_pages_say(terminal):
    def figures(key, pattern):
        return [*map(float, re.findall(pattern, page_text(terminal, "winrate", key)))]

    overall, form = figures("drift", r"(\d+\.\d)%")
    assert overall < 52 < 62 < form
    form, overall = figures("slumps", r"(\d+\.\d)%")
    assert form == pytest.approx(overall, abs=2)
    short, whole, medium, best = figures("calibration", r"0\.\d{3}")
    assert best < medium < min(short, whole)
