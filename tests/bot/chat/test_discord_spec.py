"""The check that every test's requests pass through must itself be able to fail."""

import discord as library
import pytest

from tests.support import discord_spec
from tests.support.discord_spec import refusals
from tests.support.shared import shared_file
from tests.support.stand_in.api import TOKEN

CALLBACK = "/interactions/1/token/callback"


@pytest.fixture(autouse=True)
def _needs_the_description():
    shared_file("openapi.json", "discord-spec")


def answer(**data):
    return "POST", CALLBACK, {}, {"type": 4, "data": data}


def row(**button):
    return [{"type": 1, "components": [{"type": 2, "style": 1, "custom_id": "a", **button}]}]


def test_requests_at_the_limits_pass():
    fine = answer(embeds=[{"title": "x" * 256}], components=row(label="x" * 80))
    assert refusals([fine, answer(attachments=[{"id": 0}]), ("GET", "/users/@me", {}, None)]) == []


@pytest.mark.parametrize(
    "request_",
    [
        answer(embeds=[{"title": "x" * 257}]),
        answer(components=row(label="x" * 81)),
        answer(components=row(custom_id="x" * 101)),
        answer(attachments=[{"id": 0, "description": "x" * 1_025}]),
        answer(attachments=[{"id": "first"}]),
        (
            "POST",
            CALLBACK,
            {},
            {"type": 8, "data": {"choices": [{"name": "a", "value": "a"}] * 26}},
        ),
        ("POST", CALLBACK, {"with_chips": 1}, {"type": 6}),
        ("PATCH", "/channels/1/messages/2", {}, {"embeds": [{"title": "x" * 257}]}),
        ("POST", "/webhooks/1/token", {}, {"content": "x" * 2_001}),
        ("PUT", "/applications/1/commands", {}, [{"name": "x" * 33}]),
        ("GET", "/users/aki", {}, None),
    ],
)
def test_a_request_past_them_is_refused(request_):
    assert len(refusals([request_])) == 1


def test_nothing_is_checked_without_the_description(monkeypatch, tmp_path):
    monkeypatch.setattr(discord_spec, "SPEC", tmp_path / "absent.json")
    assert refusals([("GET", "/users/aki", {}, None)]) == []


async def test_what_the_simulator_lets_through_is_caught(chat, monkeypatch):
    monkeypatch.setattr("bot.chat.outgoing.shortened", lambda *_: "x" * 1_025)
    await chat.slash("rate", wins=3)
    assert refusals(chat.requests)
    chat.env.backend.http_requests.clear()  # or the fixture would fail this test


async def test_what_the_stand_in_lets_through_is_caught(discord, monkeypatch):
    monkeypatch.setattr(library.http.Route, "BASE", discord.url)
    async with library.Client(intents=library.Intents.none()) as client:
        await client.login(TOKEN)
        upload = library.File(__file__, description="x" * 1_025)
        await client.get_partial_messageable(3).send(file=upload)
    [refusal] = refusals(discord.api.requests)
    assert "$.attachments[0].description" in refusal
    discord.api.requests.clear()
