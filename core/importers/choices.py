"""Reads the `columns` option, and finds the sheets and columns that a user names."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from core.errors import ShoritsuError
from core.importers.errors import NoSuchColumnError, UnreadableColumnsError
from core.importers.tables import Column, Table
from core.parsing.names import find_name
from core.parsing.text import fold

_TABLES_TRIED = 100  # they come largest first
_NONE = {"", "none", "なし", "無し"}
_PUNCTUATION = re.compile(r"[\W_]")


class Setting(NamedTuple):
    key: str
    value: str
    text: str  # as it was typed

    @property
    def column(self) -> str | None:
        """None if the user wants no column for this."""
        return None if fold(self.value) in _NONE else self.value


def read_settings(typed: str | None, spellings: Mapping[str, str]) -> Iterator[Setting]:
    """Such as `result=Outcome, dates=dmy`. `spellings` lists each key's names, between spaces.

    Unlike a filter's values, headers need no quotation marks whatever they hold, as in
    `result=Won, lost (1=win)`. That takes knowing the names, which `parse_terms` does not.
    """
    keys = {name: key for key, names in spellings.items() for name in names.split()}
    names = "|".join(name.replace("_", "[-_ ]") for name in sorted(keys, key=len, reverse=True))
    setting = re.compile(
        rf"(?P<text>(?P<name>{names}) ?[=:] ?+(?P<value>.*?))"
        rf"(?: ?[,、;] ?(?=[^,、;=]+=)|[,、; ]+(?=(?:{names}) ?[=:])|$)",
        re.IGNORECASE,
    )
    text = " ".join(unicodedata.normalize("NFKC", typed or "").split()).strip(",、; ")
    while text:
        found = setting.match(text)
        key = found and keys.get(re.sub("[- ]", "_", fold(found["name"])))
        if not (found and key):
            raise UnreadableColumnsError(fragment=text)
        yield Setting(key, found["value"].strip("\"'“”「」 "), found["text"])
        text = text[found.end() :]


def on_sheet(tables: Sequence[Table], typed: str | None) -> Sequence[Table]:
    """The tables that are worth trying, on the named sheet or on any."""
    if typed:
        sheets = list(dict.fromkeys(table.sheet for table in tables if table.sheet))
        if (sheet := find_name(typed, sheets)) is None:
            raise ShoritsuError(
                "The file has no sheet called {name}.",
                "Check the name, or leave sheet= out.",
                "Its sheets: {sheets}",
                name=typed,
                sheets=sheets,
            )
        tables = [table for table in tables if table.sheet == sheet]
    return tables[:_TABLES_TRIED]


def find_column(typed: str, table: Table) -> Column | None:
    """By its header, its letter or its number, or else by its header without punctuation."""
    headed = {column.name: column for column in table.columns if column.name}
    if name := find_name(typed, headed):
        return headed[name]
    bare = unpunctuated(typed)
    placed = (one for one in table.columns if bare in (one.letter.lower(), str(one.index + 1)))
    alike = (column for name, column in headed.items() if bare and unpunctuated(name) == bare)
    return next(placed, None) or next(alike, None)


def column_called(typed: str, table: Table) -> Column:
    if column := find_column(typed, table):
        return column
    raise NoSuchColumnError(name=typed, headers=table.headers)


def unpunctuated(text: str) -> str:
    return _PUNCTUATION.sub("", fold(text))
