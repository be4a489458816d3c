"""The panel in headless Chromium, over a line that the test slows down and cuts."""

import asyncio
from dataclasses import replace

import pytest
from playwright.async_api import expect

from tests.support.overlay_pictures import broadcast, cases
from tests.support.stand_in import PATIENCE_SECONDS
from tests.support.web import HOST, hold_cup

pytestmark = pytest.mark.slow

OFFLINE = "Not connected. Trying again…"
UNSENT = "#notes [aria-busy=true]"


class Line:
    """Between a panel and its server. Once `holding`, each form waits for the test."""

    def __init__(self):
        self.holding, self.is_up = False, True
        self._held, self._socket = asyncio.Queue(), None

    async def open(self, browser, links, width=360):
        page = await browser.new_page()
        await page.set_viewport_size({"width": width, "height": 640})
        await page.route("**/panel/*/*", self._form)
        await page.route_web_socket("**/socket*", self._connect)
        await page.goto(links["panel"])
        await expect(page.locator("main")).to_be_visible()
        return page

    async def next_form(self):
        return await asyncio.wait_for(self._held.get(), PATIENCE_SECONDS)

    async def cut(self):
        self.is_up = False
        await self._socket.close()

    async def _form(self, route):
        await (self._held.put(route) if self.holding else route.continue_())

    async def _connect(self, socket):
        if not self.is_up:
            return await socket.close()
        self._socket = socket
        socket.connect_to_server()
        return None


@pytest.fixture
def line():
    return Line()


@pytest.fixture
async def ladder(web):
    await web.run("live start", record="ladder")
    return await web.links()


def field(panel, name):
    return panel.get_by_role("textbox", name=name, exact=True)


async def wins(web, where=None):
    return (await web.run("rate", record="ladder", where=where)).data["wins"]


async def test_a_hotkey_saves_what_is_typed_and_not_confirmed(browser, web, ladder, line):
    panel = await line.open(browser, ladder)
    await expect(panel.locator("#saving")).to_have_text("Results are saved to “ladder”.")
    await field(panel, "deck").fill("Ember")
    await expect(panel.locator(UNSENT)).to_have_count(0)
    line.holding, theirs = True, field(panel, "opponent deck")
    await theirs.press_sequentially("Gale ")
    await (await line.next_form()).continue_()
    last = await line.next_form()
    await expect(panel.locator(UNSENT)).to_have_count(1)
    assert last.request.post_data_json["value"] == "Gale "
    line.holding = False
    await last.continue_()
    await web.json(ladder["lock"])
    await expect(panel.locator("#lock")).to_have_text("Unlock guesses")
    await theirs.press_sequentially("Control")
    await expect(panel.locator(UNSENT)).to_have_count(0)
    await web.json(ladder["win"])
    assert await wins(web, "deck=Ember, opponent deck=Gale Control") == 1
    await expect(theirs).to_have_value("")
    await expect(theirs).to_be_focused()


async def test_a_deck_that_a_hotkey_overtakes_is_reported(browser, web, ladder, line):
    panel, line.holding = await line.open(browser, ladder), True
    await field(panel, "deck").fill("Ember")
    late = await line.next_form()
    await web.json(ladder["win"])
    await late.continue_()
    await expect(panel.get_by_role("alert")).to_contain_text("filled in for the next game")


async def test_quick_changes_of_appearance_all_last(browser, database, links, line):
    panel, line.holding = await line.open(browser, links), True
    await panel.get_by_text("Appearance").click()
    for choice in ("Graph", "Light", "Gold"):
        await panel.get_by_label(choice, exact=True).click()
    await (await line.next_form()).continue_()
    held, line.holding = await line.next_form(), False
    database.write(HOST, lambda store: store.cards.change(store.cards.here(), locked=True))
    await expect(panel.locator("#lock")).to_have_text("Unlock guesses")  # so a frame has come
    assert await panel.get_by_label("Gold").is_checked()
    async with panel.expect_response(lambda one: "size" in one.request.post_data):
        await panel.get_by_label("Large").click()
        await held.continue_()
    look = database.read(HOST, lambda store: store.overlays.own().look)
    assert (look.layout, look.theme, look.accent, look.size) == ("graph", "light", "gold", "large")


@pytest.mark.parametrize("arrives", [True, False])
async def test_a_press_with_no_answer_counts_once(browser, web, ladder, line, arrives):
    panel, line.holding = await line.open(browser, ladder), True
    outcome = panel.get_by_role("status")
    await panel.click("#win")
    first = await line.next_form()
    await expect(outcome).to_have_text("Win · sending…")
    await expect(panel.locator("#loss")).to_be_disabled()
    await line.cut()
    if arrives:
        await first.fetch()
    await first.abort()
    await (await line.next_form()).fulfill(status=502)
    line.is_up = True
    await expect(panel.get_by_role("alert")).to_be_hidden()
    await expect(outcome).to_have_text("Win · no answer yet, sending again…")
    await (await line.next_form()).continue_()
    await expect(outcome).to_have_text("Win · counted")
    await expect(panel.locator("#loss")).to_be_enabled()
    assert await wins(web) == 1


