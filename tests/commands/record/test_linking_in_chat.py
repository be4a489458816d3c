"""/record link in Discord: progress, fairness, and live cards."""

import time
from unittest.mock import patch

import pytest

from bot.settings import load_settings
from bot.syncing import syncer
from bot.syncing.fetching import fetcher_for
from core.accounts import lila
from core.models import NOBODY, Caller, Tally
from core.store.owners import accounts
from tests.support.chat import buttons_of, text_of
from tests.support.stand_in import eventually

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
async def linking(chat, sites, monkeypatch):
    monkeypatch.setattr(lila, "GAMES_A_PAGE", 4)
    monkeypatch.setattr(syncer, "LOOK_EVERY_SECONDS", 0.1)
    monkeypatch.setattr(syncer, "PATIENCE_SECONDS", 3)
    monkeypatch.setattr(accounts, "POLL_SECONDS", 0)
    for site in sites.all:
        site.history("Ann", "WWL")
    async with chat.backend.linking_through(fetcher_for(load_settings())):
        yield


@pytest.fixture
def tally(chat, database):
    player = Caller(chat.player.id)
    return lambda: database.read(player, lambda it: it.results.tally(it.records.own()[0]))


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(syncer, "PATIENCE_SECONDS", 0)


async def link(chat, site="lichess", username="ann", **options):
    return await chat.slash("record link", site=site, username=username, **options)


async def shows(message, text):
    await eventually(lambda: text in text_of(message))


async def polls_pass(site):
    asked = len(site.requests)
    await eventually(lambda: len(site.requests) >= asked + 2)


async def a_whole_look_passes():
    """One that begins from now on, so every earlier one has started whatever it found."""
    looks, look = [], syncer.BackgroundSyncing._start_what_is_due

    async def counted(syncing):
        await look(syncing)
        looks.append(syncing)

    with patch.object(syncer.BackgroundSyncing, "_start_what_is_due", counted):
        await eventually(lambda: looks)


async def nothing_is_asked(database, site):
    async def syncs_end():
        await a_whole_look_passes()
        await eventually(lambda: not database.read(NOBODY, lambda store: store.accounts.due()))

    await syncs_end()
    asked = len(site.requests)
    await syncs_end()
    assert len(site.requests) == asked


async def test_a_short_history_is_answered_at_once_and_its_buttons_are_the_owners(chat, sites):
    reply = await link(chat)
    assert "Synced 3 games" in text_of(reply)
    assert "verif" not in text_of(reply).lower()
    await chat.slash("record share")
    for label in ("Sync now", "Unlink"):
        assert "only its owner" in text_of(await chat.press(reply, label, by=chat.stranger))
    sites.lichess.play("Ann", "W")
    assert "Synced 1 game" in text_of(await chat.press(reply, "Sync now"))
    assert "Unlinked from Ann" in text_of(await chat.press(reply, "Unlink"))


@pytest.mark.usefixtures("impatient")
async def test_a_long_sync_shows_its_progress_and_rides_out_an_outage(chat, sites, monkeypatch):
    monkeypatch.setattr(accounts, "RETRY_SECONDS", [0])
    sites.lichess.history("Ben", "WL" * 8)
    sites.lichess.allowed = 1
    sites.lichess.fail(502, after=1)
    reply = await link(chat, username="ben")
    await shows(reply, "Syncing: 4 games so far (about 25% done)")
    sites.lichess.allowed = 1
    await shows(reply, "Lichess is not answering.\nNothing is lost. I will try Lichess again")
    newer = await chat.slash("record link")
    await shows(reply, "has moved")
    sites.lichess.allowed = None
    await shows(newer, "Synced 16 games")


@pytest.mark.usefixtures("impatient")
async def test_unlinking_during_a_sync_stores_no_more(chat, sites, tally, database):
    sites.lichess.history("Ben", "WL" * 8)
    sites.lichess.allowed = 1
    reply = await link(chat, username="ben")
    await shows(reply, "4 games so far")
    await chat.slash("record link", unlink=True)
    await shows(reply, "not linked")
    sites.lichess.allowed = None
    await link(chat, record="other")  # which has its turn after the page that was on its way
    await nothing_is_asked(database, sites.lichess)
    assert tally().games == 4


@pytest.mark.usefixtures("impatient")
async def test_users_take_turns_at_one_request_at_a_time(chat, sites):
    sites.lichess.history("Long", "W" * 400)
    sites.lichess.pause = 0.02
    long = await link(chat, username="long")
    await link(chat, username="long", record="again")
    await shows(await link(chat, by=chat.stranger), "Synced 3 games")
    assert "Syncing" in text_of(long)
    names = [request.match_info["name"].lower() for request in sites.lichess.requests]
    first, second = [at for at, name in enumerate(names) if name == "ann"][-2:]
    assert second - first <= 3
    assert sites.lichess.most_at_once == 1


