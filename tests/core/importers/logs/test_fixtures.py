from datetime import date

import pytest

from core.importers.logs import read_event, read_league
from core.importers.tables import read_tables

SEASON = """date,home,away,result
2025-04-01,Aki,Ben,2-1
2025-04-22,Ben,Aki,
2025-04-02,Cy,Di,0-0
2025-04-08,Aki,Cy,cancelled
2025-04-09,Ben,Di,postponed
2025-04-29,Aki,TBD,
2025-04-30,Cy,,
"""


def rows(read, text):
    games = read(read_tables(text.encode()), None).games
    return [(*one.players, one.result, one.played) for one in games]


def test_a_row_with_no_result_is_a_fixture_unless_it_is_called_off_or_lacks_a_player():
    played = [("Aki", "Ben", "W", date(2025, 4, 1)), ("Cy", "Di", "D", date(2025, 4, 2))]
    to_play = [("Ben", "Di", None, date(2025, 4, 9)), ("Ben", "Aki", None, date(2025, 4, 22))]
    assert rows(read_event, SEASON) == played + to_play
    assert rows(read_league, SEASON) == played


def test_a_status_tells_a_fixture_from_a_goalless_draw():
    table = "home,away,home score,away score,status\nA,B,1,0,final\nB,C,0,0,final\n"
    table += "C,A,0,0,scheduled\nB,A,0,0,cancelled\n"
    assert [row[:3] for row in rows(read_event, table)] == [
        ("A", "B", "W"),
        ("B", "C", "D"),
        ("C", "A", None),
    ]


@pytest.mark.parametrize(
    ("header", "blank"),
    [
        ("home,away,home score,away score", ","),
        ("white,black,result", "*"),
        ("player,opponent,result", ""),
        ("先手,後手,勝者", ""),
    ],
)
def test_an_event_that_has_not_begun_is_all_fixtures(header, blank):
    table = f"{header}\nAki,Ben,{blank}\nCy,Di,{blank}\n"
    assert rows(read_event, table) == [("Aki", "Ben", None, None), ("Cy", "Di", None, None)]


def test_a_row_may_be_a_sentence():
    table = "Aki,beat,Ben\nBen,lost to,Cy\nCy,drew with,Aki\n"
    assert [row[2] for row in rows(read_league, table)] == ["W", "L", "D"]


def test_results_under_another_header_are_not_taken_for_fixtures():
    table = "player,opponent,result,mark\nAki,Ben,,W\nCy,Di,,L\nBen,Cy,,W\n"
    assert [row[2] for row in rows(read_event, table)] == ["W", "L", "W"]
