"""Tables are written on one line, with `|` between their rows."""

from collections import Counter
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.importers.logs import read_league, read_log
from core.importers.reading import Remark, SkipReason
from core.importers.tables import read_tables
from core.models import Tally
from tests.support.refusals import refused
from tests.support.shared import shared_file

BOTH_VIEWS = (
    "Date,Team,Opponent,Side,Result|2024-01-01,Bo,Al,home,L|2024-01-01,Al,Bo,away,W"
    "|2024-01-02,Al,Cy,home,L|2024-01-02,Cy,Al,away,W"
)


def tables(text):
    return read_tables(text.replace("|", "\n").encode())


def sequence(reading):
    return "".join(game.result for game in reading.games)


def test_nfl():
    nfl = read_tables(shared_file("nfl_games.csv").read_bytes())
    assert Tally.of(sequence(read_log(nfl, "KC", None))) == Tally(510, 445, 12)
    results = Counter(pairing.result for pairing in read_league(nfl, None).games)
    assert results == {"W": 9_566, "L": 6_928, "D": 316}


AL_WINS_THEN_LOSES = {
    "loser first": "Loser,Winner|Bo,Al|Al,Cy|Bo,Cy",
    "ranking points": "Winner,Loser,WPts,LPts|Al,Bo,90,90|Cy,Al,10,90",
    "visitor first": "Visitor/Neutral,PTS,Home/Neutral,PTS|Al,99,Bo,90|Cy,80,Al,70",
    "winning side": "HomeTeam,AwayTeam,FTHG,FTAG,FTR,HTR|Bo,Al,1,2,A,H|Al,Cy,0,1,A,D",
    "one score column": "Team 1,FT,Team 2|Al,4-1,Bo|Cy,3–1,Al",
    "winner's name": "team1,team2,toss_winner,winner|Al,Bo,Bo,Al|Al,Cy,Al,Cy",
    "chess notation": "Black,White,Result|Al,Bo,0-1|Al,Cy,1-0",
    "a result for each": "white,black,white_result,black_result|Al,Bo,win,resigned"
    "|Al,Cy,timeout,win",
    "marks beside names": "棋戦,,先手,後手,|予選,○,Al,Bo,●|予選,○,Cy,Al,●",
    "the keeper's view": "White,Black,Color,Result|Bo,Al,Black,Win|Al,Cy,White,Loss",
    "logged by either player": "Player,Opponent,Result|Al,Bo,Win|Cy,Al,Win|Bo,Cy,Win",
    "logged by both players": BOTH_VIEWS,
    "spellings": "Winner,Loser|al.,Bo|Cy,ＡＬ",
}


@pytest.mark.parametrize("text", AL_WINS_THEN_LOSES.values(), ids=AL_WINS_THEN_LOSES)
def test_layouts(text):
    assert sequence(read_log(tables(text), "Al", None)) == "WL"


@pytest.mark.parametrize(
    "text",
    [
        "Winner/tie,Loser/tie,PtsW,PtsL|Bo,Al,20,20|Bo,Cy,7,3",
        "Home,Score,Away|Al,(4) 1–1 (3),Bo|Bo,2–0,Cy",
        "white,black,winner|Al,Bo,draw|Bo,Cy,white",
    ],
)
def test_draws(text):
    assert sequence(read_log(tables(text), "Al", None)) == "D"


def test_sides_and_ratings_follow_the_player_who_is_in_every_game():
    text = "White,Black,Result,WhiteElo,BlackElo|Al,Bo,1-0,1500,1400|Cy,Al,1-0,1600,1510"
    reading = read_log(tables(text), None, None)
    assert (reading.player, reading.remarks) == ("Al", {Remark.PLAYER_DETECTED})
    assert [
        (one["opponent"], one["side"], one["rating"], one["opponent_rating"])
        for one in reading.games
    ] == [
        ("Bo", "white", "1500", "1400"),
        ("Cy", "black", "1510", "1600"),
    ]


def test_a_game_that_both_logged_is_taken_from_the_players_own_row():
    assert [game["side"] for game in read_log(tables(BOTH_VIEWS), "Al", None).games] == [
        "away",
        "home",
    ]


def test_a_bare_result_needs_the_user_to_say_whose_it_is():
    found = tables("No,White,Black,Result|1,Al,Bo,Win|2,Cy,Al,Win")
    with refused("I can't tell whether the column"):
        read_log(found, "Al", None)
    assert sequence(read_log(found, "Al", "result=Result")) == "WW"
    assert sequence(read_log(found, "Al", "first_result=Result")) == "WL"


@pytest.mark.parametrize(
    ("text", "player", "error"),
    [
        ("Winner,Loser|Al,Bo|Bo,Cy|Cy,Al", None, "games to take from that file"),
        ("Winner,Loser|Al,Bo|Bo,Cy|Cy,Al", "Di", "Nobody in that file is called"),
        (BOTH_VIEWS, None, "games to take from that file"),
        ("Team,WL|Al,W|Bo,L|Al,L|Cy,W", None, "games to take from that file"),
    ],
)
def test_several_players_are_never_merged(text, player, error):
    with refused(error):
        read_log(tables(text), player, None)


def test_pairings_are_everyones_finished_games_oldest_first():
    league = read_league(
        tables(
            "Date,Season,Home,Away,Score|2024-01-09,S2,Al,Bo,|2024-01-08,S2,Cy,cy,1-0"
            "|2024-01-07,S2,Bo,Cy,1-1|2023-01-06,S1,Al,Bo,0-2"
        ),
        None,
    )
    assert [
        (g["player"], g["opponent"], g.result, g.played, g["season"]) for g in league.games
    ] == [
        ("Al", "Bo", "L", date(2023, 1, 6), "S1"),
        ("Bo", "Cy", "D", date(2024, 1, 7), "S2"),
    ]
    assert league.skips.keys() == {SkipReason.NO_RESULT, SkipReason.AGAINST_SELF}
    assert league.roles["first"] == "Home"


def test_pairings_count_a_game_that_both_logged_once():
    league = read_league(tables(BOTH_VIEWS), None)
    assert [pairing.place for pairing in league.games] == [2, 4]
    assert league.skips[SkipReason.REPEATED].places == [3, 5]


@pytest.mark.parametrize(("headers", "games"), [("player1,player2", 10), ("white,black", 20)])
def test_swapped_sides_are_a_second_listing_only_if_the_sides_mean_nothing(headers, games):
    rows = "".join(f"|2024-01-{day},Al,Bo,1-0|2024-01-{day},Bo,Al,0-1" for day in range(1, 11))
    assert sequence(read_log(tables(f"date,{headers},result{rows}"), "Al", None)) == "W" * games


def test_pairings_need_both_names():
    with refused("name the sides of each game"):
        read_league(tables("Opponent,Result|Al,W"), None)


@given(st.lists(st.tuples(st.booleans(), st.integers(0, 4), st.integers(0, 4)), min_size=1))
def test_scores_are_compared_from_the_players_side(games):
    rows = (
        f"Al,Bo,{own},{other}" if at_home else f"Bo,Al,{other},{own}"
        for at_home, own, other in games
    )
    reading = read_log(tables("home,away,home_score,away_score|" + "|".join(rows)), "Al", None)
    assert sequence(reading) == "".join("LDW"[(a >= b) + (a > b)] for _, a, b in games)
