"""Run by the launcher inside the bot: notes whenever its event loop is late for a 5 ms timer."""

import asyncio
import os
import time

from bot.chat.client import Bot

_set_up = Bot.setup_hook


async def watch():
    with open(os.environ["LAG_FILE"], "a", buffering=1) as file:  # noqa: ASYNC230, PTH123
        while True:
            start = time.perf_counter()
            await asyncio.sleep(0.005)
            if (lag := time.perf_counter() - start - 0.005) > 0.002:
                print(lag, file=file)


async def set_up_and_watch(bot):
    await _set_up(bot)
    bot.watcher = asyncio.create_task(watch())


Bot.setup_hook = set_up_and_watch
