from pathlib import Path

import pytest

from tests.support.chat import menus_of, text_of
from tests.support.drifting import season

FOUR = "藤井 2090, 永瀬 1950, 伊藤 1930, 豊島 1850"
LEAGUE = """date,home,away,result
2024-05-01,Di,Aki,5-0
2024-05-02,Di,Old,5-0
2025-04-01,Aki,Ben,2-1
2025-04-01,Cy,Di,0-0
2025-04-08,Aki,Cy,1-0
2025-04-08,Ben,Di,3-1
2025-04-15,Di,Aki,
2025-04-15,Ben,Cy,
"""


def column(found, key):
    return {one["name"]: one[key] for one in found["entrants"]}


def of_table(terminal, table, *words):
    Path("event.csv").write_text(table, encoding="utf-8")
    return terminal.json("tournament", "--file", "event.csv", *words)


def test_a_bracket_is_in_the_order_typed_with_its_byes(terminal):
    reach = column(terminal.json("tournament", FOUR), "reach")
    assert reach["藤井"][0] == pytest.approx(1 / (1 + 10 ** (-140 / 400)), abs=0.005)
    for players, lucky in (("A 1500, B 1500, C 1500", "A"), ("A 1500, B 1500, C 1500, bye", "C")):
        assert column(terminal.json("tournament", players), "reach")[lucky][0] == 1


def test_mixed_entrants_and_a_name_that_rests_on_nothing(terminal):
    Path("club.csv").write_bytes(season(8, 10, seed=2).csv)
    terminal.text("record", "import", "club.csv", "--record", "club", "--league", "--yes")
    terminal.text("record", "add", "30-12")
    players = "p0001、P0002、main、Guest 2400、Ben 2-30、Nobody"
    found = terminal.json("tournament", players, "round robin")
    title = column(found, "title")
    assert (max(title, key=title.get), sum(title.values())) == ("Guest", pytest.approx(1))
    assert sorted(found["basis"]) == ["league", "ratings", "records"]
    assert [name for name, known in column(found, "known").items() if not known] == ["Nobody"]
    assert "count as average: Nobody" in terminal.text("tournament", players)
    assert "No clear favourite: about 25% each" in terminal.text("tournament", "A, B, C, D")


def test_a_period_is_the_event_and_earlier_rows_only_inform_skills(terminal):
    found = of_table(terminal, LEAGUE, "--period", "2025", "--points", "3-1-0")
    assert column(found, "points") == {"Aki": 6, "Ben": 3, "Cy": 1, "Di": 1}
    title = column(found, "title")
    assert (title["Cy"], title["Di"]) == (0, 0)
    assert 0 < title["Ben"] < title["Aki"] < 1
    lines = LEAGUE.splitlines()
    alone = of_table(terminal, "\n".join([lines[0], *lines[3:]]), "--points", "3-1-0")
    assert column(alone, "expected_points")["Di"] < column(found, "expected_points")["Di"]
    assert column(of_table(terminal, LEAGUE), "points")["Di"] == 2.5


def test_who_has_clinched_and_who_is_out(terminal):
    Path("event.csv").write_text(LEAGUE)
    words = "tournament", "--file", "event.csv", "--period", "2025", "--points", "3-1-0"
    assert "Out of the running: " in terminal.text(*words)
    assert "Top 2 clinched: Aki" in terminal.text(*words, "--places", 2)
    assert "Aki has clinched the title" in terminal.text(*words, "--what-if", "aki=di")
    assert "First place is shared: Aki, Ben" in terminal.text(
        *words, "--what-if", "Di>Aki、Ben＞Cy"
    )


def test_a_round_robin_adds_the_fixtures_that_a_file_lacks(terminal):
    found = of_table(terminal, "winner,loser\nAki,Ben\nCy,Di\n", "--format", "round_robin")
    assert sum(column(found, "expected_points").values()) == pytest.approx(6)


def test_a_knockout_is_read_from_its_rows(terminal):
    rows = "home,away,result\nA,B,1-0\nC,D,1-1\nE,F,0-2\nG,H,\nA,D,\n"
    reach = column(of_table(terminal, rows, "--format", "knockout"), "reach")
    assert [reach[name][0] for name in "ABCDEF"] == [1, 0, 0, 1, 0, 1]
    assert reach["A"][1] + reach["D"][1] == pytest.approx(1)
    Path("event.csv").write_text(LEAGUE)
    assert "don't make a knockout" in terminal.refusal(
        "tournament", "--file", "event.csv", "--format", "ko"
    )


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([], "who is in the tournament"),
        (["Aki"], "at least two"),
        (["Aki 1500, aki 1600"], "Both names mean"),
        ([FOUR, "ladder"], "don't know the format"),
        ([FOUR, "--places", 3], "no top 3"),
        ([FOUR, "--places", 4], "everyone is in the top 4"),
        ([FOUR, "--what-if", "藤井>伊藤"], "no game to come"),
        ([FOUR, "--what-if", "藤井=永瀬"], "replayed"),
        (["A, B, bye"], "3 lines"),
        ([",".join(["1500"] * 257)], "257 entrants"),
        ([",".join(["1500"] * 72), "round_robin"], "2,556 fixtures"),
    ],
)
def test_refusals(terminal, words, cause):
    assert cause in terminal.refusal("tournament", *words)


@pytest.mark.parametrize(
    "typed", ["Swiss", "double_elimination", "double-elim", "スイス式", "ダブルエリミネーション"]
)
def test_swiss_and_double_elimination_are_said_to_be_unsupported(terminal, typed):
    assert "are not supported" in terminal.refusal("tournament", "--format", typed)


