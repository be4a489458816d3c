"""What real Discord refuses, and a simulator lets through. Each case has a host of its own."""

import asyncio
from itertools import pairwise

import pytest
from discord import Permissions

from tests.support.stand_in import PATIENCE_SECONDS, User, answer_to, eventually
from tests.support.stand_in.api import ENTRY_POINT
from tests.support.stand_in.faults import failure
from tests.support.stand_in.gateway import APPLICATION_ID

VIEWER = 99
SNOWFLAKE = 10**18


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
    refused = card.refused_edits
    await eventually(lambda: card.refused_edits > refused + 1)
    api.old_message_edits = 1
    await eventually(lambda: "This session: 3–0" in card.text)
    api.old_message_edits = None


async def a_host_is_told_of_missing_permissions(discord, host):
    api = discord.api
    granted, api.permissions = api.permissions, Permissions(view_channel=True)
    starting = await discord.send_slash(host, "live start")
    await eventually(lambda: "Embed Links" in said_privately(starting))
    card = starting.original
    await score(discord, host, card, "1–0")  # its token still works

    api.refuse_tokens()
    scoring = await discord.send_slash(host, "live score", result="win")
    await eventually(lambda: "could not update your live card" in said_privately(scoring))
    refused = card.refused_edits
    again = await discord.send_slash(host, "live score", result="win")
    await answer_to(again)
    await discord.send_press(VIEWER, card, "Guess win")
    await eventually(lambda: "This session: 3–0" in card.text)
    assert 0 < card.refused_edits == refused  # it has stopped asking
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


@pytest.mark.slow
async def test_a_pinned_ladder_reopens_its_thread_or_its_manager_is_told(discord, impatient):
    api, manager = discord.api, 1
    discord.managers.add(manager)

    async def play(opponent):
        await discord.slash(manager, "match", opponent=User(opponent), result="loss")

    async with discord.bot(impatient):
        ladder = await discord.slash(manager, "leaderboard", pin=True)
        api.threads[ladder.id] = "archived"
        await play(SNOWFLAKE)
        await eventually(lambda: f"@user{SNOWFLAKE}"[:15] in ladder.text)
        assert api.threads == {}

        api.threads[ladder.id] = "locked"
        await play(SNOWFLAKE + 1)
        await eventually(lambda: any("not be locked" in one.text for one in api.messages.values()))


@pytest.mark.slow
async def test_a_ladder_is_named_after_a_restart_when_get_user_is_rate_limited(discord):
    players = [SNOWFLAKE + number for number in range(4)]
    async with discord.bot() as bot:
        for winner, loser in pairwise(players):
            await discord.slash(loser, "match", opponent=User(winner), result="loss")
        bot.process.terminate()
        await bot.ended()
    discord.api.look_ups_left = 0
    async with discord.bot():
        ladder = await discord.slash(VIEWER, "leaderboard")
    assert ladder.body["attachments"][0]["description"].count("@user") >= 3
    assert "@member" not in ladder.text
    assert discord.api.look_ups_left == 0


@pytest.mark.slow
async def test_an_activitys_entry_point_and_a_files_title_are_kept(discord):
    launch = {"id": "5", "application_id": APPLICATION_ID, "type": ENTRY_POINT, "handler": 2}
    launch |= {"name": "launch", "description": "", "name_localizations": {"ja": "起動"}}
    discord.api.commands = [launch]
    async with discord.bot():
        table = b"winner,loser\nAnn,Ben\n"
        ranked = await discord.slash(1, "leaderboard", file=table, filename="将棋部.csv")
    assert "将棋部.csv" in ranked.text
    [synced] = discord.api.syncs
    assert launch in synced
    assert {"ja": "このファイルをインポート"} in [one.get("name_localizations") for one in synced]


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
