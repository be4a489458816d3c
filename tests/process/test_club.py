"""Matches and their ladder, through races, a kill and a second shard."""

import asyncio
from copy import copy

import pytest
from discord import Permissions

from core.games.matches import State, Step
from core.models import Caller
from tests.support.stand_in import User, eventually, told_by

pytestmark = [pytest.mark.slow, pytest.mark.each_database]

MANAGER, OPPONENT, LEAVER = 1, 2, 3
IN_THE_SERVER = Caller(MANAGER, server_id=7)


async def claim(discord, reporter):
    return await discord.slash(reporter, "match", opponent=User(OPPONENT), result="win")


def consistent_matches(database):
    """Each has taken at most one step since its report, and has a game only if it counts."""

    def read(store):
        league = store.ladders.here()
        matches = store.matches.where(store.matches.listed(league, None, only_open=False))
        return matches[::-1], list(store.games.load(league)), store.results.tally(league)

    matches, games, tally = database.read(IN_THE_SERVER, read)
    steps = {State.PENDING: [], State.COUNTED: [Step.CONFIRM], State.WITHDRAWN: [Step.WITHDRAW]}
    for match in matches:
        assert [event.step for event in match.events] == [Step.REPORT, *steps[match.state]]
    winners = [match.report.team[0] for match in matches if match.state is State.COUNTED]
    assert sorted(game["player"] for game in games) == sorted(winners)
    assert tally.games == len(winners)
    return matches


async def test_a_double_press_and_a_withdrawal_at_once_leave_one_outcome(discord, database):
    async with discord.bot() as bot:
        cards = [await claim(discord, reporter) for reporter in range(10, 16)]
        for reporter, card in enumerate(cards, 10):
            seen = copy(card)
            presses = [(OPPONENT, "Confirm"), (OPPONENT, "Confirm")]
            presses.insert(reporter % 3, (reporter, "Withdraw"))
            sent = [await discord.send_press(user, seen, label) for user, label in presses]
            await eventually(lambda sent=sent: sum(bool(one.told) for one in sent) == 2)
        for card, match in zip(cards, consistent_matches(database), strict=True):
            shown = "new → " if match.state is State.COUNTED else "Withdrawn"
            await eventually(lambda card=card, shown=shown: shown in card.text)
        assert "Traceback" not in bot.log


async def test_a_crowd_checks_in_at_once_and_a_double_tap_pairs_one_round(discord):
    async with discord.bot() as bot:
        night = await discord.slash(MANAGER, "leaderboard", pairings=True)
        seen = copy(night)
        for member in range(10, 31):
            await discord.send_press(member, seen, "I'm here")
        await eventually(lambda: "Present: 21" in night.text)
        sent = [await discord.send_press(MANAGER, seen, "Pair round 1") for _ in range(2)]
        await eventually(lambda: sum(bool(one.told) for one in sent) == 1)
        await eventually(lambda: "round 1" in night.text and night.text.count(" – ") == 10)
        assert "Traceback" not in bot.log


async def test_a_kill_among_confirmations_leaves_each_match_whole(discord, database):
    async with discord.bot() as bot:
        cards = [await claim(discord, reporter) for reporter in range(10, 40)]
        for card in cards:
            await discord.send_press(OPPONENT, card, "Confirm")
        await eventually(lambda: any("Confirmed" in card.text for card in cards))
        bot.process.kill()
    matches = consistent_matches(database)
    for card, match in zip(cards, matches, strict=True):
        assert match.state is State.COUNTED or "Confirmed" not in card.text
    async with discord.bot():
        for card in cards:  # a press also puts right a message whose edit was lost
            if "Confirmed" not in card.text:
                await discord.send_press(OPPONENT, card, "Confirm")
        await eventually(lambda: all("Confirmed" in card.text for card in cards))
    assert {match.state for match in consistent_matches(database)} == {State.COUNTED}


async def test_a_pinned_ladder_follows_a_change_that_another_shard_made(discord):
    def shard(number):
        return discord.bot(shard=number, SHORITSU_SHARD_COUNT="2", SHORITSU_SHARD_IDS=str(number))

    discord.managers.add(MANAGER)
    async with shard(0):
        pinned = await discord.slash(MANAGER, "leaderboard", pin=True)
        await discord.slash(OPPONENT, "match", opponent=User(LEAVER), result="loss")
        await eventually(lambda: "leads" in pinned.text)
    discord.api.refuse_tokens()
    async with shard(0), shard(1):
        await asyncio.gather(discord.ready(0), discord.ready(1))
        question = await discord.slash(LEAVER, "forget", shard=1)
        await discord.send_press(LEAVER, question, "Erase everything", shard=1)
        await eventually(lambda: "Anonymous 1" in pinned.text and pinned.files)


async def test_a_pin_names_the_permission_that_is_missing(discord):
    discord.managers.add(MANAGER)
    discord.api.permissions = Permissions(view_channel=True, embed_links=True)
    async with discord.bot():
        pinning = await discord.send_slash(MANAGER, "leaderboard", pin=True)
        await told_by(pinning)
        await eventually(lambda: "give me Attach Files here" in pinning.told[-1].text)
        assert pinning.told[-1].private
