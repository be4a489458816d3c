"""Opens the port, and closes it cleanly."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial

from aiohttp import web
from aiohttp.typedefs import Handler

from bot.backend import PooledBackend
from bot.gate import Gate
from bot.web.connections import Connections
from bot.web.feeds import Feeds
from bot.web.routes import Namer, Routes, StaticFiles
from core.errors import ShoritsuError, Verbatim
from core.live.links import Power, Site

log = logging.getLogger(__name__)

_LARGEST_BODY = 4_096
_SECONDS_TO_FINISH = 5
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"
)
_HEADERS = {
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
}


@asynccontextmanager
async def serving(
    backend: PooledBackend, gate: Gate, site: Site, host: str, port: int, named: Namer
) -> AsyncIterator[None]:
    files = await asyncio.to_thread(StaticFiles)
    routes = Routes(backend, gate, site, files, Feeds(backend), Connections(), named)
    app = web.Application(client_max_size=_LARGEST_BODY, middlewares=[_one_request_each])
    app.add_routes(routes.table())
    app.on_response_prepare.append(_protect)
    # An access log would hold the secrets.
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=_SECONDS_TO_FINISH)
    await runner.setup()
    async with AsyncExitStack() as opened:
        opened.callback(routes.feeds.close)
        opened.enter_context(backend.announcing_to(routes.feeds.hear))
        opened.callback(asyncio.create_task(routes.connections.enforce_deadlines()).cancel)
        opened.push_async_callback(runner.cleanup)
        opened.callback(routes.stopping.set)
        assert runner.server
        protocol = partial(routes.connections.protocol, runner.server)
        try:
            listener = await asyncio.get_running_loop().create_server(protocol, host, port)
        except OSError as error:
            raise cannot_listen(host, port, error) from None
        opened.callback(listener.close)
        log.info("Serving overlays at %s", site.address)
        yield


def cannot_listen(host: str, port: int, error: OSError) -> ShoritsuError:
    return ShoritsuError(
        "The web server could not listen on {place} ({reason}).",
        "Stop any other Shoritsu, or change SHORITSU_WEB_PORT or SHORITSU_WEB_HOST.",
        place=Verbatim(f"{host}:{port}"),
        reason=Verbatim(error.strerror),
    )


@web.middleware
async def _one_request_each(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        response = await handler(request)
    except web.HTTPException as refusal:
        refusal.force_close()
        raise
    response.force_close()
    return response


async def _protect(request: web.Request, response: web.StreamResponse) -> None:
    # Other streaming tools show a web page in a frame, which is harmless for the overlay alone.
    framed = request.path.startswith(f"/{Power.VIEW}/")
    policy = _POLICY if framed else f"{_POLICY}; frame-ancestors 'none'"
    response.headers.update({**_HEADERS, "Content-Security-Policy": policy})
