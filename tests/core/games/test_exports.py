import csv
import io
import re
from dataclasses import replace
from datetime import date, datetime, timedelta, timezone

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from core.games import exports
from core.games.exports import write_export, zipped
from core.games.identity import fingerprint, traced
from core.games.model import CarriedTotals, Game, Games
from core.games.packing import unpack
from core.importers import files
from core.importers.files import find_games
from core.importers.questions import Answers
from core.importers.tables import model
from core.limits import MAX_KEPT_COLUMNS
from core.models import Result, Tally
from core.parsing.text import tidy
from tests.support.refusals import refused

AWKWARD = [*"=+-@'\";,|\\＝ a藤😀", "Total", "合計", "1", "win", "date", "sep=;"]
TEXTS = st.lists(st.sampled_from(AWKWARD), max_size=5).map("".join).map(tidy).filter(bool)
ZONES = st.sampled_from([None, timezone(timedelta(hours=9)), timezone(timedelta(hours=-3.5))])
MOMENTS = st.datetimes(*map(datetime.fromisoformat, ["1920-01-01", "2030-01-01"]), timezones=ZONES)
RATINGS = st.integers(-9999, 99_999).map(lambda tenths: f"{tenths / 10:g}")
NAMES = "opponent", "side", "tag", "season", "deck", "=note", "戦型", "Month_", "side_", "time"
NAMES += ("shoritsu_settings",)
DETAILS = st.fixed_dictionaries(
    {}, optional=dict.fromkeys(NAMES, TEXTS) | {"rating": RATINGS, "opponent_rating": RATINGS}
)
GAMES = st.builds(
    Game,
    st.sampled_from(Result),
    st.none() | MOMENTS.map(datetime.date) | MOMENTS.map(lambda at: at.replace(microsecond=0)),
    DETAILS,
).map(lambda game: replace(game, identity=fingerprint(game)))
TOTALS = st.builds(
    CarriedTotals,
    st.builds(Tally, st.integers(1, 10**7), st.integers(0, 12), st.integers(0, 1)),
    DETAILS,
)


def exported(games, totals=()):
    named = Games.of([*games, *(Game(None, None, each.details) for each in totals)]).details
    columns = traced(games)
    return list(write_export(named, [replace(columns, totals=totals)]))


def read_back(data, columns=None):
    parts = list(unpack(find_games(data, Answers(columns or "")).packed))
    return [each for part in parts for each in part.totals], [
        game for part in parts for game in part
    ]


@given(st.lists(TOTALS, max_size=2), st.lists(GAMES, min_size=1, max_size=6))
def test_an_export_imports_back_whole(totals, games):
    [file] = exported(games, totals)
    assert read_back(file) == (totals, games)


@given(st.lists(GAMES, min_size=1, max_size=4), st.sampled_from(",;"))
def test_no_cell_can_run_as_a_formula(games, separator):
    """Excel splits at semicolons in much of Europe."""
    [file] = exported(games)
    for row in csv.reader(io.StringIO(file.decode("utf-8-sig")), delimiter=separator):
        for cell in row:
            assert not re.match(r"\s*[-=+@＝]", cell) or re.fullmatch(r"-[\d.]+", cell), cell


def sample():
    played = [date(2025, 3, 4), None, datetime.fromisoformat("2025-03-24T21:30")]
    games = [
        Game(Result.WIN, day, {"opponent": opponent, "deck": "red"})
        for day, opponent in zip(played, ["佐藤", "鈴木", "高橋"], strict=True)
    ]
    return [replace(game, identity=fingerprint(game)) for game in games]


def test_excel_is_told_that_it_is_utf8():
    assert exported(sample())[0].startswith(b"\xef\xbb\xbfdate,time,result,")


@pytest.mark.parametrize(
    ("spelling", "encoding"),
    [(r"\1/\2/\3", "cp932"), (r"\2/\3/\1", "utf-8"), (r"\3.\2.\1", "utf-16")],
)
def test_an_export_that_a_spreadsheet_saved_again(spelling, encoding):
    [file] = exported(sample())
    text = re.sub(r"(\d{4})-0(\d)-0?(\d+)", spelling, file.decode("utf-8-sig"))
    assert read_back(text.replace(":30:00", ":30").encode(encoding)) == ([], sample())


def test_an_export_saved_as_a_workbook():
    [file] = exported(sample())
    book, saved = Workbook(), io.BytesIO()
    for row in csv.reader(io.StringIO(file.decode("utf-8-sig"))):
        book.active.append([date.fromisoformat(row[0]) if "-" in row[0] else row[0], *row[1:]])
    book.save(saved)
    assert read_back(saved.getvalue()) == ([], sample())


def test_a_large_record_goes_in_parts_that_import_together(monkeypatch):
    monkeypatch.setattr(exports, "MAX_FILE_BYTES", 400)
    parts = exported(sample() * 10)
    assert len(parts) > 2
    assert all(len(part) <= 400 for part in parts)
    monkeypatch.undo()
    assert read_back(zipped("games", parts)) == ([], sample() * 10)


def test_parts_that_each_fit_in_memory_import_however_many_they_are(monkeypatch):
    monkeypatch.setattr(model, "MAX_TABLE_MEMORY", 300_000)
    games = sample() * 100
    with refused("too many cells"):
        read_back(exported(games)[0])
    monkeypatch.setattr(exports, "_CELLS_IN_A_FILE", 500)
    assert read_back(zipped("games", exported(games))) == ([], games)


def test_the_games_in_all_the_parts_are_counted_together(monkeypatch):
    monkeypatch.setattr(files, "MAX_GAMES_PER_RECORD", 5)
    with refused("a record holds up to", games=6):
        read_back(zipped("games", exported(sample()) * 2))


def test_a_kept_column_may_share_a_fixed_columns_header():
    game = Game(Result.LOSS, details={"Time": "5 min"})
    _, [found] = read_back(exported([game])[0])
    assert (found.played, list(found.extras.values())) == (None, ["5 min"])


@pytest.mark.parametrize("extras", [0, MAX_KEPT_COLUMNS])
def test_settings_come_back_however_wide_the_record_is(extras):
    game = Game(Result.WIN, details={f"note {number}": "x" for number in range(extras)})
    games = traced([replace(game, identity=fingerprint(game))])
    [file] = write_export(games.details, [games], "beta=0.25 draws=half")
    assert find_games(file, Answers()).reading.settings == {"beta": 0.25, "draw_rule": "half"}
    assert read_back(file) == read_back(exported([*games])[0])
