"""Answers a host's links. A path starts with a power, and then its secret."""

import asyncio
import hashlib
import html
from collections.abc import Awaitable, Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from importlib import resources
from typing import Any

import orjson
from aiohttp import web

from bot.gate import Gate
from bot.turns import Turns, on_behalf_of
from bot.web.connections import Connections
from bot.web.feeds import Feeds, say_gone, send_feed
from bot.web.requests import (
    LOCAL_FILES,
    NoteForm,
    PressForm,
    StartForm,
    is_deliberate,
    is_from_our_page,
    read_form,
    read_look,
    web_context,
)
from commands.kit import Backend, Context, Language, language_for
from commands.live import remote
from commands.live.panel import Panel, panel_of
from commands.live.remote import Opened, Showing
from commands.live.title import TitleFollower
from commands.wording.problems import explain
from core.errors import DatabaseLockedError, ShoritsuError, busy
from core.live.cards import UnknownLinkError
from core.live.links import Hotkey, Power, Secret, Site
from core.records import access
from core.store.transaction import Store

MOST_LOOK_UPS = 1_000  # waiting at once

# Shows each mention in a frame as a name. It also takes the server that they are from.
Namer = Callable[[Any, int | None, Language], Awaitable[Any]]
# Not `mimetypes`, which on Windows goes by whatever the registry says.
_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript"}


class StaticFiles:
    """The pages' files, which ship in the package and are read once."""

    def __init__(self) -> None:
        folder = resources.files("bot.web").joinpath("static")
        self._texts = {one.name: one.read_text("utf-8") for one in folder.iterdir()}
        # A page that outlives an upgrade sees this change, and loads itself again.
        self.edition = hashlib.sha256(repr(sorted(self._texts.items())).encode()).hexdigest()[:12]

    def response(self, name: str) -> web.Response:
        if name not in self._texts:
            raise web.HTTPNotFound
        return web.Response(text=self._texts[name], content_type=_TYPES[name.rpartition(".")[2]])

    def launcher(self, view_url: str) -> web.Response:
        return web.Response(
            text=self._texts["launcher.html"].replace("$view", html.escape(view_url)),
            content_type="text/html",
            headers={"Content-Disposition": 'attachment; filename="shoritsu-overlay.html"'},
        )


