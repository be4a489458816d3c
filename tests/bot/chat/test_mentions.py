"""A typed mention is stored as it is, and shown as a name."""

import asyncio
import re
from unittest.mock import AsyncMock

import pytest

from bot.chat import mentions
from bot.chat.layout import escape
from commands.options import suggestions
from commands.wording.phrases import shortened
from tests.support.chat import text_of

NOBODY = "<@1456000000000000000>"


@pytest.fixture
def rival(chat, monkeypatch):
    """In no server with the bot, so that only a look-up can name them."""
    monkeypatch.setattr(mentions, "LOOK_UP_SECONDS", 60)
    return f"<@{chat.env.create_user('aki').id}>"


def look_ups(chat):
    paths = (entry.path for entry in chat.env.http_requests)
    return [path for path in paths if path.startswith("/users/") and "@me" not in path]


async def test_in_text_pictures_alt_text_and_errors(chat, rival):
    mentioned, typed = [await chat.slash("rate", wins=3, name=name) for name in (rival, "@aki")]
    assert text_of(mentioned) == text_of(typed)
    assert mentioned.attachments[0].description == typed.attachments[0].description
    assert await mentioned.attachments[0].read() == await typed.attachments[0].read()
    assert "@aki" in text_of(await chat.slash("record create", name=rival))

    await chat.slash("record add", result="W", opponent=rival)
    assert "vs @aki" in text_of(await chat.slash("record history"))
    export = await (await chat.slash("record export")).attachments[0].read()
    assert f",[aki]{rival},".encode() in export
    assert len(look_ups(chat)) == 1


async def test_a_suggestion_shows_the_name_and_gives_the_mention(chat, rival, monkeypatch):
    monkeypatch.setattr(suggestions, "matching", lambda *_: [f"opponent={rival}"])
    [choice] = await chat.player.autocomplete(chat.channel, "rate", "record", "")
    assert (choice["name"], choice["value"]) == ("opponent=@aki", f"opponent={rival}")


async def test_a_role_and_the_caller_need_no_look_up(chat):
    role = chat.guild.create_role("Team A")
    await chat.env.settle()
    message = await chat.slash("rate", wins=3, name=f"<@!{chat.player.id}> for <@&{role.id}>")
    assert message.embeds[0].author.name == "@player for @Team A"
    assert look_ups(chat) == []


@pytest.mark.usefixtures("rival")
async def test_an_unknown_id_is_not_shown_and_is_asked_about_once(chat):
    for _ in range(2):
        await chat.slash("record add", result="W", opponent=NOBODY)
        assert re.search(r"vs @member [0-9A-F]{4}\b", text_of(await chat.slash("record history")))
    assert len(look_ups(chat)) == 1


async def test_a_name_is_no_markup_and_takes_no_more_room_than_its_mention(chat, monkeypatch):
    monkeypatch.setattr(mentions, "LOOK_UP_SECONDS", 60)
    rival = f"<@{chat.env.create_user('_' * 32).id}>"
    await chat.slash("record add", result="W", opponent=rival)
    shown = text_of(await chat.slash("record history")).partition("vs ")[2].partition("…")[0]
    assert re.fullmatch(r"@(\\_){8,}", shown)
    assert len(f"{shown}…") <= len(escape(rival))


async def test_look_ups_are_bounded_and_a_slow_one_holds_nothing_up(chat, monkeypatch):
    answered = asyncio.Event()

    async def hang(_user_id):
        await answered.wait()
        raise OSError

    monkeypatch.setattr(chat.env.bot, "fetch_user", fetch_user := AsyncMock(side_effect=hang))
    monkeypatch.setattr(mentions, "LOOK_UP_SECONDS", 0.01)
    crowd = [f"<@{10**18 + number}>" for number in range(200)]
    names = mentions.Mentions(chat.env.bot, chat.backend)
    for some in (crowd[:100], crowd[100:]):
        assert all(one.startswith("@member ") for one in await names.named(some, None))
    answered.set()
    assert fetch_user.call_count == 25


@pytest.mark.parametrize(
    ("text", "most", "short"),
    [
        (NOBODY, 12, NOBODY),
        (f"{NOBODY} and Ann", 12, f"{NOBODY}…"),
        (f"Ann / {NOBODY}", 12, "Ann / …"),
        (f"{NOBODY}/{NOBODY}", 24, f"{NOBODY}/…"),
        (f"{NOBODY} and Ann", 24, f"{NOBODY} a…"),
    ],
)
def test_shortening_never_cuts_a_mention(text, most, short):
    assert shortened(text, most) == short
