"""Menus and forms in general, through a button that borrows the place of /rate's."""

import asyncio

import pytest

from bot.chat import responding
from commands.kit.reply import DECLARED_ACTIONS, Button, Form, Input, Menu, Reply, action
from tests.support.chat import answer_to, menus_of

QUESTIONS = [
    Input("name", "Name", answer="Ann"),
    Input("note", "N" * 46, "H" * 101, required=False),
    Input("side", "Side", answer="b", choices={"w": "White", "b": "Black"}),
]


@action("offer")
async def offer(_ctx, *_arguments):
    return Reply(
        "Offer",
        buttons=[Button("Ask", ask.call(0), row=2), Button("Dawdle", ask.call(0.2), row=2)],
        menus=[
            Menu("One", [Button("Seven", echo.call(7))], row=0),
            Menu("Two", [Button("Eight", echo.call(8)), Button("New", ask.call(0))], row=1),
        ],
    )


@action("ask")
async def ask(_ctx, seconds):
    await asyncio.sleep(seconds)
    return Reply("T" * 46, form=Form(QUESTIONS, echo.call(9)))


@action("echo")
async def echo(ctx, number):
    return Reply(" ".join([str(number), *map("=".join, ctx.filled.items())]))


@pytest.fixture
async def message(chat, monkeypatch):
    monkeypatch.setitem(DECLARED_ACTIONS, "rate", offer)
    return await chat.press(await chat.slash("rate", wins=1), "β = 1")


async def test_each_menu_has_its_row_and_its_choices(chat, message):
    assert [menu["placeholder"] for menu in menus_of(message)] == ["One", "Two"]
    assert [len(row["components"]) for row in message.components] == [1, 1, 2]
    await chat.pick(message, "Eight", menu=1)
    assert message.embeds[0].title == "8"


async def test_a_form_from_a_menu_outlives_a_restart(chat, message):
    opened = await chat.pick(message, "New", menu=1)
    assert (opened.modal["title"], message.embeds[0].title) == ("T" * 44 + "…", "Offer")
    await chat.restart()
    await chat.submit(opened, {"Name": "Bo", "Side": ["w"]})
    assert message.embeds[0].title == "9 name=Bo note= side=w"


async def test_a_bystanders_form_is_answered_privately(chat, message):
    opened = await chat.stranger.click(message, label="Ask")
    copy = await chat.submit(opened, {"Name": "Cy", "Side": ["b"]}, by=chat.stranger)
    assert (copy.ephemeral, copy.embeds[0].title) == (True, "9 name=Cy note= side=b")
    assert message.embeds[0].title == "Offer"


async def test_a_form_never_follows_a_deferral(chat, message, monkeypatch):
    monkeypatch.setattr(responding, "DEFER_AFTER_SECONDS", 0.01)
    result = await chat.player.click(message, label="Dawdle")
    assert result.modal is None
    assert answer_to(result).ephemeral
    assert "too slow" in answer_to(result).content
    assert message.embeds[0].title == "Offer"
