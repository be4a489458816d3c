"""The layout of a server's title odds, and whose it may show."""

import re
import time
from dataclasses import replace
from types import SimpleNamespace

import pytest
from playwright.async_api import expect

from commands.live import title
from commands.registry import run_call
from commands.tournament.hosting import end
from core import clock
from core.models import NOBODY, Caller
from tests.support.browser import opened
from tests.support.overlay_pictures import with_a_cup
from tests.support.web import HOST, frame_where, free_port, hold_cup, serve_command

pytestmark = pytest.mark.slow

MANAGER = replace(HOST, user_id=1009, manages_server=True)
AKI, BEN = 10**17 + 1, 10**17 + 2


async def choose(web, links, **look):
    await web.fetch(f"{links['panel']}/look", "POST", json={"layout": "title", **look})
    return links


async def shown(web, links):
    async with web.socket(links["view"]) as socket:
        return (await frame_where(socket))["title"]


async def beat(web, winner, loser):
    await web.run("club enter", MANAGER, player=winner, opponent=loser, result="win")


async def test_the_odds_follow_results_with_no_card_and_through_a_restart(
    browser, web, monkeypatch
):
    """Level ratings make every game a coin's toss. The results come from another process."""
    monkeypatch.setenv("SHORITSU_WEB_PORT", str(port := free_port()))
    web.site = replace(web.site, address=f"http://127.0.0.1:{port}")
    links = await web.links()
    async with serve_command():
        view, panel = await opened(browser, links["view"]), await opened(browser, links["panel"])
        await panel.get_by_text("Appearance").click()
        await panel.get_by_label("Title odds").click()
        await expect(panel.locator("#untitled")).to_be_visible()
        await expect(view.locator(".graphic")).to_be_hidden()
        await hold_cup(web, MANAGER, "Aki 1500, Ben 1500, <b>Cy 1500, Di 1500")
        await expect(panel.locator("#untitled")).to_be_hidden()
        await expect(panel.locator("#close-up .contender")).to_have_count(4)
        await beat(web, "Aki", "Di")
        await expect(view.locator(".out")).to_have_text(["Di0%"])
        chances = await view.locator(".contender > b").all_inner_texts()
        assert [float(one[:-1]) for one in chances] == pytest.approx([50, 25, 25, 0], abs=1.5)
        await expect(view.get_by_text("<b>Cy")).to_be_visible()

    await expect(panel.get_by_role("alert")).to_contain_text("Not connected")
    await beat(web, "Ben", "<b>Cy")
    await beat(web, "Ben", "Aki")
    await expect(view.locator(".contender").first).to_contain_text("Aki")
    async with serve_command():
        await expect(view.locator(".contender").first).to_have_text("BenChampion")
        await panel.get_by_label("日本語").click()
        await expect(view.locator(".contender").first).to_have_text("Ben優勝")
        await web.run("live start", name="Mika")
        await panel.get_by_label("カード", exact=True).click()
        await expect(view.locator(".name")).to_have_text("Mika")
        await expect(view.locator(".contenders")).to_be_hidden()


async def test_the_command_chooses_a_layout_and_keeps_the_rest_of_the_look(web):
    await hold_cup(web, MANAGER, "Aki 3000, Ben 1000")
    links = await choose(web, await web.links(layout="bar"), layout="card", theme="light")
    assert await web.links(layout="title") == await web.links() == links
    async with web.socket(links["view"]) as socket:
        content = await frame_where(socket)
    assert content["look"]["theme"] == "light"
    assert [row["text"] for row in content["title"]["rows"]] == [">99.9%", "<0.1%"]


async def test_long_names_that_start_alike_keep_their_ends_on_screen(browser, web):
    view = await opened(browser, (await choose(web, await with_a_cup(web, "ja", 8)))["view"])
    ends = view.locator(".contender span:nth-child(2)")
    await expect(ends).to_have_text([re.compile(f"#{number}$") for number in range(8)])
    assert await ends.evaluate_all("all => all.every(one => one.scrollWidth <= one.clientWidth)")


