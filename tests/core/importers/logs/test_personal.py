"""Tables are written on one line, with `|` between their rows."""

from datetime import date
from itertools import groupby

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.games.model import Game
from core.importers import errors
from core.importers.logs import read_log
from core.importers.reading import Remark, SkipReason
from core.importers.tables import read_tables
from core.models import Result, Tally
from tests.support.refusals import refused
from tests.support.shared import shared_file


def read(text, columns=None, player=None):
    return read_log(read_tables(text.replace("|", "\n").encode()), player, columns)


def sequence(games):
    return "".join(game.result for game in games)


def test_fujii():
    games = read_log(read_tables(shared_file("fujii.csv").read_bytes()), None, None).games
    streaks = [len(list(run)) for result, run in groupby(sequence(games)) if result == "W"]
    assert (Tally.of(sequence(games)), max(streaks), streaks[-1]) == (Tally(168, 32), 29, 5)
    for side, tally in (("先", Tally(77, 10)), ("後", Tally(91, 22))):
        assert Tally.of(sequence(game for game in games if game["side"] == side)) == tally


WIN_LOSS_WIN = {
    "no header": "W|L|W",
    "no header, and names": "Al,勝ち|Bo,負け|Cy,勝ち",
    "a header that is a result": "Deck,Win|a,Win|b,Loss|a,Win",
    "unheaded margins": "G,,Opp,|1,@,AA,W (+6)|2,,BB,L (-3)|3,,CC,W (+1)",
    "scores with the winner's first": "Opponent,Result|a,W 9-2|b,L 7-3|c,W-ot",
    "manners of winning": "相手,勝敗|甲,逆転勝ち|乙,時間切れ負け|丙,WIN!",
    "a coin toss": "コイントス,デュエル,相手|勝ち,勝ち,甲|勝ち,負け,乙|負け,勝ち,甲",
    "best of three": "Deck,G1,G2,G3,Match|a,W,W,,W|a,W,L,L,L|a,L,W,W,W",
    "a form's question": "Opponent,Did you win?,Went first?|a,Yes,No|b,No,No|c,Yes,Yes",
    "a flag for losses": "Opponent,Lost|a,0|b,1|c,0",
    "chess.com's endings": "opponent,result|a,win|b,checkmated|c,win",
    "chess notation": "Opponent,Colour,Result|a,White,1-0|b,Black,1-0|c,Black,0-1",
    "the winner's name": "Opponent,Winner|Al,Sam|Bo,Bo|Bo,Sam",
    "a game number beside scores": "G,Opponent,Tm,Opp|1,a,90,80|2,b,70,75|3,c,99,98",
    "pitchers": "Opp,W/L,Win,Lose|AA,W,Ito,Abe|BB,L,Ono,Ueda|CC,W,Ito,Mori",
    "marks, then sums": "Opp,Win,Loss|a,1,|b,,1|c,1,|,2,1",
    "scores, then sums": "Opp,GF,GA|a,1,0|b,0,2|c,3,1|,4,3",
    "a tally below": "Date,Opp,Result,Turns|2024-01-01,a,Win,4|2024-01-02,b,Loss,5"
    "|2024-01-03,a,Win,6|,,,|,,Win,2|,,Loss,1",
    "a tally beside": "相手,勝敗,,勝ち,2|甲,勝ち,,負け,1|乙,負け|丙,勝ち",
    "a repeated header": "Rk,Result|1,W|2,L|Rk,Result|3,W",
    "a key in the header": "相手,勝敗(0:勝ち 1:負け)|甲,0|乙,1|丙,0",
    "emoji": "Opp,Result|a,✅ Win|b,❌ Loss|c,🏆 Win",
    "an example row": "No,相手,勝敗|例,山田,○|1,甲,○|2,乙,●|3,丙,○",
    "a summary that touches the log": "No,Result|1,W|2,L|3,W|Games,Wins|3,2",
    "a player named once": "Player,No,Result|Al,1,W|,2,L|,3,W",
    "spare checkboxes": "No,Opp,Won|1,a,TRUE|2,b,FALSE|3,c,TRUE|4,,FALSE|5,,FALSE",
}


@pytest.mark.parametrize("text", WIN_LOSS_WIN.values(), ids=WIN_LOSS_WIN)
def test_layouts(text):
    assert sequence(read(text).games) == "WLW"


@given(
    st.text("WLD", min_size=1, max_size=30),
    st.sampled_from(["W L T", "win lose draw", "勝 負 分", "○ ● △", "1 0 0.5", "1 -1 0"]),
    st.sampled_from(["Result", "W/L", "勝敗"]),
)
def test_any_sequence_in_any_notation_reads_back(results, notation, header):
    results += "WL"  # 1 and 0 alone would not show which scale is meant
    words = dict(zip("WLD", notation.split(), strict=True))
    rows = "|".join(f"2024-01-05,{words[result]}" for result in results)
    assert sequence(read(f"Date,{header}|{rows}").games) == results


@pytest.mark.parametrize(
    ("header", "detail"),
    [("deck", "deck"), ("使用デッキ", "使用デッキ"), ("vs deck", "vs deck"), ("Pieces", "side")],
)
def test_a_deck_is_no_side_whatever_it_is_called(header, detail):
    games = read(f"{header},Result|White,W|Black,L").games
    assert [game.details for game in games] == [{detail: "White"}, {detail: "Black"}]


def test_details_are_picked_up_and_other_columns_kept():
    [game] = read(
        "Date,Opponent,Side,Result,Tag,Season,Rating,Opp Rating,Deck"
        '|2024-01-05,\'=Al,first,Win,cup,S1,"1.502,5","1,490",Elf'
    ).games
    details = {"opponent": "=Al", "side": "first", "tag": "cup", "season": "S1", "Deck": "Elf"}
    details |= {"rating": "1502.5", "opponent_rating": "1490"}
    assert game == Game(Result.WIN, date(2024, 1, 5), details)


