"""Tournament files, and every answer that is offered about them. `|` separates a table's rows."""

import json

import pytest

from core.errors import ShoritsuError
from core.importers.errors import NoLayoutError
from core.importers.files import find_games
from core.importers.questions import WHO, Answers, Question
from core.importers.reading import Remark
from core.models import Tally
from tests.support.refusals import refused
from tests.support.shared import shared_file


def as_bytes(text):
    return text.replace("|", "\n").encode()


def found(text, player="Al", columns=""):
    return find_games(as_bytes(text), Answers(columns, player))


def skipped(text, player="Al"):
    skips = found(text, player).reading.skips
    return {why.value: one.count for why, one in skips.items() if why != "other_players"}


def tallies(data, player, answers, depth=5):
    """What is imported at the end of each path through the questions and the doubts."""
    assert depth, answers
    try:
        result = find_games(data, answers, None)
        questions = [one for one in result.reading.questions if one.is_doubt]
        if result.players is None:
            yield result.contents.history.tally
    except Question as question:
        questions = [question]
    except ShoritsuError:
        return
    for choice in (choice for question in questions for choice in question.choices):
        if player in choice.settings.get(WHO, player) or choice.settings[WHO] == player.lower():
            yield from tallies(data, player, answers.plus(choice.settings), depth - 1)


def every_tally(data, player):
    """With the player named at the start, and picked from a menu."""
    return {one for given in {player, ""} for one in tallies(data, player, Answers("", given))}


