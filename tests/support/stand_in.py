"""Just enough of Discord's HTTP API and gateway, on loopback, to run the real process against."""

import asyncio
import itertools
import json
import os
import sys
from collections import defaultdict
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from aiohttp import web

TOKEN = "stand.in.token"
APPLICATION_ID = "900000000000000001"
PATIENCE_SECONDS = 60

_BOT = {"id": APPLICATION_ID, "username": "Shoritsu", "discriminator": "0", "avatar": None}
_DIRECT_MESSAGE, _DEFERRALS = 1, (5, 6)
_OPTION_TYPES = {str: 3, int: 4, bool: 5, float: 10}


@dataclass
class Sent:
    """A message as the bot sent it."""

    body: dict
    files: list[bytes]

    @property
    def title(self):
        return self.body["embeds"][0]["title"]


def _json(data, status=200):
    # discord.py reads a body as JSON only if the type has no charset after it.
    return web.Response(
        body=json.dumps(data), status=status, headers={"Content-Type": "application/json"}
    )


def _user(user_id):
    return {"id": str(user_id), "username": "player", "discriminator": "0", "avatar": None}


class StandIn:
    def __init__(self):
        self.url = None
        self.syncs = []
        self._socket = None
        self._ready = asyncio.Event()
        self._ids = itertools.count(1_000_000_000_000_000_000)
        self._sequence = itertools.count(1)
        self._answers = defaultdict(asyncio.Queue)

    @asynccontextmanager
    async def serving(self):
        app = web.Application(client_max_size=2**24)
        app.add_routes(
            [
                web.get("/users/@me", self._log_in),
                web.get("/oauth2/applications/@me", self._application),
                web.put("/applications/{id}/commands", self._sync),
                web.get("/gateway/bot", self._gateway_address),
                web.get("/", self._gateway),
                web.post("/interactions/{id}/{token}/callback", self._callback),
                web.patch("/webhooks/{id}/{token}/messages/@original", self._edit),
            ]
        )
        runner = web.AppRunner(app, shutdown_timeout=1)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{runner.addresses[0][1]}"
        try:
            yield self
        finally:
            await runner.cleanup()

    @asynccontextmanager
    async def bot_process(self, token=TOKEN):
        """`shoritsu run`, in a process of its own. Its `stdout` has the log."""
        self._ready.clear()
        process = await asyncio.create_subprocess_exec(
            sys.executable,
            Path(__file__).with_name("launcher.py"),
            self.url,
            env=os.environ | {"DISCORD_TOKEN": token},
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        try:
            yield process
        finally:
            if process.returncode is None:
                process.kill()
            await process.wait()

    async def slash(self, user_id, command, **options):
        name, *subcommand = command.split()
        values = [
            {"name": key, "type": _OPTION_TYPES[type(value)], "value": value}
            for key, value in options.items()
        ]
        if subcommand:
            values = [{"name": subcommand[0], "type": 1, "options": values}]
        data = {"id": "1", "name": name, "type": 1, "options": values}
        return await self._interact(user_id, {"type": 2, "data": data})

    async def press(self, user_id, sent, label):
        buttons = [button for row in sent.body["components"] for button in row["components"]]
        [custom_id] = [button["custom_id"] for button in buttons if button["label"] == label]
        data = {"custom_id": custom_id, "component_type": 2}
        return await self._interact(
            user_id, {"type": 3, "data": data, "message": self._message(sent.body)}
        )

    async def _interact(self, user_id, particulars):
        interaction_id = str(next(self._ids))
        async with asyncio.timeout(PATIENCE_SECONDS):
            await self._ready.wait()
            await self._dispatch(
                "INTERACTION_CREATE",
                {
                    "id": interaction_id,
                    "token": interaction_id,
                    "application_id": APPLICATION_ID,
                    "version": 1,
                    "channel": {"id": "2", "type": _DIRECT_MESSAGE},
                    "user": _user(user_id),
                    "locale": "en-US",
                    "attachment_size_limit": 10 * 2**20,
                    **particulars,
                },
            )
            return await self._answers[interaction_id].get()

    async def _dispatch(self, event, data):
        await self._socket.send_json({"op": 0, "t": event, "s": next(self._sequence), "d": data})

    def _message(self, body):
        return {
            "id": str(next(self._ids)),
            "channel_id": "2",
            "type": 0,
            "author": _BOT,
            "content": body.get("content") or "",
            "embeds": body.get("embeds", []),
            "components": body.get("components", []),
        }

    async def _log_in(self, request):
        if request.headers["Authorization"] != f"Bot {TOKEN}":
            return _json({"message": "401: Unauthorized", "code": 0}, status=401)
        return _json(_BOT)

    async def _application(self, _request):
        unused = dict.fromkeys(["description", "icon", "bot_public", "bot_require_code_grant"])
        return _json(
            unused | {"id": APPLICATION_ID, "name": "Shoritsu", "owner": _BOT, "verify_key": ""}
        )

    async def _sync(self, request):
        self.syncs.append(await request.json())
        known = {"id": "1", "application_id": APPLICATION_ID}
        return _json([command | known for command in self.syncs[-1]])

    async def _gateway_address(self, _request):
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return _json(
            {"url": self.url.replace("http", "ws"), "shards": 1, "session_start_limit": limit}
        )

    async def _gateway(self, request):
        self._socket = socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 45_000}})
        async for frame in socket:
            payload = frame.json()
            if payload["op"] == 1:
                await socket.send_json({"op": 11})
            elif payload["op"] == 2:
                ready = {
                    "user": _BOT,
                    "guilds": [],
                    "session_id": "session",
                    "resume_gateway_url": self.url.replace("http", "ws"),
                    "shard": payload["d"]["shard"],
                    "application": {"id": APPLICATION_ID, "flags": 0},
                }
                await self._dispatch("READY", ready)
                self._ready.set()
        return socket

    async def _callback(self, request):
        body, files = await _read(request)
        if body["type"] not in _DEFERRALS:
            self._answers[request.match_info["token"]].put_nowait(Sent(body["data"], files))
        return _json({"interaction": {"id": request.match_info["id"]}})

    async def _edit(self, request):
        body, files = await _read(request)
        self._answers[request.match_info["token"]].put_nowait(Sent(body, files))
        return _json(self._message(body))


async def _read(request):
    if request.content_type == "application/json":
        return await request.json(), []
    form = dict(await request.post())
    body = json.loads(form.pop("payload_json"))
    return body, [field.file.read() for field in form.values()]