@pytest.mark.parametrize(
    ("first", "second", "ratings"),
    [
        ("1.502,5", "1.490", [1502.5, 1490]),
        ("1.012", "998", [1012, 998]),
        ("3.512", "3.498", [3.512, 3.498]),
        ("3.512", "3.49", [3.512, 3.49]),
        ("1 502", "?", [1502, None]),
    ],
)
def test_a_column_shows_what_its_points_mean(first, second, ratings):
    games = read(f"Result;Rating|W;{first}|L;{second}").games
    assert [float(game["rating"]) if game["rating"] else None for game in games] == ratings


def test_every_row_that_is_passed_over_is_accounted_for():
    reading = read("No,Result|1,W|2,|3,rained off|4,L|5,W|Total,")
    assert {reason: skipped.places for reason, skipped in reading.skips.items()} == {
        SkipReason.NO_RESULT: [3],
        SkipReason.UNREADABLE_RESULT: [4],
        SkipReason.NOT_A_GAME: [7],
    }


@pytest.mark.parametrize(
    ("text", "columns", "expected"),
    [
        ("Date,Result|2024/1/6,W|2024/1/5,L", None, "2024-01-05|2024-01-06"),
        ("Date,Result|03/04/2024,W|13/04/2024,L", None, "2024-04-03|2024-04-13"),
        ("Date,Result|03/04/2024,W", "dates=mdy", "2024-03-04"),
        ("Date,Result|12/30,W|1/2,L", "year=2023", "2023-12-30|2024-01-02"),
        ("年,月,日,勝敗|2024,1,5,○|,,6,●", None, "2024-01-05|2024-01-06"),
        ("Date,Result|45296,W|????.??.??,L", None, "2024-01-05|None"),
        ("end_time,result|1700000000,W", None, "2023-11-14 22:13:20+00:00"),
        ("Date,Time,Result|2024-01-05,8:20PM,W", None, "2024-01-05 20:20:00"),
        ("Date,Opp,Result,Time|2024-01-05 (1),a,W,2:33", None, "2024-01-05"),
        ("Timestamp,Date,Result|2024-01-09 10:00,2024-01-05,W", None, "2024-01-05"),
        ("Result,Time|W,4500", None, "None"),
    ],
)
def test_when_games_were_played(text, columns, expected):
    assert "|".join(str(game.played) for game in read(text, columns).games) == expected


@pytest.mark.parametrize(
    ("text", "expected", "remark"),
    [
        ("Date,Result|2024-01-06,W|2024-01-06,L|2024-01-05,D", "DLW", Remark.NEWEST_FIRST),
        ("No,Result|3,W|2,L|1,D", "DLW", Remark.NEWEST_FIRST),
        ("Date,Result|2024-01-06,W|,L", "WL", Remark.DATES_FILLED_DOWN),
        ("Date,Result|1/2/2024,W|1/20/2024,L", "WL", Remark.MONTH_FIRST),
        ("Opponent,Result|a,2-0|b,1-2", "WL", Remark.FIRST_SIDE_ASSUMED),
        ("Opp,Result,,Opp,Result|a,W,,c,L|b,L,,d,W", "WL", Remark.ANOTHER_LOG),
    ],
)
def test_what_was_settled_is_remarked_on(text, expected, remark):
    reading = read(text)
    assert (sequence(reading.games), reading.remarks) == (expected, {remark})


def test_a_player_is_never_ignored():
    with refused("no column of players"):
        read("Opponent,Result|a,W", player="Al")
    assert sequence(read("Opponent,Result|a,W", "player=none", "Al").games) == "W"


@pytest.mark.parametrize(
    ("text", "error", "columns"),
    [
        ("No,Duel,Bet|1,W,L|2,L,W", "and they disagree in row", "result=Duel"),
        ("Deck,Good|a,yes|b,no", "no column of wins and losses", "結果＝B"),
        ("No,Result|1,yay|2,nay", "what these results in the column", "win=yay, loss=nay|meh"),
        ("No,Result|1,3|2,0", "what these results in the column", "win=3 loss=0"),
        ("No,x,y|1,5,2|2,0,3", "no column of wins and losses", "score=x; opponent_score=y"),
        ("Date,Result|1/2/2024,W|3/4/2024,L", "tell the day from the month", "dates=dmy"),
        ("日付,勝敗|1月5日,○|1月6日,●", "has no year", "year=2024"),
        ("Date,Result|2024-02-30,W|2024-03-01,L", "as a date", "date=none"),
    ],
)
def test_what_is_in_doubt_is_refused_until_the_user_settles_it(text, error, columns):
    with refused(error):
        read(text)
    assert sequence(read(text, columns).games) == "WL"


def test_a_blank_is_a_loss_only_if_the_user_says_so():
    text = "Opponent,Win|a,1|b,|c,1"
    assert sequence(read(text).games) == "WW"
    assert sequence(read(text, "loss=blank").games) == "WLW"


@pytest.mark.parametrize(
    ("text", "columns", "error"),
    [
        ("Result,Count|Win,12|Loss,5", None, "hold totals"),
        ("Date,Wins,Losses|2024-01-01,3,2|2024-01-02,1,4", None, "need one row for each game"),
        ("Opponent,Result|a,1-0|b,0-1", None, "but not which side was yours"),
        ("No,Result|1,W", "result=Outcome", "no column called"),
        ("No,Result|1,W", "score=No", "which column?"),
        ("No,Result|1,W", "dates=soon", errors.UnreadableColumnsError),
    ],
)
def test_refusals(text, columns, error):
    with refused(error):
        read(text, columns)
