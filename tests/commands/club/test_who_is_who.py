"""Namesakes, promotions and links, by every route."""

from pathlib import Path

import pytest

from tests.support.chat import text_of
from tests.support.club import is_on_disk, labels_of, refused

GAMES = """date,winner,loser
2025-01-04,{low},{high}
2025-02-01,{low},森
2025-02-02,森,{high}
2025-03-01,{promoted},{high}
2025-04-01,{promoted},森
2025-04-02,森,{high}
2025-04-03,藤井 七段,森
2025-04-04,藤井 八段,森
"""
SATO = {"low": "佐藤 七段", "promoted": "佐藤 八段", "high": "佐藤 九段"}
ALEX = {"low": "Alex (1500)", "promoted": "Alex (1600)", "high": "Alex (1800)"}
SHEET = GAMES.format(**SATO)


def tallies(board):
    return sorted((row["wins"], row["losses"]) for row in board["ranking"])


@pytest.mark.slow
@pytest.mark.parametrize("names", [SATO, ALEX])
def test_every_command_tells_the_same_people_apart(terminal, names):
    def ask(*words):
        return terminal.json(*words, "--record", "club")

    def tally(*words):
        found = ask("rate", *words)
        return found["wins"], found["losses"]

    low, promoted, high = names.values()
    Path("club.csv").write_text(GAMES.format(**names), "utf-8")
    terminal.json("record", "import", "club.csv", "--league", "--yes")
    assert [tally("--where", one) for one in (low, promoted, high, "藤井")] == [
        (4, 0),
        (4, 0),
        (0, 4),
        (2, 0),
    ]
    february = "--period", "2025-02-01..2025-02-28"  # when they did not meet
    assert tally("--where", promoted, *february) == (1, 0)
    for source in (("--record", "club"), ("--file", "club.csv")):
        assert tallies(terminal.json("leaderboard", *source)) == [(0, 4), (2, 0), (2, 4), (4, 0)]
        assert tallies(terminal.json("leaderboard", *source, *february)) == [(0, 1), (1, 0), (1, 1)]
        met = terminal.json("versus", promoted, high, *source)["head_to_head"]
        assert (met["wins"], met["losses"]) == (2, 0)
        assert "No one player" in terminal.refusal(
            "leaderboard", *source, "--player", low, "--period", "2025-04-02"
        )
    compared = terminal.json("compare", low, high)
    assert [(one["wins"], one["losses"]) for one in compared["groups"]] == [(4, 0), (0, 4)]
    assert "Both of those" in terminal.refusal("compare", low, promoted)
    rows = terminal.text("matchups", "--record", "club", "--where", "森", "--rows", "opponent")
    assert (low in rows, high in rows, promoted in rows) == (True, True, False)
    assert high in terminal.refusal("rate", "--record", "club", "--where", low.split()[0])
    assert ask("record", "edit", "--where", high, "--player", "Kei", "--yes")["edited"] == 4
    assert tally("--where", low) == (4, 0)


@pytest.fixture
async def imported(chat, club):
    await chat.slash("record create", by=chat.manager, name="club", server=True, league=True)
    await club.staff("import", "Import", file=("old.csv", SHEET.encode()))


async def import_more(club, rows):
    await club.staff("import", "Import", file=("old.csv", (SHEET + rows).encode()))


@pytest.mark.usefixtures("imported")
async def test_namesakes_can_be_entered_against_each_other(club):
    for one, other in (("佐藤七段", "佐藤 九段"), ("藤井 七段", "藤井 九段")):
        card = await club.manage("enter", player=one, opponent=other, result="win")
        assert f"七段 beat {other}" in text_of(card)
    assert "藤井 九段**: new" in text_of(card)
    vague = await club.manage("enter", player="佐藤", opponent="森", result="win")
    assert "More than one player" in vague.content


@pytest.mark.slow
@pytest.mark.each_database
@pytest.mark.usefixtures("imported")
async def test_a_link_takes_one_namesake_and_is_remembered_until_it_is_undone(chat, club):
    player, rival, before = [chat.player.mention], [club.rival.mention], await club.teams()
    await club.link("佐藤 七段", chat.player)
    await club.link("藤井", club.rival)
    assert (await club.teams())[:3] == [
        (player, ["佐藤 九段"]),
        (player, ["森"]),
        (["森"], ["佐藤 九段"]),
    ]
    await import_more(
        club,
        "2025-05-01,佐藤八段,藤井 九段\n2025-05-02,佐藤 九段,森\n2025-05-03,佐藤 竜王,佐藤 九段",
    )
    assert (await club.teams())[8:] == [
        (player, rival),
        (["佐藤 九段"], ["森"]),
        (player, ["佐藤 九段"]),
    ]
    await club.staff("add", result="W", player="藤井", opponent="森")
    assert (await club.teams())[-1] == (rival, ["森"])
    for _ in range(4):
        await club.staff("undo")
    assert await club.teams() == before
    await club.staff("undo", redo=True)
    await club.manage("enter", player="佐藤 七段", opponent="藤井", result="win")
    assert (await club.teams())[-1] == (player, ["藤井 七段"])


@pytest.mark.usefixtures("imported")
async def test_a_name_that_meets_a_linked_one_is_someone_else(club):
    await club.link("森", club.partner)
    await club.link("藤井 七段", club.rival)
    await import_more(club, "2025-05-01,森 四段,森\n2025-05-02,森 四段,藤井 八段")
    await club.manage("enter", player="森 四段", opponent="佐藤 九段", result="win")
    assert [own for own, _ in (await club.teams())[8:]] == [["森 四段"]] * 3
    assert refused(
        await club.manage("enter", player="森", opponent=club.partner.mention, result="win")
    )


@pytest.mark.each_database
@pytest.mark.usefixtures("imported")
async def test_forget_erases_a_link_and_its_sheet_still_adds_nothing(chat, club):
    await club.link("森", chat.player)
    await import_more(club, "2025-05-01,森,藤井")
    await chat.press(await chat.slash("forget"), "Erase everything")
    assert not is_on_disk(chat.player.id)
    again = await club.staff("import", file=("old.csv", (SHEET + "2025-05-01,森,藤井").encode()))
    assert "Import" not in labels_of(again)
    assert (await club.teams())[8:] == [(["Anonymous 1"], ["藤井"])]


@pytest.mark.slow
@pytest.mark.each_database
async def test_moving_a_members_matches_shows_in_their_histories_as_undoing_it_does(chat, club):
    card, _ = await club.counted(), await club.report("loss", opponent=club.partner)
    claim = await club.report(opponent=club.rival2)
    assert "together" in (await club.link(chat.player.mention, club.rival2)).content
    await club.link(chat.player.mention, chat.stranger)
    assert "@stranger beat @rival\n" in text_of(card)
    await chat.press(claim, "Confirm", by=club.rival2)
    await club.manage("correct", number=2, player="Cy")
    await club.staff("undo")
    assert "moved to a member by @manager\n" in await chat.whole_text(card)
    assert "That move was undone by @manager" in text_of(card)
    player = [chat.player.mention]
    assert [own for own, _ in await club.teams()] == [player, ["Cy"], player]
    assert "@partner beat Cy" in text_of(await club.manage("history", number=2))
