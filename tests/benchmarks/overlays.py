"""Holds 500 overlays open on the real process, and times their updates and /rate.

`python -m tests.benchmarks.overlays`. Each is a WebSocket, as its page would open, of a different
host with a card in Discord. The baseline is the same process and the same presses with none open.
The rounds alternate, so that the machine's other work falls on both alike.
"""

import asyncio
import itertools
import tempfile
import time
from collections import defaultdict
from contextlib import AsyncExitStack, closing
from dataclasses import dataclass

import numpy as np

from core.logbook.saving import score_card
from core.models import Caller, Result
from core.store.database import Database
from tests.benchmarks.load import megabytes, rates, running, waits
from tests.support.web import client, frame_where, free_port

OVERLAYS, ROUNDS, SECONDS = 500, 4, 10
RESULTS_A_SECOND, RATES_A_SECOND = 5, 5  # so each host finishes a game every 100 s


@dataclass
class Host:
    id: int
    view: str
    win: str
    games: int = 0

    def has_been_shown(self, content):
        return content["scene"]["games"] == self.games


async def host_in(discord, user_id):
    await discord.slash(user_id, "live start", wins=user_id % 200, losses=user_id % 77)
    view, _panel, win, *_ = (await discord.slash(user_id, "live overlay")).text.split("`")[1::2]
    return Host(user_id, view, win)


async def open_pages(stack, http, hosts):
    async def open_one(host):
        socket = await stack.enter_async_context(http.ws_connect(f"{host.view}/socket"))
        await frame_where(socket)
        return socket

    return await asyncio.gather(*map(open_one, hosts))


async def until_shown(host, sockets, scoring):
    """In milliseconds, from before the result is sent until the last of these pages has it."""
    host.games += 1
    start = time.perf_counter()
    await scoring
    await asyncio.gather(*(frame_where(socket, host.has_been_shown) for socket in sockets))
    return 1000 * (time.perf_counter() - start)


async def hotkey(http, host):
    async with http.get(host.win) as response:
        assert (await response.json())["counted"]


def score_in_this_process(database, host):
    def work(store):
        card = store.cards.on_air(host.id)
        score_card(store, card, card.version, Result.WIN)

    return asyncio.to_thread(database.write, Caller(host.id, server_id=7, channel_id=2), work)


async def evening(hosts, sockets, score):
    results = []
    for host in itertools.islice(hosts, SECONDS * RESULTS_A_SECOND):
        pages = [sockets[host.id]] if sockets else []
        results.append(asyncio.create_task(until_shown(host, pages, score(host))))
        await asyncio.sleep(1 / RESULTS_A_SECOND)
    return await asyncio.gather(*results)


async def measure(discord, http, database):
    hosts, times = [], defaultdict(list)
    for first in range(10**6, 10**6 + OVERLAYS, 20):
        hosts += await asyncio.gather(*(host_in(discord, first + n) for n in range(20)))
    in_turn = itertools.cycle(hosts)

    async def play(sockets):
        return await asyncio.gather(
            rates(discord, SECONDS * RATES_A_SECOND, RATES_A_SECOND),
            evening(in_turn, sockets, lambda host: hotkey(http, host)),
        )

    for _ in range(ROUNDS):
        times["/rate, no overlay open"] += waits((await play(None))[0])
        async with AsyncExitStack() as stack:
            start = time.perf_counter()
            opened = await open_pages(stack, http, hosts)
            times["all connecting at once, the last"].append(1000 * (time.perf_counter() - start))
            sockets = {host.id: socket for host, socket in zip(hosts, opened, strict=True)}
            calls, updates = await play(sockets)
            times[f"/rate, {OVERLAYS} overlays open"] += waits(calls)
            times["a hotkey to its overlay"] += updates
            times["another process to its overlay"] += await evening(
                in_turn, sockets, lambda host: score_in_this_process(database, host)
            )
            memory = megabytes(discord.process)
    async with AsyncExitStack() as stack:
        crowd = await open_pages(stack, http, [star := hosts[0]] * OVERLAYS)
        for _ in range(8):
            await asyncio.sleep(2.1)  # or it would be a repeat
            shown = await until_shown(star, crowd, hotkey(http, star))
            times[f"a hotkey to the last of one host's {OVERLAYS}"].append(shown)
    return times, memory


async def main():
    with tempfile.TemporaryDirectory() as folder:
        settings = {"SHORITSU_WEB_PORT": str(free_port())}
        async with running(folder=folder, **settings) as discord, client() as http:
            with closing(Database(f"sqlite:///{folder}/load.db")) as database:
                times, memory = await measure(discord, http, database)
    print(f"{'ms':42}{'count':>7}{'median':>8}{'95%':>8}{'most':>8}")
    for name, each in sorted(times.items()):
        figures = "".join(f"{one:8,.0f}" for one in np.percentile(each, [50, 95, 100]))
        print(f"{name:42}{len(each):7}{figures}")
    print(f"All processes, with the overlays open: {memory:.0f} MB")


if __name__ == "__main__":
    asyncio.run(main())
