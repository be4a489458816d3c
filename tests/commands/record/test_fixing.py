"""/record history's lines, and the menu that opens a game."""

import pytest

from tests.support.chat import buttons_of, menus_of, text_of
from tests.support.phone import wrapped_lines
from tests.support.rated import rated


async def opened(chat, at=0, **options):
    message = await chat.slash("record history", **options)
    await chat.pick(message, menus_of(message)[0]["options"][at]["label"])
    return message


async def edit(chat, game, changes):
    """Discord sends what a form started with, and the simulator does not."""
    form = await chat.player.click(game, label="Edit…")
    given = {one["label"]: one["component"].get("value") or "" for one in form.modal["components"]}
    await chat.submit(form, given | changes)


@pytest.mark.parametrize("code", ["en", "ja"])
async def test_a_game_takes_one_line_of_a_phone(chat, code):
    preview = await chat.slash("record import", file=("log.csv", rated(code)))
    await chat.press(preview, buttons_of(preview)[0]["label"])
    chat.speak(code.replace("en", "en-US"))
    lines = (await chat.slash("record history")).embeds[0].description.replace("*", "")
    assert wrapped_lines(lines) == 10


@pytest.mark.each_database
async def test_a_game_is_fixed_or_removed_and_each_can_be_undone(chat):
    await chat.slash("record add", result="LL")
    await chat.slash("record add", result="win vs Tide first", details="deck=Ember, turns=9")
    before = await chat.whole_text(await chat.slash("record history"))

    game = await opened(chat)
    assert all(part in text_of(game) for part in ("Game 3", "turns: 9"))
    assert "At 0–3" in text_of(await chat.press(game, "Make it a loss"))
    assert "At 1–2" in text_of(await chat.press(game, "Undo"))

    game = await opened(chat)
    await edit(chat, game, {"opponent deck": "Gale", "turns": "", "date": "2020-01-02"})
    [now] = (line for line in text_of(game).splitlines() if line.startswith("**Now**"))
    assert now.endswith("win · 2020-01-02 · opponent deck: Gale · side: first · deck: Ember")
    await chat.slash("record undo")

    game = await opened(chat, 1)
    assert "At 1–1" in text_of(await chat.press(game, "Remove"))
    await chat.slash("record undo")
    assert await chat.whole_text(await chat.press(game, "Back to the list")) == before


async def test_back_keeps_the_page_and_the_filter_and_a_removal_checks_its_game(chat):
    await chat.slash("record add", result="W" * 12, tag="x" * 38)
    await chat.slash("record add", result="L")
    game = await opened(chat, page=2, where="tag=" + "x" * 38)
    await edit(chat, game, {})
    assert "Game 2" in text_of(game)
    await chat.slash("record edit", number=2, result="loss")
    assert "has changed since" in text_of(await chat.press(game, "Remove"))
    assert "Page 2 of 2" in text_of(await chat.press(game, "Back to the list"))
    assert "11–1 in 12 games" in text_of(game)


async def test_only_whoever_may_write_can_open_a_game(chat):
    await chat.slash("record add", result="W")
    await chat.slash("record share")
    assert not menus_of(
        await chat.slash("record history", record="main (@player)", by=chat.stranger)
    )
    game = await opened(chat, private=False)
    for label in ("Make it a loss", "Edit…", "Remove"):
        assert (await chat.press(game, label, by=chat.stranger)).content
    assert "At 1–0" in text_of(await chat.slash("rate"))


async def test_a_leagues_game(chat):
    await chat.slash("record create", name="cup", league=True)
    await chat.slash("record add", record="cup", result="W", player="Ann", opponent="Ben")
    game = await opened(chat, record="cup")
    await edit(chat, game, {"opponent": "Cy"})
    assert "Ann beat Cy" in text_of(await chat.press(game, "Back to the list"))
