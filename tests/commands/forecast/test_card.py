"""A question, from asking to settling. Scores are worked by hand."""

from types import SimpleNamespace

import pytest

from core import clock, limits
from core.models import NOBODY
from tests.support.chat import buttons_of, says, text_of

QUESTION = "Will Fujii win game 4?"


def labels(message):
    return [button["label"] for button in buttons_of(message)]


async def answered(chat, **options):
    card = await chat.slash("forecast", question=QUESTION, **options)
    for member, label in (chat.player, "90%"), (chat.stranger, "30%"):
        await chat.press(card, label, by=member)
    return card


@pytest.mark.slow
@pytest.mark.each_database
async def test_a_question_is_answered_in_secret_closed_settled_and_corrected(chat):
    card = await answered(chat)
    await chat.press(card, "10%", by=chat.manager)
    form = await chat.manager.click(card, label="Other…")
    told = await chat.submit(form, {"The chance of Yes, in percent": "６０"}, by=chat.manager)
    says(told, "You said 60%")
    assert told.ephemeral
    says(await chat.press(card, "My answer", by=chat.stranger), "You said 30%")
    says(card, "3 answers so far")
    assert "%" not in text_of(card)
    assert not card.attachments

    says(await chat.press(card, "Close", by=chat.stranger), "Only whoever posted this")
    form = await chat.manager.click(card, label="Other…")
    await chat.press(card, "Close")
    says(card, "The crowd: 60.0%")
    assert "30%: 1, 60%: 1, 90%: 1" in card.attachments[0].description
    says(await chat.submit(form, {"The chance of Yes, in percent": "1"}, by=chat.manager), "closed")

    await chat.restart()
    says(await chat.press(card, "Yes", by=chat.stranger), "Only whoever posted this")
    await chat.press(card, "Yes", by=chat.manager)
    says(
        card, "player: 90% · Brier 0.010 · peer +0.315", "stranger: 30% · Brier 0.490 · peer −0.405"
    )
    says(card, "The crowd: 60% · Brier 0.160", "A coin: 50% · Brier 0.250")
    await chat.press(card, "No")
    says(await chat.slash("forecast", period="today"), "#1 stranger", "+0.495")
    await chat.press(card, "Void")
    says(await chat.slash("forecast"), "No standings yet")


@pytest.mark.each_database
async def test_it_closes_by_the_clock_and_is_redrawn_after_a_restart(chat, monkeypatch):
    card = await answered(chat, closes="2h")
    later = clock.unix_now() + 7_201
    says(card, "Closes at", "<t:")
    await chat.restart()
    monkeypatch.setattr(clock, "time", SimpleNamespace(time=lambda: later))
    says(await chat.slash("forecast", by=chat.manager, answer="50"), "This has closed")
    await chat.env.bot.upkeep.close_polls()
    await chat.env.settle()
    assert labels(card) == ["Yes", "No", "Void"]


async def test_a_buried_card_is_posted_again_and_others_get_a_copy(chat):
    old = await answered(chat)
    copy = await chat.slash("forecast", number=1, by=chat.stranger)
    assert copy.ephemeral
    new = await chat.slash("forecast", question=QUESTION)
    says(old, "has moved")
    await chat.press(copy, "70%", by=chat.stranger)
    listed = await chat.slash("forecast")
    says(listed, f"Q1 {QUESTION}")
    picked = await chat.pick(listed, f"Q1 {QUESTION}", by=chat.manager)
    await chat.press(picked.response, "50%", by=chat.manager)
    says(new, "3 answers so far")


async def test_a_question_stays_in_its_channel_and_standings_in_their_server(chat):
    card = await answered(chat)
    await chat.slash("forecast", question="A secret")
    await chat.press(card, "Close")
    await chat.press(card, "Yes")
    chat.channel = chat.guild.create_text_channel("other")
    listed = await chat.slash("forecast")
    says(listed, "#1 player", "1 more")
    assert "secret" not in text_of(listed)
    says(await chat.slash("forecast", number=2), "no question 2 in this channel")
    chat.elsewhere()
    says(await chat.slash("forecast"), "No standings yet")


