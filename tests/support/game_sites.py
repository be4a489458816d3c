"""Loopback stand-ins for Lichess, lishogi and Chess.com, written from what each documents.

They serve from a thread of their own, so that a terminal command or another process can call them.
"""

import asyncio
import json
import threading
import time
from collections import deque
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import count
from zlib import crc32

from aiohttp import web

CONTACT = "operator@example.org"
LONG_AGO = 1_700_000_000  # 2023-11-14 22:13:20 UTC
SITE_SETTINGS = "SHORITSU_LICHESS_URL", "SHORITSU_LISHOGI_URL", "SHORITSU_CHESSCOM_URL"

_numbers = count(1)


@dataclass
class Played:
    """A game, from the view of the account's player."""

    result: str | None  # None until it ends
    began: float
    ended: float
    opponent: str = "Rival"
    first: bool = True
    status: str | None = None
    rated: bool = True
    bot: bool = False  # whether the opponent is one
    extra: dict = field(default_factory=dict)  # put over its JSON
    number: int = field(default_factory=lambda: next(_numbers))

    @property
    def id(self):
        return f"g{self.number:07}"

    @property
    def winner(self):
        """0 for whoever moved first."""
        return {"W": int(not self.first), "L": int(self.first)}.get(self.result)

    def end(self, result):
        self.result, self.ended = result, time.time()


class _Site:
    not_found = '{"error":"Not found"}'

    def __init__(self):
        self.url = ""
        self.accounts = {}  # each one's games, by its name as the site spells it
        self.requests = []
        self.faults = deque()  # each answers one request for games. None lets it through
        self.pause = 0  # seconds before each answer
        self.allowed = None  # how many more requests for games are answered. The rest wait
        self.most_at_once = 0
        self._at_once = 0

    def history(self, name, results, start=LONG_AGO, apart=600, **facts):
        made = [
            Played(result, start + at * apart, start + at * apart + 300, first=at % 2 == 0, **facts)
            for at, result in enumerate(results)
        ]
        self.accounts.setdefault(name, []).extend(made)
        return made

    def play(self, name, result, seconds=60, **facts):
        """A game that began so long ago, and has just ended if it has a result."""
        game = Played(result, time.time() - seconds, time.time(), **facts)
        self.accounts[name].append(game)
        return game

    def fail(self, status, *, after=0, **answer):
        async def fault(_request, _body):
            return web.Response(status=status, **answer)

        self.faults += [*[None] * after, fault]

    def cut(self, share, *, after=0, cleanly=False):
        """Drop the connection partway, or else end at a line's end as if that were all."""

        async def fault(request, body):
            part = body[: int(len(body) * share)]
            if cleanly:
                return web.Response(body=part[: part.rfind(b"\n") + 1])
            response = web.StreamResponse()
            await response.prepare(request)
            await response.write(part)
            await asyncio.sleep(0.05)
            request.transport.close()
            return response

        self.faults += [*[None] * after, fault]

    def application(self):
        @web.middleware
        async def watch(request, handler):
            self.requests.append(request)
            self._at_once += 1
            self.most_at_once = max(self.most_at_once, self._at_once)
            try:
                await asyncio.sleep(self.pause)
                return await handler(request)
            finally:
                self._at_once -= 1

        application = web.Application(middlewares=[watch])
        application.add_routes(self.routes())
        return application

    def _named(self, request):
        asked = request.match_info["name"].lower()
        for name in self.accounts:
            if name.lower() == asked:
                return name
        raise web.HTTPNotFound(text=self.not_found, content_type="application/json")

    async def _send_games(self, request, body, **answer):
        while self.allowed == 0:  # noqa: ASYNC110  (a test on another thread changes it)
            await asyncio.sleep(0.01)
        if self.allowed:
            self.allowed -= 1
        if self.faults and (fault := self.faults.popleft()):
            return await fault(request, body)
        return web.Response(body=body, **answer)


