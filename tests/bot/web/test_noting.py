"""The deck and side that the panel and the hotkeys save a game with."""

import pytest

from tests.support.databases import every_row
from tests.support.web import HOST, frame_where

NAMES = "deck", "opponent deck", "side"


async def note(web, links, name, value, card=1):
    fields = {"card": card, "name": name, "value": value}
    return await web.fetch(f"{links['panel']}/note", "POST", json=fields)


def filled(content):
    return {one["name"]: one["value"] for one in content["notes"]}


def saved(database):
    def read(store):
        games = store.games.latest(store.records.named("ladder"), 10, NAMES)
        return [(game.result, *(game[name] for name in NAMES)) for game in games]

    return database.read(HOST, read)


@pytest.mark.each_database
async def test_the_deck_lasts_and_the_rest_holds_for_one_game(web, database):
    await web.run("live start", record="ladder")
    links = await web.links()
    for name, value in zip(NAMES, (" Ember ", "Tide", "second"), strict=True):
        assert await note(web, links, name, value) == (204, "")
    async with web.socket(links["view"]) as socket:
        assert "Ember" not in str(await frame_where(socket))
    for key in ("win", "undo", "loss", "draw"):
        await web.json(links[key])
    assert saved(database) == [("L", "Ember", "Tide", "second"), ("D", "Ember", "", "")]


async def test_the_panel_and_log_share_a_sheet(web, database):
    await web.run("record add", result="W", record="ladder", details="deck=Ember")
    await web.run("live start", record="ladder")
    links = await web.links()
    await web.json(links["loss"])
    async with web.socket(links["panel"]) as panel, web.socket(links["view"]) as view:
        assert filled(await frame_where(panel))["deck"] == ""
        await web.run("log", record="ladder", details="deck=Gale")
        assert filled(await frame_where(panel))["deck"] == "Gale"
        await note(web, links, "deck", "ＥＭＢＥＲ")
        await web.run("log", record="ladder", result="win")
        await frame_where(view, lambda content: content["scene"]["count"]["text"] == "1–1")
    assert [game[:2] for game in saved(database)] == [("W", "Ember"), ("L", ""), ("W", "Ember")]


@pytest.mark.slow
async def test_typing_does_not_use_up_the_presses(web):
    await web.run("live start", record="ladder")
    links = await web.links()
    for _ in range(121):
        await note(web, links, "deck", "Ember", card=2)
    assert (await web.json(links["win"]))["counted"]


async def test_what_the_card_settles_is_not_asked(web, database):
    await web.run("record add", result="W", record="ladder", details="deck=Ember")
    await web.run("log", record="ladder", details="deck=Gale")
    await web.run("live start", record="ladder", where="deck=Ember")
    links = await web.links()
    async with web.socket(links["panel"]) as panel:
        assert list(filled(await frame_where(panel))) == ["opponent deck"]
    await web.json(links["loss"])
    assert saved(database)[-1] == ("L", "Ember", "", "")


@pytest.mark.parametrize(
    ("record", "name", "value", "card", "cause"),
    [
        ("28-0", "deck", "Ember", 1, "no longer on the panel"),
        ("ladder", "coin", "heads", 1, "no longer on the panel"),
        ("ladder", "side", "third", 1, "no longer on the panel"),
        ("ladder", "deck", "x" * 201, 1, "too long"),
        ("ladder", "deck", "Ember", 2, "card changed"),
    ],
)
async def test_a_bad_note_changes_nothing(web, database_url, record, name, value, card, cause):
    await web.run("live start", record=record)
    links = await web.links()
    before = every_row(database_url)
    status, text = await note(web, links, name, value, card)
    assert (status, cause in text) == (409, True), text
    assert every_row(database_url) == before
