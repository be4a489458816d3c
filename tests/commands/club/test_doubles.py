"""Doubles, from a table to every command that reads a league."""

from pathlib import Path

import pytest

GAMES = [  # the winners, then the losers
    "Orla Pim Quin Rua",
    "Rua Quin Pim Orla",
    "Quin Pim Rua Orla",
    "Rua Sol Quin Pim",
    "Rua Orla Pim Quin",
]
LAYOUTS = {
    "Winner 1,Winner 2,Loser 1,Loser 2": "{0},{1},{2},{3}",
    "Loser,Loser partner,Winner,Winner partner": "{2},{3},{0},{1}",
    "勝者1,勝者2,敗者1,敗者2": "{0},{1},{2},{3}",
    "red_1,red_2,blue_1,blue_2,red_score,blue_score": "{0},{1},{2},{3},10,7",
    "Team A Player 1,Team A Player 2,Team B Player 1,Team B Player 2,Score": "{2},{3},{0},{1},4-10",
    "Player,Partner,Opponent 1,Opponent 2,Result": "{0},{1},{2},{3},win",
    "Winners,Losers": "{0} & {1},{2}&{3}",
    "Home,Away,Score": "{2}/{3},{0} ／ {1},0-2",
}
TALLIES = {"Orla": (2, 2), "Pim": (2, 3), "Quin": (2, 3), "Rua": (3, 2), "Sol": (1, 0)}


def table(header):
    rows = [LAYOUTS[header].format(*game.split()) for game in GAMES]
    Path("club.csv").write_text("\n".join([header, *rows]), "utf-8")
    return "club.csv"


def tallies(board):
    return {row["name"]: (row["wins"], row["losses"]) for row in board["ranking"]}


@pytest.fixture
def club(terminal):
    terminal.json("record", "import", table("Winner 1,Winner 2,Loser 1,Loser 2"), "--league", "-y")
    return lambda *words: terminal.json(*words, "--record", "club")


@pytest.mark.parametrize("header", LAYOUTS)
def test_a_table_is_read_for_everyone_or_for_one(terminal, header):
    assert tallies(terminal.json("leaderboard", "form", table(header))) == TALLIES
    terminal.json("record", "import", "club.csv", "--player", "orla", "--yes")
    assert terminal.json("record", "show")["wins"] == 2
    for where, expected in {"partner=Rua": (1, 1), "opponent=Quin": (2, 2)}.items():
        found = terminal.json("rate", "--record", "main", "--where", where)
        assert (found["wins"], found["losses"]) == expected


def test_columns_can_name_the_partners(terminal):
    Path("odd.csv").write_text("\n".join(["p,q,r,s", *(",".join(one.split()) for one in GAMES)]))
    columns = "winner=p, partner=q, loser=r, opponent_partner=s"
    assert tallies(terminal.json("leaderboard", "form", "odd.csv", columns)) == TALLIES


def test_a_team_whose_name_has_an_ampersand_stays_whole(terminal):
    rows = ["William & Mary,Texas A&M", "Rice,William & Mary", "Bryant & Stratton,Rice"]
    Path("teams.csv").write_text(
        "\n".join(["winner,loser", *rows, "William & Mary,Bryant & Stratton"])
    )
    assert len(terminal.json("leaderboard", "form", "teams.csv")["ranking"]) == 4
    assert terminal.json("versus", "William & Mary", "Rice", "--file", "teams.csv")["b"] == "Rice"


def test_a_pair_can_be_followed_as_one_player(terminal):
    found = terminal.json("record", "import", table("Home,Away,Score"), "--player", "Rua/Sol", "-y")
    assert (found["wins"], found["losses"]) == (1, 0)


@pytest.mark.parametrize(
    ("where", "expected"),
    [
        ("player=Pim", (2, 3)),
        ("player=Pim, partner=Quin", (1, 2)),
        ("player=Quin, partner=Pim", (1, 2)),
        ("player=Pim, opponent=Orla", (1, 1)),
        ("player=Pim, opponent!=Orla", (1, 2)),
    ],
)
def test_a_filter_looks_in_both_seats(club, where, expected):
    found = club("rate", "--where", where)
    assert (found["wins"], found["losses"]) == expected
    assert club("record", "history", "--where", where)["games"]


def test_an_export_comes_back_the_same(terminal, club):
    club("record", "export", "--out", "out.csv")
    terminal.json("record", "import", "out.csv", "--league", "--record", "copy", "--yes")
    assert tallies(terminal.json("leaderboard", "form", "--record", "copy")) == TALLIES
    assert "Rua/Sol beat Quin/Pim" in terminal.text("record", "history", "--record", "copy")


def test_versus_takes_pairs_in_any_order(terminal, club):
    one = terminal.json("versus", "Orla/Rua", "Pim & Quin")
    other = club("versus", "quin/pim", "rua+orla")
    assert one["win"] == pytest.approx(other["loss"])
    assert one["head_to_head"] == {"wins": 1, "losses": 1, "draws": 0}
    assert "Both names mean “Orla”" in terminal.refusal("versus", "Orla/Rua", "Orla/Pim")
