"""The one path that writes games. It keeps a record's tally, size and vocabulary in step.

Others wait while it holds the write lock, so it works in SQL on many rows at once where it can.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict
from datetime import date, datetime
from itertools import repeat
from typing import Any, NamedTuple

import orjson
import sqlalchemy as sa

from core.clock import Clock
from core.errors import ShoritsuError
from core.games.details import Field
from core.games.identity import name_mark
from core.games.model import CarriedTotals, Games, Trace, from_iso
from core.games.repeats import read_differently
from core.models import Record, Result, Tally
from core.parsing.cells import Cells
from core.records import access
from core.store import space
from core.store.expressions import among, patched, total_bytes
from core.store.games.coding import Coded, Coder
from core.store.owners.users import Users
from core.store.queries import Condition, Queries, Scope, in_parts
from core.store.schema import carried_totals, games, matches, records, removed_games

TRACE = "fingerprint", "row_mark", "facts"
Times = Mapping[str, Sequence[object]]  # each game's `played_at`, `dated` and `local_time`

_ROOM_FOR_A_CORRECTION = 2_000  # the bytes that one may add, even for an owner with no room


class _Stored(NamedTuple):
    result: str
    details: Coded
    trace: Trace


class _Held(NamedTuple):
    """What some rows hold, all together."""

    rows: int
    results: str
    size: int  # besides their details
    uses: Counter[tuple[str, int]]


class Ledger(Queries):
    def __init__(self, scope: Scope, record: Record) -> None:
        super().__init__(scope)
        access.require_write(self._caller, record)
        self._record = record
        self._coder = Coder(scope, record)
        self._unchecked_room = _ROOM_FOR_A_CORRECTION

    def insert(self, entry_id: int, parts: Iterable[tuple[Games, Times]]) -> None:
        self._unchecked_room = 0
        for new, times in parts:
            if new:
                self._insert_games(entry_id, new, times)
            if new.totals:
                self._insert_totals(entry_id, new.totals)
        self._settle()

    def delete(self, table: sa.Table, chosen: Condition) -> None:
        for these in self._parts(table, chosen):
            held = self._held(table, these)
            self._connection.execute(table.delete().where(these))
            self._coder.release(held.uses)
            self._recount(-held.size, removed=held.results)
        self._settle()

    def set_details(self, table: sa.Table, chosen: Condition, changes: Mapping[str, str]) -> None:
        """A blank clears a detail."""
        vocabulary = self._coder.vocabulary
        columns = {name: Cells.of([value]) for name, value in changes.items()}
        for these in self._parts(table, chosen):
            held, names = self._held(table, these), vocabulary.placed(changes).values()
            replaced = {str(vocabulary.numbers[one]) for one in names if one in vocabulary.numbers}
            [new] = self._coder.encode(columns, 1, copies=held.rows)
            details = patched(table.c.details, dict.fromkeys(replaced) | new)
            self._connection.execute(table.update().where(these).values(details=details))
            self._coder.release({one: n for one, n in held.uses.items() if one[0] in replaced})
            self._recount()
        self._settle()

    def set_outcome(self, chosen: Condition, result: Result | None, played: date | None) -> None:
        values = _moved(played, Users(self._scope).clock()) if played else {}
        for these in self._parts(games, chosen):
            old = self._connection.scalar(sa.select(_joined(games.c.result)).where(these)) or ""
            update = games.update().where(these).values(result=result or games.c.result, **values)
            self._connection.execute(update)
            self._recount(added=result * len(old) if result else old, removed=old)

    def fix_local_time(self, chosen: Condition, played: date) -> None:
        """Then its date is the same to readers in every zone."""
        local = played.replace(tzinfo=None) if isinstance(played, datetime) else played
        self._connection.execute(games.update().where(chosen).values(local_time=local.isoformat()))

    def reread(self, parts: Iterable[Games]) -> None:
        """A file's games, with the `ids` of the stored ones that now read differently."""
        for found in filter(len, parts):
            self._reread(found)
        self._settle()

    def require_no_match(self, chosen: Condition) -> None:
        """A match's game changes only with its match, whose history says who did it."""
        query = sa.select(matches.c.number).join(games, games.c.entry_id == matches.c.entry_id)
        if self._record.league and (number := self._connection.scalar(query.where(chosen))):
            raise ShoritsuError(
                "That would change match {number}, so nothing was done.",
                "Use {command[club correct]} or {command[club void]}, which keep its history.",
                number=number,
            )

    def remember(self, chosen: Condition) -> None:
        """Keep the traces of games that are about to be removed."""
        names = "id", "record_id", "entry_id", *TRACE
        traces = sa.select(*(games.c[name] for name in names)).where(chosen)
        size = self._connection.scalar(sa.select(_traces_size(games)).where(chosen))
        self._connection.execute(removed_games.insert().from_select(names, traces))
        self._touch(self._record, size=records.c.size + size)  # less than the games will free

    def forget(self, entry_id: int) -> None:
        """The traces of the entry's removed games."""
        columns = removed_games.c
        chosen = (columns.record_id == self._record.id) & (columns.entry_id == entry_id)
        size = self._connection.scalar(sa.select(_traces_size(removed_games)).where(chosen))
        self._connection.execute(removed_games.delete().where(chosen))
        self._touch(self._record, size=records.c.size - size)

    def _insert_games(self, entry_id: int, new: Games, times: Times) -> None:
        columns: dict[str, Iterable[object]] = {
            "record_id": repeat(self._record.id),
            "entry_id": repeat(entry_id),
            "result": new.results,
            "details": self._coder.encode_as_json(new.details, len(new)),
            **times,
            **dict(zip(TRACE, zip(*new.traces, strict=True), strict=True)),
        }
        self._insert_columns(games, columns)
        self._recount(sum(space.GAME + len(one.facts) for one in new.traces), added=new.results)

    def _insert_totals(self, entry_id: int, totals: Sequence[CarriedTotals]) -> None:
        names = {name: None for each in totals for name in each.details}
        columns = {name: Cells.of([one.details.get(name, "") for one in totals]) for name in names}
        belonging = {"record_id": self._record.id, "entry_id": entry_id}
        rows = [
            belonging | asdict(one.tally) | {"details": codes}
            for one, codes in zip(totals, self._coder.encode(columns, len(totals)), strict=True)
        ]
        self._connection.execute(carried_totals.insert(), rows)
        self._recount(space.TOTALS * len(rows))

    def _reread(self, found: Games) -> None:
        vocabulary, clock = self._coder.vocabulary, Users(self._scope).clock()
        query = sa.select(games.c.id, games.c.result, games.c.details, *games.c[TRACE])
        rows = self._connection.execute(query.where(among(games.c.id, found.ids))).all()
        by_id = {row[0]: _Stored(row[1], row[2], Trace(*row[3:])) for row in rows}
        stored = [by_id[game_id] for game_id in found.ids]
        differing = list(map(read_differently, (one.trace for one in stored), found.traces))
        in_file = {usual: name for name, usual in vocabulary.placed(found.details).items()}
        marks = {
            str(number): name_mark(in_file.get(name, name))
            for name, number in vocabulary.numbers.items()
        }
        taken = {
            usual: _only_where(found.details[name], name_mark(name), differing)
            for usual, name in in_file.items()
        }

        by_columns, released = defaultdict(list), Counter[tuple[str, int]]()
        growth, results = 0, ""
        for at, codes in enumerate(self._coder.encode(taken, len(found))):
            old, its = stored[at], differing[at]
            kept = {key: code for key, code in old.details.items() if marks[key] not in its}
            released.update(old.details.items() - kept.items())
            row = _changed_columns(old, found, at, its, clock)
            by_columns[tuple(row)].append(row | {"which": found.ids[at], "details": kept | codes})
            growth += len(found.traces[at].facts) - len(old.trace.facts)
            results += row.get("result", old.result)
        update = games.update().where(games.c.id == sa.bindparam("which"))
        for alike in by_columns.values():
            self._connection.execute(update, alike)
        self._coder.release(released)
        self._recount(growth, added=results, removed="".join(one.result for one in stored))

    def _held(self, table: sa.Table, these: Condition) -> _Held:
        count, details = sa.func.count(), _joined(sa.cast(table.c.details, sa.Text), "\n")
        if table is games:
            own = _joined(games.c.result), count * space.GAME + total_bytes(games.c.facts)
        else:
            own = sa.literal(""), count * space.TOTALS
        query = sa.select(count, *own, details).where(these)
        rows, results, size, lines = self._connection.execute(query).one()
        uses = Counter[tuple[str, int]]()
        for line, copies in Counter(lines.split("\n")).items():
            members = orjson.loads(line).items()
            uses.update(members if copies == 1 else dict.fromkeys(members, copies))
        return _Held(rows, results, size, uses)

    def _parts(self, table: sa.Table, chosen: Condition) -> Iterator[Condition]:
        """Settled first, since a change may alter which rows are chosen."""
        query = sa.select(_joined(sa.cast(table.c.id, sa.Text), " "))
        ids = self._connection.scalar(query.where(table.c.record_id == self._record.id, chosen))
        return (among(table.c.id, some) for some in in_parts(sorted(map(int, (ids or "").split()))))

    def _recount(self, growth: int = 0, *, added: str = "", removed: str = "") -> None:
        growth += self._coder.settle(only_if_full=True)
        more, fewer = vars(Tally.of(added)), vars(Tally.of(removed))
        counts = {name: records.c[name] + (more[name] - fewer[name]) for name in more}
        self._touch(self._record, size=records.c.size + growth, **counts)
        self._unchecked_room -= growth
        if growth > 0 > self._unchecked_room:
            space.Space(self._scope).require(self._record.owner)

    def _settle(self) -> None:
        if growth := self._coder.settle():
            self._recount(growth)