async def test_a_forgotten_member_leaves_the_screen(web, database):
    await hold_cup(web, MANAGER, f"<@{AKI}> 1900, Ben 1500")
    database.write(NOBODY, lambda store: store.member_names.keep(HOST.server_id, {AKI: "aki"}))
    async with web.socket((await web.links(layout="title"))["view"]) as socket:
        await frame_where(socket, lambda content: "@aki" in str(content))
        aki = replace(HOST, user_id=AKI)
        question = await web.run("forget", aki)
        await run_call(web.context(aki), question.buttons[0].call)
        await frame_where(socket, lambda content: "@aki" not in str(content))


async def test_a_large_field_ends_in_one_row_for_the_rest(web):
    odds = await shown(web, await choose(web, await with_a_cup(web, "ja", 32)))
    assert (odds["detail"], odds["rows"][7]["name"]) == ("優勝確率", "ほか25人")
    assert sum(row["share"] for row in odds["rows"]) == pytest.approx(1)


@pytest.mark.each_database
async def test_it_shows_only_the_server_that_it_was_last_asked_from(web):
    await hold_cup(web, MANAGER, "Aki, Ben")
    in_a_dm = Caller(HOST.user_id, channel_id=5)
    links = await choose(web, await web.links(in_a_dm))
    await web.run("live start")
    assert await shown(web, links) is None
    for asker in HOST, in_a_dm:
        await web.links(asker)
        assert (await shown(web, links))["detail"] == "Title odds · rough guess"
    assert await shown(web, await choose(web, links, layout="card")) is None
    await web.links(replace(HOST, server_id=43))
    assert await shown(web, await choose(web, links)) is None


@pytest.mark.each_database
@pytest.mark.parametrize("cause", ["called off", "deleted", "erased", "expired"])
async def test_it_goes_blank_at_once(web, database, monkeypatch, cause):
    cup_id, links = await hold_cup(web, MANAGER, "Aki, Ben"), await choose(web, await web.links())
    async with web.socket(links["view"]) as socket:
        assert (await frame_where(socket))["title"]
        if cause == "called off":
            await end.run(web.context(MANAGER), cup_id)
        elif cause == "deleted":
            database.write(MANAGER, lambda store: store.records.delete(store.ladders.here()))
        elif cause == "erased":
            database.write(NOBODY, lambda store: store.servers.erase(HOST.server_id))
        else:
            later = SimpleNamespace(time=lambda: time.time() + 8 * 86_400)
            monkeypatch.setattr(clock, "time", later)
            database.write(NOBODY, lambda store: store.overlays.drop_expired())
        await frame_where(socket, lambda content: content["title"] is None)


@pytest.mark.each_database
@pytest.mark.parametrize(("language", "word"), [("en", "@member"), ("ja", "@メンバー")])
async def test_members_have_their_stored_names_or_a_placeholder(web, database, language, word):
    await hold_cup(web, MANAGER, f"<@{AKI}> 1900, <@{BEN}> 1500", language)
    database.write(NOBODY, lambda store: store.member_names.keep(HOST.server_id, {AKI: "aki"}))
    await web.run("live start", language=language, name=f"<@{BEN}>")
    async with web.socket((await choose(web, await web.links()))["view"]) as socket:
        content = await frame_where(socket)
    first, second = (row["name"] for row in content["title"]["rows"])
    assert (first, content["scene"]["name"]) == ("@aki", second)
    assert second.startswith(word)
    assert str(BEN) not in str(content)


async def test_a_cards_score_costs_no_simulation(web, monkeypatch):
    await hold_cup(web, MANAGER, "Aki, Ben")
    await web.run("live start")
    links = await choose(web, await web.links())
    async with web.socket(links["view"]) as socket:
        before = await frame_where(socket)
        monkeypatch.setattr(title, "running_odds", None)
        await web.json(links["win"])
        assert (await frame_where(socket, lambda one: one != before))["title"] == before["title"]
