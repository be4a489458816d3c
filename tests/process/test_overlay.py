"""The overlay beside the real bot, and beside other processes."""

import time
from types import SimpleNamespace

import psutil
import pytest

from core import clock
from core.store.schema import cards
from tests.support.stand_in import eventually
from tests.support.web import Served, client, frame_where, free_port, serve_command, served

HOST = 2**62

pytestmark = pytest.mark.slow


@pytest.fixture
async def web():
    async with client() as http:
        yield Served(None, None, http)


async def links_from(discord):
    reply = await discord.slash(HOST, "live overlay")
    assert reply.body["flags"] & 64  # only they see it
    view, _panel, win, loss, *_ = reply.text.split("`")[1::2]
    return view, win, loss


def listening(running):
    sockets = psutil.Process(running.process.pid).net_connections()
    return [tuple(one.laddr) for one in sockets if one.status == psutil.CONN_LISTEN]


def at(tally):
    return lambda content: content["scene"] and content["scene"]["count"]["text"] == tally


async def test_without_a_port_the_bot_opens_none(discord):
    async with discord.bot() as bot:
        assert "web server is off" in (await discord.slash(HOST, "live overlay")).text
        assert listening(bot) == []


async def test_a_button_reaches_the_overlay_and_a_hotkey_reaches_the_card(discord, web):
    port = free_port()
    async with discord.bot(SHORITSU_WEB_PORT=str(port), SHORITSU_LOG_LEVEL="DEBUG") as bot:
        view, win, _loss = await links_from(discord)
        assert listening(bot) == [("127.0.0.1", port)]
        card = await discord.slash(HOST, "live start", name=f"<@{HOST}>")
        async with web.socket(view) as socket:
            await discord.send_press(HOST, card, "Loss")
            assert (await frame_where(socket, at("0–1")))["scene"]["name"].startswith("@user")
            await web.json(win)
            await frame_where(socket, at("1–1"))
            await eventually(lambda: "1–1" in card.text)

            async with serve_command(SHORITSU_WEB_PORT=str(port)) as second:
                assert await second.ended() == 2
                assert "could not listen" in second.log
            bot.process.terminate()
            assert await bot.ended() == 0
        assert not [part for part in ("Traceback", view[-43:], win[-47:-4]) if part in bot.log]


@pytest.mark.each_database
async def test_changes_cross_between_processes_both_ways(discord, web):
    port = free_port()
    async with (
        discord.bot(SHORITSU_WEB_URL=f"http://127.0.0.1:{port}/") as bot,
        serve_command(SHORITSU_WEB_PORT=str(port)),
    ):
        view, _win, loss = await links_from(discord)
        assert listening(bot) == []
        async with web.socket(view) as socket:
            card = await discord.slash(HOST, "live start")
            await discord.send_press(HOST, card, "Win")
            await frame_where(socket, at("1–0"))
            await web.json(loss)
            await eventually(lambda: "1–1" in card.text)


async def test_a_web_server_alone_erases_what_has_expired(database, monkeypatch):
    def has_cards():
        with database.snapshot() as connection:
            return bool(connection.execute(cards.select()).first())

    monkeypatch.setattr(clock, "time", SimpleNamespace(time=lambda: time.time() - 91 * 86_400))
    async with served(database) as earlier:
        await earlier.run("live start")
    assert has_cards()
    async with serve_command(SHORITSU_WEB_PORT=str(free_port())) as server:
        await eventually(lambda: not has_cards())
        server.process.terminate()
        assert await server.ended() == 0
        assert "Traceback" not in server.log
