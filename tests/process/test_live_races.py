"""Presses that arrive together, which a simulator would take one at a time."""

import asyncio
from copy import copy

import pytest

from tests.support.stand_in import User, answer_to, eventually, told_by

pytestmark = [pytest.mark.each_database, pytest.mark.slow]

HOST, COHOST = 1, 2


async def test_simultaneous_hosts_and_double_taps_count_once(discord):
    def refusals():
        told = [one for one in discord.api.messages.values() if "not counted" in one.text]
        return sum(one.private for one in told)

    async with discord.bot():
        card = await discord.slash(HOST, "live start", record="ladder")
        await discord.slash(HOST, "live cohost", member=User(COHOST))
        for games in range(1, 4):
            seen = copy(card)
            for user_id in (HOST, COHOST, HOST):
                await discord.send_press(user_id, seen, "Win")
            await eventually(lambda n=games: f"This session: {n}–0" in card.text)
            await eventually(lambda n=games: refusals() == 2 * n)
        for label in ("Win", "Guess win"):  # Discord has replaced these buttons by now
            assert "not counted" in (await discord.press(HOST, seen, label)).text
        assert "At 3–0," in (await discord.slash(HOST, "rate", record="ladder")).text

        asking = await discord.slash(HOST, "record delete", record="ladder")
        seen = copy(asking)
        await discord.press(HOST, asking, "Cancel")
        assert "not counted" in (await discord.press(HOST, seen, "Delete")).text


async def test_a_guess_that_lands_as_the_game_is_scored_counts_for_that_game_or_not_at_all(discord):
    async with discord.bot():
        card = await discord.slash(HOST, "live start")
        seen, guesses = copy(card), []
        for viewer in range(2, 62):
            if viewer == 30:
                await discord.send_press(HOST, seen, "Win")
            guesses.append(await discord.send_press(viewer, seen, "Guess win"))
        answers = await asyncio.gather(*map(told_by, guesses))
        counted = sum("You guessed a win in game 1" in one.text for one in answers)
        assert counted + sum("not counted" in one.text for one in answers) == 60
        assert 0 < counted < 60
        await eventually(lambda: "Guesses on game 2" in card.text)
        assert "None yet" in card.text
        assert f"({counted}/{counted} right)" in (await discord.press(2, card, "Details")).text
        assert card.uploads == 2
        assert card.edits < 10


async def test_a_slow_drawing_never_lands_on_a_newer_one(discord):
    async with discord.bot():
        card = await discord.slash(HOST, "live start")
        scores = [await discord.send_slash(HOST, "live score", result="win") for _ in range(20)]
        await asyncio.gather(*map(answer_to, scores))
        await eventually(lambda: "This session: 20–0" in card.text)
        await discord.send_press(2, card, "Guess win")  # its edit comes after all of the others
        await eventually(lambda: "Win 1 " in card.text)
        assert "This session: 20–0" in card.text
        assert "after 20–0" in card.body["attachments"][0]["description"]