@pytest.mark.slow
async def test_formats_in_discord(chat):
    chat.speak("ja")
    for name in await chat.suggestions("tournament", "format"):
        assert "優勝確率" in text_of(await chat.slash("tournament", players=FOUR, format=name))
    refusal = await chat.slash("tournament", players=FOUR, format="スイスドロー")
    assert "対応していません" in text_of(refusal)


@pytest.mark.slow
async def test_what_ifs_stack_outlive_a_restart_and_can_be_dropped(chat):
    message = await chat.slash("tournament", players=FOUR)
    before = text_of(message)
    assert "Key game" in before
    await chat.restart()
    for label in ("永瀬 beats 藤井", "豊島 beats 伊藤", "豊島 beats 永瀬"):
        await chat.pick(message, label)
    assert "豊島 has won" in text_of(message)
    assert not menus_of(message)
    assert text_of(await chat.press(message, "As it stands")) == before


@pytest.mark.slow
async def test_a_what_if_needs_no_second_upload(chat):
    message = await chat.slash("tournament", file=("event.csv", LEAGUE.encode()), period="2025")
    await chat.pick(message, "Aki beats Di")
    assert "event.csv" in text_of(message)
    assert "clinched the title" in text_of(message)


@pytest.mark.parametrize(
    ("table", "points"),
    [
        ("white,black,result\nA,B,1-0\nC,A,+/-\nB,C,\n", [1, 0, 1]),
        ("white,black,result\nA,B,1-0\nC,A,0F-1F\nB,C,\n", [2, 0, 0]),
        ("white,black,result\nA,B,1-0\nC,A,-/-\nB,C,1/2-1/2\n", [1, 0.5, 0.5]),
        ("white,black,result\nA,B,1-0\nC,A,0-0\nB,C,1/2-1/2\n", [1, 0.5, 0.5]),
        ("p1,score1,p2,score2\nA,2,B,1\nC,0,A,-1\nB,2,C,0\n", [1, 1, 1]),
        ("winner,loser,note\nA,B,\nC,A,walkover\nC,B,\n", [1, 0, 2]),
        (",A,B,C\nA,-,○,■\nB,●,-,\nC,□,,-\n", [1, 0, 1]),
    ],
)
def test_a_files_forfeit_scores_for_the_side_it_was_awarded_to(terminal, tmp_path, table, points):
    (tmp_path / "cup.csv").write_text(table)
    found = terminal.json("tournament", "--file", "cup.csv", "--format", "round_robin")["entrants"]
    assert [one["points"] for one in sorted(found, key=lambda one: one["name"])] == points


@pytest.mark.parametrize(
    ("result", "ending", "points"),
    [("+/-", "", [1, 0, 1]), ("0-1", "forfeit", [2, 0, 0]), ("0-0", "", [1, 0, 0])],
)
def test_a_pgns_forfeit_scores_as_a_tables_does(terminal, result, ending, points):
    game = '[White "{}"]\n[Black "{}"]\n[Result "{}"]\n[Termination "{}"]\n\n{}\n\n'.format
    pgn = game("A", "B", "1-0", "", "1. e4 1-0") + game("C", "A", result, ending, "*")
    Path("cup.pgn").write_text(pgn)
    found = terminal.json("tournament", "--file", "cup.pgn", "--format", "round_robin")
    assert column(found, "points") == dict(zip("ABC", points, strict=True))
    assert column(found, "expected_points")["A"] == points[0]  # nothing left to play
    assert column(found, "known") == {"A": True, "B": True, "C": False}


def test_a_files_forfeit_is_not_rated(terminal, tmp_path):
    (tmp_path / "cup.csv").write_text("white,black,result\nA,B,+/-\nC,D,1-0\nD,C,1-0\nA,B,\n")
    found = terminal.json("tournament", "--file", "cup.csv", "--format", "double_round_robin")
    expected = {one["name"]: one["expected_points"] for one in found["entrants"]}
    assert expected["A"] - expected["B"] == pytest.approx(1, abs=0.05)


@pytest.mark.slow
async def test_a_what_if_ends_with_the_share_that_it_read(chat):
    await chat.slash("record add", result="30-12", record="chess", by=chat.stranger)
    await chat.slash("record share", record="chess", by=chat.stranger)
    message = await chat.slash("tournament", players="chess (@stranger), 5-5, 3-7, 9-1")
    await chat.pick(message, menus_of(message)[0]["options"][0]["label"])
    await chat.slash("record unshare", record="chess", by=chat.stranger)
    assert "no longer have" in text_of(await chat.press(message, "As it stands"))


def test_a_promoted_player_enters_once_under_any_spelling(terminal):
    games = "player,opponent,result\n伊藤 五段,Ben,win\n伊藤 六段,Cy,win\nCy,Ben,win\n"
    Path("club.csv").write_text(games, encoding="utf-8")
    terminal.text("record", "import", "club.csv", "--league", "--yes")
    game = terminal.json("versus", "伊藤", "Ben")["win"]
    for name in "伊藤", "伊藤 五段", "伊藤六段":
        [first, _] = terminal.json("tournament", f"{name}, Ben")["entrants"]
        assert first["title"] == pytest.approx(game, abs=0.01)
    assert "Both names mean" in terminal.refusal("tournament", "伊藤 五段, 伊藤 六段, Cy")
