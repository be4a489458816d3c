import csv
from functools import partial
from pathlib import Path

import pytest
from scipy import stats

from core.ratings import strength
from tests.support.chat import buttons_of, shown_by, text_of
from tests.support.shared import shared_file

STANDINGS = (
    "name,wins,losses,draws\nLucky,1,0,0\nSolid,70,30,2\nEven,50,50,0\nWeak,10,30,0\nNew,0,0,0"
)
RESULTS = """date,home,away,home_score,away_score
2025-01-13,Ann,Bo,2,0
2025-01-14,Cy,ANN,0,1
2025-02-15,Bo,Cy,1,1
2025-02-16,Bo,Ann,3,2
2025-02-17,Cy,Bo,0,2"""


def saved(text):
    Path("table.csv").write_text(text, encoding="utf-8")
    return "leaderboard", "--file", "table.csv"


def tallies(data):
    return {row["name"]: (row["wins"], row["losses"], row["draws"]) for row in data["ranking"]}


def test_batting_averages_predict_the_rest_of_the_season(terminal):
    path = shared_file("efron-morris-75-data.tsv")
    rows = csv.DictReader(path.read_text().splitlines(), delimiter="\t")
    later = {
        f"{row['FirstName']} {row['LastName']}": float(row["RemainingAverage"]) for row in rows
    }
    ranking = terminal.json("leaderboard", "--file", path)["ranking"]
    assert len(ranking) == 18
    assert sum((row["estimate"] - later[row["name"]]) ** 2 for row in ranking) <= 0.030


def test_an_nfl_season_is_ordered_as_choix_orders_it(terminal):
    import choix

    path = shared_file("nfl_games.csv")
    found = terminal.json("leaderboard", "strength", path, "--period", "2019")
    place = {row["name"]: index for index, row in enumerate(found["ranking"])}
    games = [
        (place[row["team1"]], place[row["team2"]])[:: 1 if row["result1"] == "1" else -1]
        for row in csv.DictReader(path.read_text().splitlines())
        if row["season"] == "2019" and row["result1"] != "0.5"
    ]
    theirs = choix.ilsr_pairwise(32, games, alpha=0.01)
    assert stats.spearmanr(range(32), -theirs).statistic >= 0.95
    assert found["r_hat"] < 1.05


def test_standings_are_ranked_and_the_order_is_explained(terminal):
    ranking = terminal.json(*saved(STANDINGS))["ranking"]
    assert [row["name"] for row in ranking] == ["Solid", "Even", "Weak", "Lucky"]
    assert all(row["interval"][0] < row["estimate"] < row["interval"][1] for row in ranking)
    text = terminal.text(*saved(STANDINGS))
    assert "“Solid” (70–30–2) is above “Lucky” (1–0), as a short record" in text
    assert "Draws are left out" in text
    assert "no game that counts: 1" in text


@pytest.mark.parametrize(
    ("rows", "headline"),
    [
        ("Ann,3,1", "Only “Ann” can be ranked"),
        ("Ann,3,1\nBo,3,1", "the top is tied"),
        ("Ann,90,10\nBo,10,90", "“Ann” is clearly the best (>99% likely)"),
        ("Ann,3,2\nBo,2,2\nCy,2,3", "can't tell yet who is best"),
    ],
)
def test_headlines(terminal, rows, headline):
    assert headline in terminal.text(*saved(f"name,wins,losses\n{rows}"))


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ([], {"Ann": (2, 1, 0), "Bo": (2, 1, 1), "Cy": (0, 2, 1)}),
        (["--method", "strength"], {"Ann": (2, 1, 0), "Bo": (2, 1, 1), "Cy": (0, 2, 1)}),
        (["--period", "2025-02"], {"Ann": (0, 1, 0), "Bo": (2, 0, 1), "Cy": (0, 1, 1)}),
        (["--period", "last 2"], {"Ann": (1, 1, 0), "Bo": (2, 0, 0), "Cy": (0, 1, 1)}),
    ],
)
def test_results_give_each_players_tally(terminal, words, expected):
    assert tallies(terminal.json(*saved(RESULTS), *words)) == expected


