import re
from datetime import date, datetime, time

import pytest
from openpyxl.utils.datetime import CALENDAR_MAC_1904

from core.importers.errors import UnreadableFileError
from core.importers.logs import read_log
from core.importers.tables import read_sheets, read_tables
from core.importers.tables.model import UNCALCULATED
from tests.support.refusals import refused
from tests.support.workbooks import SHEET, book_of, parts_of, saved, with_rows, zipped

LOG = [["Date", "Result"], [date(2024, 1, 5), "Win"], [date(2024, 1, 6), "Loss"]]
LOG_TEXTS = [["Date", "2024-01-05", "2024-01-06"], ["Result", "Win", "Loss"]]


def grid(data):
    [table] = read_tables(data)
    return [list(column.cells) for column in table.without_header().columns]


@pytest.mark.parametrize(
    ("value", "number_format", "text"),
    [
        (date(2024, 1, 5), None, "2024-01-05"),
        (datetime.fromisoformat("2024-01-05 21:03:11"), None, "2024-01-05 21:03:11"),
        (time(21, 3), None, "21:03:00"),
        (45296, '[$-411]ggge"年"m"月"d"日"', "2024-01-05"),
        (3, '0" days";[Red]-0', "3"),
        (20240105, "yyyy-mm-dd", "20240105"),
        (45296.999999, "yyyy-mm-dd hh:mm", "2024-01-06"),
        (0, None, "0"),
        (False, None, "FALSE"),
        (0.1 + 0.2, None, "0.3"),
        (True, None, "TRUE"),
        (" a <b> & c ", None, "a <b> & c"),
        ("=1+1", None, UNCALCULATED),
    ],
)
def test_cells_become_text(value, number_format, text):
    book = book_of(Log=[["value"], [value]])
    if number_format:
        book["Log"]["A2"].number_format = number_format
    assert grid(saved(book)) == [["value", text]]


def test_dates_of_a_mac_workbook():
    book = book_of(Log=LOG)
    book.epoch = CALENDAR_MAC_1904
    assert grid(saved(book))[0] == ["Date", "2024-01-05", "2024-01-06"]


def test_a_built_in_japanese_date_format():
    parts = parts_of(book_of(Log=LOG))
    parts["xl/styles.xml"] = parts["xl/styles.xml"].replace(
        '<xf numFmtId="164"', '<xf numFmtId="56"'
    )
    assert grid(zipped(parts))[0] == ["Date", "2024-01-05", "2024-01-06"]


@pytest.mark.parametrize("prefix", ["", "x:"])
def test_shared_strings_formula_values_and_cells_without_addresses(prefix):
    parts = with_rows(
        '<row><c t="s"><v>0</v></c><c t="s"><v>2</v></c></row><row/>'
        "<row><c/><c><f>1+1</f><v>2</v></c></row>"
        '<row><c t="str"><f>A1</f><v>勝敗</v></c><c><v>3</v></c></row>'
        '<row r="1048576"><c r="XFD1048576" s="0"/></row>',
        '<si><t>勝敗</t><rPh sb="0" eb="2"><t>ショウハイ</t></rPh></si><si/>'
        "<si><r><t>a_x000D_</t></r><r><rPr><b/></rPr><t>b</t></r></si>",
    )
    for name in (SHEET, "xl/strings.xml") if prefix else ():
        xml = parts[name].replace("<", f"<{prefix}").replace(f"<{prefix}/", f"</{prefix}")
        parts[name] = xml.replace("xmlns=", "xmlns:x=")
    assert grid(zipped(parts)) == [["勝敗", "", "勝敗"], ["a b", "2", "3"]]


def test_a_sheet_longer_than_the_pieces_it_is_read_in():
    numbers = range(2_000)
    parts = with_rows(
        "".join(f'<row><c t="s"><v>{number}</v></c></row>' for number in numbers),
        "".join(f"<si><t>{number}</t></si>" for number in numbers),
    )
    assert grid(zipped(parts)) == [list(map(str, numbers))]


def with_cell_at(address):
    book = book_of(Log=LOG)
    book["Log"][address] = "Win"
    return saved(book)


@pytest.mark.parametrize(
    ("make", "error"),
    [
        (lambda: with_cell_at("Z1048576"), "rows or games"),
        (lambda: with_cell_at("XFD2"), "table has over"),
        (
            lambda: zipped(with_rows("<row>" + "<c/>" * 2**20 + "</row>")),
            "too large once it is unpacked",
        ),
        # These two are counted before they are parsed, which the `x` would not survive.
        (lambda: zipped(with_rows("<row><c><v>x</v></c></row>" * 201_000)), "rows or games"),
        (lambda: zipped(with_rows(f"<row r=x>{'<c/>' * 999}</row>" * 5_001)), "too many cells"),
        (
            lambda: zipped(with_rows("") | {"xl/styles.xml": "<a>" + " " * 6_000_000 + "</a>"}),
            "too large once it is unpacked",
        ),
        (
            lambda: zipped(
                with_rows("") | {SHEET: '<!-- > <a --><!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'}
            ),
            UnreadableFileError,
        ),
        (lambda: b"\xd0\xcf\x11\xe0", UnreadableFileError),
        (lambda: b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "password"),
        (lambda: saved(book_of(Log=LOG))[:-40], UnreadableFileError),
        (lambda: zipped({"content.xml": ""}), UnreadableFileError),
        (lambda: zipped({"xl/workbook.bin": ""}), "workbooks"),
    ],
)
def test_refusals(make, error):
    with refused(error):
        read_tables(make())


