import pytest
from playwright.async_api import expect

from bot import coalescer
from bot.web import feeds
from tests.support.browser import browser_path, chromium
from tests.support.overlay_pictures import SCREEN
from tests.support.stand_in import PATIENCE_SECONDS
from tests.support.web import served


@pytest.fixture
async def web(database, monkeypatch):
    monkeypatch.setattr(feeds, "REST_SECONDS", 0)
    monkeypatch.setattr(coalescer, "RETRY_SECONDS", 0)
    async with served(database) as running:
        yield running


@pytest.fixture
async def links(web):
    """With a card running at 28–0."""
    await web.run("live start", name="Fujii", wins=28)
    return await web.links()


@pytest.fixture
async def browser():
    """Any script's error, breach of the policy or request to another host fails the test."""
    if not browser_path():
        pytest.skip("it needs Chromium, which .ci/run installs")
    expect.set_options(timeout=1000 * PATIENCE_SECONDS)
    faults = []

    def heard(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def requested(request):
        if not request.url.startswith(("http://127.0.0.1:", "file:")):
            faults.append(request.url)

    async with chromium() as running:
        context = await running.new_context(viewport=SCREEN)
        context.set_default_timeout(1000 * PATIENCE_SECONDS)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", heard)
        context.on("request", requested)
        yield context
    assert not faults
