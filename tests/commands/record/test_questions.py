"""Each unclear file is answered as a user would, by pasting the flags that its message gives."""

import json
import shlex
from pathlib import Path

import pytest

SAMPLES = Path(__file__).parents[2] / "imports"
CASES = json.loads((SAMPLES / "expected.json").read_text("utf-8"))


def flags_for(message, label):
    """Of the first choice whose label starts so."""
    return shlex.split(
        next(line for line in message.splitlines() if f"# {label}" in line), comments=True
    )


def answered(terminal, command, *labels):
    """The flags that it ends up with."""
    flags = []
    for label in labels:
        flags = flags_for(terminal.refusal(*command, *flags), label)
    return flags


def saved(content):
    Path("games.csv").write_bytes(
        content.replace("|", "\n").encode() if isinstance(content, str) else content
    )
    return "games.csv"


def imported(terminal, content, *labels, options=()):
    command = ["record", "import", saved(content), *options]
    return terminal.json(*command, *answered(terminal, command, *labels), "--yes")


def history(terminal):
    pages = terminal.json("record", "history")["pages"]
    listed = (terminal.json("record", "history", "--page", page + 1) for page in range(pages))
    return [game for page in listed for game in page["games"]][::-1]


def sequence(terminal):
    return "".join(game["result"][0].upper() for game in history(terminal))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_each_sample_gives_its_answer(terminal, case):
    command = ["record", "import", SAMPLES / case["file"]]
    command += ["--player", case["player"]] if "player" in case else []
    flags = answered(terminal, command, *filter(None, [case.get("answer")]))
    found = terminal.json(*command, *flags, "--yes")
    found["first_date"], found["last_date"] = found["dates"] or (None, None)
    found["order"] = sequence(terminal)
    found["sides"], found["ratings"] = (
        [game[key] for game in history(terminal)] for key in ("side", "rating")
    )
    expected = {key: case[key] for key in case.keys() - {"file", "answer"}}
    assert {key: found[key] for key in expected} == expected


WIN_THEN_LOSS = {
    "no telling header": ("Deck,Good|a,yes|b,no", "Good"),
    "two that disagree": ("No,Bet,Duel|1,L,W|2,W,L", "Duel"),
    "two scores": ("Map,x,y|a,5,2|b,0,3", "Two columns of scores", "x", "y"),
    "games won in a match": (
        "Opp,Wins,Losses|a,2,0|b,1,2",
        "Two columns of scores",
        "Wins",
        "Losses",
    ),
    "own words": ("No,Result|1,yay|2,nay", "“yay” is a win, “nay” is a loss"),
    "the option's own signs": (b'No,Result\n1,"a|b=c, it\'s"\n2,%41:\n', "“a|b=c, it's” is a win"),
    "a zero among words": ("No,Result|1,Win|2,0|3,Lose", "Leave out"),
    "a cross among letters": ("No,Result|1,W|2,X|3,L", "Leave out"),
    "a no among numbers": ("No,Won|1,1|2,N|3,0", "Leave out"),
    "the winning side": ("Opponent,Result,Me|a,1-0,W?|b,0-1,W?", "“1-0” is a win"),
    "day or month": ("Date,Result|01/02/2024,L|02/01/2024,W|03/03/2024,", "Day first"),
    "no year": ("日付,勝敗|12月5日,○|1月6日,●", "20"),
    "no such day": ("Date,Result|2024-02-01,W|2024-02-30,L", "Keep those games"),
    "a season's start": ("年度,日付,勝敗|2023,1月5日,○|2023,2月6日,●", "April"),
}


@pytest.mark.parametrize("case", WIN_THEN_LOSS.values(), ids=WIN_THEN_LOSS)
def test_following_the_flags_succeeds(terminal, case):
    imported(terminal, *case)
    assert sequence(terminal) == "WL"


ALS_WIN_THEN_LOSS = {
    "an unheaded name": ("Who,Result|Al,W|Bo,W|Al,L", "Who"),
    "one player's log": ("Opponent,Result|Bo,W|Cy,L", "Every row"),
    "unheaded sides": ("Up,Down|Al,Bo|Cy,Al", "A column of winners", "Up", "Down"),
    "whose result": ("No,White,Black,Result|1,Al,Bo,Win|2,Cy,Al,Win", "Result (White)"),
    "another name": ("Winner,Loser|Ann,Bo|Cy,Ann", "Ann"),
    "words for scores": (
        "Home,Away,Home score,Away score|Al,Bo,2,0|Cy,Al,W,L|Bo,Cy,1,0",
        "“W / L” is a win",
    ),
}


