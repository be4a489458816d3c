"""What must not score, what must not leak, and what is bounded."""

import asyncio
import logging
from contextlib import AsyncExitStack

import aiohttp
import pytest
from yarl import URL

from bot.web import connections, feeds
from core.errors import DatabaseLockedError
from core.models import Caller
from tests.support.databases import every_row
from tests.support.stand_in import PATIENCE_SECONDS
from tests.support.web import frame_where, served

CHROME = "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 Chrome/127.0.0.0"
A_BROWSER = {"User-Agent": CHROME, "Accept": "text/html", "Accept-Language": "ja"}
BY_HAND = A_BROWSER | {"Sec-Fetch-Site": "none", "Sec-Fetch-Mode": "navigate"}
UNINTENDED = [
    {"User-Agent": "Mozilla/5.0 (compatible; Discordbot/2.0; +https://discordapp.com)"},
    {"User-Agent": "Slackbot-LinkExpanding 1.0 (+https://api.slack.com/robots)"},
    {"User-Agent": "facebookexternalhit/1.1;line-poker/1.0"},
    {"User-Agent": "TelegramBot (like TwitterBot)"},
    {"User-Agent": "WhatsApp/2.23.20.0"},
    {"User-Agent": "Mozilla/5.0 (Windows NT 6.1; WOW64) SkypeUriPreview Preview/0.5"},
    BY_HAND | {"Sec-Purpose": "prefetch;prerender"},
    {"Purpose": "prefetch"},
    {"X-Moz": "prefetch"},
    A_BROWSER | {"Sec-Fetch-Site": "cross-site"},
    A_BROWSER | {"Sec-Fetch-Site": "same-site"},
    A_BROWSER,
    {"Origin": "https://elsewhere.example"},
    {"Referer": "https://elsewhere.example/"},
]
COMPANION = "got (https://github.com/sindresorhus/got)"
TOOLS = "", "curl/8.5.0", "Streamer.bot", "Firebot/5", COMPANION, "Mozilla/5.0", CHROME


async def games(web, links):
    return sum((await web.json(links["state"]))["session"].values())


def secret_of(url):
    return URL(url).parts[2]


async def test_previews_prefetches_and_other_pages_score_nothing(web, links):
    for headers in UNINTENDED:
        assert (await web.fetch(links["win"], headers=headers))[0] == 403, headers
    for method in ("HEAD", "OPTIONS", "POST"):
        assert (await web.fetch(links["win"], method))[0] == 405
    assert await games(web, links) == 0
    assert (await web.json(links["win"]))["counted"]  # none of them used up the press


async def test_hotkey_tools_and_the_address_bar_get_through(web, links):
    for headers in (BY_HAND, *({"User-Agent": tool} for tool in TOOLS)):
        assert (await web.fetch(links["lock"], headers=headers))[0] == 200, headers


async def test_another_page_cannot_use_the_panel(web, links):
    url, press = f"{links['panel']}/press", {"button": "win", "card": 1, "version": 0}
    for origin in ("https://elsewhere.example", "null", "http://127.0.0.1:1"):
        assert (await web.fetch(url, "POST", json=press, headers={"Origin": origin}))[0] == 403
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await web.socket(links["panel"], origin=origin)
    assert (await web.fetch(url, "POST", data=str(press)))[0] == 403
    assert (await web.fetch(url, "POST", json=press | {"more": "x" * 5_000}))[0] == 413
    assert await games(web, links) == 0
    async with web.socket(links["view"], origin="http://absolute") as from_a_local_file:
        assert (await frame_where(from_a_local_file))["scene"]["name"] == "Fujii"


async def test_a_link_has_only_its_own_power(web, links):
    view, hotkeys, panel = (secret_of(links[key]) for key in ("view", "win", "panel"))
    for url in (
        links["win"].replace(hotkeys, view),
        links["panel"].replace(panel, view),
        links["panel"].replace(panel, hotkeys),
        f"{links['view']}/win",
        links["view"][:-1],
        links["view"] + "%00%ff",
    ):
        assert (await web.fetch(URL(url, encoded=True)))[0] == 404
    async with web.socket(links["view"]) as socket:
        seen = [await frame_where(socket)]
    seen += [await web.fetch(links["view"] + path) for path in ("", "/state", "/file")]
    assert not [secret for secret in (hotkeys, panel) if secret in str(seen)]
    assert await games(web, links) == 0


