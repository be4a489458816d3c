"""A ladder names its players after a restart, when Discord will not say who they are."""

import re
from unittest.mock import AsyncMock

import pytest
import sqlalchemy as sa

from bot.chat.client import Bot
from core.models import NOBODY
from core.store.schema import member_names
from tests.support.chat import raw_ids, shown_by, text_of
from tests.support.club import Club

pytestmark = pytest.mark.each_database


@pytest.fixture
async def club(chat, monkeypatch):
    monkeypatch.setattr(Bot, "get_user", lambda *_: None)
    monkeypatch.setattr(Bot, "fetch_user", AsyncMock(side_effect=OSError))
    club = Club(chat)
    await club.counted()
    return club


def stored(database):
    with database.snapshot() as connection:
        return sorted(connection.scalars(sa.select(member_names.c.name)))


async def a_round(chat):
    await chat.env.bot.upkeep.do_a_round()


async def download(chat, command, **options):
    message = await chat.slash(command, by=chat.manager, **options)
    [file] = [one for one in message.attachments if one.filename.endswith(".csv")]
    return await file.read()


async def test_a_ladder_its_picture_and_its_files_have_names_after_a_restart(chat, club):
    await club.counted("loss")
    await a_round(chat)
    await chat.restart()
    ladder = await chat.slash("leaderboard", by=chat.manager)
    assert re.search("@player|@rival", text_of(ladder))
    assert all(name in ladder.attachments[0].description for name in ("@player", "@rival"))
    for options in ({}, {"graded": "last 1"}):
        table = (await download(chat, "leaderboard", export=True, **options)).decode()
        assert ",rival," in table
        assert "<@" not in table
    Bot.fetch_user.assert_not_called()


@pytest.mark.usefixtures("club")
@pytest.mark.parametrize(("locale", "word"), [("en-US", "member"), ("ja", "メンバー")])
async def test_unknown_members_are_told_apart_with_no_id(chat, locale, word):
    await chat.restart()  # before any round
    chat.speak(locale)
    shown = shown_by(await chat.slash("leaderboard", by=chat.manager))
    assert len(set(re.findall(f"@{word} ?([0-9A-F]{{4}})", shown))) == 2
    table = (await download(chat, "leaderboard", export=True)).decode()
    assert str(chat.player.id) not in shown + table


async def test_only_players_are_kept_and_no_request_writes_one(chat, club, database):
    await chat.slash("rate", by=chat.stranger, wins=3, name=f"<@{club.rival2.id}>")
    await club.report(opponent=club.partner)  # which is only a claim
    assert stored(database) == []
    await a_round(chat)
    assert stored(database) == ["partner", "player", "rival"]


async def test_a_new_name_replaces_the_old(chat, club, database):
    await a_round(chat)
    chat.env.backend.get_user(club.rival.id).global_name = "藤井"
    await chat.slash("help", by=club.rival)
    await chat.env.bot.finish(60)
    assert stored(database) == ["player", "藤井"]


@pytest.mark.parametrize("stored_first", [True, False])
async def test_forget_erases_it_and_it_is_not_stored_again(chat, club, database, stored_first):
    if stored_first:
        await a_round(chat)
    await chat.press(await chat.slash("forget", by=club.rival), "Erase everything", by=club.rival)
    await chat.slash("help", by=club.rival)
    await a_round(chat)
    assert stored(database) == ["player"]


@pytest.mark.usefixtures("club")
async def test_they_go_with_their_server(chat, database):
    await a_round(chat)
    await chat.slash("help")
    database.write(NOBODY, lambda store: store.servers.erase(chat.guild.id))
    await a_round(chat)
    assert stored(database) == []


async def test_a_leagues_export_has_names_and_reads_back_as_its_members(chat, club):
    export = await download(chat, "record export", record="club")
    assert f"[rival]<@{club.rival.id}>".encode() in export
    again = await chat.slash(
        "record import", by=chat.manager, file=("a.csv", export), record="club"
    )
    assert "Nothing new" in text_of(again)
    copy = await chat.slash("record import", by=chat.manager, file=("a.csv", export), league=True)
    await chat.press(copy, "Import as this server's", by=chat.manager)
    assert await download(chat, "record export", record="a") == export


async def test_a_bracket_has_names_after_a_restart(chat, club):
    await club.counted(opponent=club.partner)
    await a_round(chat)
    await chat.restart()
    players = ", ".join(one.mention for one in (chat.player, club.rival, club.partner))
    shown = shown_by(await chat.slash("tournament", by=chat.manager, players=players))
    assert all(name in shown for name in ("@player", "@rival", "@partner")), shown


def test_the_fixtures_search_for_raw_ids_can_find_one():
    mention = "<@1456000000000000000>"
    assert raw_ids({"embeds": [{"fields": [{"name": "a", "value": mention}]}]}) == [mention]
    assert raw_ids({"content": mention, "options": [{"label": "a", "value": mention}]}) == []
