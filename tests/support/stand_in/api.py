"""The HTTP half of the stand-in. It refuses what Discord's docs and threads say that it does."""

import asyncio
import json
import time

from aiohttp import web
from discord import Permissions

from tests.support.stand_in.faults import DEFERRED_UPDATE, NEW_MESSAGE, THINKING, failure, reply
from tests.support.stand_in.gateway import APPLICATION_ID, BOT
from tests.support.stand_in.messages import DEADLINE_SECONDS, EPHEMERAL, Message

TOKEN = "stand.in.token"
ENTRY_POINT = 4  # the type of an Activity's command

_SUGGESTIONS = 8
_LOCALISED = "name_localizations", "description_localizations"
_TO_EDIT = Permissions(view_channel=True, embed_links=True, attach_files=True)


class Api:
    def __init__(self):
        self.exchanges = {}  # by token
        self.messages = {}  # by id
        self.files = {}
        self.syncs = []
        self.requests = []  # for `discord_spec` to check, with those that a fault answered
        self.direct_messages = asyncio.Queue()
        self.enforces_deadline = True
        self.upload_bytes_a_second = 1_000_000
        self.permissions = _TO_EDIT  # the bot's, in the channel
        self.forces_private = False  # as for a user who lacks Use External Apps
        self.old_message_edits = None  # how many more edits are allowed, if they are limited
        self.placeholders_filled = 0  # by a follow-up, which is deprecated
        self.portal = {  # the application's settings
            "bot_public": True,
            "bot_require_code_grant": False,
            "integration_types_config": {"0": {}, "1": {}},
        }
        self.commands = []  # that are registered
        self.users = {}  # whom Get User knows, by id
        self.look_ups_left = 30  # before its rate limit, which here never resets
        self.threads = {}  # by message id, "archived" or "locked" for those in such a thread

    def refuse_tokens(self):
        """Those handed out so far, as if they had expired early."""
        for exchange in self.exchanges.values():
            exchange.token_refused = True

    def routes(self):
        return [
            web.get("/users/@me", self._log_in),
            web.get("/oauth2/applications/@me", self._application),
            web.get("/users/{id}", self._user),
            web.get("/applications/{id}/commands", self._commands),
            web.patch("/channels/{channel}", self._reopen),
            web.put("/applications/{id}/commands", self._sync),
            web.get("/gateway/bot", self._gateway_address),
            web.get("/files/{id}", self._download),
            web.post("/interactions/{id}/{token}/callback", self._callback),
            web.post("/webhooks/{id}/{token}", self._follow_up),
            web.patch("/webhooks/{id}/{token}/messages/@original", self._edit_original),
            web.delete("/webhooks/{id}/{token}/messages/@original", self._delete_original),
            web.patch("/webhooks/{id}/{token}/messages/{message}", self._edit_follow_up),
            web.patch("/channels/{channel}/messages/{id}", self._edit_in_channel),
            web.post("/users/@me/channels", self._open_direct_channel),
            web.post("/channels/{channel}/messages", self._send_directly),
        ]

    @web.middleware
    async def noting(self, request, handler):
        if request.path != "/" and not request.path.startswith("/files/"):  # gateway and CDN
            body = (await _read(request))[0] if request.body_exists else None
            self.requests.append((request.method, request.path, dict(request.query), body))
        return await handler(request)

    @web.middleware
    async def failing(self, request, handler):
        if "token" not in request.match_info:
            return await handler(request)
        if self._exchange(request).token_refused:
            return failure(401, 50027)
        fault = await self._exchange(request).faults.take_for(request)
        return await fault(request, handler) if callable(fault) else fault

    async def _log_in(self, request):
        return reply(BOT) if request.headers["Authorization"] == f"Bot {TOKEN}" else failure(401)

    async def _application(self, _request):
        known = {"id": APPLICATION_ID, "name": "Shoritsu", "owner": BOT, "verify_key": ""}
        return reply(known | dict.fromkeys(["description", "icon"]) | self.portal)

    async def _user(self, request):
        self.look_ups_left -= 1
        if self.look_ups_left < 0:
            return reply({"message": "rate limited", "retry_after": 30}, 429, Via="stand-in")
        user = self.users.get(request.match_info["id"])
        return reply(user) if user else failure(404, 10013)

    async def _commands(self, request):
        hidden = () if request.query.get("with_localizations") == "true" else _LOCALISED
        return reply([{key: one[key] for key in one if key not in hidden} for one in self.commands])

    async def _reopen(self, request):
        if "locked" in self.threads.values():
            return failure(403, 160005)
        if (await request.json()) == {"archived": False}:
            self.threads.clear()
        return reply({"id": request.match_info["channel"], "type": 11})

    async def _sync(self, request):
        sent = await request.json()
        had, has = (
            any(one["type"] == ENTRY_POINT for one in each) for each in (self.commands, sent)
        )
        if had and not has:
            return failure(400, 50240)
        self.syncs.append(sent)
        known = {"id": "1", "application_id": APPLICATION_ID}
        known["description"] = ""  # what Discord gives a member's command, which has none
        self.commands = [known | command for command in sent]
        return reply(self.commands)

    async def _gateway_address(self, request):
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return reply({"url": f"ws://{request.host}", "shards": 1, "session_start_limit": limit})

    async def _download(self, request):
        content = self.files.pop(request.match_info["id"], None)
        return failure(404) if content is None else web.Response(body=content)

    async def _callback(self, request):
        exchange, (body, files) = self._exchange(request), await _read(request)
        kind, data = body["type"], body.get("data", {})
        if exchange.acknowledged_at:
            return failure(400, 40060)
        exchange.acknowledged_at = time.perf_counter()
        too_large = sum(map(len, files)) / self.upload_bytes_a_second > DEADLINE_SECONDS
        if too_large or (exchange.late and self.enforces_deadline):
            exchange.token_refused = True
            return failure(404, 10062)
        if kind == _SUGGESTIONS:
            exchange.settle(Message(body=data))
            return reply({"interaction": {"id": request.match_info["id"]}})
        if kind in (NEW_MESSAGE, THINKING):
            exchange.original = self._new_message(data, files, exchange)
            exchange.original.loading = kind == THINKING
        elif kind != DEFERRED_UPDATE:
            exchange.original.change(data, files)
        if kind == NEW_MESSAGE:
            exchange.told.append(exchange.original)
        if kind not in (THINKING, DEFERRED_UPDATE):
            exchange.settle(exchange.original)
        known = {
            "id": request.match_info["id"],
            "response_message_id": exchange.original.id,
            "response_message_ephemeral": exchange.original.private,
        }
        return reply({"interaction": known})

    async def _follow_up(self, request):
        exchange, (body, files) = self._exchange(request), await _read(request)
        if exchange.acknowledged_at is None:
            return failure(404, 10015)
        if (message := exchange.original).loading:
            self.placeholders_filled += 1
            message.change(body, files)
        else:
            message = self._new_message(body, files, exchange)
        exchange.told.append(message)
        exchange.settle(message)
        return reply(message.payload)

    async def _edit_original(self, request):
        exchange = self._exchange(request)
        if exchange.acknowledged_at is None:
            return failure(404, 10015)
        response = await self._edit(exchange.original, request)
        if response.status == 200:
            exchange.settle(exchange.original)
        return response

    async def _edit_follow_up(self, request):
        return await self._edit(self.messages[request.match_info["message"]], request)

    async def _edit_in_channel(self, request):
        message = self.messages[request.match_info["id"]]
        if message.private or not self.permissions.is_superset(_TO_EDIT):
            message.refused_edits += 1
            return failure(404, 10008) if message.private else failure(403, 50001)
        return await self._edit(message, request)

    async def _edit(self, message, request):
        body, files = await _read(request)
        if message.id in self.threads:
            message.refused_edits += 1
            return failure(400, 50083)
        if self.old_message_edits == 0:
            message.refused_edits += 1
            return reply({"message": "too many edits to old messages", "code": 30046}, 429)
        if self.old_message_edits:
            self.old_message_edits -= 1
        message.change(body, files)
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

    def _new_message(self, body, files, exchange=None):
        private = body.get("flags", 0) & EPHEMERAL or (exchange and self.forces_private)
        message = Message(private=bool(private), origin=exchange.payload if exchange else None)
        message.change(body, files)
        self.messages[message.id] = message
        return message


async def _read(request):
    """Its JSON and its files. The stream can be read only once."""
    if request.content_type == "application/json":
        return await request.json(), []
    if "parts" not in request:
        reader = await request.multipart()
        request["parts"] = {part.name: bytes(await part.read()) async for part in reader}
    parts = dict(request["parts"])
    return json.loads(parts.pop("payload_json")), list(parts.values())
