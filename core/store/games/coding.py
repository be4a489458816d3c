"""Turns details into their codes, and keeps a record's vocabulary in step with what uses it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from itertools import repeat

import numpy as np
import orjson
import sqlalchemy as sa

from core.models import Record
from core.parsing.cells import Cells
from core.store import space
from core.store.expressions import among, total_bytes
from core.store.games.vocabulary import Vocabulary, checksum
from core.store.queries import Queries, Scope
from core.store.schema import detail_names, detail_values

Coded = dict[str, int]  # what a row's `details` column holds

_MOST_HELD = 20_000  # values in memory
_values = detail_values.c


class Coder(Queries):
    """Gives details their codes, and holds the changes to their uses until `settle`."""

    def __init__(self, scope: Scope, record: Record, reserved: Mapping[str, int]) -> None:
        """A `reserved` detail that comes back takes its old number and place, if that is free."""
        super().__init__(scope)
        self.vocabulary = Vocabulary(scope, record)
        self._record = record
        self._codes = defaultdict[int, dict[str, int]](lambda: {"": 0})  # by a name's number
        self._last_codes: dict[int, int] = {}
        self._uses = defaultdict[int, Counter[int]](Counter)
        self._growth = 0
        self._reserved = reserved

    def encode(self, details: Mapping[str, Cells], rows: int, copies: int = 1) -> list[Coded]:
        """Each row's codes. It counts their uses, so each must then be stored `copies` times."""
        return list(map(orjson.loads, self.encode_as_json(details, rows, copies)))

    def encode_as_json(self, details: Mapping[str, Cells], rows: int, copies: int = 1) -> list[str]:
        """The same, as the text that the `details` column holds."""
        filled = {name: cells for name, cells in details.items() if any(cells.texts)}
        placed = self.vocabulary.placed(filled).items()
        named = {name if name in self._reserved else usual: filled[name] for name, usual in placed}
        numbers = [self.vocabulary.numbers.get(name) or self._add_name(name) for name in named]
        keys = self._look_up(named)
        columns = []
        for number, cells in zip(numbers, named.values(), strict=True):
            codes = self._use(number, keys, copies, cells)
            columns.append(cells.spread([f'"{number}":{code}' if code else "" for code in codes]))
        coded = zip(*columns, strict=True) if columns else repeat((), rows)
        return [f"{{{','.join(filter(None, members))}}}" for members in coded]

    def release(self, uses: Mapping[tuple[str, int], int]) -> None:
        """Note how many fewer rows have each member. A value that none has goes at `settle`."""
        for (number, code), count in uses.items():
            self._uses[int(number)][code] -= count
        self._growth -= space.DETAIL * sum(uses.values())

    def settle(self, *, only_if_full: bool = False) -> int:
        """Store the changes of use. Returns the details' growth in bytes since the last call."""
        held = sum(map(len, self._codes.values())) + sum(map(len, self._uses.values()))
        if held > _MOST_HELD or not only_if_full:
            for number, changes in self._uses.items():
                self._count_uses(number, changes)
                if fewer := [code for code, change in changes.items() if change < 0]:
                    self._drop_unused(number, fewer)
            for each in (self._codes, self._last_codes, self._uses):
                each.clear()
        growth, self._growth = self._growth, 0
        return growth

    def _add_name(self, name: str) -> int:
        numbers = self.vocabulary.numbers
        number = self._reserved.get(name)
        if number is None or number in numbers.values():
            number = max(numbers.values(), default=0) + 1
        numbers[name] = number
        row = {"record_id": self._record.id, "number": number, "name": name}
        self._connection.execute(detail_names.insert(), row)
        self._growth += space.TEXT + len(name.encode())
        return number

    def _look_up(self, details: Mapping[str, Cells]) -> dict[tuple[int, str], int]:
        """Learn the codes of those that are stored. Returns the keys that it looked for."""
        keys: dict[tuple[int, str], int] = {}
        for name, cells in details.items():
            number = self.vocabulary.numbers[name]
            known = self._codes[number]
            keys |= {(number, one): checksum(name, one) for one in cells.texts if one not in known}
        for number, code, text in self.vocabulary.with_keys(keys.values()) if keys else ():
            if (number, text) in keys:
                self._codes[number][text] = code
        return keys

    def _use(
        self, number: int, keys: Mapping[tuple[int, str], int], copies: int, cells: Cells
    ) -> list[int]:
        """Count the uses of a column's texts, and store the new ones. Returns the code of each."""
        codes, counts = self._codes[number], (np.bincount(cells.codes) * copies).tolist()
        uses = {text: count for text, count in zip(cells.texts, counts, strict=True) if text}
        self._uses[number].update({codes[text]: uses[text] for text in uses if text in codes})
        if new := [text for text in uses if text not in codes]:
            fresh = self._next_codes(number, len(new))
            codes.update(zip(new, fresh, strict=True))
            columns: dict[str, Iterable[object]] = {
                "record_id": repeat(self._record.id),
                "number": repeat(number),
                "code": fresh,
                "text": new,
                "key": [keys[number, text] for text in new],
                "uses": map(uses.get, new),
            }
            self._insert_columns(detail_values, columns)
        self._growth += space.DETAIL * sum(uses.values())
        self._growth += space.TEXT * len(new) + len("".join(new).encode())
        return [codes[text] for text in cells.texts]

    def _next_codes(self, number: int, count: int) -> range:
        if number not in self._last_codes:
            query = sa.select(sa.func.max(_values.code)).where(self._of_name(number))
            self._last_codes[number] = self._connection.scalar(query) or 0
        first = self._last_codes[number] + 1
        self._last_codes[number] += count
        return range(first, first + count)

    def _count_uses(self, number: int, changes: Mapping[int, int]) -> None:
        by_change = defaultdict(list)
        for code, change in changes.items():
            by_change[change].append(code)
        by_change.pop(0, None)
        update = detail_values.update().where(self._of_name(number))
        for change, codes in by_change.items():
            these = update.where(among(_values.code, codes))
            self._connection.execute(these.values(uses=_values.uses + change))

    def _drop_unused(self, number: int, codes: list[int]) -> None:
        unused = self._of_name(number) & among(_values.code, codes) & (_values.uses < 1)
        size = sa.func.count() * space.TEXT + total_bytes(_values.text)
        if not (freed := self._connection.scalar(sa.select(size).where(unused))):
            return
        self._erase(detail_values, unused)
        self._growth -= freed
        if not self._connection.scalar(sa.select(sa.exists().where(self._of_name(number)))):
            removal = detail_names.delete().filter_by(record_id=self._record.id, number=number)
            name = self._connection.execute(removal.returning(detail_names.c.name)).scalar_one()
            self.vocabulary.numbers.pop(name, None)
            self._growth -= space.TEXT + len(name.encode())

    def _of_name(self, number: int) -> sa.ColumnElement[bool]:
        return (_values.record_id == self._record.id) & (_values.number == number)
