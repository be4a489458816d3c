"""The HTTP half of the stand-in. It keeps the messages, and holds the bot to the 3 s deadline."""

import asyncio
import itertools
import json
import time
from dataclasses import dataclass, field

from aiohttp import web
from discord.utils import time_snowflake, utcnow

from tests.support.stand_in.gateway import APPLICATION_ID, BOT

TOKEN = "stand.in.token"
DEADLINE_SECONDS = 3

_NEW_MESSAGE, _THINKING, _DEFERRED_UPDATE = 4, 5, 6
_EPHEMERAL = 64
_counter = itertools.count()


def new_id():
    return str(time_snowflake(utcnow()) + next(_counter) % 2**22)


@dataclass
class Message:
    id: str = field(default_factory=new_id)
    body: dict = field(default_factory=dict)
    files: list[bytes] = field(default_factory=list)
    edits: int = 0
    uploads: int = 0

    @property
    def title(self):
        return self.body["embeds"][0]["title"]

    @property
    def text(self):
        return json.dumps(self.body, ensure_ascii=False).replace("**", "")

    @property
    def private(self):
        return bool(self.body.get("flags", 0) & _EPHEMERAL)

    @property
    def payload(self):
        empty = {"embeds": [], "components": []}
        known = {"id": self.id, "channel_id": "2", "type": 0, "author": BOT, "attachments": []}
        return empty | self.body | known | {"content": self.body.get("content") or ""}

    def change(self, body, files):
        self.body = self.body | body
        if files or "attachments" in body:
            self.files = files
        self.uploads += len(files)


@dataclass
class Faults:
    """Each answers one request about one interaction, in place of the API."""

    replies: list = field(default_factory=list)
    deferrals: list = field(default_factory=list)  # apart, as only a slow reply has a deferral

    async def take_for(self, request):
        if not (self.replies or self.deferrals):  # spares the benchmarks a second parse
            return no_failure
        waiting = self.deferrals if await _is_deferral(request) else self.replies
        return waiting.pop(0) if waiting else no_failure


@dataclass
class Exchange:
    """One interaction, and what the bot has done about it. Times are from `perf_counter`."""

    payload: dict
    original: Message | None = None
    faults: Faults = field(default_factory=Faults)
    sent_at: float = field(default_factory=time.perf_counter)
    acknowledged_at: float | None = None
    answered_at: float | None = None
    answer: asyncio.Future = field(default_factory=asyncio.Future)  # the first message to show
    told: list[Message] = field(default_factory=list)  # the new messages, after any placeholder

    @property
    def late(self):
        return (self.acknowledged_at or float("inf")) - self.sent_at > DEADLINE_SECONDS

    def settle(self, message):
        if not self.answer.done() and message.body.get("content") != "…":
            self.answered_at = time.perf_counter()
            self.answer.set_result(message)


def reply(data, status=200, **headers):
    # discord.py reads a body as JSON only if the type has no charset after it.
    headers["Content-Type"] = "application/json"
    return web.Response(body=json.dumps(data), status=status, headers=headers)


def failure(status, code=0):
    return reply({"message": "refused", "code": code, "retry_after": 0.2}, status, Via="stand-in")


async def lost_answer(request, handler):
    """The request lands, but the bot hears that it did not."""
    await handler(request)
    return failure(502)


async def hang(_request, _handler):
    await asyncio.sleep(3_600)


async def no_failure(request, handler):
    return await handler(request)


async def _is_deferral(request):
    if not request.path.endswith("/callback") or request.content_type != "application/json":
        return False
    return (await request.json())["type"] in (_THINKING, _DEFERRED_UPDATE)


