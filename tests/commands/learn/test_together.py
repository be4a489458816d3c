"""The experiment card and the group quiz."""

import re

import pytest

from commands.learn import experiment
from tests.support.chat import buttons_of, says, shown_by, text_of

pytestmark = pytest.mark.slow


async def fill(chat, card, label, *answers, by=None):
    form = await (by or chat.player).click(card, label=label)
    asked = (one["label"] for one in form.modal["components"])
    return await chat.submit(form, dict(zip(asked, answers, strict=True)), by=by)


@pytest.mark.each_database
async def test_a_real_coin(chat):
    page = await chat.slash("learn")
    card = await chat.press(page, "Toss a real coin")
    assert card.id != page.id
    await chat.press(card, "Surely fair")
    says(await fill(chat, card, "Other…", "100", "10", by=chat.stranger), "from 1% to 99%")
    says(await fill(chat, card, "Other…", "20", "4", by=chat.stranger), "20% heads, worth 4")
    await chat.press(card, "Heads", by=chat.manager)
    await fill(chat, card, "Several…", "TTT")
    says(card, "Heads 1, tails 3")
    await chat.press(card, "Undo")
    says(await fill(chat, card, "Several…", "WDL"), "as tosses")
    says(await fill(chat, card, "Several…", "10000H"), "10,000 tosses")
    await chat.restart()
    await fill(chat, card, "Several…", "表15 裏4", by=chat.stranger)
    says(card, "Heads 16, tails 4", "ran from 20% to 50%, and now run from 55% to 70%")

    says(await fill(chat, card, "Reveal the truth", "80", by=chat.stranger), "Only whoever posted")
    await fill(chat, card, "Reveal the truth", "80")
    says(card, "heads 80% of the time", "Held it: stranger", "Missed it: player")
    assert "player 46% to 64%" in shown_by(card)  # Beta(66, 54), by scipy.stats
    await fill(chat, card, "Correct the truth", "60")
    says(card, "2 of 2 intervals")


async def test_a_hidden_coin_stays_hidden_until_it_is_revealed(chat, monkeypatch):
    monkeypatch.setattr(experiment, "hidden_coin", lambda: 0.83)
    card = await chat.slash("learn", together="hidden_coin")
    await chat.press(card, "No idea", by=chat.stranger)
    assert "83%" not in shown_by(card)
    assert not any("0.83" in button["custom_id"] for button in buttons_of(card))
    for label in "Toss 1", "Toss 10", "Toss 100":
        await chat.press(card, label, by=chat.stranger)
    heads, tails = map(int, re.findall(r"\d+", card.embeds[0].title))
    assert heads + tails == 111
    assert heads > tails  # fails once in 10**15
    await chat.press(card, "Reveal the truth")
    says(card, "lands heads 83%", "stranger")
    says(await chat.press(card, "Start another", by=chat.stranger), "How often")


async def test_a_group_quiz(chat):
    card = await chat.slash("learn", together="quiz")
    for member, letter in (chat.player, "C"), (chat.player, "B"), (chat.stranger, "A"):
        assert (await chat.press(card, letter, by=member)).ephemeral
    says(card, "2 votes so far")
    assert "The answer is" not in text_of(card)
    says(await chat.press(card, "Show the answer", by=chat.stranger), "Only whoever posted")
    await chat.press(card, "Show the answer")
    says(card, "A (1)", "B (1)", "C (0)", "The answer is B: The MLE only marks")
    assert "B (right): 50%" in shown_by(card)
    for number in range(2, 6):
        card = await chat.press(card, "Next question")
        says(card, f"Question {number} of 5")
        await chat.press(card, "Show the answer")
    assert not buttons_of(card)
