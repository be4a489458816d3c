"""The Details button, and how little a reply says before it is pressed."""

import pytest

from commands.kit import context
from core.limits import DETAILS_DAYS, SHARE_DAYS
from core.store import waiting
from core.store.owners import servers
from tests.support.chat import buttons_of, text_of
from tests.support.databases import every_row
from tests.support.drifting import season
from tests.support.phone import wrapped_lines


def stored_details():
    return len(every_row("sqlite:///test.db")["button_states"])


async def test_a_typed_question_stores_nothing_and_unfolds_after_a_restart(chat):
    rate = await chat.slash("rate", wins=28, name="Fujii")
    streak = await chat.slash("streak", length=5, theta="５０％")
    await chat.restart()
    before = text_of(rate)
    details = await chat.details(rate)
    assert details.ephemeral
    assert text_of(rate) == before
    assert text_of(details).startswith("Fujii\n93.8%")
    assert "(sceptical)" in text_of(details)
    assert "(sceptical)" not in before
    assert "about 1 in 32" in text_of(await chat.details(streak, by=chat.stranger))
    assert stored_details() == 0


async def test_details_tell_a_bystander_only_what_held_when_the_reply_was_made(chat):
    await chat.slash("record add", result="LWWW")
    replies = [await chat.slash(command) for command in ("rate", "streak")]
    before = [await chat.whole_text(reply) for reply in replies]
    await chat.slash("record add", result="L" * 80)
    await chat.restart()
    assert [await chat.whole_text(reply, by=chat.stranger) for reply in replies] == before
    assert "**Longest winning streak**: 3 wins" in before[1]


@pytest.mark.parametrize("ending", ["record delete", "forget", "time"])
async def test_stored_details_are_erased(chat, ending, monkeypatch):
    await chat.slash("record add", result="LWWW")
    reply = await chat.slash("streak")
    assert stored_details() == 1
    if ending == "time":
        later = waiting.unix_now() + DETAILS_DAYS * 86_400 + 1
        monkeypatch.setattr(waiting, "unix_now", lambda: later)
        await chat.env.bot.upkeep.do_a_round()
    else:
        question = await chat.slash(ending, **{"record": "main"} if " " in ending else {})
        await chat.press(question, buttons_of(question)[0]["label"])
    assert stored_details() == 0
    assert "no longer have" in text_of(await chat.details(reply))


@pytest.mark.each_database
@pytest.mark.parametrize("ending", ["unshare", "delete", "forget", "expiry", "erase-server"])
async def test_details_of_a_shared_record_end_with_the_share(
    chat, database_url, terminal, monkeypatch, ending
):
    for by in (chat.player, chat.manager):
        await chat.slash("record add", by=by, result="LWWW")
        await chat.slash("record share", by=by)
    theirs = await chat.slash("rate", by=chat.stranger, record="main (@player)")
    unrelated = await chat.slash("rate", by=chat.manager)
    assert (await chat.details(theirs, by=chat.stranger)).embeds
    if ending == "expiry":
        later = servers.unix_now() + SHARE_DAYS * 86_400 + 1
        chat.env.bot.upkeep.visits.clear()
        monkeypatch.setattr(servers, "unix_now", lambda: later)
        await chat.env.bot.upkeep.do_a_round()
    elif ending == "erase-server":
        terminal.json(ending, chat.guild.id, "--yes")
    elif ending == "unshare":
        await chat.slash("record unshare")
    elif ending == "delete":
        await chat.press(await chat.slash("record delete", record="main"), "Delete")
    else:
        await chat.press(await chat.slash("forget"), "Erase everything")
    assert "no longer have" in text_of(await chat.details(theirs, by=chat.stranger))
    assert (await chat.details(unrelated, by=chat.stranger)).embeds
    assert len(every_row(database_url)["button_states"]) == 1


async def test_details_that_a_worker_read_end_with_the_share_too(chat, monkeypatch):
    monkeypatch.setattr(context, "SMALL", -1)
    for deck in ("Ember", "Tide"):
        await chat.slash("record add", result="LWWW", details=f"deck={deck}")
    await chat.slash("record share")
    reply = await chat.slash("record show", by=chat.stranger, record="main (@player)")
    assert stored_details() == 1
    await chat.slash("record unshare")
    assert "no longer have" in text_of(await chat.details(reply))


def lines_on_a_phone(message):
    return wrapped_lines(text_of(message).replace("**", ""))


@pytest.mark.slow
@pytest.mark.parametrize("locale", ["en-US", "ja"])
async def test_a_reply_fits_a_phone(chat, locale):
    await chat.slash("record add", result="WWLDW" * 60, side="first")
    for result, side, opponent in [("LLLW" * 25, "先攻", "Ann"), ("WWWWD" * 20, "後攻", "Ben")]:
        game = {"result": result, "side": side, "opponent": opponent}
        await chat.slash("record add", record="ladder", details="opponent rating=1500", **game)
    league = "league.csv", season(6, 30, seed=0, home=0.3, drawn=0.1).csv
    chat.speak(locale)
    for command, options in [
        ("rate", {"record": "28-0", "name": "Fujii"}),
        ("rate", {"record": "3-1-1"}),
        ("rate", {"where": "side=first", "period": "last 100"}),
        ("streak", {"length": 28}),
        ("streak", {"games": 1_000}),
        ("predict", {}),
        ("predict", {"p": "70%", "q": "70%"}),
        ("predict", {"record": "168-32", "first_to": 4, "score": "1-2"}),
        ("predict", {"games": 30}),
        ("versus", {"a": "168-32", "b": "30-12", "first_to": 4}),
        ("versus", {"a": "1950", "b": "1800", "first_to": 4, "score": "1-2"}),
        ("versus", {"a": "ladder", "b": "Ann", "side": "先攻", "first_to": 4}),
        ("versus", {"a": "p0001", "b": "p0002", "file": league, "side": "home", "first_to": 4}),
        ("record show", {"where": "side=first", "period": "last 100"}),
        ("record show", {"record": "ladder"}),
        ("compare", {"a": "199-99", "b": "3-1"}),
        ("compare", {"a": "3-0", "b": "190-10"}),
        ("compare", {"a": "main", "b": "ladder", "period": "last 100"}),
    ]:
        reply = await chat.slash(command, **options)
        assert reply.attachments
        assert lines_on_a_phone(reply) <= 7, text_of(reply)
    card = await chat.slash("live start", record="main", first_to=4)
    for button in (0, 2, 0):  # a guess, a win and another guess
        await chat.press(card, buttons_of(card)[button]["label"])
    assert lines_on_a_phone(card) <= 9, text_of(card)
