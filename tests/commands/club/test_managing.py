import re

import pytest

from tests.support.chat import text_of
from tests.support.club import is_on_disk, labels_of, refused

OLD_GAMES = b"date,winner,loser\n2025-01-04,Aki,Ben\n2025-01-11,Ben,aki\n2025-01-18,Aki,Cy"


async def ratings(chat):
    board = await chat.whole_text(await chat.slash("leaderboard", method="form"))
    return dict(re.findall(r"\*\*\d+\. (.+)\*\*: (\d+ \(.*\))", board))


@pytest.mark.each_database
async def test_a_correction_and_a_void_reach_the_game_and_the_message(chat, club):
    card = await club.counted(score="3-1")
    assert "does not agree" in (await club.manage("correct", number=1, result="loss")).content
    assert "already says" in (await club.manage("correct", number=1, result="win")).content
    await club.manage("correct", number=1, result="loss", score="-", date="2025-03-04")
    [game] = await club.games()
    assert (game.result, game["score"], str(game.played)) == ("L", "", "2025-03-04")
    assert "@rival beat @player\n" in text_of(card)
    assert "Corrected by @manager\nBefore that: win, 3–1, 20" in await chat.whole_text(card)

    await club.manage("void", number=1)
    assert ("Voided" in text_of(card), await club.games()) == (True, [])
    await club.manage("correct", number=1, partner="Aki", opponent2="Ben")
    assert "@rival/Ben beat @player/Aki" in text_of(card)
    await club.manage("correct", number=1, partner="-", opponent2="-", player="Cy")
    assert [game.teams for game in await club.games()] == [(["Cy"], [club.rival.mention])]


async def test_no_other_command_changes_a_match_behind_its_history(chat, club):
    await club.counted()
    staff = {"by": chat.manager, "record": "club"}
    before = await club.games()
    assert "match 1" in (await chat.slash("record undo", **staff)).content
    assert "match 1" in (await chat.slash("record edit", number=1, result="L", **staff)).content
    question = await chat.slash("record remove", number=1, **staff)
    assert "match 1" in (await chat.press(question, labels_of(question)[0], chat.manager)).content

    export = await chat.slash("record export", **staff)
    doctored = (await export.attachments[0].read()).replace(b",win,", b",loss,")
    preview = await chat.slash("record import", file=("club.csv", doctored), **staff)
    assert labels_of(preview) == ["Cancel"]
    assert await club.games() == before
    await chat.slash("record edit", number=1, tag="final", **staff)
    assert (await club.games())[0]["tag"] == "final"


@pytest.mark.each_database
async def test_an_imported_name_is_tied_to_a_member(chat, club):
    staff = {"by": chat.manager, "record": "old"}
    await chat.slash("record create", by=chat.manager, name="old", server=True, league=True)
    preview = await chat.slash("record import", file=("old.csv", OLD_GAMES), **staff)
    await chat.press(preview, labels_of(preview)[0], by=chat.manager)
    card = await club.manage("enter", player="ＡＫＩ", opponent=club.rival.mention, result="win")
    assert "Aki beat @rival" in text_of(card)
    before = await ratings(chat)

    assert await chat.suggestions("club link", "name", "a") == ["Aki"]
    assert "“Aki”" in (await club.manage("link", name="Akii", member=chat.player)).content
    question = await club.manage("link", name="aki", member=club.rival)
    assert "together" in (await chat.press(question, "Link them", by=chat.manager)).content
    question = await club.manage("link", name="aki", member=chat.player)
    assert "4 games become theirs" in text_of(question)
    await chat.press(question, "Link them", by=chat.manager)
    before["@player"] = before.pop("Aki")
    assert await ratings(chat) == before
    assert "@player beat @rival" in text_of(await chat.slash("club history", number=1))
    again = await chat.slash("record import", file=("old.csv", OLD_GAMES), **staff)
    assert "Cancel" not in labels_of(again)


async def test_a_typed_name_is_one_member_or_one_guest(club):
    for name in ("@ben", "Aki/Ben", "<@&123>", "<@1> <@2>", "\u200b"):
        assert refused(await club.manage("enter", player=name, opponent="Cy", result="win"))


async def test_the_history_finds_what_is_unsettled(chat, club):
    for _ in range(8):
        await club.counted("loss", opponent=club.rival2)
    await chat.press(await club.report(), "Dispute", by=club.rival)
    listed = await chat.slash("club history")
    assert "9 matches" in text_of(listed)
    assert "**1**: @rival2 beat @player" in text_of(await chat.press(listed, "Older"))
    assert "1 match\n" in text_of(await chat.slash("club history", member=club.rival))

    listed = await club.manage("history", unsettled=True)
    assert "**9**: @player beat @rival\nDisputed by @rival" in text_of(listed)
    copy = (await chat.pick(listed, "9. @player beat @rival", by=chat.manager)).response
    await chat.press(copy, "Void", by=chat.manager)
    assert await club.state(9) == "void"


@pytest.mark.each_database
async def test_forget_leaves_everyone_elses_results(chat, club):
    await club.counted(score="3-1")
    await club.lost_doubles()
    await club.counted(by=club.partner, opponent=chat.player)
    await chat.slash(
        "record add",
        by=chat.manager,
        record="club",
        result="W",
        player=chat.player.mention,
        opponent="Anonymous 1",
    )
    pending = await club.report(by=club.rival2, opponent=chat.player)
    before = await ratings(chat)

    chat.elsewhere()
    question = await chat.slash("forget")
    assert "anonymous name" in text_of(question)
    await chat.press(question, "Erase everything")
    del chat.overrides["guild_id"]
    before["Anonymous 2"] = before.pop("@player")
    assert not is_on_disk(chat.player.id)
    assert await ratings(chat) == before
    assert "Withdrawn" in text_of(pending)
    assert "Reported by a former member" in text_of(await club.manage("history", number=1))
