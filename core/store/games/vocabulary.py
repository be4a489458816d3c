"""The names of a record's details, and the values that each has had.

A game holds only their numbers and codes. So a value is stored once, and can be found by any of
its spellings without reading the games.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property
from zlib import crc32

import numpy as np
import sqlalchemy as sa

from core.errors import ShoritsuError
from core.games.details import BUILT_IN, LABELS, value_key
from core.games.roles import find_detail
from core.games.selection import COMPARISONS, meeting
from core.limits import MAX_KEPT_COLUMNS
from core.models import Record
from core.parsing.cells import Cells, Codes
from core.parsing.terms import Term
from core.store.expressions import among
from core.store.queries import Condition, Queries, Scope, in_parts
from core.store.schema import detail_names, detail_values

_values = detail_values.c


class Vocabulary(Queries):
    def __init__(self, scope: Scope, record: Record) -> None:
        super().__init__(scope)
        self._record = record
        self._own = _values.record_id == record.id

    @cached_property
    def numbers(self) -> dict[str, int]:
        """By name, in the order that they came."""
        query = sa.select(detail_names.c.name, detail_names.c.number).order_by("number")
        rows = self._connection.execute(query.filter_by(record_id=self._record.id))
        return {row.name: row.number for row in rows}

    def names(self) -> list[str]:
        return list(self.numbers)

    def holding(self, value: str) -> dict[str, str]:
        """The details that have this value, each with its first spelling of it."""
        keys = {checksum(name, value) for name in LABELS}  # one for each kind of key
        names = {number: name for name, number in self.numbers.items()}
        found: dict[str, str] = {}
        for number, _code, text in self.with_keys(keys):
            if value_key(names[number], text) == value_key(names[number], value):
                found.setdefault(names[number], text)
        return found

    def values(self, name: str, most: int) -> list[str]:
        """The newest first."""
        query = sa.select(_values.text).where(self._own, _values.number == self.numbers.get(name))
        return list(self._connection.scalars(query.order_by(_values.code.desc()).limit(most)))

    def code(self, table: sa.Table, name: str) -> sa.ColumnElement[int]:
        """Of each row's value for a detail, or 0 if it has none."""
        number = self.numbers.get(find_detail(name, self.numbers) or name, 0)
        return sa.func.coalesce(table.c.details[str(number)].as_integer(), 0)

    def meets(self, table: sa.Table, term: Term) -> Condition:
        name = find_detail(term.name, self.numbers) or term.name
        number, excluding = self.numbers.get(name), term.operator == "!="
        if term.operator in COMPARISONS:
            query = sa.select(_values.code, _values.text).where(self._own, _values.number == number)
            texts = {row.code: row.text for row in self._connection.execute(query)}
        else:
            rows = self.with_keys({checksum(name, value) for value in term.values})
            texts = {0: ""} | {code: text for its, code, text in rows if its == number}
        met = meeting(term._replace(name=name), list(texts.values()))
        listed = [code for code, meets in zip(texts, met, strict=True) if meets != excluding]
        condition = among(self.code(table, name), listed)
        return ~condition if excluding else condition

    def decode(self, name: str, codes: Codes) -> Cells:
        query = sa.select(_values.code, _values.text)
        query = query.where(self._own, _values.number == self.numbers[name])
        texts = {0: ""}
        for some in in_parts(np.unique(codes).tolist()):
            rows = self._connection.execute(query.where(among(_values.code, some))).all()
            texts.update(map(tuple, rows))
        return Cells.coded(codes, texts.__getitem__)

    def placed(self, names: Iterable[str]) -> dict[str, str]:
        """The name under which each would be stored: `Deck` and `使用デッキ` continue `deck`."""
        placed = {name: name for name in names}
        spare = [name for name in self.numbers if name not in placed]
        for name in placed.keys() - self.numbers.keys():
            if usual := find_detail(name, spare):
                placed[name] = usual
                spare.remove(usual)
        if len({*self.numbers, *placed.values()}.difference(BUILT_IN)) > MAX_KEPT_COLUMNS:
            raise ShoritsuError(
                "A record can keep {limit} other details, and this would take it past that.",
                "Leave out those that you don't need, or use another record.",
                limit=MAX_KEPT_COLUMNS,
            )
        return placed

    def with_keys(self, keys: Iterable[int]) -> Sequence[tuple[int, int, str]]:
        """A checksum may be shared by chance, so compare the texts too."""
        # In two steps, or SQLite would read all of the record's values rather than use the index.
        found = sa.select(_values.number, _values.code).where(self._own, among(_values.key, keys))
        chosen = sa.tuple_(_values.number, _values.code).in_(found.correlate(None))
        query = sa.select(_values.number, _values.code, _values.text).where(self._own, chosen)
        return sorted(map(tuple, self._connection.execute(query).all()))


def checksum(name: str, value: str) -> int:
    return crc32(value_key(name, value).encode())
