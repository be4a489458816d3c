"""XLS and ODS files, and the choice between a typed sheet and formulas."""

from datetime import date, datetime
from io import BytesIO

import pytest
import xlwt

from core.importers.errors import UnreadableFileError
from core.importers.logs import read_log
from core.importers.tables import read_sheets, read_tables
from tests.support.refusals import refused
from tests.support.workbooks import book_of, parts_of, zipped

SPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "table", "text", "style")
)
LOG = [["Opponent", "Result"], ["Al", "W"], ["Bo", "L"]]
COPY = [*LOG, ["Al", "W"]]  # as when a formula was filled down too far


def ods(*tables, styles=""):
    body = f"<office:body><office:spreadsheet>{''.join(tables)}</office:spreadsheet></office:body>"
    xml = f"<office:document-content {SPACES}>{styles}{body}</office:document-content>"
    return zipped(
        {"mimetype": "application/vnd.oasis.opendocument.spreadsheet", "content.xml": xml}
    )


def table(*rows, name="Log", more=""):
    return f'<table:table table:name="{name}" {more}>{"".join(rows)}</table:table>'


def row(*cells, times=1):
    return (
        f'<table:table-row table:number-rows-repeated="{times}">{"".join(cells)}</table:table-row>'
    )


def cell(text="", times=1, more="", kind="string"):
    typed = f'office:value-type="{kind}" {more}' if text else ""
    return (
        f'<table:table-cell table:number-columns-repeated="{times}" {typed}>'
        f"<text:p>{text}</text:p></table:table-cell>"
    )


def texts(data):
    return [(one.number, *one.cells) for one in read_sheets(data)[0].rows]


def test_ods_values_and_repeats():
    typed = row(
        cell("5 Jan", kind="date", more='office:date-value="2024-01-05"'),
        cell("1,50", kind="float", more='office:value="1.5"'),
        cell("WAHR", kind="boolean", more='office:boolean-value="true"'),
        cell('a<text:s text:c="999999999"/><text:span>b</text:span>'),
    )
    repeated = row(cell(), cell("W", 2), cell(times=16_000), times=2)
    data = ods(table(typed, row(cell(), times=2), repeated, row(cell(times=1024), times=10**6)))
    assert texts(data) == [
        (1, "2024-01-05", "1.5", "TRUE", "a b"),
        (4, "", "W", "W", ""),
        (5, "", "W", "W", ""),
    ]


def test_a_hidden_ods_sheet():
    styles = (
        '<style:style style:name="h"><style:table-properties table:display="false"/></style:style>'
    )
    data = ods(table(more='table:style-name="h"'), table(name="Shown"), styles=styles)
    assert [(one.name, one.hidden) for one in read_sheets(data)] == [
        ("Log", True),
        ("Shown", False),
    ]


@pytest.mark.parametrize(
    ("rows", "error"),
    [
        (row(cell("W", 201)), "columns"),
        (row(cell("W" * 30_000, 200), times=10**6), "MB of text"),
        pytest.param(row(cell("W"), times=10**9), "rows or games", marks=pytest.mark.slow),
        (row("<broken>"), UnreadableFileError),
    ],
    ids=["columns", "text", "rows", "damage"],
)
def test_ods_limits(rows, error):
    with refused(error):
        read_sheets(ods(table(rows)))


def xls(**sheets):
    book = xlwt.Workbook()
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        for down, values in enumerate(rows):
            for across, value in enumerate(values):
                shown = "yyyy-mm-dd" if isinstance(value, date) else "General"
                sheet.write(down, across, value, xlwt.easyxf(num_format_str=shown))
    book.save(file := BytesIO())
    return file.getvalue()


def test_xls_values():
    values = [date(2024, 1, 5), datetime.fromisoformat("2024-01-05 21:03"), 3, 0.5, True, "勝ち"]
    assert texts(xls(Log=[[], values])) == [
        (2, "2024-01-05", "2024-01-05 21:03:00", "3", "0.5", "TRUE", "勝ち")
    ]


def test_xls_formulas_are_counted():
    data = xls(Log=LOG, Copy=[[xlwt.Formula("Log!A1"), xlwt.Formula("Log!B1")]])
    assert [one.formulas for one in read_sheets(data)] == [0, 2]


def test_xls_limits():
    with refused("columns"):
        read_sheets(xls(Log=[["W"] * 201]))
    with refused(UnreadableFileError):
        read_sheets(xls(Log=LOG)[:1500])


def copied_in_ods():
    formula = 'table:formula="of:=[$Log.A1]"'
    copy = table(*(row(*(cell(one, more=formula) for one in cells)) for cells in COPY), name="Copy")
    return ods(copy, table(*(row(*map(cell, cells)) for cells in LOG)))


def copied_in_xlsx():
    parts = parts_of(book_of(Copy=COPY, Log=LOG))
    sheet = "xl/worksheets/sheet1.xml"
    parts[sheet] = parts[sheet].replace("<is>", "<f>Log!A1</f><is>")
    return zipped(parts)


@pytest.mark.parametrize("make", [copied_in_ods, copied_in_xlsx])
def test_a_typed_sheet_comes_before_formulas_that_copy_it(make):
    reading = read_log(read_tables(make()), None, None)
    assert (reading.sheet, len(reading.games)) == ("Log", 2)
    assert len(read_log(read_tables(make()), None, "sheet=Copy").games) == 3
