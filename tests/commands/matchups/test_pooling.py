import numpy as np
import pytest

from commands.matchups import pooling
from tests.support.chat import says, shown_by, text_of
from tests.support.ladder_players import team_verdicts

pytestmark = pytest.mark.slow


async def share(chat, member, results, details, record="main"):
    await chat.slash("record add", by=member, result=results, details=details, record=record)
    await chat.slash("record share", by=member, record=record)


@pytest.fixture
async def team(chat):
    await share(chat, chat.player, "WWWL", "deck=Ember, opponent deck=Mill")
    await share(chat, chat.manager, "5-2", "使用デッキ=ＥＭＢＥＲ, 対面=mill")
    await share(chat, chat.stranger, "WL", "My Deck=Secret, Opp. Deck=Mill")
    await chat.slash("record add", result="WW", details="deck=Own, opponent deck=Mill", record="b")


@pytest.mark.usefixtures("team")
async def test_only_what_is_shared_here_is_pooled_in_any_spelling(chat):
    message = await chat.slash("matchups", server=True)
    says(message, "This server", "Pooled from 3 players")
    text = await chat.whole_text(message)
    assert "8–3" in text
    assert "Own" not in text + shown_by(message)
    says(await chat.slash("matchups", server=True, where="deck=ember"), "Pooled from 2 players")
    assert "Own" not in text_of(await chat.slash("matchups", server=True, where="deck=Ow"))
    chat.elsewhere()
    says(await chat.slash("matchups", server=True), "Nobody has shared")
    says(await chat.details(message), "Nobody has shared")


@pytest.mark.usefixtures("team")
@pytest.mark.parametrize("command", ["record unshare", "record delete", "forget"])
async def test_an_old_button_tells_nothing_of_a_record_that_has_gone(chat, command):
    message = await chat.slash(
        "matchups", server=True, rows="使用デッキ", where="opponent deck=Mill"
    )
    assert "Secret" in text_of(await chat.details(message))
    options = {} if command == "forget" else {"record": "main"}
    asked = await chat.slash(command, by=chat.stranger, **options)
    if asked.components:
        await chat.press(asked, asked.components[0]["components"][0]["label"], chat.stranger)
    details = text_of(await chat.details(message))
    assert "8–3" in details
    assert "Secret" not in details


async def test_a_member_is_one_pilot_and_their_deck_is_not_credited_with_their_strength(chat):
    await share(chat, chat.player, "80-20", "deck=Ember")
    await share(chat, chat.manager, "50-50", "deck=Tide")
    says(await chat.slash("matchups", server=True), "Can't tell yet")
    await share(chat, chat.player, "95-5", "deck=Tide", "second")
    says(await chat.slash("matchups", server=True), "Tide is probably your best", "2 players")


@pytest.mark.usefixtures("team")
async def test_refusals(chat, monkeypatch):
    says(await chat.slash("matchups", server=True, record="main"), "not both")
    says(await chat.slash("matchups", server=True, period="2020"), "no such games")
    monkeypatch.setattr(pooling, "MAX_POOLED_GAMES", 5)
    monkeypatch.setattr(chat.backend, "for_a_worker", lambda: None)
    says(await chat.slash("matchups", server=True), "I can pool up to")


def test_there_is_no_pool_outside_a_server(terminal):
    assert "only inside a server" in terminal.refusal("matchups", "--server")


def test_a_strong_pilots_deck_is_rated_truly_in_simulated_teams():
    by_pilot, added_up = np.mean([team_verdicts(seed, 0.8, 0.8, 0) for seed in range(15)], axis=0)
    assert abs(by_pilot[0]) < 0.015
    assert added_up[0] > 0.04
