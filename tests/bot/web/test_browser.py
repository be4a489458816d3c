"""The pages, in headless Chromium. Nothing here has been run in OBS."""

import asyncio
import io
import itertools
import signal
from pathlib import Path

import pytest
from PIL import Image
from playwright.async_api import expect

from tests.support.browser import opened
from tests.support.overlay_pictures import LAYOUTS, broadcast, cases, photograph, with_a_cup
from tests.support.web import free_port, serve_command

pytestmark = pytest.mark.slow

CUT_OFF = """() => {
    const whole = document.querySelector(".graphic").getBoundingClientRect();
    const within = (box, around) => box.left >= around.left - 1 && box.right <= around.right + 1;
    const words = [...document.querySelectorAll(".graphic div")]
        .filter((node) => !node.matches(".name, .opponent, .detail, .graph"))
        .filter((node) => node.offsetWidth && !node.querySelector("div"));
    const spilt = words.filter((node) => node.scrollWidth > node.clientWidth + 1
        || !within(node.getBoundingClientRect(), whole));
    const names = spilt.map((node) => node.className);
    return within(whole, {left: 0, right: innerWidth}) ? names : ["everything"];
}"""


async def is_blank(page):
    png = await page.screenshot(omit_background=True, animations="disabled")
    return Image.open(io.BytesIO(png)).convert("RGBA").getbbox() is None


async def test_a_stream_from_the_terminal_through_a_restart(browser, terminal, monkeypatch):
    monkeypatch.setenv("SHORITSU_WEB_PORT", str(free_port()))
    links = await asyncio.to_thread(terminal.json, "live", "overlay")
    async with serve_command() as server:
        view, panel = await opened(browser, links["view"]), await opened(browser, links["panel"])
        count, button = view.locator(".count-text"), panel.get_by_role
        await panel.get_by_label("Who is playing").fill("Mika")
        assert await is_blank(view)
        await button("button", name="Start the session").click()
        await button("button", name="Win", exact=True).dblclick()
        await expect(count).to_have_text("1–0")
        await expect(view.locator(".chance-text")).to_have_text("60.0%")
        await asyncio.to_thread(terminal.text, "live", "score", "loss")
        await expect(count).to_have_text("1–1")

        await panel.get_by_text("Links", exact=True).click()
        await browser.grant_permissions(["clipboard-read"])
        await button("listitem").filter(has_text="local file").get_by_role("button").click()
        tab = await browser.new_page()  # since a dock can't download
        async with tab.expect_download() as saving:
            copied = await panel.evaluate("navigator.clipboard.readText()")
            await tab.evaluate("url => { location = url }", copied)
        await (await saving.value).save_as(launcher := (await saving.value).suggested_filename)
        server.process.send_signal(signal.SIGTERM)
        assert await server.ended() == 0
        assert "Traceback" not in server.log
        assert links["view"].rpartition("/")[2] not in server.log

    await expect(button("alert")).to_have_text("Not connected. Trying again…")
    await expect(button("button", name="Win", exact=True)).to_be_disabled()
    assert not await is_blank(view)
    early = await opened(browser, Path.cwd().joinpath(launcher).as_uri())  # as if OBS started first
    assert await is_blank(early)
    await asyncio.to_thread(terminal.text, "live", "score", "win")

    async with serve_command():
        await expect(count).to_have_text("2–1")
        await expect(early.locator(".count-text")).to_have_text("2–1")
        await button("button", name="Undo").click()
        await expect(count).to_have_text("1–1")
        await button("button", name="End the session").click()
        await button("button", name="Press again to end it").click(delay=600)
        await expect(count).to_be_hidden()
        assert await is_blank(view)


async def test_the_panel_restyles_the_overlay_and_copies_links_unseen(browser, links):
    view, panel = await opened(browser, links["view"]), await opened(browser, links["panel"])
    await panel.get_by_text("Appearance").click()
    for choice in ("Versus", "Gold", "Bottom right", "日本語"):
        await panel.get_by_label(choice, exact=True).click()
    await expect(view.locator(".streak")).to_have_text("28連勝")
    await expect(panel.locator("#win")).to_have_text("勝ち")
    for graphic in (view.locator(".graphic"), panel.locator("#close-up .graphic")):
        await expect(graphic.locator(".player")).to_have_css(
            "background-color", "rgb(255, 208, 67)"
        )
        await expect(graphic.locator(".rival")).to_be_visible()
    box = await view.locator(".graphic").bounding_box()
    assert (box["x"] + box["width"], box["y"] + box["height"]) == pytest.approx((1256, 696), abs=2)

    await browser.grant_permissions(["clipboard-read"])
    await panel.get_by_text("リンク", exact=True).click()
    await panel.get_by_role("listitem").filter(has_text="勝ち").get_by_role("button").click()
    assert await panel.evaluate("navigator.clipboard.readText()") == links["win"]
    assert links["win"] not in await panel.content()


