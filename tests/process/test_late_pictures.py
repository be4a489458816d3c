"""When drawing falls behind, the text goes first. A suspended worker stands for the backlog."""

import asyncio

import pytest

from tests.support.processes import workers_of
from tests.support.stand_in import answer_to, completed, eventually
from tests.support.stand_in.faults import failure, no_failure

PLAYER, STRANGER = 1, 2


def alt_text(message):
    return message.body["attachments"][0]["description"]


@pytest.mark.slow
async def test_a_picture_follows_its_text_and_never_lands_on_a_newer_one(discord, script):
    hasty = script(
        "import bot.chat.outgoing, bot.chat.responding, bot.workers\n"
        "bot.chat.outgoing.WAIT_SECONDS = 0\n"
        "bot.chat.responding.DEFER_AFTER_SECONDS = 60\n"
        "object.__setattr__(bot.workers.QUICK, 'seconds_allowed', 60)\n"
    )
    async with discord.bot(hasty) as bot:
        await discord.ready()
        [worker] = workers_of(bot)
        worker.suspend()
        plain, pressed, watched = [await text_of(discord, "rate", wins=n) for n in (1, 2, 3)]
        discord.fail_next(no_failure, failure(400))
        refused = await text_of(discord, "rate", wins=4)
        await answer_to(await discord.send_press(PLAYER, pressed, "β = 10"))
        copy = await answer_to(await discord.send_press(STRANGER, watched, "β = 10"))
        card = await text_of(discord, "live start", wins=5)
        for wins in (1, 2):
            await discord.send_press(PLAYER, card, "Win")
            await eventually(lambda wins=wins: f"This session: {wins}–0" in card.text)

        # This one's picture is on its way when the press comes.
        arrived, let_through = asyncio.Event(), asyncio.Event()

        async def held_up(request, handler):
            arrived.set()
            await let_through.wait()
            return await handler(request)

        discord.fail_next(no_failure, held_up)
        overtaken = await text_of(discord, "rate", wins=6)
        worker.resume()
        await eventually(arrived.is_set)
        press = await discord.send_press(PLAYER, overtaken, "β = 10")
        await eventually(lambda: press.acknowledged_at)
        let_through.set()
        await completed(press)
        bot.process.terminate()  # lets it finish whatever else it would send
        assert await bot.ended() == 0

    # (wins + β) / (wins + 2β)
    chances = ["60.0%", "54.5%", "71.4%", "56.5%", "81.8%", "61.5%"]
    messages = [plain, pressed, watched, copy, card, overtaken]
    for message, chance in zip(messages, chances, strict=True):
        assert message.title.startswith(chance)
        assert chance in alt_text(message)
        assert "will follow" not in message.text
    assert (pressed.uploads, card.uploads) == (1, 1)
    assert "could not be drawn" in refused.text


async def text_of(discord, command, **options):
    message = await answer_to(await discord.send_slash(PLAYER, command, **options))
    assert "to win the next game" in message.title
    assert "will follow" in message.text
    return message