class Lichess(_Site):
    sides = "white", "black"
    keep_alive = b"\n"

    def __init__(self):
        super().__init__()
        self.closed = set()

    def routes(self):
        return [
            web.get("/api/user/{name}", self.user),
            web.get("/api/games/user/{name}", self.games),
        ]

    async def user(self, request):
        name = self._named(request)
        about = {"count": {"all": len(self.accounts[name])}}
        about = {"disabled": True} if name in self.closed else about
        return web.json_response({"id": name.lower(), "username": name, **about})

    async def games(self, request):
        name, query = self._named(request), request.query
        if request.headers.get("Accept") != "application/x-ndjson":
            return web.Response(text='[Event "Rated Blitz game"]\n')
        since, until = int(query.get("since", 0)), int(query.get("until", 2**62))
        if "since" in query and since < 1_356_998_400_070:
            raise web.HTTPBadRequest
        chosen = [
            game
            for game in reversed(self.accounts[name])
            if since < int(game.began * 1000) < until
            and (game.result or query.get("ongoing") == "true")
        ]
        chosen.sort(key=lambda game: -game.began)
        lines = [
            json.dumps(self.listed(name, game, query) | game.extra).encode() + b"\n"
            for game in chosen[: int(query.get("max", len(chosen)))]
        ]
        body = self.keep_alive + b"".join(lines)
        return await self._send_games(request, body, content_type="application/x-ndjson")

    def listed(self, name, game, query):
        players = [
            {"user": {"id": one.lower(), "name": one}, "rating": rating, "ratingDiff": 6}
            for one, rating in ((name, 1500), (game.opponent, 1620))
        ]
        if game.bot:
            players[1]["user"]["title"] = "BOT"
        if game.opponent == "computer":
            players[1] = {"aiLevel": 3}
        status = game.status or {None: "started", "D": "draw"}.get(game.result, "resign")
        return {
            "id": game.id,
            "rated": game.rated,
            "variant": "standard",
            "createdAt": int(game.began * 1000),
            "lastMoveAt": int(game.ended * 1000),
            "status": status,
            "players": dict(zip(self.sides, players[:: 1 if game.first else -1], strict=True)),
            **({} if game.winner is None else {"winner": self.sides[game.winner]}),
            **self.its_own(query),
        }

    def its_own(self, query):
        opening = {"opening": {"eco": "C00", "name": "French Defense", "ply": 2}}
        return {
            "speed": "blitz",
            "perf": "blitz",
            "clock": {"initial": 180, "increment": 2, "totalTime": 260},
            **(opening if query.get("opening") == "true" else {}),
            **({} if query.get("moves") == "false" else {"moves": "e4 e6"}),
        }

    def _named(self, request):
        if request.headers["User-Agent"].startswith("Python/"):
            raise web.HTTPNotFound(text="<h1>Page not found</h1>", content_type="text/html")
        return super()._named(request)


class Lishogi(Lichess):
    sides = "sente", "gote"
    keep_alive = b"{}\n"

    def its_own(self, query):
        return {
            "perf": "realTime",
            "clock": {"initial": 600, "increment": 0, "byoyomi": 30, "periods": 1},
            **({} if query.get("moves") == "false" else {"moves": "7g7f 3c3d 8h2b+ 3a2b B*4e"}),
        }


class ChessCom(_Site):
    not_found = json.dumps({"code": 0, "message": 'User "ann" not found.'})
    internal_error = json.dumps({"code": 0, "message": "An internal error has occurred."})

    def __init__(self):
        super().__init__()
        self.listed_under = None  # the address that its list of months gives
        self.unchanged = 0
        self.broken = False  # then every account is a 404, with the same code as an unknown one

    def routes(self):
        games = "/pub/player/{name}/games/"
        return [web.get(games + "archives", self.archives), web.get(games + "{y}/{m}", self.month)]

    async def archives(self, request):
        name = self._named(request)
        start = f"{self.listed_under or self.url}/pub/player/{name.lower()}/games/"
        months = sorted({_month_of(game) for game in self.accounts[name] if game.result})
        return web.json_response({"archives": [start + month for month in months]})

    async def month(self, request):
        name, month = self._named(request), "{y}/{m}".format(**request.match_info)
        chosen = [game for game in self.accounts[name] if game.result and _month_of(game) == month]
        body = json.dumps(
            {"games": [self.listed(name, one) | one.extra for one in chosen]}
        ).encode()
        headers = {
            "ETag": f'W/"{crc32(body)}"',
            "Last-Modified": "Friday, 04-Oct-2024 18:00:00 GMT",
        }
        if request.headers.get("If-None-Match") == headers["ETag"]:
            self.unchanged += 1
            return web.Response(status=304)
        return await self._send_games(
            request, body, headers=headers, content_type="application/json"
        )

    def listed(self, name, game):
        results = {0: ("win", "resigned"), 1: ("timeout", "win"), None: ("agreed", "agreed")}
        players = [(name, 1500), (game.opponent, 1620)][:: 1 if game.first else -1]
        white, black = (
            {"username": username, "rating": rating, "result": result}
            for (username, rating), result in zip(players, results[game.winner], strict=True)
        )
        return {
            "url": f"https://www.chess.com/game/live/{game.number}",
            "uuid": game.id,
            "pgn": chesscom_pgn(name, game),
            "end_time": int(game.ended),
            "rated": game.rated,
            "time_class": "blitz",
            "time_control": "180+2",
            "rules": "chess",
            "white": white,
            "black": black,
        }

    def _named(self, request):
        if "@" not in request.headers["User-Agent"]:
            raise web.HTTPForbidden
        if self.broken:
            raise web.HTTPNotFound(text=self.internal_error, content_type="application/json")
        return super()._named(request)