class Api:
    def __init__(self):
        self.exchanges = {}  # by token
        self.messages = {}  # by id
        self.files = {}
        self.syncs = []
        self.direct_messages = asyncio.Queue()
        self.enforces_deadline = True

    def routes(self):
        return [
            web.get("/users/@me", self._log_in),
            web.get("/oauth2/applications/@me", self._application),
            web.put("/applications/{id}/commands", self._sync),
            web.get("/gateway/bot", self._gateway_address),
            web.get("/files/{id}", self._download),
            web.post("/interactions/{id}/{token}/callback", self._callback),
            web.post("/webhooks/{id}/{token}", self._follow_up),
            web.patch("/webhooks/{id}/{token}/messages/@original", self._edit_original),
            web.delete("/webhooks/{id}/{token}/messages/@original", self._delete_original),
            web.patch("/channels/{channel}/messages/{id}", self._edit_in_channel),
            web.post("/users/@me/channels", self._open_direct_channel),
            web.post("/channels/{channel}/messages", self._send_directly),
        ]

    @web.middleware
    async def failing(self, request, handler):
        if "token" not in request.match_info:
            return await handler(request)
        fault = await self._exchange(request).faults.take_for(request)
        return await fault(request, handler) if callable(fault) else fault

    async def _log_in(self, request):
        return reply(BOT) if request.headers["Authorization"] == f"Bot {TOKEN}" else failure(401)

    async def _application(self, _request):
        unused = dict.fromkeys(["description", "icon", "bot_public", "bot_require_code_grant"])
        return reply(
            unused | {"id": APPLICATION_ID, "name": "Shoritsu", "owner": BOT, "verify_key": ""}
        )

    async def _sync(self, request):
        self.syncs.append(await request.json())
        known = {"id": "1", "application_id": APPLICATION_ID}
        return reply([command | known for command in self.syncs[-1]])

    async def _gateway_address(self, request):
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return reply({"url": f"ws://{request.host}", "shards": 1, "session_start_limit": limit})

    async def _download(self, request):
        content = self.files.pop(request.match_info["id"], None)
        return failure(404) if content is None else web.Response(body=content)

    async def _callback(self, request):
        exchange, (body, files) = self._exchange(request), await _read(request)
        if exchange.acknowledged_at:
            return failure(400, 40060)
        exchange.acknowledged_at = time.perf_counter()
        if exchange.late and self.enforces_deadline:
            return failure(404, 10062)
        if body["type"] in (_NEW_MESSAGE, _THINKING):
            exchange.original = self._new_message(body.get("data", {}), files)
        elif body["type"] != _DEFERRED_UPDATE:
            exchange.original.change(body["data"], files)
        if body["type"] == _NEW_MESSAGE:
            exchange.told.append(exchange.original)
        if body["type"] not in (_THINKING, _DEFERRED_UPDATE):
            exchange.settle(exchange.original)
        known = {"id": request.match_info["id"], "response_message_id": exchange.original.id}
        return reply({"interaction": known})

    async def _follow_up(self, request):
        message = self._new_message(*await _read(request))
        self._exchange(request).told.append(message)
        self._exchange(request).settle(message)
        return reply(message.payload)

    async def _edit_original(self, request):
        exchange = self._exchange(request)
        if exchange.acknowledged_at is None:
            return failure(404, 10015)
        response = await self._edit(exchange.original, request)
        exchange.settle(exchange.original)
        return response

    async def _edit_in_channel(self, request):
        return await self._edit(self.messages[request.match_info["id"]], request)

    async def _edit(self, message, request):
        message.change(*await _read(request))
        message.edits += 1
        return reply(message.payload)

    async def _delete_original(self, _request):
        return web.Response(status=204)

    async def _open_direct_channel(self, _request):
        return reply({"id": "3", "type": 1, "recipients": [BOT]})

    async def _send_directly(self, request):
        message = self._new_message(*await _read(request))
        self.direct_messages.put_nowait(message)
        return reply(message.payload)

    def _exchange(self, request):
        return self.exchanges[request.match_info["token"]]

    def _new_message(self, body, files):
        message = Message()
        message.change(body, files)
        self.messages[message.id] = message
        return message


async def _read(request):
    if request.content_type == "application/json":
        return await request.json(), []
    parts = {part.name: bytes(await part.read()) async for part in await request.multipart()}
    return json.loads(parts.pop("payload_json")), list(parts.values())