# In each, Al wins two, loses one and draws none, unless a tally is given.
TWO_ONE = Tally(2, 1)
FILES = {
    "points so far, and a bare result": "Bo.,White,Pts,Result,Pts,Black|1,Al,2,1,1.5,Bo"
    "|2,Cy,1,0,1,Al|3,Al,3,0,0.5,Di|4,Ed,0,0.5,1,Fi",
    "points so far, and byes": "White,White pts,Result,Black pts,Black|Al,0,1-0,0,Bo|Cy,0,1,,bye"
    "|Cy,1,0-1,1,Al|Bo,0,0,,not paired|Al,2,0-1,0,Di",
    "three points for a win": "Home,Home pts,Away,Away pts,Winner|Al,0,Bo,0,Al|Cy,0,Di,0,Cy"
    "|Al,3,Cy,3,Al|Bo,0,Di,0,Di|Di,3,Al,6,Di|Bo,0,Cy,3,Bo",
    "a ladder": "Al,win,Bo|Bo,win,Al|Al,win,Cy|Cy,win,Bo",
    "a ladder with losses": "Al,W,Bo|Cy,L,Al|Al,L,Cy|Bo,W,Cy",
    "a dated ladder": "2024-05-01;Al;勝ち;Bo|2024-05-02;Bo;勝ち;Al|2024-05-03;Al;勝ち;Cy",
    "a ladder of scores": "Al\t2-0\tBo|Cy\t1-2\tAl|Bo\t2-1\tAl|Bo\t2-1\tCy",
    "a ladder with its results last": "Al,Bo,1-0|Cy,Al,0-1|Bo,Al,1-0|Bo,Cy,1-0",
    "a ladder with its own headers": "Heim,Ergebnis,Gast|Al,2:0,Bo|Cy,1:2,Al|Bo,2:1,Al|Bo,1:1,Cy",
    "a ladder of verbs": "Al,beat,Bo|Bo,beat,Al|Al,beat,Cy|Cy,beat,Bo",
    "games won": "Player A,Player B,Wins A,Wins B|Al,Bo,2,0|Cy,Al,1,2|Bo,Al,2,1",
    "maps won": "team1,team2,team1_maps,team2_maps|Al,Bo,2,0|Cy,Al,1,2|Bo,Al,2,1",
    "星取表": "名前,Al,Bo,Cy,Di,勝,敗|Al,-,○,○,●,2,1|Bo,●,-,△,○,1,1|Cy,●,△,-,,0,1|Di,○,●,,-,1,1",
    "星取表 with scores": ",Al,Bo,Cy,Di|Al,＼,○2-1,○ 3-0,●0-1|Bo,●1-2,＼,,"
    "|Cy,● 0-3,,＼,|Di,○1-0,,,＼",
    "星取表 with scores below": "チーム,Al,Bo,Cy,Di|Al,,○,○,●|,,2-1,3-0,0-1|Bo,●,,○,○|,1-2,,1-0,2-0"
    "|Cy,●,●,,○|,0-3,0-1,,4-0|Di,○,●,●,-|,1-0,0-2,0-4,-",
    "columns in another order": "x,Di,Al,Cy,Bo|Al,L,x,W,W|Bo,W,L,D,x|Cy,L,L,x,D|Di,x,W,W,L",
    "half a grid": ",Al,Bo,Cy,Di|Al,,2-1,3-0,0-1|Bo,,,1-1,2-0|Cy,,,,1-0|Di,,,,-",
    "a grid of sets": "*;Al;Bo;Cy;Di|Al;*;6-1 6-2;6-4 3-6 7-5;2-6 2-6|Bo;1-6 2-6;*;;6-0 6-0"
    "|Cy;4-6 6-3 5-7;;*;6-1 6-1|Di;6-2 6-2;0-6 0-6;1-6 1-6;*",
    "a grid sorted by rank": "No,Title,Name,1,2,3,4,Total|3,GM,Al,1,1,X,0,2|4,,Di,0,1,1,X,2"
    "|1,IM,Bo,X,0.5,0,1,1.5|2,,Cy,0.5,X,0,0,0.5",
    "a grid by letter": "#,Team,A,B,C,D|A,Al,,1,1,0|B,Bo,0,,1,1|C,Cy,0,0,,1|D,Di,1,0,0,-",
    "a grid with a forfeit": "Name,1,2,3,4,5|Al,*,1,1,0,+|Bo,0,*,1,1,1|Cy,0,0,*,1,0|Di,1,0,0,*,1"
    "|Ed,-,0,0,0,*",
    "two games in each cell": ("Name,1,2,3|Al,**,1 ½,10|Bo,0 ½,**,½½|Cy,01,½½,**", Tally(2, 1, 1)),
    "two columns for each": (
        "Name,1,,2,,3,,Pts|Al,*,*,1,½,1,0,2.5|Bo,0,½,*,*,½,½,1.5|Cy,0,1,½,½,*,*,2",
        Tally(2, 1, 1),
    ),
    "home and away": (",AL,BO,CY|Al,—,2–1,0–0|Bo,0–1,—,|Cy,2–0,1–1,—", Tally(2, 1, 1)),
    "a cup's groups": "A,Ed,Fi,Gu,|Ed,-,2-0,1-0,|Fi,0-2,-,1-1,|Gu,0-1,1-1,-,||B,Al,Bo,Cy,Di"
    "|Al,-,1-0,3-1,0-2|Bo,0-1,-,2-2,|Cy,1-3,2-2,-,5/12|Di,2-0,,5/12,-",
    "a title, fixtures and a note": "秋季リーグ||順位,名前,Al,Bo,Cy,Di,Ed,勝"
    "|1,Al,＼,○,○,●,2024-05-12,2"
    "|2,Bo,●,＼,○,□,,2|3,Cy,●,●,＼,未,,0|4,Di,○,■,未,＼,,1|5,Ed,2024-05-12,,,,＼,0|※□は不戦勝",
    "marks with names": "氏名,1回戦,2回戦,3回戦,4回戦|Al,○Bo,○Cy,●Di,Bo|Bo,●Al,○Di,○Cy,Al"
    "|Cy,○Di,●Al,●Bo,Di|Di,●Cy,●Bo,○Al,Cy",
    "a match and its games": "Winner,Loser,Game 1,Game 2,Game 3|Al,Bo,11-5,5-11,11-3"
    "|Cy,Al,11-2,11-3,|Al,Cy,11-9,11-9,",
    "Swiss, with byes": "Rk.;Name;1.Rd;2.Rd;3.Rd;4.Rd;5.Rd|1;Al;2w1;3b1;4w0;-1;5b+"
    "|2;Bo;1b0;4w1;5w1;3b½;-1|3;Cy;5b1;1w0;-1;2w½;4b1|;Di;-1;2b0;1b1;5w1;3w0"
    "|5;Ed;3w0;-1;2b0;4b0;1w-",
    "Swiss, by letters": "#,Name,Rtng,Rd 1,Rd 2,Rd 3,Rd 4|1,Al,1800,W 2,W 3,L 4,X 2"
    "|2,Bo,1700,L 1,D 4,W 3,F 1|3,Cy,1600,W 4,L 1,L 2,H---|4,Di,1500,L 3,D 2,W 1,U---",
    "Swiss, by signs": "Pl,Name,1,2,3|1,Al,2+/w,3+/b,4-/w|2,Bo,1-/b,4=/w,3+/b|3,Cy,4+/w,1-/w,2-/w"
    "|4,Di,3-/b,2=/b,1+/b",
    "Swiss, signs first": "No,Player,R1,R2,R3|1,Al,+W2,+B3,-W4|2,Bo,-B1,=W4,+B3|3,Cy,+W4,-W1,-W2"
    "|4,Di,-B3,=B2,+B1",
    "Swiss, in Japanese": "順位,番号,氏名,1回戦,2回戦,3回戦|1,3,Al,○2,○1,●4|2,4,Di,●1,○2,○3"
    "|3,2,Bo,●3,●4,○1|4,1,Cy,○4,●3,●2",
    "Swiss, by names": "名前,1回戦相手,1回戦結果,2回戦相手,2回戦結果,3回戦相手,3回戦結果"
    "|Al,Bo,○,Cy,○,Di,●|Bo,Al,●,Di,○,Cy,○|Cy,Di,○,Al,●,Bo,●|Di,Cy,●,Bo,●,Al,○",
    "two legs in a row": (
        "Player 1,Player 2,Game 1,Game 2|Al,Bo,1-0,0-1|Cy,Al,0-1,|Bo,Cy,1-0,1-0",
        TWO_ONE,
    ),
    "doubles by position": "Attack Gold,Defence Gold,Attack Green,Defence Green,"
    "Goals Gold,Goals Green|Al,Bo,Cy,Di,10,3|Cy,Bo,Di,Al,4,10|Di,Al,Bo,Cy,7,10",
    "doubles by suffix": "player1_a,player2_a,player1_b,player2_b,score_a,score_b"
    "|Al,Bo,Cy,Di,10,3|Cy,Bo,Di,Al,4,10|Di,Al,Bo,Cy,7,10",
    "doubles in blocks": "red_1,red_2,blue_1,blue_2,red,blue|Ed,Bo,Cy,Di,1,0|Bo,Ed,Cy,Di,1,0"
    "|Ed,Cy,Bo,Di,0,1|Ed,Di,Bo,Cy,0,1||Al,Bo,Cy,Di,10,3|Cy,Bo,Di,Al,4,10|Di,Al,Bo,Cy,7,10"
    "|Bo,Ed,Cy,Di,1,0",
    "doubles in short": "t1p1,t1p2,t2p1,t2p2,score1,score2"
    "|Al,Bo,Cy,Di,10,3|Cy,Bo,Di,Al,4,10|Di,Al,Bo,Cy,7,10",
    "doubles, seats first": "p1_t1,p1_t2,p2_t1,p2_t2,score1,score2"
    "|Al,Cy,Bo,Di,10,3|Cy,Di,Bo,Al,4,10|Di,Bo,Al,Cy,7,10",
    "doubles with a winning team": "north_1,south_1,north_2,south_2,winner"
    "|Al,Cy,Bo,Di,north|Cy,Di,Bo,Al,south|Di,Bo,Al,Cy,south",
    "doubles in Japanese": "赤前衛,赤後衛,白前衛,白後衛,赤得点,白得点"
    "|Al,Bo,Cy,Di,10,3|Cy,Bo,Di,Al,4,10|Di,Al,Bo,Cy,7,10",
    "JSON, nested": '{"games": [{"players": {"white": {"name": "Al"}, "black": {"name": "Bo"}},'
    '"winner": "white"}, {"players": {"white": {"name": "Cy"}, "black": {"name": "Al"}},'
    '"winner": "black"}, {"players": {"white": {"name": "Al"}, "black": {"name": "Cy"}},'
    '"winner": "black"}]}',
    "JSON lines": '{"players": ["Al", "Bo"], "scores": [2, 0]}|{"players": ["Cy", "Al"],'
    '"scores": [1, 2]}|{"players": ["Bo", "Al"], "scores": [2, 1]}|',
    "JSON, wrapped": '[{"match": {"winner": "Al", "loser": "Bo"}},'
    '{"match": {"loser": "Cy", "winner": "Al"}}, {"match": {"winner": "Bo", "loser": "Al"}}]',
    "JSON from a chat": '```json|[{"winner": "Al", "loser": "Bo"}, {"winner": "Al", "loser": "Cy"},'
    '{"winner": "Bo", "loser": "Al"}]|```',
    "JSON rows": '[["Winner", "Loser"], ["Al", "Bo"], ["Al", "Cy"], ["Bo", "Al"]]',
}