async def test_a_stale_record_refreshes_on_use_and_never_while_idle(
    chat, sites, tally, database, monkeypatch
):
    await link(chat)
    monkeypatch.setattr(accounts, "STALE_SECONDS", 0)
    sites.lichess.play("Ann", "W")
    await nothing_is_asked(database, sites.lichess)
    sites.lichess.allowed = 0
    assert "2–1" in text_of(await chat.slash("rate", record="main"))
    sites.lichess.allowed = None
    await eventually(lambda: tally() == Tally(3, 1))


@pytest.mark.parametrize("site", ["lichess", "lishogi"])
async def test_new_games_score_the_live_card_and_settle_its_guesses(chat, sites, tally, site):
    await link(chat, site)
    sites[site].history("Ann", "L", start=int(time.time()) - 3_600)  # before the card
    going = sites[site].play("Ann", None)
    card = await chat.slash("live start", record="main")
    assert "scored by themselves" in text_of(card)
    await chat.press(card, "Guess win", by=chat.stranger)
    await polls_pass(sites[site])
    going.end("W")
    await shows(card, "**This session**: 1–0")
    assert "stranger" in text_of(card)
    assert tally() == Tally(3, 2)

    await chat.press(card, "Undo")
    await polls_pass(sites[site])
    await shows(card, "**This session**: 0–0")
    assert tally() == Tally(2, 2)


@pytest.mark.parametrize("site", ["lichess", "chess.com"])
async def test_a_game_that_was_scored_by_hand_counts_once(chat, sites, tally, site):
    await link(chat, site)
    card = await chat.slash("live start", record="main")
    game = sites[site].play("Ann", None)
    await chat.press(card, "Win")
    game.end("W")
    game.ended -= 30
    await chat.slash("record link")
    await eventually(lambda: tally() == Tally(3, 1))
    history = text_of(await chat.slash("record history"))
    assert history.count("vs Rival") == 4
    await shows(card, "**This session**: 1–0")
    await chat.press(card, "Undo")
    await chat.slash("record link")
    assert tally() == Tally(2, 1)


async def test_a_card_takes_only_the_games_that_meet_its_filter(chat, sites, tally):
    await link(chat)
    card = await chat.slash("live start", record="main", where="side=white")
    sites.lichess.play("Ann", "L", first=False)
    sites.lichess.play("Ann", "W", first=True)
    await eventually(lambda: tally() == Tally(3, 2))
    await shows(card, "**This session**: 1–0")


async def test_a_viewers_card_follows_a_shared_record_until_it_is_unshared(chat, sites, tally):
    await link(chat, record="blitz")
    await chat.slash("record share", record="blitz")
    card = await chat.slash("live start", record="blitz", by=chat.stranger)
    sites.lichess.play("Ann", "W")
    await shows(card, "**This session**: 1–0")
    assert "3–1" in text_of(card)
    await chat.slash("record unshare", record="blitz")
    sites.lichess.play("Ann", "L")
    await chat.slash("record link")
    assert tally() == Tally(3, 2)
    await shows(card, "unshared")
    assert "**This session**: 1–0" in text_of(card)


async def test_polling_is_only_for_a_card_in_play(chat, sites, database, monkeypatch):
    await link(chat, "chess.com", by=chat.stranger)
    await chat.slash("live start", record="main", by=chat.stranger)
    await nothing_is_asked(database, sites.chesscom)
    await link(chat)
    card = await chat.slash("live start", record="main")
    await polls_pass(sites.lichess)
    with monkeypatch.context() as later:
        later.setattr(accounts, "CARD_IDLE_HOURS", -1)
        await nothing_is_asked(database, sites.lichess)
    monkeypatch.setattr(accounts, "RETRY_SECONDS", [3_600])  # so the fault lasts until it is seen
    sites.lichess.fail(500)
    await shows(card, "not coming in from Lichess")
    await chat.slash("record link")
    await shows(card, "scored by themselves")
    await chat.slash("live end")
    await nothing_is_asked(database, sites.lichess)


@pytest.mark.usefixtures("impatient")
async def test_forget_erases_a_link_and_leaves_a_servers_without_the_user(chat, sites, database):
    sites.lichess.allowed = 0
    await chat.slash("record create", name="pro", server=True)
    assert "only its creator" in text_of(await link(chat, record="pro", by=chat.stranger))
    await link(chat, record="pro")
    await link(chat, "lishogi")
    question = await chat.slash("forget")
    while "Erased" not in text_of(question):  # it asks again if the sync has added games
        question = await chat.press(question, buttons_of(question)[0]["label"])
    [left] = database.read(NOBODY, lambda store: store.accounts.among({1, 2}))
    assert (left.site, left.watcher) == ("lichess", None)
    sites.lichess.allowed = None
    await eventually(lambda: not database.read(NOBODY, lambda store: store.accounts.due()))
    assert "2–1" in text_of(await chat.slash("rate", record="pro", by=chat.stranger))
