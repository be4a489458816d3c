import pytest

from bot import coalescer
from bot.web import feeds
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
