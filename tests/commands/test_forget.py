"""What stops being seen, and what is erased."""

from datetime import timedelta

import pytest

from core.clock import Clock
from core.models import NOBODY, Caller
from core.store.owners import servers
from tests.support.chat import text_of
from tests.support.refusals import refused

DAY = 86_400


def held(chat, database):
    return database.read(NOBODY, lambda store: store.servers.holdings(chat.guild.id))


async def furnish(chat):
    await chat.slash("record create", name="team", server=True)
    await chat.slash("record add", result="WWL")
    await chat.slash("record share")
    await chat.slash("live start")


def gateway(chat, event, **data):
    chat.env.bot._connection.parsers[event]({"id": str(chat.guild.id), **data})


async def test_an_ended_card_is_frozen(chat):
    await chat.slash("record add", result="6-4", record="ladder")
    card = await chat.slash("live start", record="ladder")
    copy = await chat.slash("live show", by=chat.stranger)
    await chat.press(card, "Guess win", by=chat.stranger)
    await chat.press(card, "Win")
    summary = await chat.slash("live end")
    before = text_of(await chat.press(summary, "Standings", by=chat.stranger))

    await chat.slash("record add", result="0-80", record="ladder", private=True)
    await chat.slash("record rename", record="ladder", name="secret")
    assert text_of(await chat.press(summary, "Standings", by=chat.stranger)) == before
    await chat.press(copy, "Guess win", by=chat.stranger)
    assert "secret" not in text_of(copy) + text_of(card)
    assert "ladder" in text_of(card)


async def test_a_confirmation_applies_only_to_what_it_described(chat):
    await chat.slash("record add", result="W", record="old")
    delete = await chat.slash("record delete", record="old")
    remove = await chat.slash("record remove", number=1, record="old")
    forget = await chat.slash("forget")
    await chat.slash("record edit", number=1, result="loss", record="old")
    await chat.slash("record add", result="1000連勝", record="old")
    await chat.slash("record rename", record="old", name="new")

    assert "1,001 games" in text_of(await chat.press(delete, "Delete"))
    assert "#1 loss" in text_of(await chat.press(remove, "Remove"))
    assert "1,001" in text_of(await chat.press(forget, "Erase everything"))
    assert "At 1,000–1," in text_of(await chat.slash("rate", record="new"))
    assert "Deleted “new”" in text_of(await chat.press(delete, "Delete"))


@pytest.mark.each_database
async def test_a_servers_data_goes_a_while_after_the_bot_is_removed(chat, database, wait):
    await furnish(chat)
    gateway(chat, "GUILD_DELETE", unavailable=True)  # an outage
    await wait(31)
    gateway(chat, "GUILD_DELETE")
    await wait(29)
    assert held(chat, database) == {"records": 1, "shares": 1, "cards": 1}
    await wait(2)
    assert held(chat, database) == {"records": 0, "shares": 0, "cards": 0}
    assert database.read(Caller(chat.player.id), lambda store: len(store.records.own())) == 1


async def test_replies_warn_of_a_servers_erasure_and_the_log_tells_of_it(chat, wait, caplog):
    await furnish(chat)
    assert "erased on" not in text_of(await chat.slash("rate"))
    gateway(chat, "GUILD_DELETE")
    for days in (0, 10):  # before the first round of upkeep, and after it
        if days:
            await wait(days)
        day = Clock().today() + timedelta(days=30)
        assert f"will be erased on {day}" in text_of(await chat.slash("rate", wins=3))
    await wait(31)
    counts = "records: 1, shares: 1, cards: 1"
    assert f"Erased server {chat.guild.id}, which had removed the bot ({counts})" in caplog.text
    assert "erased on" not in text_of(await chat.slash("rate"))


@pytest.mark.parametrize("reprieve", ["added again", "on another shard", "used by a member"])
def test_what_stops_the_erasure(database, monkeypatch, reprieve):
    def on_day(day, work):
        monkeypatch.setattr(servers, "unix_now", lambda: day * DAY)
        return database.write(Caller(1, server_id=42), work)

    def roll(day, present, ours=True):
        on_day(day, lambda store: store.servers.call_the_roll(present, [], lambda _: ours))

    on_day(0, lambda store: store.records.create("team", for_server=True))
    roll(0, [42])
    roll(1, [], ours=reprieve != "on another shard")  # as if removed while the bot was down
    if reprieve == "added again":
        roll(20, [42])
    if reprieve == "used by a member":
        on_day(20, lambda store: store.servers.note_use([(1, 42)]))
    roll(40, [])
    assert on_day(40, lambda store: store.servers.holdings(42))["records"] == 1
    roll(71, [])
    assert on_day(71, lambda store: store.servers.holdings(42))["records"] == 0


@pytest.mark.each_database
async def test_a_share_lasts_while_its_owner_uses_the_bot_there(chat, database, wait):
    await furnish(chat)
    await wait(60)
    await chat.slash("rate", wins=1)
    await wait(60)
    await chat.slash("record show", record="main (@player)", by=chat.stranger)
    assert held(chat, database)["shares"] == 1
    await wait(31)
    assert held(chat, database)["shares"] == 0


@pytest.mark.each_database
async def test_the_operator_erases_by_id(chat, database, terminal):
    await furnish(chat)
    assert (
        terminal.json("erase-server", chat.guild.id)["records"]
        == held(chat, database)["records"]
        == 1
    )
    assert terminal.json("erase-server", chat.guild.id, "--yes")["erased"]
    assert not any(held(chat, database).values())
    assert terminal.json("erase-user", chat.player.id, "--yes")["games"] == 3
    assert "no games yet" in text_of(await chat.slash("rate"))
    assert "not a Discord id" in terminal.refusal("erase-user", "player")


async def test_a_guesser_can_erase_their_guesses_from_the_card(chat):
    card = await chat.slash("live start")
    receipt = await chat.press(card, "Guess win", by=chat.stranger)
    await chat.press(card, "Win")
    assert "stranger" in text_of(card)
    await chat.press(receipt, "Erase all my guesses", by=chat.stranger)
    assert "stranger" not in text_of(card)


async def test_help_links_the_privacy_page(chat):
    chat.env.bot.application.privacy_policy_url = "https://example.org/privacy"
    for options in ({}, {"topic": "privacy"}):
        assert "(<https://example.org/privacy>)" in text_of(await chat.slash("help", **options))


def test_one_member_cannot_take_a_servers_slots(database):
    def make(caller, count):
        def work(store):
            for _ in range(count):
                store.records.create(f"deck {len(store.records.visible())}", for_server=True)

        database.write(caller, work)

    member = Caller(1, server_id=42)
    for _ in range(8):
        make(member, 10)
        with refused("A member may make"):
            make(member, 1)
        database.write(member, lambda store: store.users.forget())
    with refused("A member may make"):
        make(member, 1)
    make(Caller(2, server_id=42, manages_server=True), 20)


@pytest.mark.parametrize("blank", ["\u200d", "\u3164", "\u2800\ufe0f", "\uffa0 \u0301"])
def test_a_name_must_show(terminal, blank):
    assert "nothing in it that shows" in terminal.refusal("record", "create", blank)
    terminal.json("record", "add", "W", "--tag", blank)
    assert "nothing in it that shows" in terminal.refusal("record", "season", blank)
    assert terminal.json("record", "history")["games"][0]["tag"] is None
    assert "already in use" in terminal.refusal("record", "create", "main" + blank[0])