async def test_a_deck_typed_just_before_a_result_is_saved_with_it(browser, web):
    await web.run("live start", record="ladder")
    links = await web.links()
    panel = await opened(browser, links["panel"])
    button, deck = panel.get_by_role, panel.get_by_role("textbox", name="deck", exact=True)
    await button("button", name="2nd").click()
    await deck.fill("Em")
    await web.json(links["lock"])
    await expect(button("button", name="Unlock guesses")).to_be_visible()
    await deck.press_sequentially("ber")
    await button("button", name="Win", exact=True).click()
    await expect(button("button", name="Ember", pressed=True)).to_be_visible()
    await expect(button("button", name="2nd", pressed=False)).to_be_visible()
    rate = await web.run("rate", record="ladder", where="deck=Ember, side=second")
    assert rate.data["wins"] == 1


async def test_the_curve_glides_to_its_new_place(browser, web):
    await web.run("live start")
    links = await web.links()
    view = await browser.new_page()
    await view.clock.install(time=0)
    await view.clock.pause_at(3_600)
    await view.goto(links["view"])
    await expect(view.locator(".count-text")).to_have_text("0–0")
    await web.json(links["win"])
    await expect(view.locator(".count-text")).to_have_text("1–0")
    means = []
    for _ in range(6):
        means.append(float((await view.get_attribute("path.mean", "d"))[1:].partition(",")[0]))
        await view.clock.run_for(200)
    assert (means[0], means[-1]) == (2 / 4, 3 / 5)
    assert means == sorted(set(means))


async def test_a_name_is_text(browser, web):
    name = '<img src=x onerror="document.title=1"><b>&amp;'
    await web.run("live start", name=name)
    links = await web.links()
    for url, selector in [(links["view"], ".name"), (links["panel"], "#name")]:
        page = await opened(browser, url)
        await expect(page.locator(selector)).to_have_text(name)
        assert await page.locator("img, b").count() == 0


async def test_a_page_that_knows_the_links_still_cannot_score(browser, web, links, tmp_path):
    press = '{"button": "win", "card": 1, "version": 0}'
    (tmp_path / "other.html").write_text(f'<a href="{links["draw"]}" rel="noreferrer">go</a>')
    page = await opened(browser, (tmp_path / "other.html").as_uri())
    await page.evaluate(
        """([win, panel, body]) => Promise.allSettled([
            fetch(win, {mode: "no-cors", referrerPolicy: "no-referrer"}),
            Object.assign(new Image(), {src: win}).decode(),
            fetch(`${panel}/press`, {method: "POST", mode: "no-cors", body}),
        ])""",
        [links["win"], links["panel"], press],
    )
    await page.click("a")
    await expect(page.locator("body")).to_contain_text("nothing was done")
    await page.goto(links["loss"])
    assert (await web.json(links["state"]))["session"] == {"wins": 0, "losses": 1, "draws": 0}


async def test_replaced_links_go_blank(browser, web, links):
    view, panel = await opened(browser, links["view"]), await opened(browser, links["panel"])
    await expect(view.locator(".name")).to_be_visible()
    await expect(panel.locator("#win")).to_be_visible()
    await web.links(replace=True)
    await expect(view.locator(".name")).to_be_hidden()
    await expect(panel.get_by_role("alert")).to_have_text("This link has been replaced or erased.")


@pytest.mark.parametrize("language", ["en", "ja"])
async def test_no_figure_is_cut_off(browser, web, database, language):
    page, (options, session, guesses) = await browser.new_page(), cases(language)["extreme"]
    links = await broadcast(web, database, language, options, session[-150:], guesses[:12])
    rivals = {"opponent": "Rook", "first_to": 1_000}
    series = await broadcast(web, database, language, options | rivals, "W" * 12, guesses)
    cup = await with_a_cup(web, language, 32)
    for shown, layout, size in itertools.product([links, series], LAYOUTS, ["small", "large"]):
        await photograph(web, page, cup if layout == "title" else shown, layout=layout, size=size)
        assert await page.evaluate(CUT_OFF) == [], (layout, size)


@pytest.mark.parametrize("language", ["en", "ja"])
async def test_a_long_name_leaves_room_for_the_opponent(browser, web, database, language):
    page = await browser.new_page()
    links = await broadcast(web, database, language, *cases(language)["no basis"])
    for layout in ("card", "graph", "bar"):
        await photograph(web, page, links, layout=layout)
        await expect(page.get_by_text("WD", exact=True)).to_be_in_viewport(ratio=0.99)
    title = {"en": "true next-game chance", "ja": "次の試合の本当の勝率"}[language]
    await expect(page.locator(".axis").get_by_text(title)).to_be_visible()


async def test_the_graph_follows_a_series_to_its_end(browser, web):
    """Level ratings make every game a coin's toss, so the chances are in quarters."""
    await web.run("live start", name="Ann 1500", opponent="Ben 1500", first_to=2)
    links = await web.links()
    await web.fetch(f"{links['panel']}/look", "POST", json={"layout": "graph"})
    view = await opened(browser, links["view"])
    for result in ("win", "win", "undo", "loss", "win"):
        await web.run("live score", result=result)
    await expect(view.locator(".dot")).to_have_text(["50%", "75%", "50%", "100%"])
    await expect(view.locator(".tick")).to_have_text(["0–0", "1–0", "1–1", "2–1"])
    await expect(view.locator(".decided .chance")).to_have_text("Wonthe series")
