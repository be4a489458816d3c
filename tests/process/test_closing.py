import pytest

from tests.support.stand_in import eventually

pytestmark = pytest.mark.slow


async def test_a_question_that_fell_due_while_the_bot_was_down_is_closed(discord, script):
    async with discord.bot():
        card = await discord.slash(1, "forecast", question="Rain?", closes="1h")
        await discord.press(2, card, "70%")
    later = script(
        "import time, types, core.clock\n"
        "core.clock.time = types.SimpleNamespace(time=lambda: time.time() + 3_600)\n"
    )
    async with discord.bot(later):
        await eventually(lambda: "Closed" in card.text and card.files)