def has_no_zone(played: date) -> bool:
    """Then `games.local_time` holds it."""
    return not (isinstance(played, datetime) and played.tzinfo)


def _only_where(cells: Cells, mark: int, differing: Sequence[set[int]]) -> Cells:
    return Cells.of([one if mark in its else "" for one, its in zip(cells, differing, strict=True)])


def _changed_columns(
    old: _Stored, found: Games, at: int, differing: set[int], clock: Clock
) -> dict[str, Any]:
    """No others, since setting one rewrites its index. Earlier exports have the fingerprint."""
    trace, played = found.traces[at], found.played[at]
    columns: dict[str, Any] = {"facts": trace.facts}
    if trace.row != old.trace.row:
        columns["row_mark"] = trace.row
    if name_mark(Field.RESULT) in differing:
        columns["result"] = found.results[at]
    if name_mark(Field.DATE) in differing:
        columns |= _moved(from_iso(str(played)) if played else None, clock)
    return columns


def _moved(played: date | None, clock: Clock) -> dict[str, Any]:
    if played is None:  # it keeps its place
        return {"dated": False, "local_time": None}
    local_time = played.isoformat() if has_no_zone(played) else None
    return {"played_at": clock.instant(played), "dated": True, "local_time": local_time}


def _joined(texts: sa.ColumnElement[str], separator: str = "") -> sa.ColumnElement[str]:
    """In no order. Fetching them row by row would wait for the GIL at each."""
    return sa.func.aggregate_strings(texts, separator)


def _traces_size(table: sa.Table) -> sa.ColumnElement[int]:
    return sa.func.count() * space.REMOVED_GAME + total_bytes(table.c.facts)
