import csv
from contextlib import suppress
from datetime import date, timedelta
from io import StringIO

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import ShoritsuError
from core.importers import formats
from core.importers.errors import EmptyFileError
from core.importers.formats import game_format, read_game_files
from core.importers.reading import Format, Remark, SkipReason
from core.models import Tally
from tests.support.refusals import refused
from tests.support.shared import shared_file

KIF = (
    "開始日時：2024/05/01 09:00:00\n先手：田中\n後手：森\n手数----指手---------消費時間--\n"
    "1 ７六歩(77)\n2 ３四歩(33)\n3 ２二角成(88)\n4 同　銀(31)\n5 投了\n"
)
KI2 = (
    "開始日時：2024/05/01 09:00\n先手：田中 初段\n後手：森\n\n"
    "▲７六歩 △３四歩 ▲２二角成 △同　銀\nまで4手で後手の勝ち\n"
)
CSA = (
    "'a comment\nV2.2\nN+田中\nN-森\n$START_TIME:2024/05/01 09:00:00\nPI\n+\n"
    "+7776FU\n-3334FU\n+8822UM\n-3122GI\n%TORYO\n"
)


def pgn(result="1-0", day="2024.05.01", moves="1. e4", site="?"):
    return (
        f'[Site "{site}"]\n[Date "{day}"]\n[White "ann"]\n[Black "bob"]\n[Result "{result}"]\n\n'
        f"{moves} {result}\n\n"
    )


def read(*texts, player="ann"):
    return read_game_files([text.encode() for text in texts], player)


def sequence(games):
    return "".join(game.result for game in games)


def skipped(reading):
    return {reason: skip.places for reason, skip in reading.skips.items()}


def test_a_lichess_export():
    reading = read_game_files([shared_file("lichess.pgn").read_bytes()] * 2, None)
    assert (reading.format, reading.player) == (Format.PGN, "player")
    assert reading.remarks == {Remark.PLAYER_DETECTED, Remark.NEWEST_FIRST}
    assert reading.skips[SkipReason.REPEATED].count == 300
    assert sequence(reading.games[-5:]) == "LLLWL"
    for side, tally in {"white": Tally(69, 76, 3), "black": Tally(77, 71, 4)}.items():
        assert Tally.of(sequence(game for game in reading.games if game["side"] == side)) == tally


@pytest.mark.parametrize(
    ("name", "player", "games"),
    [
        ("shogidb2.kifu", "藤井聡太", [("W", "後手")]),
        ("20081220kyoochi.kif", "糸谷哲郎", [("W", "下手")]),
        ("meijinsen_20180508_M7_10034.kif", "羽生善治", []),
        ("2005_GPS_K-SHOGI.csa", "sente", [("W", "先手")]),
    ],
)
def test_real_shogi_files(name, player, games):
    reading = read_game_files([shared_file(name).read_bytes()], player)
    assert [(game.result, game["side"]) for game in reading.games] == games
    assert skipped(reading) == ({} if games else {SkipReason.NO_RESULT: [1]})


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932", "euc_jp"])
@pytest.mark.parametrize(
    ("text", "kind"),
    [
        (KIF, Format.KIF),
        (KI2, Format.KIF),
        (CSA, Format.CSA),
        (pgn("0-1").replace("ann", "田中").replace("bob", "森") + "{後手の勝ちです}", Format.PGN),
    ],
    ids=["kif", "ki2", "csa", "pgn"],
)
def test_every_format_however_it_is_saved(text, kind, encoding, newline):
    data = text.replace("\n", newline).encode(encoding)
    assert game_format(data) == kind
    [game] = read_game_files([data], "田中").games
    assert (game.result, game["opponent"]) == ("L", "森")


@pytest.mark.parametrize(
    "rows",
    [
        [["result", "pgn"], ["win", pgn()]],
        [[pgn(), "win"]],
        [["結果", "棋譜"], ["勝ち", KIF]],
        [["result", "kifu"], ["win", CSA]],
        [["先手", "後手", "手数", "勝者"], ["田中", "森", "64", "後手"]],
        [["先手：3勝"], ["後手：2勝"], ["日付", "結果"], ["5/1", "○"]],
        [["P1", "P2", "winner"], ["ann", "bob", "P1"]],
        [],
    ],
)
@pytest.mark.parametrize("delimiter", ",\t;")
def test_a_table_that_mentions_games_is_still_a_table(rows, delimiter):
    table = StringIO()
    csv.writer(table, delimiter=delimiter).writerows(rows)
    assert game_format(table.getvalue().encode()) is None


@pytest.mark.parametrize(
    ("text", "games", "skips"),
    [
        (pgn() * 2, "W", {SkipReason.REPEATED: [2]}),
        (pgn() + "1. e4 1-0\n", "W", {SkipReason.REPEATED: [2]}),
        (pgn() + "1. d4 0-1\n", "W", {SkipReason.OTHER_PLAYERS: [2]}),
        (pgn() + pgn(moves="1. d4"), "WW", {}),
        (pgn(moves="") * 2, "WW", {}),
        (
            pgn("*", site="lichess.org/abcd1234") + pgn(site="lichess.org/abcd1234"),
            "W",
            {SkipReason.NO_RESULT: [1]},
        ),
    ],
)
def test_games_under_the_same_headers(text, games, skips):
    reading = read(text)
    assert (sequence(reading.games), skipped(reading)) == (games, skips)


def test_a_shogi_game_is_the_same_in_every_format():
    reading = read(KIF, KI2, CSA, player="森")
    assert (sequence(reading.games), skipped(reading)) == ("W", {SkipReason.REPEATED: [2, 3]})


def test_other_files_are_counted():
    reading = read_game_files([b"read me", KIF.encode(), b"\x89PNG\r\n\x1a\n\0\0", b""], "森")
    assert (reading.format, skipped(reading)) == (Format.KIF, {SkipReason.NOT_A_GAME: [1, 3, 4]})
    with refused("That ZIP holds no PGN"):
        read("date,result\n5/1,win\n")
    with pytest.raises(EmptyFileError):
        read()


def test_a_newest_first_file_is_turned_round_within_each_day_too():
    reading = read(pgn("1-0", "2024.05.02") + pgn("0-1", "2024.05.02") + pgn("1/2-1/2"))
    assert (sequence(reading.games), reading.remarks) == ("DLW", {Remark.NEWEST_FIRST})


def test_an_undated_game_stays_beside_its_neighbour():
    reading = read(pgn() + pgn("0-1", "????.??.??") + pgn("1/2-1/2", "2024.05.02"))
    assert sequence(reading.games) == "WLD"


@given(st.permutations([date(2024, 5, 1) + timedelta(days) for days in range(6)]))
def test_games_come_out_oldest_first(days):
    reading = read("".join(pgn(day=f"{day:%Y.%m.%d}") for day in days))
    assert [game.played for game in reading.games] == sorted(days)


@pytest.mark.parametrize("text", [pgn(), KIF.replace("先手", "下手")])
def test_too_many_games(monkeypatch, text):
    monkeypatch.setattr(formats, "MAX_ROWS", 2)
    player = "ann" if "ann" in text else "森"
    assert read(text * 2, player=player).games
    with refused("rows or games"):
        read(text * 2, text, player=player)


@given(st.lists(st.sampled_from((pgn() + KIF + KI2 + CSA).split("\n")), max_size=30), st.integers())
def test_jumbled_lines_are_read_or_refused(lines, cut):
    with suppress(ShoritsuError):
        read("\n".join(lines)[:cut], player="森")
