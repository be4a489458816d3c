"""Reads the `columns` option, and finds the sheets and columns that a user names."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple
from urllib.parse import unquote

from core.errors import N_
from core.importers.errors import UnreadableColumnsError
from core.importers.questions import AFRESH, ASK, NONE, Choice, Question, WhichColumn
from core.importers.tables import Column, Table
from core.parsing.names import find_name
from core.parsing.text import fold, unpunctuated

WHICH_SHEET = N_("Which sheet has the games?")
_TABLES_TRIED = 100  # they come largest first
_COLUMNS_OFFERED, _VALUES_SHOWN = 40, 3
_NONE = {"", NONE, "なし", "無し"}


class Setting(NamedTuple):
    key: str
    value: str
    text: str  # as it was typed

    @property
    def column(self) -> str | None:
        """None if the user wants no column for this."""
        return None if fold(self.value) in _NONE else unquote(self.value)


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
    while fold(text) not in _NONE:
        found = setting.match(text)
        key = found and keys.get(re.sub("[- ]", "_", fold(found["name"])))
        if not (found and key):
            raise UnreadableColumnsError(fragment=text)
        yield Setting(key, found["value"].strip("\"'“”「」 "), found["text"])
        text = text[found.end() :]


def on_sheet(tables: Sequence[Table], typed: str | None) -> Sequence[Table]:
    """The tables that are worth trying, on the named sheet or on any."""
    if typed:
        sheet = find_name(unquote(typed), filter(None, (table.sheet for table in tables)))
        if sheet is None:
            choices = sheets_of(tables) or [Choice({AFRESH: ""})]
            raise Question(
                "The file has no sheet called {name}.", WHICH_SHEET, choices=choices, name=typed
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


def column_called(typed: str, table: Table, role: str) -> Column:
    if typed != ASK and (column := find_column(typed, table)):
        return column
    missing = [] if typed == ASK else [N_("The table has no column called {name}.")]
    raise which_column(role, columns_for(role, table.columns), *missing, name=typed)


def which_column(role: str, choices: Iterable[Choice], *doubt: str, **facts: object) -> Question:
    return WhichColumn(*doubt, N_("{role}: which column?"), choices=choices, role=role, **facts)


def columns_for(role: str, columns: Iterable[Column]) -> list[Choice]:
    return [
        Choice({role: one.header}, ", ".join(islice(one.counts, _VALUES_SHOWN)))
        for one in islice(columns, _COLUMNS_OFFERED)
    ]


def sheets_of(tables: Iterable[Table]) -> list[Choice]:
    return [Choice({"sheet": name}) for name in dict.fromkeys(one.sheet for one in tables) if name]
