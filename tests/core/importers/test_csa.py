from datetime import datetime
from itertools import count

import pytest

from core.importers.csa import read_csa
from core.models import Result

HEAD = "V2.2\nN+ann\nN-bob\n"
SENTE_TO_MOVE = f"{HEAD}PI\n+\n+7776FU\nT3\n-3334FU,T5\n"
GOTE_TO_MOVE = f"{SENTE_TO_MOVE}+8822UM\n"


def read(text):
    return list(read_csa(text, count(1)))


def only(text):
    [pairing] = read(text)
    return pairing


@pytest.mark.parametrize(
    ("endings", "on_sentes_turn", "on_gotes_turn"),
    [
        ("%TORYO %TIME_UP %ILLEGAL_MOVE %TSUMI %TORYO,T9", Result.LOSS, Result.WIN),
        ("%KACHI", Result.WIN, Result.LOSS),
        ("%+ILLEGAL_ACTION", Result.LOSS, Result.LOSS),
        ("%-ILLEGAL_ACTION", Result.WIN, Result.WIN),
        ("%SENNICHITE %JISHOGI %HIKIWAKE %MAX_MOVES", Result.DRAW, Result.DRAW),
        ("%CHUDAN %MATTA %FUZUMI %ERROR T1 'no,%TORYO", None, None),
    ],
)
def test_endings(endings, on_sentes_turn, on_gotes_turn):
    for ending in endings.split():
        assert only(SENTE_TO_MOVE + ending).result == on_sentes_turn
        assert only(GOTE_TO_MOVE + ending).result == on_gotes_turn


@pytest.mark.parametrize(
    "summary", ["oute_sennichite:ann lose:bob win", "time up:bob win:ann lose"]
)
def test_floodgates_summary_has_the_last_word(summary):
    assert only(f"{GOTE_TO_MOVE}%SENNICHITE\n'summary:{summary}").result == Result.LOSS


@pytest.mark.parametrize(
    "position",
    [
        "PI82HI22KA",
        "P1-KY-KE-GI-KI-OU-KI-GI-KE-KY\nP3" + "-FU" * 9 + "\nP7" + "+FU" * 9 + "\n"
        "P8 * +KA *  *  *  *  * +HI * \nP9+KY+KE+GI+KI+OU+KI+GI+KE+KY",
    ],
)
def test_a_handicap_game(position):
    pairing = only(f"{HEAD}{position}\n-\n%TORYO")
    assert ((pairing["side"], pairing["opponent_side"]), pairing.result) == (
        ("下手", "上手"),
        Result.WIN,
    )


def test_headers():
    pairing = only(
        "N+Lee, Ann,N-bob\n$EVENT:wdoor+floodgate-300-10F+ann+bob+20240501090000\n"
        "$START_TIME:2024/05/01 09:00:00\n'white_rate:bob+0a1b:3447.5\nPI,+,+7776FU,T1,%TORYO"
    )
    assert (pairing["player"], pairing["opponent"], pairing.result) == (
        "Lee, Ann",
        "bob",
        Result.WIN,
    )
    assert pairing.played == datetime.fromisoformat("2024-05-01 09:00")
    assert (pairing["tag"], pairing["rating"], pairing["opponent_rating"]) == (
        "floodgate-300-10F",
        "",
        "3447.5",
    )


@pytest.mark.parametrize("between", ["/\n", ""])
def test_games_joined_in_one_file(between):
    text = between.join([f"{GOTE_TO_MOVE}%TORYO\n", GOTE_TO_MOVE, f"{SENTE_TO_MOVE}%TORYO\n", ""])
    assert [one.result for one in read(text)] == [Result.WIN, None, Result.LOSS]
