from pathlib import Path

import pytest

from tests.support.chat import text_of

pytestmark = pytest.mark.each_database

DATED = "Day,Foe,Result,Other,Deck\n1/2/2025,Ann,W,L,Ember\n"
DATED += "1/2/2025,Ann,W,L,Tide\n3/2/2025,Ben,L,L,Tide\n"
UNDATED = "Foe,Result,Deck\nAnn,W,Ember\nAnn,W,Tide\nBen,L,Tide\n"
USUAL = "result=Result, dates=dmy"


@pytest.fixture
def bring(terminal):
    def bring(text, columns=USUAL, *flags):
        Path("log.csv").write_text(text)
        done = terminal.json("record", "import", "log.csv", "--columns", columns, "--yes", *flags)
        return done["added"], done["updated"]

    return bring


def games(terminal, key):
    return [game[key] for game in reversed(terminal.json("record", "history")["games"])]


@pytest.mark.parametrize(
    ("text", "columns", "key", "values"),
    [
        (DATED, USUAL + ", opponent=Foe", "opponent", ["Ann", "Ann", "Ben"]),
        (DATED, "result=Other, dates=dmy", "result", ["L", "L", "L"]),
        (DATED, "result=Result, dates=mdy", "date", ["2025-01-02", "2025-01-02", "2025-03-02"]),
        (DATED, "result=Result, date=none", "date", [None] * 3),
        (UNDATED, USUAL + ", tag=Deck", "tag", ["Ember", "Tide", "Tide"]),
    ],
)
def test_other_columns_update_the_games(terminal, bring, text, columns, key, values):
    assert bring(text) == (3, 0)
    before = games(terminal, "columns")
    assert bring(text, columns) == (0, 3)
    assert games(terminal, key) == values
    assert bring(text, columns) == (0, 0)
    assert bring(text) == (0, 3)
    assert games(terminal, "columns") == before


def test_a_new_column_is_added_and_corrections_stand(terminal, bring):
    bring(DATED)
    terminal.json("record", "edit", "1", "loss", "--details", "deck=Gale")
    wider = "".join(
        f"{line},{cell}\n" for line, cell in zip(DATED.split(), ["Map", *"abc"], strict=True)
    )
    assert bring(wider + "4/2/2025,Cai,W,L,Tide,d\n") == (1, 3)
    first = games(terminal, "columns")[0]
    assert (games(terminal, "result")[0], first["Deck"], first["Map"]) == ("L", "Gale", "a")


@pytest.mark.parametrize("text", [DATED, UNDATED])
def test_a_removed_game_stays_removed_until_the_import_is_undone(terminal, bring, text):
    bring(text)
    terminal.json("record", "remove", "2", "--yes")
    assert bring(text) == (0, 0)
    assert [columns["Deck"] for columns in games(terminal, "columns")] == ["Ember", "Tide"]
    assert [terminal.json("record", "undo")["undone"] for _ in range(2)] == ["remove", "import"]
    assert bring(text) == (3, 0)


def test_the_last_game_of_a_file_stays_removed_too(terminal, bring):
    one = "\n".join(DATED.split()[:2])
    bring(one)
    terminal.json("record", "remove", "1", "--yes")
    assert bring(one) == (0, 0)
    assert bring(one, USUAL, "--keep-repeats") == (1, 0)


@pytest.mark.parametrize("text", [DATED, UNDATED])
def test_games_that_differ_only_in_a_detail_are_two(terminal, bring, text):
    other = text.replace("Ember", "Gale").replace("Tide", "Dusk")
    assert [bring(one) for one in (text, other, other, text)] == [(3, 0), (3, 0), (0, 0), (0, 0)]
    assert bring(text.replace("Ember", "Flame"), USUAL, "--corrections") == (0, 1)
    assert games(terminal, "columns")[0]["Deck"] == "Flame"


async def test_the_preview_offers_each_way(chat):
    async def preview(text, **options):
        return await chat.slash("record import", file=("log.csv", text.encode()), **options)

    await chat.press(await preview(DATED, columns=USUAL), "Import")
    offer = await preview(DATED, columns=USUAL + ", opponent=Foe")
    assert "Update 3 games that the record already has?" in text_of(offer)
    await chat.press(offer, "Update")
    edited = await preview(DATED.replace("Ember", "Gale"), columns=USUAL + ", opponent=Foe")
    assert "counted as new" in text_of(edited)
    assert "At 2–1" in text_of(await chat.press(edited, "Take them as corrections"))
    assert "At 1–0" in text_of(await chat.slash("rate", where="Gale, opponent=Ann"))
