import pytest

from core.errors import ShoritsuError
from core.tournaments.typed import read_format, read_list, read_points


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("藤井 2090, 永瀬 1950，伊藤１９３０、豊島;", "藤井 2090|永瀬 1950|伊藤１９３０|豊島"),
        ("Aki Sato\r\n\nBen 30-12\n", "Aki Sato|Ben 30-12"),
        ("藤井2,090, Ben 1,800", "藤井2,090|Ben 1,800"),
        ("28-0,100-50,950,900", "28-0|100-50|950|900"),
        ('"Carlsen, Magnus 2830", Aki/Ben', "Carlsen, Magnus 2830|Aki/Ben"),
        ("A vs B, C vs. D", "A|B|C|D"),
        ("藤井 2090 永瀬 30勝12敗 Aki Sato R1500", "藤井 2090|永瀬 30勝12敗|Aki Sato R1500"),
        ("藤井　永瀬　伊藤", "藤井|永瀬|伊藤"),
        ("<@1> <@2> <@3>", "<@1>|<@2>|<@3>"),
        ("1500 1600 1700", "1500|1600|1700"),
    ],
)
def test_lists(typed, expected):
    assert read_list(typed) == expected.split("|")


@pytest.mark.parametrize(
    ("kind", "spellings"),
    [
        ("knockout", ["Knock-out", "single elimination", "トーナメント", "ＫＯ"]),
        ("round_robin", ["round_robin", "Round robin", "総当たり", "総当り戦", "リーグ戦"]),
        ("double_round_robin", ["double_round_robin", "2回総当たり", "２回戦総当たり"]),
    ],
)
def test_formats(kind, spellings):
    assert {read_format(one) for one in spellings} == {kind}


def test_points():
    assert {read_points(one) for one in ("3-1-0", "３－１－０", "3/1/0", "3, 1, 0")} == {(3, 1, 0)}
    assert {read_points(one) for one in ("1-½-0", "1-0.5-0", "1-1/2-0")} == {(1, 0.5, 0)}
    for typed in ("3-1", "0-1-3", "1-1-1", "3-0-1", "1000-1-0", "lots"):
        with pytest.raises(ShoritsuError):
            read_points(typed)
