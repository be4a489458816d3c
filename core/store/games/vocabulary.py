"""The names of a record's details, and the values that each has had.

A game holds only their numbers and codes. So a value is stored once, and can be found by any of
its spellings without reading the games.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cached_property
from itertools import chain, combinations, product
from zlib import crc32

import numpy as np
import sqlalchemy as sa

from core.errors import ShoritsuError
from core.games.details import BUILT_IN, LABELS, SEATS, Details, Field, value_key
from core.games.roles import find_detail
from core.games.selection import COMPARISONS, meeting
from core.limits import MAX_KEPT_COLUMNS
from core.models import Record
from core.parsing.cells import Cells, Codes
from core.parsing.names import NO_NAMESAKES, Namesakes, members_in, sharing_a_name, spelling_key
from core.parsing.terms import Term
from core.store.expressions import among
from core.store.queries import Condition, Queries, Scope, in_parts
from core.store.schema import detail_names, detail_values, games, linked_names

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

    @property
    def who(self) -> Namesakes:
        """By all of the record's games."""
        known = self._scope.effects.namesakes
        if self._record.id not in known:
            known[self._record.id] = self._who_with(())
        return known[self._record.id]

    @cached_property
    def links(self) -> dict[str, str]:
        """The member whom a manager has said that each name is."""
        query = sa.select(*linked_names.c["name", "member"]).filter_by(record_id=self._record.id)
        return dict(map(tuple, self._connection.execute(query))) if self._record.league else {}

    def member_for(self, meetings: Collection[tuple[str, str]]) -> Callable[[str], str]:
        """What each name is to be stored as, in new games that have these meetings."""
        who, members = self._who_with(meetings), defaultdict(set)
        exact = {spelling_key(name): member for name, member in self.links.items()}
        for name, member in self.links.items():
            members[who(name)].add(member)
        sure = {person: some.pop() for person, some in members.items() if len(some) == 1}
        return lambda name: exact.get(spelling_key(name)) or sure.get(who(name), name)

    def as_linked(self, details: Details) -> Details:
        """One game's, with members in place of the names that are linked to them."""
        if not self.links:
            return details
        seats = {name: value for name, value in details.items() if name in SEATS}
        member_for = self.member_for([*combinations(seats.values(), 2)])
        return details | {seat: member_for(name) for seat, name in seats.items()}

    def spellings(self, player: str) -> list[str]:
        """All of one person's, in any seat."""
        rows, who = self.with_keys([checksum(Field.PLAYER, player)]), self.who
        seated = (text for number, _code, text in rows if number in self._seats)
        return [text for text in dict.fromkeys(seated) if who(text) == who(player)]

    def members_in(self, chosen: Condition) -> list[int]:
        """The ids of the members who played in these games."""
        query = sa.select(_values.text).where(self._own, _values.text.startswith("<@"))
        seated = (
            (_values.number == number)
            & _values.code.in_(sa.select(self.code(games, seat)).where(chosen))
            for number, seat in self._seats.items()
        )
        return members_in(self._connection.scalars(query.where(sa.or_(sa.false(), *seated))))

    def holding(self, value: str) -> dict[str, str]:
        """The details that have this value, each with its first spelling of it."""
        keys = {checksum(name, value) for name in LABELS}  # one for each kind of key
        names = {number: name for name, number in self.numbers.items()}
        found: dict[str, str] = {}
        for number, _code, text in self.with_keys(keys):
            name = names[number]
            if value_key(name, text, who := self.who_in([name])) == value_key(name, value, who):
                found.setdefault(name, text)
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
        met = meeting(term._replace(name=name), list(texts.values()), self.who_in([name]))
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

    @property
    def _seats(self) -> dict[int, str]:
        return {number: name for name, number in self.numbers.items() if name in SEATS}

    def who_in(self, names: Collection[str]) -> Namesakes:
        """Finding it may read every game, so it is not done for details that name nobody."""
        return self.who if any(seat in names for seat in SEATS) else NO_NAMESAKES

    def _who_with(self, new: Collection[tuple[str, str]]) -> Namesakes:
        """A member stands for their linked names, so a link does not forget who met whom."""
        seats, linked = self._seats, defaultdict(list)
        if len(seats) < 2 and not new:
            return NO_NAMESAKES
        for name, member in self.links.items():
            linked[member].append(name)
        varied = sa.select(_values.key).where(self._own, _values.number.in_(seats))
        varied = varied.group_by(_values.key).having(
            sa.func.min(_values.text) != sa.func.max(_values.text)
        )
        keys = [*self._connection.scalars(varied)]
        keys += (checksum(Field.PLAYER, name) for name in (*self.links, *linked))
        rows = [row for row in self.with_keys(keys) if row[0] in seats] if keys else []
        doubtful = sharing_a_name(chain((text for *_, text in rows), self.links, *new))
        texts = defaultdict[str, dict[int, str]](dict)  # by seat and code
        for number, code, text in rows:
            if doubtful.intersection(linked.get(text, [text])):
                texts[seats[number]][code] = text
        met = set(new)
        for one, other in combinations(texts, 2):
            codes = {seat: self.code(games, seat) for seat in (one, other)}
            query = (
                sa.select(*codes.values()).distinct().where(games.c.record_id == self._record.id)
            )
            query = query.where(*(among(code, texts[seat]) for seat, code in codes.items()))
            found = self._connection.execute(query)
            met.update((texts[one][pair[0]], texts[other][pair[1]]) for pair in found)
        return Namesakes.of(
            pair for a, b in met for pair in product(linked.get(a, [a]), linked.get(b, [b]))
        )


def checksum(name: str, value: str) -> int:
    return crc32(value_key(name, value).encode())
