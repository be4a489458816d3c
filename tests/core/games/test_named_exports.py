import csv
from io import BytesIO, StringIO
from zipfile import ZipFile

from hypothesis import given
from hypothesis import strategies as st

from core.games import named_exports
from core.games.exports import ID_HEADER, csv_file, guarded, unguarded, zipped
from core.games.named_exports import mentions_in, with_names

NAMES = st.text("=+-@\"',;[]<>\n a藤1", min_size=1, max_size=12)


def rows_of(file):
    return list(csv.reader(StringIO(file.decode("utf-8-sig"), newline="")))[1:]


@given(NAMES)
def test_a_name_stays_one_cell_and_is_no_formula(name):
    [[cell, rating]] = rows_of(with_names(csv_file("ab", [["<@1>", -3]]), {"<@1>": name}))
    assert not any(part.lstrip().startswith(tuple("=+@")) for part in cell.split(";"))
    assert rating == "-3"


@given(NAMES, st.sampled_from(["<@1>", "<@1>/<@1>", "[A]<@1>", '=x, "<@1>"']))
def test_a_records_export_reads_back_as_it_was(name, value):
    file = csv_file(["opponent", ID_HEADER], [[guarded(value), "g1"]])
    [[cell, _id]] = rows_of(with_names(file, {"<@1>": name}))
    assert unguarded(cell) == value


def test_a_zip_is_named_too():
    archive = zipped("forecasts", [csv_file("ab", [["<@1>/<@2>", "<@1>"]])])
    assert mentions_in(archive) == ["<@1>", "<@2>"]
    named = ZipFile(BytesIO(with_names(archive, {"<@1>": "Aki", "<@2>": "Ben"})))
    assert rows_of(named.read("forecasts-01.csv")) == [["Aki/Ben", "Aki"]]


def test_an_export_never_grows_too_large_to_import(monkeypatch):
    file = csv_file(["opponent", ID_HEADER], [["<@1>", "g1"]])
    monkeypatch.setattr(named_exports, "MAX_FILE_BYTES", len(file))
    assert with_names(file, {"<@1>": "Aki"}) == file
