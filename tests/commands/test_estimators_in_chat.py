"""/compare and /baseline in a server: long lists, autocomplete and other people's records."""

import numpy as np
import pytest

from tests.bot.chat.test_discord_limits import LONG, assert_within_limits
from tests.support.chat import answer_to, text_of
from tests.support.samples import GAMES_CSV
from tests.support.tables import csv_bytes

ROWS = 3_000


def long_names(codes):
    return [f"{code}{LONG}"[:100] for code in codes]


async def ask(chat, member, command, options):
    """Like `Chat.slash`, whose own `by` would swallow the option of that name."""
    return answer_to(await member.slash(chat.channel, command, **options))


async def import_games(chat, content, label="Import", **options):
    preview = await chat.slash("record import", file=("games.csv", content), **options)
    await chat.press(preview, label)


@pytest.mark.slow
@pytest.mark.parametrize(("locale", "label"), [("en-US", "Import"), ("ja", "インポートする")])
async def test_many_long_groups_fit(chat, locale, label):
    chat.speak(locale)
    groups = np.arange(ROWS) % 30
    games = {
        "result": np.where(np.arange(ROWS) % 97, np.where(groups % 2, "win", "loss"), "draw"),
        "opponent": long_names(groups),
        "side": long_names(groups % 2),
        "opponent_rating": 1_000 + 50 * groups,
    }
    await import_games(chat, csv_bytes(games), label, record=LONG)
    for name in long_names(range(12)):
        await chat.slash("record add", result="800000-8000-800000", record=LONG, opponent=name)
    for options in (
        {"by": "opponent"},
        {"by": "opponent", "page": 2},
        {"by": "side"},
        {"b": "0-0"},
    ):
        message = await ask(chat, chat.player, "compare", {"a": LONG, **options})
        assert message.embeds
        assert message.attachments
        assert_within_limits(message)


@pytest.mark.slow
@pytest.mark.parametrize("locale", ["en-US", "ja"])
async def test_two_hundred_long_columns_fit(chat, locale):
    chat.speak(locale)
    names, codes = long_names(range(100, 300)), np.arange(240) % 30
    table = dict.fromkeys(names, long_names(codes))
    table |= dict.fromkeys(names[100:150], range(240)) | dict.fromkeys(names[150:], "x" * 240)
    file = (f"{LONG}.csv", csv_bytes(table))
    for options in ({}, {"column": names[2]}, {"page": 3}):
        message = await chat.slash(
            "baseline", file=file, target=names[0], prediction=names[1], **options
        )
        assert message.embeds
        assert message.attachments
        assert_within_limits(message)
    for options in ({}, {"target": LONG}):
        refusal = await chat.slash("baseline", file=file, **options)
        assert refusal.ephemeral
        assert_within_limits(refusal)


async def test_many_groups_are_paged_by_buttons_that_keep_the_filter(chat):
    decks = np.arange(300) % 15
    games = {
        "result": np.where(np.arange(300) // 15 < decks + 2, "win", "loss"),
        "deck": [f"deck {chr(ord('A') + deck)}" for deck in decks],
    }
    await import_games(chat, csv_bytes(games))
    options = {"a": "main", "by": "deck", "where": "deck!=deck B"}
    first = await ask(chat, chat.player, "compare", options)
    await chat.restart()
    assert "Likeliest" not in text_of(await chat.press(first, "Next", by=chat.stranger))
    last = await chat.press(first, "Next")
    assert all(text in text_of(last) for text in ("Likeliest best: deck O", "Page 2 of 2"))
    assert "of 2 groups" in last.attachments[0].description
    assert "Page 1 of 2" in text_of(await chat.press(last, "Back"))


async def test_the_ways_to_split_are_those_that_the_record_has(chat):
    await import_games(chat, GAMES_CSV)
    offered = ["side", "half", "month", "week", "day", "opponent", "date", "deck"]
    offered += ["previous", "hour", "weekday", "game of session"]
    assert sorted(await chat.suggestions("compare", "by")) == sorted(offered)
    chat.speak("ja")
    assert await chat.suggestions("baseline", "column", "手") == ["手番", "対戦相手"]


async def test_a_record_is_out_of_a_strangers_reach_until_it_is_shared(chat):
    await import_games(chat, GAMES_CSV + GAMES_CSV.partition(b"\n")[2] * 3, record="go")
    theirs = f"go <@{chat.player.id}>"
    questions = [
        ("compare", {"a": theirs, "by": "deck"}),
        ("compare", {"a": "3-1", "b": theirs}),
        ("predict", {"record": theirs}),
        ("baseline", {"record": theirs}),
    ]

    for question in questions:
        assert "has not shared" in text_of(await ask(chat, chat.stranger, *question))
    await chat.slash("record share", record="go")
    for question in questions:
        assert (await ask(chat, chat.stranger, *question)).embeds


@pytest.mark.slow
@pytest.mark.parametrize("locale", ["en-US", "ja"])
@pytest.mark.parametrize("skewed", [False, True])
async def test_a_long_confusion_table_fits_beside_a_pair(chat, locale, skewed):
    chat.speak(locale)
    random = np.random.default_rng(0)
    a, b = random.integers(0, 12, (2, 3_000))
    classes = (a + b) % 12 * (a < 2 if skewed else 1)
    guesses = np.where(random.random(len(a)) < 0.5, classes, random.integers(0, 12, len(a)))
    names = long_names(range(100, 110))
    columns = map(long_names, [classes, guesses, *[a, b] * 4])
    file = (f"{LONG}.csv", csv_bytes(dict(zip(names, columns, strict=True))))
    message = await chat.slash("baseline", file=file, target=names[0], prediction=names[1])
    assert message.attachments
    assert_within_limits(message)
    details = await chat.details(message)
    assert_within_limits(details)
    assert ("組み合わせ" if locale == "ja" else "together") in text_of(details)
