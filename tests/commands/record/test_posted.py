"""Import this file, on a message's right-click menu."""

import pytest

from tests.support.chat import answer_to, says, text_of
from tests.support.game_sites import Played, lishogi_kif
from tests.support.samples import GAMES_CSV

TABLE, PICTURE = ("games.csv", GAMES_CSV), ("board.png", b"\x89PNG")


async def import_posted(chat, *files, poster=None):
    message = await (poster or chat.player).send(chat.channel, "Today's", attachments=files)
    reply = answer_to(await chat.player.context_menu(chat.channel, "Import this file", message))
    assert reply.ephemeral
    return reply


async def test_it_is_the_commands_own_preview(chat):
    preview = await import_posted(chat, PICTURE, TABLE)
    assert text_of(preview).startswith(text_of(await chat.slash("record import", file=TABLE)))
    says(await chat.press(preview, "Import"), "At 3–1–1,")


async def test_someone_elses_file_is_said_to_be_so_and_goes_to_whoever_asked(chat, monkeypatch):
    monkeypatch.setattr(chat.env.bot, "get_user", lambda _id: None)
    monkeypatch.setattr(chat.env.bot, "fetch_user", None)  # the message itself names them
    preview = await import_posted(chat, TABLE, poster=chat.stranger)
    says(preview, "@stranger posted this file")
    await chat.press(preview, "Import")
    says(await chat.slash("record list"), "1 record")
    says(await chat.slash("record list", by=chat.stranger), "0 records")


@pytest.mark.parametrize(
    ("files", "english", "japanese"),
    [
        ((), "no file that I can import", "インポートできるファイルがありません"),
        ((PICTURE,), "can't read pictures", "画像は読み取れません"),
        ((TABLE, ("戦績.csv", GAMES_CSV)), "“games.csv”, “戦績.csv”", "「戦績.csv」"),
    ],
)
async def test_a_message_with_no_one_file_is_refused(chat, files, english, japanese):
    says(await import_posted(chat, *files), english)
    chat.speak("ja")
    says(await import_posted(chat, *files), japanese)


async def test_several_game_files_come_in_together(chat):
    games = [Played(one, 17e8 + at * 999, 0, f"Rival{at}") for at, one in enumerate("WWL")]
    files = [("棋譜.kif", lishogi_kif("Ann", game).encode()) for game in games]
    says(await chat.press(await import_posted(chat, *files), "Import"), "At 2–1,")


async def test_it_counts_as_an_upload(chat):
    for _ in range(10):
        await import_posted(chat)
    says(await import_posted(chat, TABLE), "more than I take from one person")


async def test_a_japanese_file_keeps_its_name(chat):
    file = ("将棋部 v1.2.csv", b"winner,loser\nAnn,Ben\nBen,Cy\nCy,Ann\n")
    says(await chat.slash("leaderboard", file=file), "将棋部 v1.2.csv")
    preview = await chat.slash("record import", file=file, league=True)
    assert preview.embeds[0].author.name == "将棋部 v1.2"
