import time

import pytest
import sqlalchemy as sa

from core.store.schema import previews, uploads
from tests.support.chat import answer_to, buttons_of, menus_of, text_of
from tests.support.samples import GAMES_CSV
from tests.support.workbooks import book_of, saved

pytestmark = pytest.mark.each_database

UNCLEAR = ("games.csv", b"Opponent,Result\nAl,W\nBo,N\nCy,L\n")
LEAGUE = ("league.csv", b"Up,Down\nAl,Bo\nAl,Cy\nBo,Cy\n")


async def pick(chat, message, label, menu=0, by=None):
    return answer_to(await chat.pick(message, label, menu, by)) or message


def waiting(database):
    with database.snapshot() as connection:
        return [
            connection.scalar(sa.select(sa.func.count()).select_from(one))
            for one in (uploads, previews)
        ]


async def test_an_answer_redraws_the_preview_even_after_a_restart(chat, database):
    asked = await chat.slash("record import", file=UNCLEAR)
    assert (asked.ephemeral, asked.embeds[0].title) == (True, "What does “N” mean?")
    await chat.restart()
    preview = await pick(chat, asked, "“N” is a draw")
    assert (preview.id, waiting(database)) == (asked.id, [1, 1])
    assert "At 1–1–1," in text_of(await chat.press(preview, "Import"))
    assert waiting(database) == [0, 0]
    again = await chat.slash("record import", file=("new.csv", UNCLEAR[1] + b"Di,N\n"))
    assert "Import 1 game (0–0–1)?" in text_of(again)
    assert "What does “N” mean?" in text_of(await pick(chat, again, "Forget my answers"))


@pytest.mark.parametrize(
    ("topic", "choice", "shown"),
    [
        ("What does “draw” mean?", "“draw” is a loss", "(3–2)"),
        ("Are wins and losses the right way round?", "Swap wins and losses", "(1–3–1)"),
        ("Opponent: which column?", "deck (red, blue)", "**Opponent**: “deck”"),
        ("Date: which column?", "Do without dates", "With no dates"),
    ],
)
async def test_a_guess_can_be_changed(chat, database, topic, choice, shown):
    preview = await chat.slash("record import", file=("games.csv", GAMES_CSV))
    preview = await pick(chat, await pick(chat, preview, topic), choice)
    assert shown in text_of(preview)
    assert waiting(database) == [1, 1]


async def test_another_sheet_is_offered(chat):
    book = saved(book_of(May=[["Result"], ["W"], ["L"], ["W"]], June=[["Result"], ["L"], ["L"]]))
    preview = await chat.slash("record import", file=("log.xlsx", book))
    assert "(0–2)" in text_of(await pick(chat, preview, "Sheet “June”"))


async def test_one_of_many_players_can_be_picked_or_typed(chat):
    rows = "".join(f"p{number},p{number + 1}\n" for number in range(80))
    preview = await chat.slash("record import", file=("club.csv", f"Winner,Loser\n{rows}".encode()))
    assert [len(menu["options"]) for menu in menus_of(preview)[:2]] == [25, 25]
    form = await chat.player.click(preview, label="Type an answer")
    preview = await chat.submit(form, {"How to read it": "", "Player": "p80"}) or preview
    assert "Import 1 game (0–1)?" in text_of(preview)


@pytest.mark.parametrize(
    ("command", "options", "shown"),
    [
        ("leaderboard", {"period": "last 3"}, "Al"),
        ("versus", {"a": "Al", "b": "Cy", "first_to": 2}, "First to 2"),
    ],
)
async def test_other_commands_ask_only_the_uploader(chat, command, options, shown):
    message = await chat.slash(command, file=LEAGUE, **options)
    refusal = await pick(chat, message, "A column of winners, and one of losers", by=chat.stranger)
    assert (refusal.ephemeral, "someone else's" in refusal.content) == (True, True)
    for label in ("A column of winners, and one of losers", "Up", "Down"):  # with no values shown
        message = await pick(chat, message, label)
    assert shown in text_of(message)
    assert not message.ephemeral


async def test_a_clear_file_is_not_kept_for_a_leaderboard(chat, database):
    await chat.slash("leaderboard", file=("league.csv", b"Winner,Loser\nAl,Bo\nBo,Cy\n"))
    assert waiting(database) == [0, 0]


async def test_a_waiting_file_expires(chat, monkeypatch):
    asked = await chat.slash("record import", file=UNCLEAR)
    with monkeypatch.context() as patch:
        later = time.time() + 3601
        patch.setattr(time, "time", lambda: later)
        await chat.env.bot.upkeep.do_a_round()
    assert "no longer kept" in (await pick(chat, asked, "“N” is a draw")).content


async def test_cancelling_and_forgetting_erase_a_waiting_file(chat, database):
    first, *_ = [await chat.slash("record import", file=UNCLEAR) for _ in range(2)]
    await chat.press(first, "Cancel")
    assert waiting(database) == [1, 0]
    question = await chat.slash("forget")
    await chat.press(question, buttons_of(question)[0]["label"])
    assert waiting(database) == [0, 0]


async def test_a_waiting_file_takes_its_owners_room(chat, database, monkeypatch):
    monkeypatch.setattr(database, "_bytes_per_owner", 5_000)
    padding = b"\n" * 3_000
    assert menus_of(await chat.slash("record import", file=("a.csv", UNCLEAR[1] + padding)))
    refusal = await chat.slash("record import", file=("b.csv", UNCLEAR[1] + padding))
    assert "no room" in refusal.content
    preview = await chat.slash("record import", file=("c.csv", GAMES_CSV + padding))
    assert [button["label"] for button in buttons_of(preview)] == ["Import", "Cancel"]
