from pathlib import Path

import pytest

from tests.support.chat import text_of

RESULTS = """date,season,neutral,team1,team2,score1,score2,result1,cup
2025-03-01,S1,0,Owls,Foxes,3,1,1,no
2025-03-08,S1,0,Foxes,Owls,2,0,1,no
2025-03-15,S2,1,Bears,Owls,0,4,0,yes
2025-03-22,S2,0,Foxs,Bears,1,1,0.5,no
2025-03-29,S2,0,Bears,Foxs,2,1,1,no
"""


@pytest.fixture
def club(terminal):
    Path("club.csv").write_text(RESULTS)
    assert terminal.json("record", "import", "club.csv", "--league", "--yes")["games"] == 5

    def run(*words):
        return terminal.json(*words, "--record", "club")

    return run


def record(club, where, *more):
    output = club("rate", "--where", where, *more)
    return output["wins"], output["losses"], output["draws"]


@pytest.mark.each_database
def test_a_players_games_come_from_their_view(club):
    assert record(club, "player=Owls") == record(club, "owls") == (2, 1, 0)
    assert record(club, "Owls, side=away") == record(club, "Owls, score<1") == (0, 1, 0)
    assert record(club, "Owls, opponent=Foxes") == (1, 1, 0)
    assert record(club, "Owls", "--period", "S2") == (1, 0, 0)
    assert record(club, "Owls", "--period", "last 2") == (1, 1, 0)
    assert club("record", "show", "--where", "Owls")["recent"] == "WLW"
    assert [
        game["number"] for game in club("record", "history", "--where", "player!=Owls")["games"]
    ] == [5, 4]


def test_sides_scores_and_neutral_ground_are_kept(club, terminal):
    first, _, neutral, *_ = reversed(club("record", "history")["games"])
    assert (first["side"], neutral["side"], neutral["columns"]["neutral"]) == ("home", None, "yes")
    assert "Bears lost to Owls 0–4" in terminal.text("record", "history", "club")
    assert "Choose one player" in terminal.refusal("rate", "--record", "club")


@pytest.mark.each_database
def test_a_spelling_is_merged_on_both_sides(club):
    assert club("record", "edit", "--where", "Foxs", "--player", "Foxes", "--yes")["edited"] == 2
    assert record(club, "Foxes") == (1, 2, 1)


def test_a_game_always_has_two_players(club, terminal):
    for words in (
        "add W --opponent Owls",
        "add W --player owls --opponent Owls",
        "edit 1 --opponent -",
        "edit --where Owls --player Foxes --yes",
    ):
        outcome = terminal.run("record", *words.split(), "--record", "club")
        assert "two different players" in outcome.err
    club("record", "add", "L", "--player", "Newts", "--opponent", "Owls", "--side", "先攻")
    assert record(club, "Owls, side=second") == (1, 0, 0)
    assert club("record", "undo")["games"] == 5


def test_an_export_comes_back_as_a_league_or_as_one_players(club, terminal):
    club("record", "export", "--out", "out.csv")
    assert (
        club("record", "import", "out.csv")["new"]
        == club("record", "import", "club.csv")["new"]
        == 0
    )
    terminal.json("record", "import", "out.csv", "copy", "--league", "--yes")
    assert terminal.json("record", "history", "copy")["games"] == club("record", "history")["games"]
    owls = terminal.json("record", "import", "out.csv", "mine", "Owls", "--yes")
    assert (owls["wins"], owls["losses"]) == (2, 1)
    assert "can't take a league" in terminal.refusal(
        "record", "import", "out.csv", "mine", "--league"
    )


async def test_a_file_of_many_players_is_offered_as_a_league(chat):
    preview = await chat.slash("record import", file=("club.csv", RESULTS.encode()))
    assert "4 players" in text_of(preview)
    assert "5 games in the league" in text_of(await chat.press(preview, "Import as a league"))
    assert "league · 5 games" in text_of(await chat.slash("record list"))


def test_yes_alone_makes_no_league(terminal):
    Path("club.csv").write_text(RESULTS)
    assert "--league" in terminal.text("record", "import", "club.csv", "--yes")
    assert terminal.json("record", "list")["records"] == []
