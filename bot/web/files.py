"""The pages' files, which ship in the package and are read once."""

import hashlib
import html
from importlib.resources import files

from aiohttp import web

# Not `mimetypes`, which on Windows goes by whatever the registry says.
_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript"}


class Files:
    def __init__(self) -> None:
        folder = files("bot.web").joinpath("static")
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
