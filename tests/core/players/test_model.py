import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import ShoritsuError
from core.models import History, Tally
from core.players.model import Player, read_player

RECORD = History(Tally(400, 85))


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("2090", Player(rating=2090)),
        ("R32", Player(rating=32)),
        ("400-85", Player(typed=RECORD)),
        ("藤井 2090", Player("藤井", 2090)),
        ("藤井　２０９０", Player("藤井", 2090)),
        ("藤井2090", Player("藤井", 2090)),
        ("藤井（R2090）", Player("藤井", 2090)),
        ("Magnus Carlsen (2,830)", Player("Magnus Carlsen", 2830)),
        ("D 1850", Player("D", 1850)),
        ("Won: 1,900", Player("Won", 1900)),
        ("D (1850)", Player("D", 1850)),
        ("L 400-85", Player("L", typed=RECORD)),
        ("W 28", Player(typed=History(Tally(28, 0)))),
        ("Aki: Elo 1500", Player("Aki", 1500)),
        ("Schalke 04 1650", Player("Schalke 04", 1650)),
        ("<@12> 1500", Player("<@12>", 1500)),
        ("藤井 400-85", Player("藤井", typed=RECORD)),
        ("藤井400勝85敗", Player("藤井", typed=RECORD)),
        ("Aki 400W 85L", Player("Aki", typed=RECORD)),
        ("Team 7 400-85", Player("Team 7", typed=RECORD)),
    ],
)
def test_a_name_may_come_with_a_rating_or_a_record(typed, expected):
    assert read_player(typed) == expected


@pytest.mark.parametrize("name", ["Player 2", "p1500", "Mono W", "Alex (2)", "cup 3/4", "49ers"])
def test_a_name_that_only_has_a_figure_in_it_stays_whole(name):
    assert read_player(name) == Player(name)


@given(st.text("aR藤 (（)-:0123456789勝敗"))
def test_any_text_is_a_player_or_is_refused(typed):
    try:
        player = read_player(typed)
    except ShoritsuError:
        return
    assert player.name in " ".join(typed.split())
    assert player.rating is None or player.typed is None
