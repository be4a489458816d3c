"""Turns a workbook's cells into text, with dates in ISO form."""

import re
from collections.abc import Sequence
from datetime import datetime, time, timedelta
from string import digits
from xml.etree.ElementTree import Element

from core.importers.errors import too_many_columns
from core.importers.tables.model import COLUMN_INDEXES

# Built-in number formats. Those from 27 to 36 and from 50 to 58 are East Asian dates and times.
_DATE_FORMATS = {*range(14, 23), *range(27, 37), 45, 47, *range(50, 59)}
_LITERAL = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]|general|g/標準', re.IGNORECASE)
_DATE_CODE = re.compile("[dmyhs]", re.IGNORECASE)
_ESCAPE = re.compile("_x([0-9A-F]{4})_")
_LAST_SERIAL = 2_000_000  # a larger number is no date, whatever its format
_SECONDS_A_DAY = 86_400


class Cells:
    def __init__(self, strings: Sequence[str], styles: Element, counts_from_1904: bool) -> None:
        self._strings = strings
        self._date_styles = _date_styles(styles)
        self._epoch = datetime.fromisoformat("1904-01-01" if counts_from_1904 else "1899-12-30")

    def texts(self, row: Element) -> list[str]:
        texts: list[str] = []
        for cell in row:
            if not len(cell):
                if cell.get("r") is None:
                    texts.append("")
                continue
            if address := cell.get("r"):
                index = COLUMN_INDEXES.get(address.rstrip(digits))
                if index is None:
                    raise too_many_columns()
                if index != len(texts):
                    texts += [""] * (index + 1 - len(texts))
                    texts[index] = self._text(cell)
                    continue
            texts.append(self._text(cell))
        return texts

    def _text(self, cell: Element) -> str:
        kind, value = cell.get("t", "n"), cell.findtext("v")
        if not value:
            inline = cell.find("is")
            return "" if inline is None else rich_text(inline)
        if kind == "s":
            return self._strings[int(value)]
        if kind == "n":
            return self._number(float(value), cell.get("s", "0") in self._date_styles)
        if kind == "b":
            return "TRUE" if value in ("1", "true") else "FALSE"
        return value.removesuffix("T00:00:00") if kind == "d" else value

    def _number(self, value: float, is_date: bool) -> str:
        if not (is_date and 0 <= value < _LAST_SERIAL):
            return f"{value:.15g}"  # as many digits as a spreadsheet shows
        moment = self._epoch + timedelta(0, round(value * _SECONDS_A_DAY))
        if value < 1:
            return str(moment.time())
        return str(moment.date() if moment.time() == time.min else moment)


def rich_text(string: Element) -> str:
    """A string's text, without the furigana that Japanese Excel keeps beside it."""
    text = string.findtext("t") or "".join(run.findtext("t", "") for run in string.findall("r"))
    return _ESCAPE.sub(lambda code: chr(int(code[1], 16)), text) if "_x" in text else text


def _date_styles(styles: Element) -> set[str]:
    is_date = {str(number): True for number in _DATE_FORMATS}
    for custom in styles.iterfind("{*}numFmts/{*}numFmt"):
        codes = _LITERAL.sub("", custom.get("formatCode", "")[:255])
        is_date[custom.attrib["numFmtId"]] = bool(_DATE_CODE.search(codes))
    formats = enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
    return {str(index) for index, style in formats if is_date.get(style.get("numFmtId", ""))}