@pytest.mark.parametrize("case", ALS_WIN_THEN_LOSS.values(), ids=ALS_WIN_THEN_LOSS)
def test_following_the_flags_finds_a_players_games(terminal, case):
    imported(terminal, *case, options=["--player", "Al"])
    assert sequence(terminal) == "WL"


def test_skipped_rows_are_the_players_own(terminal):
    table = "Home,Score,Away|Al,2-0,Bo|Bo,1-0,Al|Cy,0-1,Al|Al,,Cy|Bo,,Cy|Bo,N,Cy|Al,19:00,Bo"
    found = imported(terminal, table, options=["--player", "Al"])
    assert found["skipped"] == {"no_result": 2, "other_players": 2}


def test_a_likely_slip_in_the_players_name_is_pointed_out(terminal):
    command = [
        "record",
        "import",
        saved("Winner,Loser|Marek,Bo|Cy,Marek|Marec,Cy"),
        "--player",
        "Marek",
    ]
    flags = flags_for(terminal.text(*command), "“Marec” is “Marek”")
    assert terminal.json(*command, *flags)["found"]["wins"] == 2
    flags = flags_for(terminal.text(*command), "They are two people")
    assert "Marec" not in terminal.text(*command, *flags)


def test_the_next_export_imports_untouched(terminal):
    table = "Date,Result|01/02/2024,W|02/02/2024,N|03/02/2024,L"
    imported(terminal, table, "Day first", "“N” is a draw")
    found = imported(terminal, table + "|04/02/2024,N")
    assert (found["added"], found["dates"][1], sequence(terminal)) == (1, "2024-02-04", "WDLD")
    assert "from last time: dates=dmy, draw=N" in terminal.text("record", "import", "games.csv")
    assert "“N” mean" in terminal.refusal("record", "import", "games.csv", "--columns", "none")
    assert "“N” mean" in terminal.refusal("record", "import", "games.csv", "another")


@pytest.mark.parametrize(
    ("first", "answer", "second", "asked"),
    [
        ("Map,Win|a,1|b,2", "“2” is a win", "Deck,Win|a,1|b,2", "What do they mean?"),
        ("Date,Result|12/30,W|12/31,L", "20", "Date,Result|1/20,W|1/21,L", "Which year"),
    ],
)
def test_answers_are_not_carried_to_a_file_that_they_may_not_suit(
    terminal, first, answer, second, asked
):
    imported(terminal, first, answer)
    assert asked in terminal.refusal("record", "import", saved(second))


def test_a_remembered_name_gives_way_in_a_file_without_it(terminal):
    imported(terminal, "Winner,Loser|Al,Bo", "Al")
    assert imported(terminal, "Winner,Loser|Al,Bo|Bo,Al")["player"] == "Al"
    assert imported(terminal, "Winner,Loser|Di,Cy|Ed,Di")["player"] == "Di"


@pytest.mark.parametrize(
    ("name", "encoding", "options"),
    [
        ("Müller", "cp1252", []),
        ("Núñez", "cp1252", ["--columns", "encoding=cp1252"]),
        ("이세돌", "euc-kr", ["--columns", "encoding=euc-kr"]),
    ],
)
def test_an_encoding_is_detected_or_stated(terminal, name, encoding, options):
    imported(terminal, f"Opponent,Result\r\n{name},W\r\nBo,L\r\n".encode(encoding), options=options)
    assert history(terminal)[0]["opponent"] == name


@pytest.mark.parametrize(
    ("table", "labels"),
    [
        ("Up,Down|Al,Bo|Al,Cy|Bo,Cy", ["A column of winners", "Up", "Down"]),
        ("Who,Up,Down|Al,9,1|Bo,5,5|Cy,1,9", ["Standings", "Who", "Up", "Down"]),
        ("Home,Away,x,y|Al,Bo,2,1|Cy,Al,0,3|Bo,Cy,1,0", ["Two columns of scores", "x", "y"]),
        ("Loser,Winner|2,1|3,1|3,2", []),
    ],
)
def test_a_leaderboard_asks_in_the_same_way(terminal, table, labels):
    command = ["leaderboard", "--file", saved(table)]
    ranked = terminal.json(*command, *answered(terminal, command, *labels))["ranking"]
    assert [one["name"] for one in ranked] == (["Al", "Bo", "Cy"] if labels else ["1", "2", "3"])


def test_a_forecast_reads_game_files_too(terminal):
    found = terminal.json("versus", "pim", "orla", "--file", SAMPLES / "go_game.sgf")
    assert found["win"] > 0.5