@pytest.mark.parametrize("case", FILES.values(), ids=FILES)
def test_a_file_and_every_offered_answer_give_the_right_tally(case):
    text, expected = (case, TWO_ONE) if isinstance(case, str) else case
    assert found(text).contents.history.tally == expected
    assert every_tally(as_bytes(text), "Al") == {expected}


OWN_LOGS = {
    "numbered pairs": "Deck,Opp 1,Result 1,Opp 2,Result 2|a,x,W,y,L|b,z,W,,",
    "rounds": "Event,R1,R2,R3|Cup,W,L,bye|Open,W,,",
    "Japanese": "日付,1戦目,2戦目|2024/5/1,○,●|2024/5/2,○,",
    "one header again": "Opponent,Result,Opponent,Result|x,W,y,L|z,W,,",
    "runs": "Date,Results|2024-05-01,WL|2024-05-02,W",
    "runs of marks": "日付,勝敗|2024-05-01,○●○",
    "an overall result": "Deck,Result 1,Result 2,Result|a,W,W,W|a,L,L,L|a,W,W,W",
    "decks on both sides": "Tide,win,Ember|Ember,loss,Ember|Ember,win,Tide",
    "decks under any headers": "Played,Result,Faced|Tide,W,Ember|Ember,L,Grove|Grove,W,Tide",
    "scores beside rounds": "Opp,GF,GA,R1,R2|a,2,1,1,0|b,0,1,0,1|c,3,1,1,1",
    "a note": "Opp,Result,Notes|a,W,w/o sleeves|b,L,|c,W,",
    "JSON flags": '[{"won": true, "vs": "x"}, {"won": false}, {"vs": null, "won": true}]',
    "a resignation": "Opponent,Result|x,Win (forfeit)|y,Loss|z,Win|BYE,Win|w,不戦勝|v,W-wo",
    "a double forfeit": "Colour,Result|White,1-0|Black,1-0|Black,0-0|Black,0-1",
}


