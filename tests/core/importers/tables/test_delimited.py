import csv
from io import StringIO

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.importers.errors import EmptyFileError
from core.importers.tables import read_tables
from core.limits import MAX_COLUMNS, MAX_FILE_BYTES, MAX_ROWS
from tests.support.refusals import refused

PLAIN = "name,age,town\nAnn,31,Kobe\nBob,45,Nara\nCy,28,Kobe\n"
CONTENT = {
    "name": ["Ann", "Bob", "Cy"],
    "age": ["31", "45", "28"],
    "town": ["Kobe", "Nara", "Kobe"],
}


def content(table):
    return {column.header: list(column.cells) for column in table.columns}


def main_table(text):
    return read_tables(text.encode())[0]


SAVINGS = {
    "tabs": PLAIN.replace(",", "\t"),
    "semicolons": PLAIN.replace(",", ";"),
    "declared delimiter": "sep=;\n" + PLAIN.replace(",", ";"),
    "carriage returns": PLAIN.replace("\n", "\r"),
    "stray spaces": PLAIN.replace(",", " ,\u3000"),
    "trailing commas": PLAIN.replace("\n", ",,\n"),
    "title": "Members,,\nas of May,,\n,,\n" + PLAIN,
    "blank rows": PLAIN.replace("\n", "\n\n"),
    "blank column": PLAIN.replace(",", ",,"),
    "repeated header": PLAIN.replace("Cy", "name,age,town\nCy"),
    "labelled total": PLAIN + "Total,104,\n",
    "unlabelled total": PLAIN + ",104,\n",
    "summary beside": PLAIN.replace("town", "town,,oldest,45"),
    "markdown": "| name | age | town |\n|---|---|---|\n"
    "| Ann | 31 | Kobe |\n| Bob | 45 | Nara |\n| Cy | 28 | Kobe |\n",
}


@pytest.mark.parametrize("text", SAVINGS.values(), ids=SAVINGS)
def test_ways_of_saving_one_table(text):
    assert content(main_table(text)) == CONTENT


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
def test_japanese_encodings(encoding):
    [table] = read_tables("対戦相手,手数\r\n髙橋さん,88\r\n山田さん,120\r\n".encode(encoding))
    assert content(table) == {"対戦相手": ["髙橋さん", "山田さん"], "手数": ["88", "120"]}


def test_rows_are_numbered_as_a_spreadsheet_shows_them():
    table = main_table('Members\n\nname,age\n"Ann\nLee",31\n\nBob,45\nTotal,76\n')
    assert (table.header_row, list(table.rows), list(table.left_out)) == (3, [4, 6], [7])


@pytest.mark.parametrize(
    ("text", "headers"),
    [
        ("Ann,31\nBob,45\n", ["A", "B"]),
        ("pts,,PTS\n1,2,3\n4,5,6\n", ["pts", "B", "PTS (2)"]),
        (
            "home,,away,\nteam,pts,team,pts\nKobe,1,Nara,2\nNara,0,Kobe,3\n",
            ["home team", "home pts", "away team", "away pts"],
        ),
    ],
)
def test_every_column_has_a_header_of_its_own(text, headers):
    assert main_table(text).headers == headers


@pytest.mark.parametrize(
    ("make", "error"),
    [
        (lambda: " \n,,\n", EmptyFileError),
        (lambda: 'a,b\n1,"2\n3,4\n5,6\n', "and would swallow the rows below"),
        (lambda: "a," * MAX_COLUMNS + "a\n", "table has over"),
        (lambda: "a\n" + "1\n" * (MAX_ROWS + 1), "rows or games"),
        (lambda: "a" * (MAX_FILE_BYTES + 1), "file is over the limit of"),
    ],
)
def test_refusals(make, error):
    with refused(error):
        main_table(make())


@given(
    st.lists(st.text('ab,;"|', min_size=1, max_size=6), min_size=1, max_size=8),
    st.sampled_from(",;\t"),
)
def test_what_the_csv_module_writes_reads_back(notes, delimiter):
    file = StringIO()
    csv.writer(file, delimiter=delimiter).writerows([("number", "note"), *enumerate(notes)])
    assert content(main_table(file.getvalue()))["note"] == notes


def test_handles_that_end_in_digits_are_words():
    [table] = read_tables(b"winner,loser\nBen,Aki\nKim1981,tom1669\nJo684,k2000\nFay1544,Cai1379")
    assert (table.headers, len(table.rows)) == (["winner", "loser"], 4)


@given(
    st.sampled_from(["player {}", "P{}", "team_{}", "選手{}", "Jan {}", "{}", "user{:03}"]),
    st.lists(st.tuples(st.integers(0, 300), st.integers(0, 300)), min_size=1, max_size=40),
)
def test_numbered_names_are_never_taken_for_the_header(name, games):
    rows = [f"{name.format(winner)},{name.format(loser)}" for winner, loser in games]
    [table] = read_tables("\n".join(["winner,loser", *rows]).encode())
    assert (table.headers, len(table.rows)) == (["winner", "loser"], len(games))
