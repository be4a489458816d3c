"""What real Discord refuses, and a simulator lets through. Each case has a host of its own."""

import asyncio

import pytest
from discord import Permissions

from tests.support.stand_in import PATIENCE_SECONDS, answer_to, eventually
from tests.support.stand_in.faults import failure

VIEWER = 99


@pytest.mark.slow
async def test_a_card_reaches_its_audience_or_its_host_is_told(discord, impatient):
    cases = [
        # First, or an earlier card's last edit could use up the one edit that it allows.
        an_old_message_gets_the_last_state_after_a_back_off,
        a_refused_token_falls_back_to_the_channel,
        a_host_is_told_of_missing_permissions,
        a_card_that_is_forced_private_is_not_public,
        a_repost_that_is_forced_private_is_only_a_copy,
    ]
    async with discord.bot(impatient) as bot:
        for host, case in enumerate(cases, 1):
            await case(discord, host)
            await discord.slash(host, "live end")
        assert "Traceback" not in bot.log


async def a_refused_token_falls_back_to_the_channel(discord, host):
    card = await discord.slash(host, "live start")
    discord.api.refuse_tokens()
    await score(discord, host, card, "1–0")

    discord.fail_next(failure(401, 50027))
    await discord.send_press(host, card, "Loss")
    await eventually(lambda: "This session: 1–1" in card.text)


async def an_old_message_gets_the_last_state_after_a_back_off(discord, host):
    card, api = await discord.slash(host, "live start"), discord.api
    api.old_message_edits = 0
    for _ in range(3):
        await discord.slash(host, "live score", result="win")
    refused = api.refused_edits
    await eventually(lambda: api.refused_edits > refused + 1)
    api.old_message_edits = 1
    await eventually(lambda: "This session: 3–0" in card.text)
    api.old_message_edits = None


async def a_host_is_told_of_missing_permissions(discord, host):
    api = discord.api
    granted, api.permissions = api.permissions, Permissions(view_channel=True)
    starting = await discord.send_slash(host, "live start")
    await eventually(lambda: "Embed Links" in said_privately(starting))
    card, refused = starting.original, api.refused_edits
    await score(discord, host, card, "1–0")  # its token still works

    api.refuse_tokens()
    scoring = await discord.send_slash(host, "live score", result="win")
    await eventually(lambda: "could not update your live card" in said_privately(scoring))
    again = await discord.send_slash(host, "live score", result="win")
    await answer_to(again)
    await discord.send_press(VIEWER, card, "Guess win")
    await eventually(lambda: "This session: 3–0" in card.text)
    assert api.refused_edits == refused + 1
    assert "could not update" not in said_privately(again)

    discord.fail_next(failure(401, 50027), failure(401, 50027))  # the edit, and then the notice
    await discord.send_press(host, card, "Win")
    told = await asyncio.wait_for(api.direct_messages.get(), PATIENCE_SECONDS)
    assert "could not update your live card" in told.text
    api.permissions = granted


async def a_card_that_is_forced_private_is_not_public(discord, host):
    card = await forced_private(discord, host, "live start")
    assert "No live card" in (await discord.slash(VIEWER, "live show")).text
    await score(discord, host, card, "1–0")


async def a_repost_that_is_forced_private_is_only_a_copy(discord, host):
    card = await discord.slash(host, "live start")
    copy = await forced_private(discord, host, "live show")
    await score(discord, host, card, "1–0")
    await eventually(lambda: copy.edits)
    await discord.send_press(host, copy, "Guess win")
    await eventually(lambda: "This session: 1–0" in copy.text)


@pytest.mark.slow
async def test_a_download_is_deferred_and_keeps_its_privacy(discord, deferring_after):
    async with discord.bot(deferring_after(PATIENCE_SECONDS)):
        await discord.slash(1, "record add", result="WL" * 3_000)
        discord.api.upload_bytes_a_second = 10_000
        for private in (True, False):
            export = await discord.slash(1, "record export", private=private)
            assert export.files[0].count(b"\n") == 6_001
            assert export.private == private


async def score(discord, host, card, session):
    await discord.slash(host, "live score", result="win")
    await eventually(lambda: f"This session: {session}" in card.text)


async def forced_private(discord, host, command):
    discord.api.forces_private = True
    posting = await discord.send_slash(host, command)
    await eventually(lambda: "only to you" in said_privately(posting))
    discord.api.forces_private = False
    return posting.original


def said_privately(exchange):
    return "".join(message.text for message in exchange.told if message.private)