@pytest.mark.parametrize("text", OWN_LOGS.values(), ids=OWN_LOGS)
def test_ones_own_log(text):
    assert found(text, "").contents.history.sequence == "WLW"
    assert every_tally(as_bytes(text), "") == {TWO_ONE}


def test_the_shared_samples_and_every_offered_answer():
    listed = shared_file("expected.json", "imports/events")
    cases = {case["file"]: case for case in json.loads(listed.read_text("utf-8"))}
    # Nobody can tell which of two columns is right, or whether 1-Feb was 2-1.
    others = {"winner_contradicts_scores.csv": {TWO_ONE, Tally(1, 2)}}
    others["scores_turned_to_dates.csv"] = set()
    for name, case in cases.items():
        expected = others.get(name, {Tally(case["wins"], case["losses"], case["draws"])})
        data = listed.with_name(name).read_bytes()
        assert every_tally(data, case.get("player", "")) == expected, name


PLAYED = "Al,Bo,{}|Cy,Al,{}|Bo,Cy,{}|"
CHESS = "White,Black,Result|" + PLAYED.format("1-0", "1-0", "0-1")
SCORES = "P1,P2,Score|" + PLAYED.format("2-0", "2-1", "0-2")
COLUMNS = "P1,P2,Score 1,Score 2,Status|" + PLAYED.format("2,0,ok", "2,1,ok", "0,2,ok")
NO_GAMES = [
    *(
        (f"{CHESS}Al,{name},1-0", "bye")
        for name in ("BYE", "(bye)", "Bye 2", "spielfrei", "不戦勝")
    ),
    (f"{CHESS}Al,bye,", "bye"),
    ("Round,White,Black,Result|1,Al,Bo,1-0|2,Cy,Al,1-0|3,Al,,1-0", "bye"),
    *((f"{CHESS}Al,Di,{one}", "forfeit") for one in ("0-0", "+/-", "- - +", "1F-0F", "1-0 FF")),
    *((f"{SCORES}Al,Di,{one}", "forfeit") for one in ("W/O", "0--1", "-1-0", "2-0 (DQ)", "棄権")),
    *((f"{COLUMNS}Al,Di,{one}", "forfeit") for one in ("0,-1,", "W,DQ,", "3,0,Walkover")),
    (f"{COLUMNS}Al,Di,0,0,pending", "no_result"),
    ("P1,P2,Result|Al,Bo,1-0|Cy,Al,1-0|Bo,Cy,½-½|Al,Di,0-0", "forfeit"),
    ("P1,P2,Score 1,Score 2|Al,Bo,1,0|Cy,Al,1,0|Bo,Cy,0.5,0.5|Al,Di,0,0", "forfeit"),
    ("Winner,Loser,Score|Al,Bo,6-1 6-1|Cy,Al,6-3 2-0 RET|Al,Di,W/O", "forfeit"),
    ("Winner,Loser,Comment|Al,Bo,Completed|Cy,Al,Retired|Al,Di,Walkover", "forfeit"),
    ("Winner,Loser,Forfeit|Al,Bo,no|Cy,Al,no|Al,Di,yes", "forfeit"),
    ("Winner,Loser,Termination|Al,Bo,Time forfeit|Cy,Al,Normal|Al,Di,Forfeit", "forfeit"),
    ("Player,Opponent,勝敗|Al,Bo,○|Al,Cy,●|Al,Di,□", "forfeit"),
]