def test_the_order_of_rows_changes_nothing(terminal):
    header, *rows = "winner,loser\nAnn,Bo\nBo,Cy\nCy,Ann\nAnn,Cy\nDi,Bo".splitlines()
    one, other = (
        terminal.json(*saved("\n".join([header, *each])), "--method", "strength")
        for each in (rows, rows[::-1])
    )
    assert one == other


def test_draws_can_count_as_half(terminal):
    table = saved("home,away,result\n" + "Ann,Bo,1-1\n" * 40 + "Ann,Bo,1-0\n" * 10)
    words = "--player", "ann", "--opponent", "BO", "--method", "strength"
    assert terminal.json(*table, *words)["matchup"]["chance"] > 0.8
    half = terminal.json(*table, *words, "--draws", "half")["matchup"]
    assert half["chance"] == pytest.approx(0.585, abs=0.015)  # 30 of 50, pulled towards even


def test_warnings(terminal, monkeypatch):
    table = saved("winner,loser\nAnn,Bo\nCy,Di")
    text = terminal.text(*table, "--player", "Ann", "--opponent", "Di")
    assert "2 groups of players never met" in text
    assert "so it is a guess" in text
    assert "did not converge" not in text
    monkeypatch.setattr(strength, "CONVERGED_R_HAT", 0)
    assert "did not converge" in terminal.text(*table, "--method", "strength")


async def test_the_rows_appear_only_in_the_picture(chat):
    board = await chat.slash("leaderboard", file=("club.csv", STANDINGS.encode()))
    assert "Weak" in board.attachments[0].description
    assert not any(word in text_of(board) for word in ("Weak", "Prior", "Columns"))


@pytest.mark.slow
def test_a_long_table_is_paged_searched_and_exported(terminal):
    table = saved("name,wins,losses\n" + "\n".join(f"=p{n:02},{50 - n},{n}" for n in range(25)))
    assert "21. =p20" in terminal.text(*table, "--page", 3)
    assert "11. =p10" in terminal.text(*table, "--player", "p14")
    path = Path(terminal.json(*table, "--export")["path"])
    rows = list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))
    assert [row["name"] for row in rows] == [f"'=p{n:02}" for n in range(25)]
    assert tallies(terminal.json("leaderboard", "--file", path)) == tallies(terminal.json(*table))


@pytest.mark.parametrize(
    ("text", "words", "cause"),
    [
        (STANDINGS, ["--method", "strength"], "who played whom"),
        (STANDINGS, ["--period", "today"], "who played whom, or when"),
        (STANDINGS, ["--player", "Solix"], "“Solid”"),
        (STANDINGS, ["--columns", "goals=wins"], "can't read “goals=wins”"),
        (RESULTS, ["--period", "this season"], "such a season"),
        (RESULTS, ["--opponent", "Bo"], "two names"),
        (RESULTS, ["--player", "Bo", "--opponent", "bo"], "Both names"),
        (RESULTS, ["--period", "2019"], "no wins or losses"),
        ("winner,loser\nAnn,Bo\nBo,Cy", ["--period", "today"], "no dates"),
        ("colour,size\nred,1\nblue,2", [], "neither standings nor results"),
        ("name,wins,losses\nAnn,3,1\nBo,x,2", [], "“x” as a count of games"),
        ("name,wins,losses\n" + "\n".join(f"p{n}x,1,1" for n in range(2001)), [], "up to 2,000"),
    ],
    ids=range(12),
)
def test_refusals(terminal, text, words, cause):
    assert cause in terminal.refusal(*saved(text), *words)


async def join(chat, member, *games, record="main"):
    for options in games:
        await chat.slash("record add", by=member, record=record, **options)
    await chat.slash("record share", by=member, record=record)


