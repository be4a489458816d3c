"""What a host's links show and do."""

import asyncio
from dataclasses import replace
from types import SimpleNamespace

import pytest

from commands.live import remote
from core.errors import ShoritsuError
from core.live.links import Site
from core.models import Caller, Result
from tests.support.databases import every_row
from tests.support.web import HOST, frame_where

VIEWER = replace(HOST, user_id=1002, username="a-viewer")
ELSEWHERE = replace(HOST, channel_id=2002)


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=1_000.0)
    monkeypatch.setattr(remote, "time", SimpleNamespace(time=lambda: clock.now))
    return clock


def tally(state):
    return "{wins}-{losses}-{draws}".format(**state["session"])


async def post(web, links, form, **fields):
    return await web.fetch(f"{links['panel']}/{form}", "POST", json=fields)


async def press(web, links, button):
    async with web.socket(links["panel"]) as socket:
        card = (await frame_where(socket))["card"]
    return await post(web, links, "press", button=button, card=card["id"], version=card["version"])


async def test_the_state_has_the_keys_and_figures_of_the_card(web, links):
    assert list(links) == ["view", "state", "panel", "win", "loss", "draw", "undo", "lock"]
    state, card = await web.json(links["state"]), (await web.run("live show")).data
    assert state == {**card, "interval": list(card["interval"]), "running": True, "locked": False}
    assert state["mean"] == 30 / 32


@pytest.mark.each_database
async def test_each_hotkey_does_its_job(web, links):
    states = [await web.json(links[key]) for key in ("win", "loss", "draw", "undo", "lock")]
    assert list(map(tally, states)) == ["1-0-0", "1-1-0", "1-1-1", "1-1-0", "1-1-0"]
    assert [state["locked"] for state in states] == [False] * 4 + [True]


@pytest.mark.each_database
async def test_a_repeat_within_two_seconds_counts_once(web, links, clock):
    crowd = await asyncio.gather(*(web.json(links["win"]) for _ in range(5)))
    assert sum(state["counted"] for state in crowd) == 1
    for seconds, key, expected in [
        (1.9, "win", "1-0-0"),
        (0.2, "win", "2-0-0"),
        (0.1, "loss", "2-1-0"),
        (0.1, "win", "2-1-0"),
        (0.1, "undo", "2-0-0"),
        (0.1, "undo", "2-0-0"),
        (0.1, "loss", "2-1-0"),
    ]:
        clock.now += seconds
        assert tally(await web.json(links[key])) == expected


async def test_links_follow_the_newest_card_that_is_not_private(web):
    links = await web.links()
    async with web.socket(links["view"]) as socket:
        assert (await frame_where(socket))["scene"] is None
        status, text = await web.fetch(links["win"])
        assert (status, "no live card running" in text) == (409, True)

        async def next_name():
            scene = (await frame_where(socket))["scene"]
            return scene and scene["name"]

        await web.run("live start", name="first")
        assert await next_name() == "first"
        await web.run("live start", name="secret", by=replace(HOST, channel_id=9), private=True)
        await web.run("live start", name="a stranger's", by=VIEWER)
        await web.run("live start", name="second", by=ELSEWHERE)
        assert await next_name() == "second"
        await web.run("live end", by=ELSEWHERE)
        assert await next_name() == "first"
        await web.run("live end")
        assert await next_name() is None
    assert await web.json(links["state"]) == {"running": False}


async def test_the_overlay_follows_its_record_and_its_audience(web, database):
    await web.run("record add", result="9-1", record="ladder")
    await web.run("live start", record="ladder", first_to=1)
    async with web.socket((await web.links())["view"]) as socket:
        assert (await frame_where(socket))["scene"]["audience"] is None
        database.write(VIEWER, lambda s: s.guesses.place(s.cards.here(), 1, Result.LOSS))
        content = await frame_where(socket)
        assert content["scene"]["audience"]["loss"] == "Loss 1"
        assert "a-viewer" not in str(content)

        await web.run("record add", result="LLLLLL", record="ladder")
        scene = (await frame_where(socket))["scene"]
        assert (scene["chance"]["text"], scene["streak"]) == ("55.0%", "6 losses in a row")
        database.write(HOST, lambda s: s.records.delete(s.records.named("ladder")))
        assert "ladder" not in str(await frame_where(socket))
        await web.run("live score", result="win")
        assert (await frame_where(socket))["scene"]["chance"]["text"] == "Won"


async def test_the_panel_runs_a_session_that_discord_can_then_show(web, database):
    links = await web.links()
    assert await post(web, links, "start", name=" 藤井 ", record="順位戦", first_to="４") == (
        204,
        "",
    )
    assert (await post(web, links, "start"))[0] == 409
    for button in ("win", "win", "loss", "undo", "lock", "unlock"):
        assert await press(web, links, button) == (204, "")
    assert (await web.run("rate", record="順位戦")).data["wins"] == 2

    with pytest.raises(ShoritsuError, match="No live card"):
        await web.run("live show", by=VIEWER)
    await (await web.run("live show")).on_posted(555, False)
    seen = await web.run("live show", by=VIEWER)
    assert (seen.label, tally(seen.data)) == ("藤井", "2-0-0")
    assert database.read(VIEWER, lambda store: store.cards.here().setup.first_to) == 4
    await press(web, links, "end")
    assert await web.json(links["state"]) == {"running": False}