@pytest.mark.parametrize(("text", "reason"), NO_GAMES)
def test_what_was_not_played_is_skipped_and_named(text, reason):
    assert found(text).contents.history.tally == Tally(1, 1)
    assert skipped(text) == {reason: 1}
    assert every_tally(as_bytes(text), "Al") == {Tally(1, 1)}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Home,Away,Score|Al,Bo,1-0|Cy,Al,1-0|Al,Di,0-0", "WLD"),
        ("Home,Away,Home goals,Away goals|Al,Bo,1,0|Cy,Al,1,0|Al,Di,0,0", "WLD"),
        ("P1,P2,Score 1,Score 2|Al,Bo,3,-1|Cy,Al,2,-4|Al,Di,2,2", "WLD"),
        ("P1,P2,Score 1,Score 2|Al,Bo,1,-1|Cy,Al,1,-1|Al,Di,0,0", "WLD"),
        ("Home,Away,Home pts,Away pts|Al,Bo,2.5,1.5|Cy,Al,3,1|Al,Di,2,2", "WLD"),
    ],
)
def test_real_scores_stay(text, expected):
    assert found(text).contents.history.sequence == expected


def test_the_user_may_count_a_forfeit():
    text = "相手,勝敗|甲,○|乙,不戦勝"
    assert found(text, "", "win=不戦勝").contents.history.sequence == "WW"