async def test_a_refusal_outlasts_an_outage(browser, web, ladder, line):
    panel, line.holding = await line.open(browser, ladder), True
    await panel.click("#win")
    await (await line.next_form()).abort()
    await web.json(ladder["win"])  # the host gives up on the panel
    await (await line.next_form()).continue_()
    await line.cut()
    await expect(panel.get_by_role("alert")).to_have_text(OFFLINE)
    line.is_up = True
    await expect(panel.get_by_role("alert")).to_contain_text("yours was not counted")
    await expect(panel.get_by_role("status")).to_have_text("Win · not counted")
    assert await wins(web) == 1


async def test_links_that_were_replaced_in_an_outage_say_so(browser, web, links, line):
    panel = await line.open(browser, links)
    await line.cut()
    await expect(panel.get_by_role("alert")).to_have_text(OFFLINE)
    await web.links(replace=True)
    line.is_up = True
    await expect(panel.get_by_role("alert")).to_have_text("This link has been replaced or erased.")


async def test_a_series_from_start_to_end_leaves_nothing_behind(browser, web, line):
    panel = await line.open(browser, await web.links())
    typed = {"name": "Mika 1500", "record": "2024-25", "opponent": "WD 1900", "first_to": "one"}
    for name, text in typed.items():
        await panel.fill(f"#start [name={name}]", text)
    await panel.click("#begin")
    await expect(panel.get_by_role("alert")).to_contain_text("The wins that take a series must")
    await panel.fill("[name=first_to]", "1")
    await panel.click("#begin")
    await expect(panel.locator("header")).to_contain_text("Mika vs WD")
    await expect(panel.locator("#chance")).to_have_text("9.1%")
    await field(panel, "deck").fill("Ember")
    await panel.get_by_role("button", name="2nd").click()
    await panel.click("#win")
    await expect(panel.get_by_role("status")).to_have_text("Win · counted — The series is over.")
    await expect(panel.locator("#loss")).to_be_disabled()
    await panel.click("#undo")
    await expect(panel.get_by_role("button", name="2nd", pressed=True)).to_be_enabled()
    await web.run("live end")
    await expect(panel.locator("#start")).to_be_visible()
    assert [await panel.input_value(f"#start [name={name}]") for name in typed] == [""] * 4
    await panel.get_by_role("button", name="2024-25").click()
    await panel.click("#begin")
    await expect(field(panel, "deck")).to_have_value("Ember")
    await expect(panel.get_by_role("button", name="2nd", pressed=False)).to_be_visible()


async def test_suggestions_need_nothing_that_a_dock_lacks(browser, web, line):
    for deck in ("Tide Control", "Ember", "Gale", "Bloom", "Stone"):
        await web.run("record add", result="W", record="ladder", details=f"deck={deck}")
    await web.run("live start", record="ladder")
    panel = await line.open(browser, await web.links())
    await field(panel, "deck").fill("ｃｏｎ")
    await panel.get_by_role("button", name="Tide Control").click()
    await panel.click("#win")
    await expect(panel.get_by_role("status")).to_have_text("Win · counted")
    assert await wins(web, "deck=Tide Control") == 2
    assert await panel.locator("datalist, a").count() == 0


@pytest.mark.parametrize(("language", "width"), [("en", 260), ("ja", 360)])
async def test_the_preview_fits(browser, web, database, line, language, width):
    links = await broadcast(web, database, language, *cases(language)["series"])
    panel = await line.open(browser, links, width)
    await panel.click("#look summary")
    for choice in await panel.locator("[name=layout]").all():
        await choice.click()
        await expect(panel.locator("#close-up .graphic")).to_be_in_viewport(ratio=0.999)
        assert await panel.evaluate("document.documentElement.scrollWidth") == width


async def test_choosing_title_odds_on_a_slow_line_moves_no_button(browser, web, links, line):
    panel = await line.open(browser, links)
    await panel.get_by_text("Appearance").click()
    notice, choices = panel.locator("#close-up .untitled"), panel.locator("#choices")
    place, line.holding = await choices.evaluate("one => one.offsetTop"), True
    await panel.get_by_label("Title odds").click()
    await panel.get_by_label("Gold").click()
    first, line.holding = await line.next_form(), False
    await expect(notice).to_be_hidden()  # it can't know yet
    await first.continue_()
    await expect(notice).to_contain_text("No tournament to show")
    await expect(notice).to_be_visible()
    assert await choices.evaluate("one => one.offsetTop") == place
    await hold_cup(web, replace(HOST, manages_server=True), "Aki, Ben")
    await expect(panel.locator("#close-up [data-accent=gold] .contender")).to_have_count(2)
    await expect(notice).to_be_hidden()