def _month_of(game):
    return f"{datetime.fromtimestamp(game.ended, UTC):%Y/%m}"


def _pgn(name, game, **tags):
    (white, white_elo), (black, black_elo) = [(name, 1500), (game.opponent, 1620)][
        :: 1 if game.first else -1
    ]
    began = datetime.fromtimestamp(game.began, UTC)
    result = {0: "1-0", 1: "0-1", None: "1/2-1/2"}[game.winner]
    tags |= {"White": white, "Black": black, "Result": result, "Date": f"{began:%Y.%m.%d}"}
    tags |= {"UTCDate": f"{began:%Y.%m.%d}", "UTCTime": f"{began:%H:%M:%S}", "ECO": "C00"}
    tags |= {"WhiteElo": white_elo, "BlackElo": black_elo, "TimeControl": "180+2"}
    return "".join(f'[{tag} "{text}"]\n' for tag, text in tags.items()) + f"\n1. e4 e6 {result}\n\n"


def lichess_pgn(name, game):
    own = {"Variant": "Standard", "Opening": "French Defense", "Termination": "Normal"}
    return _pgn(name, game, Event="Rated Blitz game", Site=f"https://lichess.org/{game.id}", **own)


def chesscom_pgn(name, game):
    link = f"https://www.chess.com/game/live/{game.number}"
    event = "Play vs Coach" if game.bot else "Live Chess"
    return _pgn(name, game, Event=event, Site="Chess.com", Link=link)


def lishogi_kif(name, game, zone=UTC):
    sente, gote = [name, game.opponent][:: 1 if game.first else -1]
    ending = {0: "投了", 1: "反則勝ち", None: "千日手"}[game.winner]  # gote is to move
    moves = ["７六歩(77)", "３四歩(33)", "２二角成(88)", "同　銀(31)", "４五角打", ending]
    return (
        f"開始日時：{datetime.fromtimestamp(game.began, zone):%Y/%m/%d %H:%M:%S}\n"
        f"場所：https://lishogi.org/{game.id}\n持ち時間：10分+30秒\n手合割：平手\n"
        f"先手：{sente}\n後手：{gote}\n手数----指手---------消費時間--\n"
    ) + "".join(f"{number:4}   {move}\n" for number, move in enumerate(moves, 1))


class GameSites:
    def __init__(self):
        self.all = self.lichess, self.lishogi, self.chesscom = Lichess(), Lishogi(), ChessCom()

    def __getitem__(self, name):
        return getattr(self, name.replace(".", ""))


@contextmanager
def game_sites(monkeypatch):
    """Meanwhile linking is on, and each site's address is its stand-in's."""
    sites, loop = GameSites(), asyncio.new_event_loop()
    runners = [web.AppRunner(site.application(), handler_cancellation=True) for site in sites.all]
    thread = threading.Thread(target=loop.run_forever)
    thread.start()

    def run(step):
        return asyncio.run_coroutine_threadsafe(step, loop).result()

    try:
        for site, setting, runner in zip(sites.all, SITE_SETTINGS, runners, strict=True):
            run(runner.setup())
            run(web.TCPSite(runner, "127.0.0.1", 0).start())
            site.url = f"http://127.0.0.1:{runner.addresses[0][1]}"
            monkeypatch.setenv(setting, site.url)
        monkeypatch.setenv("SHORITSU_LINKING", "true")
        monkeypatch.setenv("SHORITSU_CONTACT", CONTACT)
        yield sites
    finally:
        for site, runner in zip(sites.all, runners, strict=True):
            site.allowed = None
            run(runner.cleanup())
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()
