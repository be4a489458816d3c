"""Reads CSV, and its kin that are separated by tabs, semicolons or bars."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import repeat

from core.errors import ShoritsuError
from core.importers.errors import too_many_columns, too_many_rows
from core.importers.tables.model import Gatherer, Worksheet
from core.limits import MAX_FILE_BYTES

_DELIMITERS = "\t;|,，"  # on a tie, the one that is least likely to be part of a value
_SAMPLE_LINES = 200
_MAX_LINES = 1_100_000  # a spreadsheet may save all of its 2**20 rows, however empty
_MAX_FIELDS = 100_000  # in a line, counted before the parser makes a string of each
_DECLARED_DELIMITER = re.compile(r'"?sep=(.)"?[,;\t]*$', re.IGNORECASE)
_LINE_END = re.compile(r"\r\n?|\n")
_MARKDOWN = re.compile(r"\s*(?:```\w*|\|?(?: *:?-{3,}:? *\|)+(?: *:?-{3,}:?)?)\s*$")


def read_delimited(text: str, gatherer: Gatherer) -> Worksheet:
    lines = _lines(text)
    csv.field_size_limit(MAX_FILE_BYTES)
    if declared := _DECLARED_DELIMITER.match(lines[0]):
        delimiter, lines[0] = declared[1], "\n"
    else:
        sample = [line[:_MAX_FIELDS] for line in lines[:_SAMPLE_LINES]]
        delimiter = max(_DELIMITERS, key=lambda one: _consistency(sample, one))
    if max(map(str.count, lines, repeat(delimiter))) > _MAX_FIELDS:
        raise too_many_columns()
    return Worksheet(gatherer.rows(_records(lines, delimiter)))


def _lines(text: str) -> list[str]:
    if max(text.count("\n"), text.count("\r")) > _MAX_LINES:
        raise too_many_rows()
    return ["\n" if _MARKDOWN.match(line) else f"{line}\n" for line in _LINE_END.split(text)]


def _consistency(lines: list[str], delimiter: str) -> int:
    """How many records the delimiter splits, counting twice those of the usual width."""
    records = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    widths = Counter(len(record) for record in records if len(record) > 1)
    return widths.total() + max(widths.values(), default=0)


def _records(lines: list[str], delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    number = width = 0
    while (start := reader.line_num) < len(lines):
        number += 1
        try:
            record = next(reader)
        except csv.Error:
            # Text after a closing quote, as in `"Ace" Smith`, is harmless within one line.
            record = next(csv.reader([lines[start]], delimiter=delimiter, skipinitialspace=True))
            if reader.line_num > start + 1 or record[-1].endswith("\n"):
                raise _unclosed_quote(number) from None
        if reader.line_num > start + 1 and _whole_rows(
            lines[start : reader.line_num], delimiter, width
        ):
            raise _unclosed_quote(number)
        width = len(record) or width
        yield number, record


def _whole_rows(lines: list[str], delimiter: str, width: int) -> bool:
    """Whether the lines of one record are really rows, caught between two stray quotes."""
    return width > 2 and all(line.count(delimiter) == width - 1 for line in lines)


def _unclosed_quote(row: int) -> ShoritsuError:
    return ShoritsuError(
        "A quotation mark in row {row:,} is not closed, and would swallow the rows below.",
        "Remove it or close it, and try again.",
        row=row,
    )
