"""The names of a record's details, and the values that each has had.

A game holds only their numbers and codes. So a value is stored once, and can be found by any of
its spellings without reading the games.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import repeat
from zlib import crc32

import numpy as np
import sqlalchemy as sa

from core.errors import ShoritsuError
from core.games.details import BUILT_IN, LABELS, value_key
from core.games.selection import COMPARISONS, meeting
from core.limits import MAX_KEPT_COLUMNS
from core.models import Record
from core.parsing.cells import Cells, Codes
from core.parsing.names import find_name
from core.parsing.terms import Term
from core.store.queries import Condition, Queries, Scope, among, in_parts
from core.store.schema import detail_names, detail_values

Coded = dict[str, int]  # what a row's `details` column holds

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
        keys = {_checksum(name, value) for name in LABELS}  # one for each kind of key
        names = {number: name for name, number in self.numbers.items()}
        found: dict[str, str] = {}
        for number, _code, text in self._with_keys(keys):
            if value_key(names[number], text) == value_key(names[number], value):
                found.setdefault(names[number], text)
        return found

    def values(self, name: str, most: int) -> list[str]:
        """The newest first."""
        query = sa.select(_values.text).where(self._own, _values.number == self.numbers.get(name))
        return list(self._connection.scalars(query.order_by(_values.code.desc()).limit(most)))

    def code(self, table: sa.Table, name: str) -> sa.ColumnElement[int]:
        """Of each row's value for a detail, or 0 if it has none."""
        number = self.numbers.get(find_name(name, self.numbers) or name, 0)
        return sa.func.coalesce(table.c.details[str(number)].as_integer(), 0)

    def meets(self, table: sa.Table, term: Term) -> Condition:
        name = find_name(term.name, self.numbers) or term.name
        number, excluding = self.numbers.get(name), term.operator == "!="
        if term.operator in COMPARISONS:
            query = sa.select(_values.code, _values.text).where(self._own, _values.number == number)
            texts = {code: text for code, text in self._connection.execute(query)}  # noqa: C416
        else:
            rows = self._with_keys({_checksum(name, value) for value in term.values})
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
            texts.update(
                map(tuple, self._connection.execute(query.where(among(_values.code, some))))
            )
        return Cells.coded(codes, texts.__getitem__)

    def placed(self, names: Iterable[str]) -> dict[str, str]:
        """The name under which each would be stored: `Deck` continues `deck`."""
        placed = {name: name for name in names}
        spare = [name for name in self.numbers if name not in placed]
        for name in placed.keys() - self.numbers.keys():
            if usual := find_name(name, spare):
                placed[name] = usual
                spare.remove(usual)
        if len({*self.numbers, *placed.values()}.difference(BUILT_IN)) > MAX_KEPT_COLUMNS:
            raise ShoritsuError(
                "A record can keep {limit} other details, and this would take it past that.",
                "Leave out those that you don't need, or use another record.",
                limit=MAX_KEPT_COLUMNS,
            )
        return placed

    def encode(self, details: Mapping[str, Cells], rows: int) -> list[Coded]:
        """Counts one more use of each value, so the rows must then be stored."""
        filled = {name: cells for name, cells in details.items() if any(cells.texts)}
        coded: list[Coded] = [{} for _ in range(rows)]
        for name, usual in self.placed(filled).items():
            number = self.numbers.get(usual) or self._add_name(usual)
            codes, key = self._use(usual, filled[name]), str(number)
            for row, code in zip(coded, codes[filled[name].codes].tolist(), strict=True):
                if code:
                    row[key] = code
        return coded

    def release(self, rows: Iterable[Coded | None]) -> None:
        """For rows that are gone. What no other row uses goes too."""
        uses = Counter(detail for row in rows if row for detail in row.items())
        by_number: dict[int, dict[int, int]] = defaultdict(dict)
        for (key, code), count in uses.items():
            by_number[int(key)][code] = -count
        for number, changes in by_number.items():
            self._count_uses(number, changes)
            of_name = self._own & (_values.number == number)
            self._erase(detail_values, of_name & among(_values.code, changes) & (_values.uses < 1))
            if self._connection.scalar(sa.select(_values.code).where(of_name).limit(1)) is None:
                unused = detail_names.delete().filter_by(record_id=self._record.id, number=number)
                self._connection.execute(unused)
                vars(self).pop("numbers", None)

    def _add_name(self, name: str) -> int:
        number = self.numbers[name] = max(self.numbers.values(), default=0) + 1
        row = {"record_id": self._record.id, "number": number, "name": name}
        self._connection.execute(detail_names.insert(), row)
        return number

    def _use(self, name: str, cells: Cells) -> Codes:
        """The code of each of the texts."""
        number, uses = self.numbers[name], np.bincount(cells.codes).tolist()
        keys = [_checksum(name, text) for text in cells.texts]
        last = sa.select(sa.func.max(_values.code)).where(self._own, _values.number == number)
        last_code = self._connection.scalar(last) or 0
        rows = self._with_keys(keys) if last_code else []
        known = {text: code for its, code, text in rows if its == number}
        old = {
            known[text]: count
            for text, count in zip(cells.texts, uses, strict=True)
            if text in known
        }
        self._count_uses(number, old)

        new = [at for at, text in enumerate(cells.texts) if text and text not in known]
        known |= {cells.texts[at]: code for code, at in enumerate(new, last_code + 1)}
        columns: dict[str, Iterable[object]] = {
            "record_id": repeat(self._record.id),
            "number": repeat(number),
            "code": range(last_code + 1, last_code + 1 + len(new)),
            "text": [cells.texts[at] for at in new],
            "key": [keys[at] for at in new],
            "uses": [uses[at] for at in new],
        }
        self._insert_columns(detail_values, columns)
        return np.array([known.get(text, 0) for text in cells.texts], np.int64)

    def _count_uses(self, number: int, changes: Mapping[int, int]) -> None:
        by_change = defaultdict(list)
        for code, change in changes.items():
            by_change[change].append(code)
        update = detail_values.update().where(self._own, _values.number == number)
        for change, codes in by_change.items():
            these = update.where(among(_values.code, codes))
            self._connection.execute(these.values(uses=_values.uses + change))

    def _with_keys(self, keys: Iterable[int]) -> Sequence[tuple[int, int, str]]:
        """A checksum may be shared by chance, so compare the texts too."""
        query = sa.select(_values.number, _values.code, _values.text)
        rows = self._connection.execute(query.where(self._own, among(_values.key, keys)))
        return sorted(map(tuple, rows))


def _checksum(name: str, value: str) -> int:
    return crc32(value_key(name, value).encode())
