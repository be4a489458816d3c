"""Tells what a person meant to send from what a program or another page sent for them.

A link's secret is the lock. These checks are for a secret that was pasted somewhere, and for
software that fetches whatever it sees.
"""

import re

from aiohttp import web
from yarl import URL

from core.live.links import Site

# What OBS and browsers give as the origin of a local file.
LOCAL_FILES = "http://absolute", "file://", "null"

_AHEAD_OF_TIME = "Sec-Purpose", "Purpose", "X-Purpose", "X-Moz"
# Not every "bot": Streamer.bot and Firebot are hotkey tools.
_PREVIEWER = re.compile(
    r"https?://|preview|crawl|spider|embedly|iframely|facebookexternalhit|whatsapp|mastodon|"
    r"cardyb|misskey|summaly|mattermost|synapse|"
    r"(discord|slack|twitter|telegram|linkedin|google|bing|apple|face|reddit)bot",
    re.IGNORECASE,
)
_BROWSER = re.compile(r"AppleWebKit/|Gecko/")


def is_deliberate(request: web.Request) -> bool:
    """Whether a GET is from a hotkey tool, or was opened by hand in a browser's address bar."""
    headers = request.headers
    agent = headers.get("User-Agent", "")
    if _PREVIEWER.search(agent) or any(name in headers for name in _AHEAD_OF_TIME):
        return False
    if "Origin" in headers or "Referer" in headers:
        return False
    if "Sec-Fetch-Site" in headers:
        return headers["Sec-Fetch-Site"] == "none"
    # Over plain HTTP to another machine, a browser does not say who sent it. Hotkey tools may
    # borrow its name, but not the other headers that it always sends.
    return not (_BROWSER.search(agent) and "Accept-Language" in headers and "Accept" in headers)


def is_from_our_page(request: web.Request, site: Site, also: tuple[str, ...] = ()) -> bool:
    """A browser names the page behind every POST and WebSocket, so no name means no page."""
    origin = request.headers.get("Origin")
    ours = str(URL(site.address).origin()), f"http://{request.host}", f"https://{request.host}"
    return origin is None or origin in (*ours, *also)