def test_a_bye_is_no_player():
    league = find_games(as_bytes(f"{CHESS}Al,BYE,1-0"), Answers(), league=True)
    assert sorted(league.players) == ["Al", "Bo", "Cy"]


def test_pairings_with_points_and_no_results_hold_no_games():
    text = "White,Pts,Result,Pts,Black|Al,2,,1.5,Bo|Cy,1,,1,Di|Ed,0.5,,0,Fi"
    assert every_tally(as_bytes(text), "Al") <= {Tally()}


def test_a_winner_is_set_against_the_scores():
    text = "P1,P2,Score 1,Score 2,Winner|Al,Bo,2,0,Al|Cy,Al,2,0,Cy|Al,Cy,2,1,Al|Al,Bo,2,0,Bo"
    assert found(text).contents.history.sequence == "WLWL"
    assert Remark.WINNER_OUTSCORED in found(text).reading.remarks
    text += "|Bo,Al,0,2,Bo"
    with refused("disagree in row"):
        found(text)
    assert every_tally(as_bytes(text), "Al") == {Tally(2, 3), Tally(4, 1)}


@pytest.mark.parametrize("spoilt", ["1-Feb", "Mar-00", "2月1日", "2024-02-01", "02:01:00"])
def test_scores_that_became_dates_are_refused_by_their_cause(spoilt):
    with refused("into dates"):
        found(f"Home,Away,Score|Al,Bo,0-1|Bo,Al,0-0|Cy,Al,0-2|Al,Cy,0-3|Al,Di,{spoilt}")


def test_a_fixtures_date_is_no_spoilt_score():
    assert skipped(f"{SCORES}Al,Di,14-Sep") == {"unreadable_result": 1}


@pytest.mark.parametrize(
    "text",
    [
        "Dear all,|the cup starts at six, in the hall.|Bring a board, and a clock.",
        "Seed,Name,Club|1,Al,North|2,Bo,South|3,Cy,East|4,Di,West",
        "Item,Price,Qty|pen,100,3|ink,250,1|pad,300,7|cup,120,9",
        "Team,P,W,D,L,Pts|Al,5,3,1,1,10|Bo,5,2,1,2,7|Cy,5,1,0,4,3|Di,5,0,2,3,2",
        ",Bo,Cy,Di|Al,○,○,●|Bo,-,○,○|Cy,●,-,○|Di,●,●,-",
        "x,DIM,ALB,CYP|Al,2-0,-,1-1|Bo,0-1,1-3,2-2|Cy,1-0,0-0,-|Di,-,1-2,4-0",
        '{"name": "Cup", "rounds": 5}',
    ],
)
def test_a_file_in_no_layout_gets_no_menu(text):
    with refused(NoLayoutError):
        found(text, "")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (",Al,Bo,Cy|Al,-,○,○|Bo,○,-,●|Cy,●,○,-", "disagree about their game"),
        ("No,Name,R1,R2|1,Al,2w1,3b1|2,Bo,1b1,4w1|3,Cy,4w1,1w0|4,Di,3b0,2b0", "disagree about"),
        (",Al,Bo,Cy|Al,-,7,3|Bo,2,-,5|Cy,4,4,-", "which games"),
        ("Name,1,2,3|Al,*,1,2-Jan|Bo,0,*,1|Cy,2-Jan,0,*", "into dates"),
        (",Al,Bo,Cy|Al,-,1-Feb,Mar-00|Bo,0-1,-,2-Feb|Cy,0-0,1-Jan,-", "into dates"),
        ('[{"result": "W"},|{"result": ', "broken in line"),
    ],
)
def test_faults_are_named(text, cause):
    with refused(cause):
        found(text)
