"""Files that are small on disk and large in memory."""

import subprocess
import sys
from pathlib import Path
from string import ascii_letters

import pytest

from core.importers.tables import model, read_sheets
from tests.support.refusals import refused
from tests.support.workbooks import book_of, saved, with_rows, zipped

SHARED_CELL = '<c t="s"><v>0</v></c>'
TOO_MUCH_TEXT, TOO_MANY_CELLS, TOO_LARGE = "MB of text", "too many cells", "once it is unpacked"


def as_csv(rows):
    return "\n".join(map(",".join, rows)).encode()


WAYS_TO_SEND = {
    "CSV": lambda rows: [as_csv(rows)],
    "workbook": lambda rows: [saved(book_of(Log=rows))],
    "sheets": lambda rows: [saved(book_of(May=rows[:2], June=rows[2:]))],
}


@pytest.mark.parametrize("send", WAYS_TO_SEND.values(), ids=WAYS_TO_SEND)
def test_text_is_counted_in_bytes_each_time_that_it_is_used(monkeypatch, send):
    files = send([["勝ち", "win"]] * 4)  # 9 bytes a row
    monkeypatch.setattr(model, "MAX_TEXT_BYTES", 36)
    assert sum(len(sheet.rows) for sheet in read_sheets(*files)) == 4
    monkeypatch.setattr(model, "MAX_TEXT_BYTES", 35)
    with refused(TOO_MUCH_TEXT):
        read_sheets(*files)


def test_distinct_cells_count_for_more_than_repeated_ones(monkeypatch):
    monkeypatch.setattr(model, "MAX_TABLE_MEMORY", 3 * 2**20)
    assert read_sheets(as_csv([["000a"] * 20] * 1_000))
    with refused(TOO_MANY_CELLS):
        read_sheets(as_csv([f"{row:03}{at}" for at in ascii_letters[:20]] for row in range(1_000)))


def test_a_cell_is_cut_where_excel_would_cut_it():
    [sheet] = read_sheets(b"a" * 40_000 + b",b")
    assert sheet.rows[0].cells == ("a" * 32_767, "b")


def workbook(rows, strings=""):
    return [zipped(with_rows(rows, strings))]


LARGE = {
    "one long string in every cell": (
        lambda: workbook(f"<row>{SHARED_CELL * 190}</row>" * 20, f"<si><t>{'a' * 30_000}</t></si>"),
        TOO_MUCH_TEXT,
    ),
    "ten million blank cells": (lambda: [b"," * 199 + b"a\n" * 50_000], TOO_MANY_CELLS),
    "a row of a million fields": (lambda: [b"a,b\n" + b"c," * 1_000_000], "columns"),
    "a row of spaces": (lambda: [b"a,b\nc" + ",\u3000".encode() * 20_000], "columns"),
    "a million strings": (lambda: workbook("", "<si/>" * 1_100_000), TOO_LARGE),
    "millions of empty rows": (lambda: workbook("<row/>" * 2_000_000), TOO_LARGE),
    "a string of megabytes": (lambda: workbook("", f"<si><t>{'a' * 2**21}</t></si>"), TOO_LARGE),
}


@pytest.mark.parametrize(("make", "error"), LARGE.values(), ids=LARGE)
def test_refusals(make, error):
    with refused(error):
        read_sheets(*make())


READ_ALONE = """
import sys
from core.errors import ShoritsuError
from core.importers.tables import read_sheets

try:
    print(len(read_sheets(sys.stdin.buffer.read())[0].rows), "rows")
except ShoritsuError as error:
    print(error.args[0])
print(open("/proc/self/status").read().partition("VmHWM:")[2].split()[0])
"""


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak memory from /proc")
@pytest.mark.parametrize(
    ("row", "count", "outcome", "megabytes"),
    [
        pytest.param('<row s="1" ht="15.5" customHeight="1"/>', 300_000, "1 rows", 120, id="tall"),
        pytest.param("<row/>" + '<a b=""/>' * 1_000, 2_000, TOO_LARGE, 300, id="stray elements"),
    ],
)
def test_memory_of_what_lies_between_the_values(row, count, outcome, megabytes):
    [data] = workbook("<row><c><v>1</v></c></row>" + row * count)
    command, root = [sys.executable, "-c", READ_ALONE], Path(__file__).parents[4]
    output = subprocess.check_output(command, input=data, cwd=root)
    said, kilobytes = output.decode().splitlines()
    assert outcome in said
    assert int(kilobytes) < megabytes * 1024
