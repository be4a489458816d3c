import pytest

from core.importers.standings import read_standings
from core.importers.tables import read_tables
from core.models import Tally
from tests.support.refusals import refused


def read(text, columns=None):
    return read_standings(read_tables(text.encode()), columns)


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("name,wins,losses,draws\nAnn,1200,3,1\nBo,4,5,0", None),
        ("Pos,Club,P,W,D,L,Pts\n1,Ann,1204,1200,1,3,9\n2,Bo,9,4,0,5,8", None),
        ("Player;Games Played;WON;Ties\nAnn;1,204;1 200;1\nBo;9;4.0;", None),
        (
            "春季リーグ\n\n順位,氏名,勝,敗,分\n1,Ann,１２００,３,１\n2,Bo,4勝,5敗,-\n,合計,1204,8,1",
            None,
        ),
        ("name;w;l;d\nAnn;1.200;3.00E+00;1\nBo;4;5;0", None),
        ("棋士,成績\nAnn,1200勝3敗1分\nBo,4勝5敗", None),
        ("Rank\tWho\tRecord\n1\tAnn\t1200-3-1\n2\tBo\t4-5", None),
        ("who,up,down,level\nAnn,1200,3,1\nBo,4,5,0", "wins=up, losses=down draws=level"),
        ("who,up,all,level\nAnn,1200,1204,1\nBo,4,9,0", "名前＝who、勝ち＝up、試合数＝all、分=D"),
        ("Ann,1200,3,1\nBo,4,5,0", "name=A, wins=B, losses=C, draws=D"),
    ],
)
def test_standings_as_people_keep_them(text, columns):
    found = read(text, columns)
    assert (found.names, found.tallies) == (["Ann", "Bo"], [Tally(1200, 3, 1), Tally(4, 5)])


def test_a_name_in_two_columns():
    assert read("姓,名,勝,敗\n山田,太郎,3,1\n山田,花子,2,2").names == ["山田 太郎", "山田 花子"]


def test_doubtful_rows_are_counted():
    found = read("team,games,wins,losses\nEast,,,\nAnn,3,3,\nBo,9,4,4\nCy,2,1,1")
    assert (found.left_out, found.blanks, found.mismatched) == (1, 1, 1)
    assert found.tallies == [Tally(3, 0), Tally(4, 4), Tally(1, 1)]


@pytest.mark.parametrize("cell", ["-3", "2.5", "1.000", "n/a", "10000001"])
def test_a_cell_that_is_no_count_is_named(cell):
    with refused("as a count of games", header="losses", row=3, text=cell):
        read(f"name,wins,losses\nAnn,3,1\nBo,2,{cell}")


@pytest.mark.parametrize(
    ("text", "columns", "error"),
    [
        ("name,wins,games\nAnn,5,3\nBo,1,2", None, "the games played in the column"),
        ("wins,losses\n5,3\n1,2", None, "no column of names"),
        ("name,wins,losses\nAnn,5,3", "wins=won", "no column called"),
    ],
)
def test_refusals(text, columns, error):
    with refused(error):
        read(text, columns)


@pytest.mark.parametrize(
    "text", ["win,lose\nAnn,Bo\nBo,Cy", "home,away,勝敗\nAnn,Bo,3-1\nBo,Cy,0-2", "a,b\n1,2"]
)
def test_other_tables_are_not_standings(text):
    assert read(text) is None
