import re

import pytest

from tests.support.chat import answer_to, text_of


async def test_rate_replies_with_a_described_picture(chat):
    message = await chat.slash("rate", wins=28, losses=0, name="藤井四段")
    [embed], [attachment] = message.embeds, message.attachments
    assert (embed.author.name, embed.title) == ("藤井四段", "93.8% to win the next game")
    assert attachment.filename in embed.image.url
    assert "83.3% to 99.2%" in attachment.description
    assert (await attachment.read()).startswith(b"\x89PNG")
    assert not message.ephemeral


async def test_streak_can_animate(chat):
    message = await chat.slash("streak", length=5, animate=True)
    assert "3.1% (about 1 in 32)" in await chat.whole_text(message)
    assert (await message.attachments[0].read()).startswith(b"GIF")


async def test_add_undo_and_show(chat):
    await chat.slash("record add", result="WWLW")
    await chat.slash("record add", result="loss")
    assert "**Removed**: loss" in text_of(await chat.slash("record undo"))
    shown = await chat.slash("record show")
    assert "WWLW (3–1)" in text_of(shown)
    assert shown.attachments


async def test_help_is_private_and_has_examples(chat):
    message = await chat.slash("help")
    assert message.ephemeral
    assert "Ask about a record\n`/rate record:28-0`" in text_of(message)
    assert "`/rate wins:28 losses:0`" in await chat.whole_text(message)


async def test_private_replies_and_errors_are_private(chat):
    assert (await chat.slash("rate", wins=3, private=True)).ephemeral
    assert (await chat.slash("record show")).ephemeral
    error = await chat.slash("rate", record="28/30")
    assert error.ephemeral
    assert "could mean" in error.content


async def test_replies_follow_the_users_locale(chat):
    chat.speak("ja")
    message = await chat.slash("rate", record="２８勝０敗")
    assert message.embeds[0].title == "次の試合に勝つ確率は93.8%"
    assert "事後分布" in message.attachments[0].description
    assert "「勝ち数」" in (await chat.slash("rate", wins=1, record="1-0")).content


async def test_a_record_follows_its_owner_to_other_servers_and_dms(chat):
    await chat.slash("record add", result="WWL")
    elsewhere = chat.env.create_guild("elsewhere")
    visitor = elsewhere.add_member(chat.player.user)
    await visitor.slash(elsewhere.create_text_channel("games"), "record add", result="W")
    assert "At 3–1," in text_of(answer_to(await chat.player.user.slash("rate")))


async def test_a_user_install_in_a_server_that_the_bot_is_not_in(chat):
    chat.overrides |= {
        "guild_id": "42",
        "authorizing_integration_owners": {"1": str(chat.player.id)},
    }
    message = await chat.slash("record add", result="WW")
    assert "At 3–0," in text_of(await chat.press(message, "Win"))


async def test_a_stranger_sees_nothing_of_anothers_records(chat):
    await chat.slash("record add", result="WWL", record="chess")
    for command in ["rate", "streak", "record show", "record undo"]:
        assert await chat.suggestions(command, "record", by=chat.stranger) == []
        refusal = await chat.slash(command, by=chat.stranger, record="chess")
        assert "You have no record called" in refusal.content
    await chat.slash("record add", by=chat.stranger, result="LLL", record="chess")
    assert "At 2–1," in text_of(await chat.slash("rate", record="chess"))


async def test_autocomplete(chat):
    for name in ["Blitz chess", "Chess", *(f"deck {n}" for n in range(25))]:
        await chat.slash("record add", result="W", record=name)
    assert await chat.suggestions("rate", "record", "ＣＨ") == ["Chess", "Blitz chess"]
    assert len(await chat.suggestions("record add", "record")) == 25
    assert await chat.suggestions("record add", "result") == ["win", "loss", "draw"]
    assert await chat.suggestions("record add", "result", "WW") == []


@pytest.mark.parametrize(
    "typed", ["**bold** _it_", "<#1> <t:0>", "[x](https://example.com)", "`a` ||b|| ~~c~~ \\"]
)
async def test_a_users_text_stays_text(chat, typed):
    saved = await chat.slash("record add", result="W", opponent=typed)
    refused = await chat.slash("rate", record=typed)
    for text in [saved.embeds[0].description, refused.content]:
        [shown] = re.findall(r"(?:against |called “)(.*?)(?:”|$)", text, re.MULTILINE)
        assert re.sub(r"\\(.)", r"\1", shown) == typed
        assert not re.search(r"[*_<\[`|~]|://", re.sub(r"\\.", "", shown))


async def test_it_pings_nobody(chat):
    await chat.slash("rate", record=f"@everyone {chat.stranger.mention}")
    await chat.press(await chat.slash("record add", result="W", tag="@everyone"), "Win")
    replies = [entry.json["data"] for entry in chat.env.http_requests if "callback" in entry.path]
    assert [reply["allowed_mentions"] for reply in replies] == [{"parse": []}] * 3
    assert "@everyone" not in str(replies)
