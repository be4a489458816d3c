"""Nothing is done to a member's rating without their knowing, or beyond their disputing."""

import sqlite3
from contextlib import closing

import pytest

from core.limits import ACT_DAYS
from core.models import Caller
from core.store.database import Database
from tests.support.chat import text_of
from tests.support.club import labels_of, pinged, refused
from tests.support.databases import FORMATS, restore


async def unsettled(club):
    return text_of(await club.manage("history", unsettled=True))


@pytest.mark.each_database
async def test_only_manage_server_decides_the_default_league(chat, club):
    await chat.slash("record create", name="mine", server=True, league=True)
    assert "Manage Server" in (await chat.slash("record default", record="mine")).content
    assert "club · match 1\n" in text_of(await club.report())
    assert await club.state() == "pending"
    await chat.slash("record default", by=chat.manager, record="mine")
    assert "mine · match 2\n" in text_of(await club.report(by=club.rival, opponent=club.rival2))


def test_an_existing_server_keeps_its_ladder():
    url = restore(next(one for one in FORMATS if one.stem == "0008"), "old.db")
    with closing(sqlite3.connect("old.db")) as old, old:
        old.executemany(
            "INSERT INTO records (owner_kind, owner_id, name, name_key, creator_id, draw_rule, "
            "wins, losses, draws, league) VALUES ('server', 99, ?1, ?1, 5, 'ignore', 0, 0, 0, ?2)",
            [("log", False), ("older", True), ("newer", True)],
        )
    with closing(Database(url)) as database:
        assert database.read(Caller(1, server_id=99), lambda s: s.ladders.here()).name == "older"


async def test_a_doubles_loss_waits_for_the_partner(chat, club):
    card = await club.doubles("loss")
    assert "waiting for @partner" in text_of(card)
    assert club.partner.id in pinged(chat)
    for member in (chat.player, club.rival):
        assert refused(await chat.press(card, "Confirm", by=member))
    assert await club.games() == []
    await chat.press(card, "Confirm", by=club.partner)
    assert len(await club.games()) == 1


async def test_a_loss_that_never_happened_is_held_when_its_winner_disputes_it(chat, club):
    card = await club.report("loss")
    for member in (chat.player, chat.stranger):
        assert refused(await chat.press(card, "Dispute", by=member))
    await chat.press(card, "Dispute", by=club.rival)
    assert await club.games() == []
    assert "Disputed by @rival" in await unsettled(club)


@pytest.mark.slow
@pytest.mark.each_database
async def test_a_managers_private_decisions_are_posted_and_stand_while_disputed(chat, club):
    entry = {"player": chat.player.mention, "opponent": club.rival.mention, "result": "win"}
    card = await club.manage("enter", private=True, **entry)
    assert (card.ephemeral, card.content) == (False, f"{chat.player.mention} {club.rival.mention}")
    await chat.press(card, "Dispute", by=club.rival)
    assert len(await club.games()) == 1
    assert "Disputed by @rival" in await unsettled(club)
    assert refused(await chat.press(card, "Let it stand", by=chat.player))
    await chat.press(card, "Let it stand", by=chat.manager)
    assert refused(await chat.press(card, "Dispute", by=club.rival))
    assert await unsettled(club) == "Nothing is unsettled"

    left_out = await club.manage("correct", number=1, player=club.partner.mention, private=True)
    assert (left_out.ephemeral, left_out.content) == (False, chat.player.mention)
    assert "Match 1: @player beat @rival" in text_of(left_out)
    assert "@partner beat @rival" in text_of(card)
    voided = await club.manage("void", number=1, private=True)
    assert (voided.ephemeral, club.partner.mention in voided.content) == (False, True)
    await chat.press(voided, "Dispute", by=club.partner)
    assert "Disputed by @partner" in await unsettled(club)
    assert await club.games() == []


@pytest.mark.slow
@pytest.mark.each_database
async def test_every_other_change_to_a_members_games_is_posted_to_them(chat, club, wait):
    def told(message):
        assert (message.ephemeral, labels_of(message)) == (False, ["Dispute"])
        return message.content.split()

    player, rival = chat.player.mention, club.rival.mention
    await chat.slash("record create", by=chat.manager, name="club", server=True, league=True)
    added = await club.staff("add", result="W", player=player, opponent="Aki", private=True)
    assert (told(added), "@player beat Aki" in text_of(added)) == ([player], True)
    assert (await club.staff("edit", number=1, tag="final")).ephemeral
    assert (await club.staff("undo", private=True)).ephemeral
    assert told(await club.staff("edit", number=1, result="L")) == [player]
    assert told(await club.staff("edit", number=1, player=rival)) == [player, rival]
    assert told(await club.staff("undo")) == [player, rival]
    assert told(await club.staff("undo", redo=True)) == [player, rival]
    assert told(await club.link("Aki", chat.player)) == [player]
    assert told(await club.staff("remove", "Remove", number=1)) == [player, rival]
    sheet = "old.csv", b"date,winner,loser\n2025-01-04,Aki,Ben"
    assert told(await club.staff("import", "Import", file=sheet)) == [player]

    assert refused(await chat.press(added, "Dispute", by=club.rival))
    await chat.press(added, "Dispute")
    await wait(ACT_DAYS + 1)
    assert "1 other change" in text_of(await chat.slash("club history"))
    assert "@player beat Aki" in await unsettled(club)
    assert refused(await chat.press(added, "Mark as settled"))
    await chat.press(added, "Mark as settled", by=chat.manager)
    assert await unsettled(club) == "Nothing is unsettled"


@pytest.mark.slow
@pytest.mark.each_database
async def test_all_of_one_reporters_matches_are_voided_in_one_step(chat, club):
    async def states():
        return [await club.state(number) for number in range(1, 5)]

    card, _ = await club.report("loss"), await club.report(opponent=club.rival2)
    await club.report("loss", by=club.partner)
    assert refused(await chat.slash("club void", reporter=chat.player))
    for options in ({}, {"number": 1, "reporter": chat.player}, {"reporter": chat.stranger}):
        assert refused(await club.manage("void", **options))
    question = await club.manage("void", reporter=chat.player)
    assert "Void 2 matches that @player reported?" in text_of(question)
    await club.report("loss", opponent=club.partner)
    assert refused(await chat.press(question, "Void"))
    assert "has changed" in text_of(await chat.press(question, "Void", by=chat.manager))
    posted = await chat.press(question, "Void", by=chat.manager)
    assert club.rival.mention in posted.content
    assert await states() == ["void", "void", "counted", "void"]
    assert ("Voided by @manager" in text_of(card), len(await club.games())) == (True, 1)

    await club.manage("correct", number=4, result="draw")
    await club.staff("undo")
    assert await states() == ["counted", "pending", "counted", "counted"]
    assert sorted(game.result for game in await club.games()) == ["D", "L", "L"]
    await club.staff("undo", redo=True)
    assert await states() == ["void", "void", "counted", "counted"]
    assert len(await club.games()) == 2
