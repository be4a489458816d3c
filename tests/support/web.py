"""The web server on loopback, in the test's process or in its own."""

import asyncio
import json
import os
import socket
import sys
import tempfile
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass, replace

import aiohttp

from bot.backend import PooledBackend
from bot.chat.mentions import Mentions
from bot.gate import Gate
from bot.terminal.context import local_context
from bot.web.server import serving
from bot.workers import Workers
from commands.kit import language_for
from commands.loading.cups import cup_here
from commands.registry import all_commands
from commands.tournament.hosting import begin
from core.live.links import Site
from core.models import Caller
from tests.support.stand_in import PATIENCE_SECONDS, Running, eventually

HOST = Caller(1001, "host", server_id=42, channel_id=2001)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        return taken.getsockname()[1]


@dataclass
class Served:
    backend: PooledBackend
    site: Site
    http: aiohttp.ClientSession

    async def run(self, command, /, by=HOST, language="en", private=False, **options):
        """A command, as if from Discord."""
        [found] = [one for one in all_commands() if one.name == command]
        return await found.run(self.context(by, language, private), **options)

    def context(self, by, language="en", private=False):
        ctx = local_context(language_for(language))
        return replace(
            ctx, caller=by, backend=self.backend, private=private, site=lambda: self.site
        )

    async def links(self, by=HOST, **options):
        return (await self.run("live overlay", by=by, **options)).data

    async def fetch(self, url, method="GET", **particulars):
        async with self.http.request(method, url, **particulars) as response:
            is_json = response.content_type == "application/json" and method != "HEAD"
            return response.status, await (response.json() if is_json else response.text())

    async def json(self, url):
        status, body = await self.fetch(url)
        assert status == 200, body
        return body

    def socket(self, url, **particulars):
        return self.http.ws_connect(f"{url}/socket", **particulars)


async def hold_cup(web, manager, players, language="en"):
    """Opens a knockout, and presses Start. Returns its id."""
    card = await web.run("tournament", manager, language, players=players, join=True)
    await card.on_posted(1, False)
    cup = await web.backend.read(manager, lambda store: cup_here(store, None))
    await begin.run(web.context(manager), cup.id)
    return cup.id


def client():
    return aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0))


@asynccontextmanager
async def served(database):
    port = free_port()
    site, unused = Site(f"http://127.0.0.1:{port}", b"a bot's token"), Workers(1)
    with closing(PooledBackend(database, unused, unused)) as backend:
        named = Mentions(None, backend).named
        async with serving(backend, Gate(), site, "127.0.0.1", port, named), client() as http:
            yield Served(backend, site, http)


async def frame_where(socket, condition=lambda _content: True):
    async with asyncio.timeout(PATIENCE_SECONDS):
        while True:
            text = await socket.receive_str()
            if text and condition(content := json.loads(text)["content"]):
                return content


@asynccontextmanager
async def serve_command(**environment):
    """`shoritsu serve`, once it is listening."""
    with tempfile.TemporaryFile("a+b") as output:
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-c", "from bot.cli import main; raise SystemExit(main())", "serve"),
            env=os.environ | environment,
            stdout=output,
            stderr=output,
        )
        running = Running(process, output)
        try:
            await eventually(lambda: "Ctrl+C" in running.log or process.returncode is not None)
            yield running
        finally:
            if process.returncode is None:
                process.kill()
            await process.wait()