async def test_a_press_on_a_panel_that_is_behind_is_not_counted(web, links):
    await web.run("live score", result="win")
    status, text = await post(web, links, "press", button="win", card=1, version=0)
    assert (status, "not counted" in text) == (409, True)
    assert tally(await web.json(links["state"])) == "1-0-0"


@pytest.mark.each_database
async def test_a_press_that_is_sent_again_counts_once_and_is_told_so(web, links):
    fields = {"button": "win", "card": 1, "version": 0, "receipt": "1-2"}
    answers = await asyncio.gather(*(post(web, links, "press", **fields) for _ in range(3)))
    assert tally(await web.json(links["state"])) == "1-0-0"
    assert (await post(web, links, "press", **fields | {"receipt": "3-4"}))[0] == 409
    await web.run("live end")
    assert [*answers, await post(web, links, "press", **fields)] == [(204, "")] * 4


@pytest.mark.each_database
@pytest.mark.parametrize("opponent", [None, "Ben 30-12"])
async def test_the_graph_keeps_what_the_card_and_versus_said(web, opponent):
    await web.run("record add", result="WLW" * 9, record="ladder")
    at = {"first_to": 4, "score": "0-1"}
    card = await web.run("live start", record="ladder", opponent=opponent, **at)
    said = [card.data["series_win"]]
    for result in ("win", "draw", "loss"):
        card = await web.run("live score", result=result)
        said.append(card.data["series_win"])
    if opponent:
        versus = await web.run("versus", a="18-9", b=opponent, **at)
        assert said[0] == pytest.approx(versus.data["series_win"])
    await web.run("record add", result="0-40", record="ladder")  # which changes only the present
    said[-1] = (await web.run("live show")).data["series_win"]
    async with web.socket((await web.links())["view"]) as socket:
        graph = (await frame_where(socket))["scene"]["graph"]
    assert [point["chance"] for point in graph] == said
    assert [point["score"] for point in graph] == ["0–1", "1–1", "1–1", "1–2"]


@pytest.mark.parametrize(
    ("form", "fields", "cause"),
    [
        ("start", {"name": "x" * 101}, "name"),
        ("start", {"first_to": "0"}, "wins that take a series"),
        ("start", {"first_to": "four"}, "wins that take a series"),
        ("start", {"record": "99999999-0"}, "10,000,000"),
        ("look", {"accent": "url(x)"}, "accent"),
        ("look", {"language": "xx"}, "language"),
        ("press", {"button": "forget"}, "button"),
    ],
)
async def test_bad_input_names_its_cause_and_changes_nothing(
    web, database_url, form, fields, cause
):
    links = await web.links()
    before = every_row(database_url)
    status, text = await post(web, links, form, **fields)
    assert (status, cause in text) == (409, True), text
    assert every_row(database_url) == before


@pytest.mark.each_database
async def test_new_links_end_the_old_ones_and_keep_the_look(web, links):
    assert await web.links() == links
    await post(web, links, "look", layout="bar", language="ja")
    async with web.socket(links["view"]) as socket:
        await frame_where(socket)
        new = await web.links(replace=True)
        assert [message.data async for message in socket] == []
        assert socket.close_code == 4404
    assert [(await web.fetch(url))[0] for url in links.values()] == [404] * 8
    async with web.socket(new["view"]) as socket:
        content = await frame_where(socket)
    assert (content["look"]["layout"], content["scene"]["streak"]) == ("bar", "28連勝")


async def test_links_outlast_a_new_token_but_cannot_be_shown_with_it(web, links):
    web.site = Site(web.site.address, b"another token")
    with pytest.raises(ShoritsuError, match="still work"):
        await web.links()
    assert (await web.json(links["win"]))["counted"]


@pytest.mark.each_database
async def test_forgetting_erases_the_links(web, links, database, database_url):
    async with web.socket(links["view"]) as socket:
        await frame_where(socket)
        database.write(Caller(HOST.user_id), lambda store: store.users.forget())
        assert [message.data async for message in socket] == []
    assert (await web.fetch(links["state"]))[0] == 404
    assert str(HOST.user_id) not in str([row[2:] for row in every_row(database_url)["changes"]])
    assert not every_row(database_url)["overlays"]


async def test_erasing_a_server_takes_its_card_off_the_air(web, links, database):
    async with web.socket(links["view"]) as socket:
        await frame_where(socket)
        database.write(VIEWER, lambda store: store.servers.erase(HOST.server_id))
        assert (await frame_where(socket))["scene"] is None


async def test_a_link_has_none_of_a_managers_rights(web):
    await web.run("record create", name="team", server=True, by=VIEWER)
    await web.run("live start", record="team", by=replace(HOST, manages_server=True))
    status, text = await web.fetch((await web.links())["win"])
    assert (status, "manage the server" in text) == (409, True)
