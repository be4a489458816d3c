"""/leaderboard pairings: who is here, and each round."""

import re

import pytest

from commands.kit import language_for
from core.limits import MAX_PRESENT
from tests.bot.chat.test_discord_limits import LONG, assert_within_limits
from tests.commands.club.test_listing import forget
from tests.support.chat import says, text_of
from tests.support.club import is_on_disk, refused


async def others(chat, night, guests="", members=(), have="come"):
    _ = language_for(chat.overrides.get("locale", "en"))
    form = await chat.player.click(night, label=_("Others…"))
    answers = {"members": [*members], "guests": guests, "have": [have]}
    return await chat.player.submit_modal(form, answers)


@pytest.mark.each_database
async def test_a_night_from_the_door_to_its_second_round(chat, club):
    await club.counted(date="2025-03-04")
    night = await chat.slash("leaderboard", pairings=True)
    assert "two players" in (await chat.press(night, "Pair round 1")).content
    for member in (chat.player, club.rival, club.rival):
        await chat.press(night, "I'm here", by=member)
    says(night, "Waiting to play: @player, @rival", "Present: 2")
    for label in ("Pair round 1", "Others…"):
        assert refused(await chat.press(night, label, by=club.rival))
    await chat.press(night, "Pair round 1")
    chance = re.search(r"@player – @rival\*\*: (\d+)%", text_of(night))[1]
    versus = await chat.slash("versus", a=chat.player.mention, b=club.rival.mention)
    assert float(re.search(r"([\d.]+)%", text_of(versus))[1]) == pytest.approx(int(chance), abs=0.6)

    await chat.restart()
    await others(chat, night, "Mary Ann、ｍａｒｙ ａｎｎ, Zed", [club.partner])
    await others(chat, night, "zed", have="gone")
    again = await chat.slash("leaderboard", by=chat.stranger, pairings=True)
    says(again, "round 1", "Present: 4")
    await chat.press(again, "Pair round 2", by=chat.manager)
    assert "@player – @rival" not in text_of(again)
    assert refused(await chat.press(night, "Pair round 2"))
    says(night, "round 2")
    await chat.press(night, "Undo this round")
    says(night, "round 1", "@player – @rival")


async def test_a_night_ends_after_a_break_or_when_someone_in_it_is_forgotten(chat, club, wait):
    night = await chat.slash("leaderboard", pairings=True)
    await others(chat, night, "Zed", [club.partner])
    await forget(chat, club.partner)
    assert not is_on_disk(club.partner.id)
    await others(chat, night, members=[club.rival])
    await wait(1)
    assert not is_on_disk(club.rival.id)
    says(await chat.slash("leaderboard", pairings=True), "Present: 0")


@pytest.mark.slow
@pytest.mark.parametrize("locale", ["en-US", "ja"])
async def test_the_largest_night(chat, locale):
    async def crowd(mark, have="come"):
        for start in range(0, MAX_PRESENT, 30):
            names = (f"{LONG[:22]}{mark}{number}" for number in range(start, start + 30))
            await others(chat, night, ",".join(names), have=have)
        assert_within_limits(night)

    chat.speak(locale)
    night, _ = await chat.slash("leaderboard", pairings=True), language_for(locale)
    await crowd("a")
    assert str(MAX_PRESENT) in (await others(chat, night, "One more")).followups[-1].content
    await chat.press(night, _("Pair round {number}", number=1))
    await crowd("a", "gone")
    await crowd("b")
    assert text_of(night).count(" – ") == MAX_PRESENT // 2
