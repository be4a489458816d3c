"""Answers for the stand-in's API to give, and ways for it to fail."""

import asyncio
import json
from dataclasses import dataclass, field

from aiohttp import web

NEW_MESSAGE, THINKING, DEFERRED_UPDATE = 4, 5, 6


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
    return (await request.json())["type"] in (THINKING, DEFERRED_UPDATE)
