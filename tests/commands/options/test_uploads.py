import time

import pytest

from tests.support.chat import buttons_of, text_of
from tests.support.samples import GAMES_CSV

pytestmark = pytest.mark.each_database

FILE = ("games.csv", GAMES_CSV)


async def test_a_preview_outlives_a_restart_and_one_undo_removes_the_import(chat):
    preview = await chat.slash("record import", file=FILE)
    assert preview.ephemeral
    await chat.restart()
    assert "At 3–1–1," in text_of(await chat.press(preview, "Import"))
    assert "now empty" in text_of(await chat.press(preview, "Undo"))


async def test_two_previews_of_one_file_import_it_once(chat):
    previews = [await chat.slash("record import", file=FILE, record="cards") for _ in range(2)]
    await chat.press(previews[0], "Import")
    assert "Nothing new" in text_of(await chat.press(previews[1], "Import"))


async def test_a_cancelled_preview_saves_nothing(chat):
    preview = await chat.slash("record import", file=FILE)
    assert buttons_of(await chat.press(preview, "Cancel")) == []
    assert "0 records" in text_of(await chat.slash("record list"))


async def test_an_old_preview_is_erased(chat, monkeypatch):
    preview = await chat.slash("record import", file=FILE)
    with monkeypatch.context() as patch:
        later = time.time() + 3601
        patch.setattr(time, "time", lambda: later)
        await chat.env.bot.upkeep.do_a_round()
    assert "has expired" in (await chat.press(preview, "Import")).content


async def test_an_export_is_a_private_attachment(chat):
    await chat.slash("record add", result="WL", record="将棋/../x")
    message = await chat.slash("record export", record="将棋/../x")
    [file] = message.attachments
    assert (message.ephemeral, file.title) == (True, "shoritsu-将棋-x")
    assert chat.requests[-1][-1]["attachments"][0]["title"] == file.title
    assert b",win," in await file.read()
