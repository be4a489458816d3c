"""Presses on /log that come before the panel has caught up, or that come twice."""

import asyncio
from copy import copy

import pytest

from tests.support.stand_in import eventually

pytestmark = [pytest.mark.each_database, pytest.mark.slow]

PLAYER = 1


async def test_each_quick_press_counts_once_and_in_order(discord):
    async def tally(where):
        return (await discord.slash(PLAYER, "rate", where=where)).text

    async with discord.bot():
        for rival in ("Tide", "Gale"):
            await discord.slash(PLAYER, "log", result=f"draw vs {rival}")
        card = await discord.slash(PLAYER, "live start", record="main")
        panel = await discord.slash(PLAYER, "log")
        seen = copy(panel)
        for label in (
            ["Tide", "1st win", "Gale", "2nd loss"] * 3
            + ["1st win", "2nd win", "1st win"]
            + ["Undo"] * 2
        ):
            await discord.deliver(await discord.send_press(PLAYER, seen, label))
        last = await discord.send_press(PLAYER, seen, "2nd win")
        await eventually(lambda: "This session: 5–3–2" in panel.text and "2nd win" in panel.text)
        await eventually(lambda: "5–3" in card.text)
        assert "At 3–0–1," in await tally("Tide")
        assert "At 0–3–1," in await tally("Gale")

    async with discord.bot():  # this one has only the database to go by
        await discord.ready()
        last.acknowledged_at, last.answer = None, asyncio.Future()
        await discord.deliver(last)
        await eventually(lambda: any("carried out once" in one.text for one in last.told))
        await discord.send_press(PLAYER, seen, "1st loss")
        await eventually(lambda: "This session: 5–4–2" in panel.text)