@dataclass
class Routes:
    backend: Backend
    gate: Gate
    site: Site
    files: StaticFiles
    feeds: Feeds
    connections: Connections
    named: Namer
    stopping: asyncio.Event = field(default_factory=asyncio.Event)
    # However many overlays there are, each of these takes one database thread.
    _reads: Turns = field(default_factory=lambda: Turns(1))
    _titles: Turns = field(default_factory=lambda: Turns(1))  # slow, so no score waits behind them
    _look_ups: Turns = field(default_factory=lambda: Turns(1))
    _looking_up: int = 0

    def table(self) -> list[web.RouteDef]:
        view, panel = "/{power:view}/{secret}", "/{power:panel}/{secret}"
        hotkey = f"/{{power:hotkeys}}/{{secret}}/{{key:{'|'.join(Hotkey)}}}"
        return [
            web.get(r"/static/{name:\w+\.(?:css|js)}", self._asset),
            web.get(view, self._page),
            web.get(f"{view}/state", self._state),
            web.get(f"{view}/file", self._launcher),
            web.get(f"{view}/socket", self._view_socket, allow_head=False),
            web.get(hotkey, self._hotkey, allow_head=False),
            web.get(panel, self._page),
            web.get(f"{panel}/socket", self._panel_socket, allow_head=False),
            web.post(panel + "/{form:press|note|start|look}", self._form),
        ]

    async def _asset(self, request: web.Request) -> web.Response:
        return self.files.response(request.match_info["name"])

    async def _page(self, request: web.Request) -> web.Response:
        # OBS never retries a page, so in an outage it still gets one, which holds no data.
        with suppress(web.HTTPServiceUnavailable):
            await self._open(request)
        return self.files.response(f"{request.match_info['power']}.html")

    async def _launcher(self, request: web.Request) -> web.Response:
        return self.files.launcher((await self._open(request)).secret.url(self.site))

    async def _state(self, request: web.Request) -> web.Response:
        link = await self._open(request)
        ctx = web_context(request, self.backend, link.language)

        def read(store: Store) -> dict[str, object]:
            return remote.figures(remote.opened_by(link.secret, store).card, store)

        with _answering(ctx, self.gate.watching(link.overlay.id)):
            async with self._reads.turn():
                return _json(await ctx.read(read))

    async def _hotkey(self, request: web.Request) -> web.Response:
        if not is_deliberate(request):
            raise _forbidden(web_context(request, self.backend))
        link, key = await self._open(request), Hotkey(request.match_info["key"])
        ctx = web_context(request, self.backend, link.language)
        with _answering(ctx, self.gate.admitting(link.overlay.host_id, uploads=False)):
            return _json(await remote.press_hotkey(ctx, link, key))

    async def _form(self, request: web.Request) -> web.Response:
        if request.content_type != "application/json" or not is_from_our_page(request, self.site):
            raise _forbidden(web_context(request, self.backend))
        body, link = await request.read(), await self._open(request)
        ctx = web_context(request, self.backend, link.overlay.look.language)
        form, host_id = request.match_info["form"], link.overlay.host_id
        admit = self.gate.typing if form == "note" else partial(self.gate.admitting, uploads=False)
        with _answering(ctx, admit(host_id)):
            match form:
                case "press":
                    press = read_form(PressForm, body)
                    seen = press.card, press.version
                    await remote.press_button(ctx, link, press.button, seen, press.receipt)
                case "note":
                    note = read_form(NoteForm, body)
                    await remote.note(ctx, link, (note.card, note.version), note.name, note.value)
                case "start":
                    await remote.start(ctx, link, **dict(read_form(StartForm, body)))
                case _:
                    await remote.restyle(ctx, link, read_look(body))
        return web.Response(status=204)

    async def _view_socket(self, request: web.Request) -> web.StreamResponse:
        return await self._socket(request, remote.showing, None, LOCAL_FILES)

    async def _panel_socket(self, request: web.Request) -> web.StreamResponse:
        code = language_for(request.query.get("language", "")).code
        draw = partial(panel_of, site=self.site, browsers_language=code)
        try:
            return await self._socket(request, draw, code)
        except web.HTTPNotFound:
            return await say_gone(request)

    async def _socket(
        self,
        request: web.Request,
        draw: Callable[[Opened, Store], Showing | Panel],
        browsers_language: str | None,
        other_origins: tuple[str, ...] = (),
    ) -> web.StreamResponse:
        ctx, transport = web_context(request, self.backend), request.transport
        if transport is None or not is_from_our_page(request, self.site, other_origins):
            raise _forbidden(ctx)
        link, follower = await self._open(request), TitleFollower()

        def work(store: Store) -> tuple[Opened, Showing | Panel]:
            now = remote.opened_by(link.secret, store)
            return now, draw(now, store)

        async def read() -> str:
            host = access.in_no_channel(link.overlay.host_id)
            async with self._reads.turn():
                now, content = await self.backend.read(host, work)
                language = language_for(now.language or browsers_language or "en")
                content = await self.named(
                    content, now.card.server_id if now.card else None, language
                )
            if now.overlay.look.layout == "title":
                async with self._titles.turn():
                    if title := await follower.shown(ctx, now.overlay, now.language):
                        title = await self.named(
                            title, now.overlay.server_id, language_for(title.language)
                        )
                content = replace(content, title=title)
            return orjson.dumps({"edition": self.files.edition, "content": content}).decode()

        with (
            _refusing(ctx, web.HTTPServiceUnavailable),
            self.feeds.following(link.overlay.id, (link.secret, browsers_language), read) as page,
            self.connections.as_a_socket(transport),
        ):
            return await send_feed(request, page, self.stopping)

    async def _open(self, request: web.Request) -> Opened:
        """Until a secret is known to be good, all look-ups together take one database thread."""
        secret = Secret(Power(request.match_info["power"]), request.match_info["secret"])
        ctx = web_context(request, self.backend)
        self._looking_up += 1
        try:
            with _refusing(ctx, web.HTTPServiceUnavailable), on_behalf_of(hash(request.remote)):
                if self._looking_up > MOST_LOOK_UPS:
                    raise busy(30)
                async with self._look_ups.turn():
                    return await ctx.read(partial(remote.opened_by, secret))
        finally:
            self._looking_up -= 1


@contextmanager
def _answering(ctx: Context, admission: AbstractContextManager[None]) -> Iterator[None]:
    with ExitStack() as admitted:
        with _refusing(ctx, web.HTTPTooManyRequests):
            admitted.enter_context(admission)
        with _refusing(ctx, web.HTTPConflict):
            yield


@contextmanager
def _refusing(ctx: Context, status: type[web.HTTPError]) -> Iterator[None]:
    try:
        yield
    except UnknownLinkError as error:
        raise _refusal(ctx, error, web.HTTPNotFound) from None
    except DatabaseLockedError as error:
        raise _refusal(ctx, error, web.HTTPServiceUnavailable) from None
    except ShoritsuError as error:
        raise _refusal(ctx, error, status) from None


def _forbidden(ctx: Context) -> web.HTTPError:
    error = ShoritsuError(
        "That came from a link preview or another web page, so nothing was done.",
        "Use the panel, or give the link to a hotkey tool that fetches it in the background.",
    )
    return _refusal(ctx, error, web.HTTPForbidden)


def _refusal(ctx: Context, error: ShoritsuError, status: type[web.HTTPError]) -> web.HTTPError:
    problem = explain(ctx, error)
    return status(text="\n".join([problem.cause, *problem.advice]))


def _json(data: dict[str, object]) -> web.Response:
    # An interval is a named tuple, which orjson does not take by itself.
    return web.Response(body=orjson.dumps(data, default=list), content_type="application/json")
