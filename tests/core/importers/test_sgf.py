from contextlib import suppress
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import ShoritsuError
from core.importers.formats import read_game_files
from core.importers.reading import Format, SkipReason


def sgf(result="B+R", black="ann", white="bob", more="", moves=";B[pd];W[dd]"):
    return f"(;FF[4]GM[1]SZ[19]PB[{black}]PW[{white}]DT[2024-03-01,02]RE[{result}]{more}{moves})\n"


def read(text, player="ann", encoding="utf-8"):
    return read_game_files([text.encode(encoding)], player)


@pytest.mark.parametrize(
    ("written", "results"),
    [
        *[(one, ["W"]) for one in ("B+R", "B+0.5", "b+time", "Black wins by 3", "黒中押し勝ち")],
        *[(one, ["L"]) for one in ("W+", "W+Forfeit", "白3目半勝ち")],
        *[(one, ["D"]) for one in ("0", "Draw", "Jigo")],
        *[(one, []) for one in ("Void", "?", "")],
    ],
)
def test_results_are_blacks(written, results):
    assert [game.result for game in read(sgf(written)).games] == results


def test_white_sees_the_game_from_the_other_side():
    reading = read(sgf(more="EV[Spring \\] Cup]HA[2]KM[0.5]"), "bob")
    [game] = reading.games
    assert (reading.format, game.result, game.played) == (Format.SGF, "L", date(2024, 3, 1))
    seen = {"opponent": "ann", "side": "white", "tag": "Spring ] Cup"}
    assert game.details == seen | {"Board size": "19", "Handicap": "2", "Komi": "0.5"}


def test_a_reviewed_copy_is_the_same_game():
    reviewed = sgf(moves=";B[pd]C[RE[W+R\\] :)](;W[dd])(;W[dp];B[qq])")
    reading = read(sgf() + reviewed + sgf("W+R", moves=";B[qd]"))
    assert [game.result for game in reading.games] == ["W", "L"]
    assert reading.skips[SkipReason.REPEATED].places == [2]


def test_a_kanji_that_ends_in_a_backslash_closes_its_bracket():
    [game] = read(sgf(white="山田能", more="EV[名人戦の予選です]"), encoding="cp932").games
    assert game["opponent"] == "山田能"


@given(st.lists(st.sampled_from([*"();[]\\é", "PB", "B", "[ann]", "RE[B+]"]), max_size=20))
def test_damage_is_read_or_refused(pieces):
    with suppress(ShoritsuError):
        read("(;FF[4]" + "".join(pieces))