def test_the_log_is_found_among_summaries_and_other_sheets_are_named():
    book = book_of(
        Summary=[["Result", "Games"], ["Win", 1], ["Loss", 1]],
        Decks=[["Deck", "Cost"], *([f"deck {cost}", cost] for cost in range(9))],
        May=LOG,
        June=LOG[:2],
    )
    tables = read_tables(saved(book))
    reading = read_log(tables, None, None)
    assert (reading.sheet, len(reading.games)) == ("May", 2)
    [doubt] = [question for question in reading.questions if question.is_doubt]
    assert {"sheet": "June"} in [choice.settings for choice in doubt.choices]
    assert read_log(tables, None, "sheet=june").sheet == "June"
    with refused("The file has no sheet called"):
        read_log(tables, None, "sheet=July")


def test_a_hidden_sheet_gives_way_to_a_visible_one():
    book = book_of(Shown=LOG, Old=LOG + LOG[1:])
    book["Old"].sheet_state = "hidden"
    assert read_log(read_tables(saved(book)), None, None).sheet == "Shown"


def test_a_small_log_does_not_stand_in_for_a_larger_one_that_cannot_be_read():
    unknown = [LOG[0], *([date(2024, 1, day), "yay"] for day in range(1, 6))]
    with refused("what these results in the column"):
        read_log(read_tables(saved(book_of(Sample=LOG, Log=unknown))), None, None)


def test_merged_dates_cover_all_their_games():
    book = book_of(Log=[*LOG, [None, "Win"]])
    book["Log"].merge_cells("A3:A4")
    games = read_log(read_tables(saved(book)), None, None).games
    assert [game.played.day for game in games] == [5, 6, 6]


def test_shared_strings_that_are_listed_but_not_saved():
    parts = with_rows('<row r="1"><c r="A1" t="inlineStr"><is><t>Win</t></is></c></row>')
    del parts["xl/strings.xml"]
    assert grid(zipped(parts)) == [["Win"]]


@pytest.mark.parametrize(("setting", "zero"), [("", "0"), ('fullCalcOnLoad="1"', UNCALCULATED)])
def test_a_formulas_zero_is_a_value_unless_its_writer_could_not_calculate(setting, zero):
    parts = with_rows(
        '<row><c><f>1-1</f><v>0</v></c><c t="str"><f>""</f><v></v></c><c><v>0</v></c></row>'
    )
    parts["xl/workbook.xml"] = parts["xl/workbook.xml"].replace("<calcPr", f"<calcPr {setting}")
    assert [row.cells for row in read_sheets(zipped(parts))[0].rows] == [(zero, "", "0")]


def test_formulas_that_wait_for_rows_to_come_are_no_rows():
    book = book_of(Log=[*LOG, *[[None, "=A1"]] * 3])
    book["Log"]["B300000"] = "=A1"
    assert grid(saved(book))[1] == ["Result", "Win", "Loss"]


ODDITIES = {
    "wrong dimensions": (SHEET, '<dimension ref="A1:B3"', '<dimension ref="A1"'),
    "a fill that openpyxl rejects": ("xl/styles.xml", "</fills>", "<fill/></fills>"),
    "a link that openpyxl rejects": (
        SHEET,
        "</sheetData>",
        '</sheetData><hyperlinks><hyperlink odd="1"/></hyperlinks>',
    ),
    "a part in another case": ("xl/_rels/workbook.xml.rels", "sheet1.xml", "Sheet1.xml"),
}


@pytest.mark.parametrize(("part", "usual", "odd"), ODDITIES.values(), ids=ODDITIES)
def test_oddities_that_do_not_touch_the_cells(part, usual, odd):
    parts = parts_of(book_of(Log=LOG))
    assert usual in parts[part]
    parts[part] = parts[part].replace(usual, odd)
    assert grid(zipped(parts)) == LOG_TEXTS


def test_a_workbook_saved_as_strict_open_xml():
    parts = {
        name: re.sub(
            r"schemas.openxmlformats.org/(spreadsheetml|officeDocument)/2006",
            r"purl.oclc.org/ooxml/\1",
            xml,
        )
        for name, xml in parts_of(book_of(Log=LOG)).items()
    }
    assert grid(zipped(parts)) == LOG_TEXTS


def test_a_chart_sheet_is_passed_over():
    book = book_of(Log=LOG)
    book.create_chartsheet("Chart", 0)
    assert [sheet.name for sheet in read_sheets(saved(book))] == ["Log"]
