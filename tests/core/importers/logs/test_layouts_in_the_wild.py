"""Layouts that sites and trackers export. Tables are on one line, with `|` between their rows."""

import pytest

from core.importers.logs import read_log
from core.importers.reading import SkipReason
from core.importers.tables import read_tables


def read(text, player=None, columns=None):
    return read_log(read_tables(text.replace("|", "\n").encode()), player, columns)


def sequence(reading):
    return "".join(game.result for game in reading.games)


WIN_THEN_TWO_LOSSES_THEN_DRAW = {
    "newest event first, rounds in order": "Date,Round,Result|2024-03-09,1,L|2024-03-09,2,D"
    "|2024-03-02,1,W|2024-03-02,2,L",
    "oldest event first, final on top": "Date,match_num,Result|2024-03-02,8,L|2024-03-02,7,W"
    "|2024-03-09,8,D|2024-03-09,7,L",
    "newest first throughout": "Date,Round,Result|2024-03-09,2,D|2024-03-09,1,L"
    "|2024-03-02,2,L|2024-03-02,1,W",
    "numbers that only count rows": "Game,Date,Result|1,2024-03-09,D|2,2024-03-09,L"
    "|4,2024-03-02,L|5,2024-03-02,W",
    "times of day that run both ways": "Date,Time,Result|2024-03-02,4:10 PM,L"
    "|2024-03-02,11:30 AM,W|2024-03-09,1:00 PM,L|2024-03-09,2:00 PM,D",
}


@pytest.mark.parametrize("layout", WIN_THEN_TWO_LOSSES_THEN_DRAW)
def test_order_within_a_day(layout):
    assert sequence(read(WIN_THEN_TWO_LOSSES_THEN_DRAW[layout])) == "WLLD"


@pytest.mark.parametrize(
    "text",
    [
        "Winner/tie,Loser/tie,PtsW,PtsL|Al,Bo,21,7|Cy,Al,10,10|Al,Cy,,",
        "Home,Away,Home score,Away score,Status|Al,Bo,2,1,Final|Cy,Al,0,0,Final|Al,Cy,0,0,Upcoming",
        "ホーム,スコア,アウェイ,状態|Al,2-1,Bo,終了|Cy,0-0,Al,終了|Al,0-0,Cy,試合前",
    ],
)
def test_fixtures_are_not_games(text):
    reading = read(text, "Al")
    assert sequence(reading) == "WD"
    assert reading.skips[SkipReason.NO_RESULT].places == [4]


@pytest.mark.parametrize(
    ("cell", "played"),
    [
        ("June 8 2024 noon", "2024-06-08 12:00:00"),
        ("June 8 2024 midnight", "2024-06-08 00:00:00"),
        ("24/05/03(金・祝)", "2024-05-03"),
        ("5/3（金）", "2024-05-03"),
    ],
)
def test_dates_as_sites_print_them(cell, played):
    [game] = read(f"Date,Result|{cell},W", columns="year=2024").games
    assert str(game.played) == played


def test_match_scores_with_drawn_games():
    assert sequence(read("Deck,Result|Burn,2-1|Burn,0-2-0|Tron,1-1-1|Tron,1-0-1")) == "WLDW"


def test_a_shogi_opponent():
    assert [game["opponent"] for game in read("勝敗,対局相手|○,甲|●,乙").games] == ["甲", "乙"]