@pytest.mark.each_database
async def test_only_this_servers_records_are_ranked(chat):
    await chat.slash("record add", result="99-0", record="secret")
    assert "Nobody has shared" in text_of(await chat.slash("leaderboard"))
    await join(chat, chat.player, {"result": "70-30"})
    await join(chat, chat.stranger, {"result": "W"})
    await chat.slash("record create", name="team", server=True)
    await chat.slash("record add", result="5-9", record="team")
    board = await chat.slash("leaderboard")
    assert all(
        each in shown_by(board) for each in ("1. @player", "2. team (server)", "3. @stranger")
    )
    assert "secret" not in shown_by(board)
    assert "secret" not in str(await chat.suggestions("leaderboard", "player"))
    assert "names its opponent" in text_of(await chat.press(board, "Allow for opponents"))

    await chat.slash("record unshare", record="main")
    assert "@player" not in shown_by(await chat.slash("leaderboard"))
    chat.elsewhere()
    assert "Nobody has shared" in text_of(await chat.press(board, "Allow for opponents"))


@pytest.mark.each_database
async def test_a_game_that_both_players_logged_counts_once(chat):
    wins = {"result": "WWWL", "opponent": chat.stranger.mention}
    await join(chat, chat.player, wins, {"result": "2-0", "opponent": "Guest"}, {"result": "L"})
    await join(chat, chat.stranger, {"result": "LLLW", "opponent": "Player"})
    text = shown_by(
        await chat.slash(
            "leaderboard", method="strength", player="player", opponent=chat.stranger.mention
        )
    )
    assert "Head to head, it is 3–1" in text
    assert "% 5–1" in text
    assert "no opponent that can be used: 1" in text
    assert "Guest" not in text


@pytest.mark.each_database
async def test_paging_keeps_the_period_and_survives_a_restart(chat):
    season, manage = "春" * 99, partial(chat.slash, by=chat.manager)
    for number in range(12):
        name = f"deck {number:02}"
        await manage("record create", name=name, server=True)
        await manage("record add", result="L" * number + "L", record=name)
        await manage("record season", name=season + "Aa"[number % 2], record=name)
        await manage("record add", result="W" * number + "L", record=name)
    board = await chat.slash("leaderboard", period="this season")
    assert all(len(button["custom_id"]) <= 100 for button in buttons_of(board))
    await chat.restart()
    text = shown_by(await chat.press(board, "Lower"))
    assert "12. deck 00 (server)" in text
    assert "% 0–1" in text


@pytest.mark.parametrize(
    ("rows", "order"),
    [
        ("Ann,4,0\nBen,107,80\nCy,40,45", ["Ben", "Cy", "Ann?"]),
        ("Ann,9,0\nBen,0,10", ["Ann?", "Ben"]),
        ("Ann,4,0\nBen,3,3", ["Ann?", "Ben?"]),
    ],
)
def test_a_few_games_lead_only_if_they_are_surely_better(terminal, rows, order):
    Path("friends.csv").write_text(f"name,wins,losses\n{rows}\n")
    ranking = terminal.json("leaderboard", "--file", "friends.csv")["ranking"]
    assert [row["name"] + "?" * row["provisional"] for row in ranking] == order
    assert "? is provisional." in terminal.text("leaderboard", "--file", "friends.csv")


@pytest.mark.parametrize(
    ("games", "leader"),
    [
        ("Ben,Cy\nCy,Ben\n" * 8 + "Ben,Cy\n" * 4, "Ben"),
        ("Ben,Cy\nCy,Ben\n" * 4, "Ann"),
    ],
    ids=["beside a winning record", "beside a losing one"],
)
def test_a_few_games_do_not_lead_a_ladder(terminal, games, leader):
    Path("club.csv").write_text("winner,loser\n" + games + "Ann,Ben\n" * 4)
    words = "leaderboard", "form", "--file", "club.csv"
    ranking = terminal.json(*words)["ranking"]
    assert max(ranking, key=lambda row: row["estimate"])["name"] == "Ann"
    assert [row["rank"] for row in ranking[:2]] == [1, 2]
    assert ranking[0]["name"] == leader
    assert ("“Ann” is rated higher, but on few games" in terminal.text(*words)) == (leader != "Ann")
