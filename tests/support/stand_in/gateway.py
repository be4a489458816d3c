"""The WebSocket half of the stand-in: shards identify or resume, and are sent events."""

import asyncio
import time
from collections import defaultdict

from aiohttp import web

APPLICATION_ID = "900000000000000001"
BOT = {"id": APPLICATION_ID, "username": "Shoritsu", "discriminator": "0", "avatar": None}

_DISPATCH, _HEARTBEAT, _IDENTIFY, _RESUME, _HELLO, _HEARTBEAT_ACK = 0, 1, 2, 6, 10, 11
_INVALID_SESSION = 9


class Shard:
    def __init__(self):
        self.ready = asyncio.Event()
        self.socket = None
        self.resumes = 0
        self.events = []  # of this session, for a resume to replay

    async def dispatch(self, name, data):
        event = {"op": _DISPATCH, "t": name, "s": len(self.events) + 1, "d": data}
        self.events.append(event)
        if not self.socket.closed:
            await self.socket.send_json(event)

    async def drop(self):
        await self.socket.close(code=4000)


class Gateway:
    def __init__(self):
        self.shards = defaultdict(Shard)
        self.seconds_between_identifies = 0  # Discord's 5 would hold up every restart
        self.refused_identifies = 0
        self._identified_at = float("-inf")

    async def connect(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": _HELLO, "d": {"heartbeat_interval": 45_000}})
        async for frame in socket:
            op, data = frame.json()["op"], frame.json()["d"]
            if op == _HEARTBEAT:
                await socket.send_json({"op": _HEARTBEAT_ACK})
            elif op == _IDENTIFY:
                await self._identify(socket, data["shard"], f"ws://{request.host}")
            elif op == _RESUME:
                await self._resume(socket, self.shards[int(data["session_id"])], data["seq"])
        return socket

    async def _identify(self, socket, shard_of_count, url):
        if time.monotonic() - self._identified_at < self.seconds_between_identifies:
            self.refused_identifies += 1
            await socket.send_json({"op": _INVALID_SESSION, "d": False})
            return
        self._identified_at = time.monotonic()
        shard = self.shards[shard_of_count[0]]
        shard.socket, shard.events = socket, []
        ready = {
            "user": BOT,
            "guilds": [],
            "session_id": str(shard_of_count[0]),
            "resume_gateway_url": url,
            "shard": shard_of_count,
            "application": {"id": APPLICATION_ID, "flags": 0},
        }
        await shard.dispatch("READY", ready)
        shard.ready.set()

    async def _resume(self, socket, shard, last_seen):
        shard.socket = socket
        shard.resumes += 1
        for event in shard.events[last_seen:]:
            await socket.send_json(event)
        await shard.dispatch("RESUMED", {})