@pytest.mark.slow
@pytest.mark.parametrize(
    "names", [("Fujii", "Nagase"), ("藤井聡太竜王名人王位", "永瀬拓矢九段前王座")]
)
async def test_a_versus_reply_puts_its_game_to_the_channel(chat, names):
    reply = await chat.slash("versus", a=f"{names[0]} 2000", b=f"{names[1]} 1600")
    card = await chat.press(reply, "Ask the channel", by=chat.stranger)
    assert not card.ephemeral
    says(reply, "likely to beat")
    says(card, "Will {} beat {}?".format(*names), "90.9%")
    assert (await chat.press(reply, "Ask the channel")).ephemeral  # it is not asked twice
    await chat.press(card, "70%")
    await chat.press(card, "Close", by=chat.stranger)
    await chat.press(card, "Yes", by=chat.stranger)
    says(card, "Shoritsu: 90.9% · Brier 0.008")  # 10 to 1 on
    says(await chat.slash("forecast"), "Brier 0.008 on 1 question, where the crowd had 0.090")


@pytest.mark.slow
async def test_every_score_is_shown_however_many_answer(chat):
    card = await chat.slash("forecast", question="*" * limits.MAX_QUESTION_LENGTH)
    for number in range(22):
        member = chat.guild.add_member(chat.env.create_user(f"{'_' * 30}{number:02}"))
        await chat.press(card, "70%", by=member)
    await chat.press(card, "Close")
    await chat.press(card, "No")
    first = await chat.press(card, "All scores")
    assert text_of(first).count("Brier") == 20
    assert text_of(await chat.press(first, "Next")).count("Brier 0.490 · peer +0.000") == 2
    says(await chat.press(await chat.slash("forecast"), "Next"), "level at the top", "Page 2 of 3")


@pytest.mark.each_database
async def test_forgetting_takes_the_words_and_leaves_the_others_scores(chat, database):
    card = await answered(chat)
    await chat.press(card, "50%", by=chat.manager)
    await chat.press(card, "Close")
    await chat.press(card, "Yes")
    unsettled = await chat.slash("forecast", question="Unsettled?")
    about = await chat.slash("forecast", question=f"Is <@{chat.player.id}> late?", by=chat.manager)
    await chat.press(await chat.slash("forget"), "Erase everything")

    says(about, "Is … late?")
    says(unsettled, "Void")
    assert "Unsettled" not in text_of(unsettled)
    says(card, "manager: 50% · Brier 0.250 · peer +0.240")
    with database.snapshot() as connection:
        held = [
            connection.exec_driver_sql(f"SELECT * FROM {one}").all() for one in ("polls", "guesses")
        ]
    assert not [
        word for word in (str(chat.player.id), "player", "Fujii", "Unsettled") if word in str(held)
    ]

    await chat.press(
        await chat.press(about, "10%", by=chat.stranger), "Erase all my guesses", by=chat.stranger
    )
    says(about, "0 answers")
    assert "stranger" not in text_of(card)
    database.write(NOBODY, lambda store: store.servers.erase(chat.guild.id))
    says(await chat.slash("forecast"), "No standings yet")
    says(await chat.press(about, "10%"), "has been erased")


@pytest.mark.each_database
async def test_what_expires_when(chat, wait):
    await answered(chat)
    await chat.slash("forecast", result="yes")
    quiz = await chat.slash("learn", together="quiz")
    await wait(31)
    says(await chat.press(quiz, "A"), "has been erased")
    says(await chat.slash("forecast"), "#1 player")
    says(await chat.slash("forecast", period="last 7 days"), "No standings yet")
    await wait(700)
    says(await chat.slash("forecast"), "No standings yet")


@pytest.mark.parametrize(
    ("limit", "refusal"),
    [
        ("MAX_POLLS_A_DAY", "a day"),
        ("MAX_UNSETTLED", "unsettled questions"),
        ("MAX_QUESTIONS", "is full"),
        ("MAX_FORECASTS", "is full"),
    ],
)
async def test_limits_on_asking(chat, monkeypatch, limit, refusal):
    monkeypatch.setattr(limits, limit, 1)
    await answered(chat)
    says(await chat.slash("forecast", question="Another?"), refusal)


async def test_a_full_card_still_takes_a_change_of_mind(chat, monkeypatch):
    monkeypatch.setattr("core.store.live.guesses.MAX_BALLOTS", 2)
    card = await answered(chat)
    says(await chat.press(card, "10%", by=chat.manager), "is full")
    says(await chat.press(card, "10%"), "You said 10%")
    says(card, "2 answers")
    says(await chat.slash("forecast", question="Mine?", private=True), "whole channel")
