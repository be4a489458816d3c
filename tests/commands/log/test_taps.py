"""A game's taps: each press here is one, and none opens a menu."""

import pytest

from core.models import Caller
from tests.support.chat import menus_of, text_of

KNOWN = {"deck": "Ember", "opponent deck": "Tide", "side": "first"}


@pytest.fixture
def games(chat, database):
    def read(store):
        return [game.details for game in store.games.load(store.records.default())]

    return lambda: database.read(Caller(chat.player.id), read)


@pytest.fixture
async def known(chat):
    for deck in ("Gale", "Ember"):
        await chat.slash(
            "record add", result="win first", details=f"deck={deck}, opponent deck=Tide"
        )


def rows(panel):
    return [[one.get("label", "menu") for one in row["components"]] for row in panel.components]


@pytest.mark.usefixtures("known")
async def test_a_game_with_a_coin_takes_three(chat, games):
    panel = await chat.slash("log", details="coin")
    assert rows(panel) == [
        ["menu"],
        ["Tide"],
        ["heads", "tails", "New…"],
        ["1st win", "1st loss", "Draw"],
        ["2nd win", "2nd loss", "Undo", "Recap", "Set up"],
    ]
    for label in ("Tide", "heads", "1st win"):
        await chat.press(panel, label)
    assert games()[-1] == KNOWN | {"coin": "heads"}
    assert ["heads", "tails", "New…"] in rows(panel)

    opened = await chat.player.click(panel, label="New…")  # the deck has lost its menu
    picker = opened.modal["components"][-1]
    [gale] = [one["value"] for one in picker["component"]["options"] if one["label"] == "Gale"]
    await chat.submit(opened, {picker["label"]: [gale]})
    assert "**Next game**: playing Gale" in text_of(panel)


@pytest.mark.usefixtures("known")
async def test_a_rating_is_typed_with_the_result(chat, games):
    panel = await chat.slash("log", details="coin, rating")
    assert [menu["placeholder"] for menu in menus_of(panel)] == ["opponent deck"]

    async def win(rating):
        opened = await chat.player.click(panel, label="1st win")
        return await chat.submit(opened, {"Your rating after it": rating})

    for label in ("Tide", "tails"):
        await chat.press(panel, label)
    assert "as a rating" in (await win("gold")).content
    assert "whole rating" in (await win("+16")).content
    await win("１，５００")
    await win("＋16")
    assert games()[2:] == [
        KNOWN | {"coin": "tails", "rating": "1500"},
        {"deck": "Ember", "side": "first", "rating": "1516"},
    ]
    await chat.press(panel, "Undo")
    await win("")
    assert games()[3:] == [{"deck": "Ember", "side": "first"}]


async def test_a_rating_is_never_carried_to_the_next_game(chat, games):
    for _ in range(2):
        await chat.slash("log", result="win", **({} if _ else {"details": "rating=1500"}))
    assert games() == [{"rating": "1500"}, {}]
