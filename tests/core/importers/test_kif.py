from datetime import date, datetime
from itertools import count

import pytest

from core.importers.kif import read_kif
from core.models import Result

EVEN = "手合割：平手　　\n先手：ann\n後手：bob\n"
HANDICAP = "手合割：角落ち\n下手：ann\n上手：bob\n"
DIAGRAM = (
    "後手の持駒：なし\n  ９ ８ ７ ６ ５ ４ ３ ２ １\n+---------------------------+\n"
    "| ・ ・ ・ ・v玉 ・ ・ ・ ・|一\n+---------------------------+\n先手の持駒：金\n"
)
MOVES = ["７六歩(77)", "３四歩(33)", "２二角成(88)", "同　銀(31)"]


def game(moves, ending=None, head=EVEN, start=1):
    played = enumerate([*MOVES[:moves], *filter(None, [ending])], start)
    lines = [f"{number:4} {move}   ( 0:01/00:00:01)\n" for number, move in played]
    return f"{head}手数----指手---------消費時間--\n{''.join(lines)}"


def read(text):
    return list(read_kif(text, count(1)))


def only(text):
    [pairing] = read(text)
    return pairing


@pytest.mark.parametrize(
    ("endings", "on_sentes_turn", "on_gotes_turn"),
    [
        ("投了 詰み 切れ負け 時間切れ Time-up 反則負け", Result.LOSS, Result.WIN),
        ("反則勝ち 入玉勝ち", Result.WIN, Result.LOSS),
        ("千日手 持将棋", Result.DRAW, Result.DRAW),
        ("中断 封じ手 不詰", None, None),
    ],
)
def test_an_ending_is_read_for_the_side_to_move(endings, on_sentes_turn, on_gotes_turn):
    for ending in endings.split():
        assert only(game(2, ending)).result == on_sentes_turn
        assert only(game(3, ending)).result == on_gotes_turn
        assert only(game(2, ending, HANDICAP)).result == on_gotes_turn


@pytest.mark.parametrize(
    ("text", "result"),
    [
        (game(3), None),
        (game(3, "投了", "先手：ann\n後手：bob\n下手：\n上手：\n"), Result.WIN),
        (game(0, "不戦勝"), None),
        (game(0, "不戦敗") + "まで0手で後手の勝ち", None),
        (game(3, "投了") + "まで3手で後手の勝ち", Result.LOSS),
        (game(3) + "まで3手で時間切れにより先手の勝ち", Result.WIN),
        (game(3) + "まで3手で先手の反則負け", Result.LOSS),
        (game(3) + "まで3手で先手の反則により後手の勝ち", Result.LOSS),
        (game(3) + "まで3手で千日手", Result.DRAW),
        (game(3) + "まで3手で中断", None),
        (game(3) + "*時間切れにて終局", Result.WIN),
        (game(3) + "*反則手にて終局", Result.LOSS),
        (game(3) + "*接続切れにて終局", None),
        (game(3, head=EVEN + "勝者：△\n"), Result.LOSS),
        (game(3) + "*まで3手で先手の勝ち\n*先手：cy\n# 4 投了", None),
        (game(3, "投了") + "\n変化：3手\n   3 投了\nまで2手で後手の勝ち", Result.WIN),
        (game(3) + "\n変化：3手\n   3 投了", None),
        (game(1, "投了", EVEN + DIAGRAM), Result.WIN),
        (game(1, "投了", EVEN + DIAGRAM + "後手番\n"), Result.LOSS),
        (game(1, "投了", EVEN + DIAGRAM + "手数＝71  ▲６二角成  まで\n後手番\n", 72), Result.LOSS),
        (game(1, "投了", HANDICAP + DIAGRAM + "下手番\n"), Result.WIN),
        (EVEN + "▲７六歩    △３四歩\n▲２二角成\nまで3手で詰み", Result.WIN),
    ],
)
def test_results(text, result):
    assert only(text).result == result


def test_a_handicap_game_may_name_its_players_as_an_even_one_does():
    pairing = only(game(1, "投了", EVEN.replace("平手", "二枚落ち")))
    assert (pairing["player"], (pairing["side"], pairing["opponent_side"]), pairing.result) == (
        "ann",
        ("下手", "上手"),
        Result.LOSS,
    )


def test_headers():
    head = "棋戦：R対局\n戦型：矢倉\n先手：ann(970)\n後手:羽生　善治竜王\n先手省略名：a\n"
    pairing = only(game(2, "投了", head))
    assert (pairing["player"], pairing["opponent"]) == ("ann", "羽生 善治竜王")
    assert (pairing["rating"], pairing["opponent_rating"]) == ("970", "")
    assert (pairing["tag"], pairing["戦型"]) == ("R対局", "矢倉")


@pytest.mark.parametrize(
    ("header", "played"),
    [
        ("開始日時：1999/07/15(木) 19:07:12", datetime.fromisoformat("1999-07-15 19:07:12")),
        ("開始日時：2017/03/13 ??:??", date(2017, 3, 13)),
        ("対局日：2008年12月20日", date(2008, 12, 20)),
        ("開始日時：不明", None),
    ],
)
def test_dates(header, played):
    assert only(game(2, "投了", f"{header}\n{EVEN}")).played == played


def test_players_without_names_go_by_their_sides():
    pairing = only(game(2, "投了", "先手：\n後手：\n"))
    assert (pairing["player"], pairing["opponent"]) == ("先手", "後手")


def test_games_joined_in_one_file():
    text = game(3, "投了") + "変化：3手\n3 投了\n" + game(1) + game(3, "投了", HANDICAP)
    assert [one.result for one in read(text)] == [Result.WIN, None, Result.LOSS]


def test_a_game_over_two_days_is_dated_by_the_first():
    text = "開始日時：2019/06/04･05日\n先手：甲\n後手：乙\n▲２六歩\nまで1手で先手の勝ち\n"
    [game] = read_kif(text, count(1))
    assert str(game.played) == "2019-06-04"