async def test_secrets_are_long_and_stay_out_of_the_database_and_the_log(
    web, links, database_url, caplog
):
    caplog.set_level(logging.DEBUG, "aiohttp")
    caplog.set_level(logging.DEBUG, "bot")
    for url in links.values():
        await web.fetch(url)
    secrets = set(map(secret_of, links.values()))
    assert [len(secret) for secret in secrets] == [43] * 3
    assert not [one for one in secrets if one in str(every_row(database_url)) + caplog.text]


async def test_every_answer_has_a_strict_policy(web, links):
    for url in (links["view"], links["panel"], links["state"], f"{web.site.address}/nothing"):
        async with web.http.get(url) as response:
            policy = response.headers["Content-Security-Policy"]
            assert "default-src 'none'" in policy
            assert "unsafe" not in policy
            assert ("frame-ancestors 'none'" in policy) == ("/view/" not in url)
            assert response.headers["Referrer-Policy"] == "no-referrer"
            assert response.headers["Cache-Control"] == "no-store"


@pytest.mark.slow
async def test_a_host_has_120_presses_a_minute_whatever_viewers_do(web, links):
    for _ in range(5):
        await web.json(links["state"])
    presses = [(await web.fetch(links["lock"]))[0] for _ in range(121)]
    assert presses == [200] * 120 + [429]


async def test_once_it_is_full_whoever_has_the_most_pages_gives_way(web, links, monkeypatch):
    monkeypatch.setattr(feeds, "MOST_PAGES", 4)
    other = await web.links(by=Caller(7))
    async with AsyncExitStack() as pages:
        crowd = [await pages.enter_async_context(web.socket(links["view"])) for _ in range(4)]
        with pytest.raises(aiohttp.WSServerHandshakeError, match="503"):
            await web.socket(links["view"])
        await frame_where(await pages.enter_async_context(web.socket(other["view"])))
        async for _ in crowd[-1]:
            pass
        assert crowd[-1].close_code == aiohttp.WSCloseCode.GOING_AWAY


async def silent_connection(web):
    address = URL(web.site.address)
    reader, writer = await asyncio.open_connection(address.host, address.port)
    writer.write(b"GET / HTTP/1.1\r\n")
    return reader, writer


async def is_dropped(connection):
    try:
        return await asyncio.wait_for(connection[0].read(), PATIENCE_SECONDS) == b""
    except ConnectionResetError:
        return True
    finally:
        connection[1].close()


async def test_silent_connections_give_way_to_newcomers(web, links, monkeypatch):
    monkeypatch.setattr(connections, "MOST_CONNECTIONS", 4)
    monkeypatch.setattr(connections, "REQUEST_SECONDS", 10 * PATIENCE_SECONDS)
    async with web.socket(links["view"]) as socket:
        await frame_where(socket)
        *older, _newer, _newest = [await silent_connection(web) for _ in range(6)]
        await web.json(links["win"])
        assert (await frame_where(socket))["scene"]["games"] == 1
        assert [await is_dropped(one) for one in older] == [True] * 4


async def test_a_request_that_never_ends_is_dropped(database, monkeypatch):
    monkeypatch.setattr(connections, "REQUEST_SECONDS", 0.05)
    async with served(database) as web:
        assert await is_dropped(await silent_connection(web))


async def test_a_page_that_stops_reading_holds_nobody_up(web, links, monkeypatch):
    send, stuck = aiohttp.web.WebSocketResponse.send_str, []

    async def send_unless_first(socket, text):
        stuck.append(socket)
        await (asyncio.Event().wait() if socket is stuck[0] else send(socket, text))

    monkeypatch.setattr(aiohttp.web.WebSocketResponse, "send_str", send_unless_first)
    monkeypatch.setattr(feeds, "SEND_SECONDS", 1)
    async with web.socket(links["view"]) as slow, web.socket(links["view"]) as quick:
        await web.json(links["win"])
        await frame_where(quick, lambda content: content["scene"]["games"] == 1)
        assert (await slow.receive(PATIENCE_SECONDS)).type is aiohttp.WSMsgType.CLOSE


async def test_an_outage_delays_a_frame_and_still_serves_the_page(web, links, monkeypatch):
    read, failures = web.backend.read, iter([True, True, False, True])

    async def unreliable(caller, work):
        if next(failures, False):
            raise DatabaseLockedError
        return await read(caller, work)

    async with web.socket(links["view"]) as socket:
        await frame_where(socket)
        monkeypatch.setattr(web.backend, "read", unreliable)
        assert (await web.fetch(links["view"]))[0] == 200
        await web.run("live score", result="win")
        assert (await frame_where(socket))["scene"]["games"] == 1
