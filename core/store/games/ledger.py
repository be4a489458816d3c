"""The one path that writes games. It keeps a record's tally, size and vocabulary in step, and
notes in the journal how to reverse each change.

Others wait while it holds the write lock, so it works in SQL on many rows at once where it can.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import asdict
from datetime import date, datetime
from itertools import chain, repeat
from typing import Any, Literal, NamedTuple

import numpy as np
import orjson
import sqlalchemy as sa

from core.clock import Clock
from core.errors import ShoritsuError
from core.games.details import OF_A_LEAGUE, SEATS, SIDES
from core.games.model import ActKind, CarriedTotals, Games
from core.models import Record, Result, Tally
from core.parsing.cells import Cells
from core.records import access
from core.store import space
from core.store.expressions import among, patched, total_bytes
from core.store.games.coding import Coder
from core.store.games.journal import Journal, RowChange
from core.store.owners.users import Users
from core.store.queries import Condition, Queries, Scope, in_parts
from core.store.schema import carried_totals, games, linked_names, matches, records, removed_games

TRACE = "fingerprint", "row_mark", "facts"
Times = Mapping[str, Sequence[object]]  # each game's `played_at`, `dated` and `local_time`

Row = dict[str, Any]

_ROW_BYTES = {games: space.GAME, carried_totals: space.TOTALS, removed_games: space.REMOVED_GAME}
_ROW_BYTES |= {linked_names: space.LINK}
_RATED = {"result", "played_at", *SEATS, *SIDES, *OF_A_LEAGUE}  # what a league's ratings go by
_ROOM_FOR_A_CORRECTION = 2_000  # the bytes that one may add, even for an owner with no room


class _Held(NamedTuple):
    """What some rows hold, all together."""

    rows: int
    results: str
    size: int  # besides their details
    uses: Counter[tuple[str, int]]


class Ledger(Queries):
    def __init__(
        self, scope: Scope, record: Record, reserved: Mapping[str, int] | None = None
    ) -> None:
        super().__init__(scope)
        access.require_write(self._caller, record)
        self._record = record
        self._coder = Coder(scope, record, reserved or {})
        self._journal = Journal(scope)
        self._unchecked_room = _ROOM_FOR_A_CORRECTION

    def act(self, kind: ActKind, games: int = 0, about: str = "") -> AbstractContextManager[None]:
        return self._journal.act(self._record, kind, games, about)

    def insert(self, entry_id: int, parts: Iterable[tuple[Games, Times]]) -> None:
        self._unchecked_room = 0
        self._journal.note_entry(entry_id)
        for new, times in parts:
            if new:
                self._insert_games(entry_id, new, times)
            if new.totals:
                self._insert_totals(entry_id, new.totals)
        self._note_members(games, games.c.entry_id == entry_id)
        self._settle()

    def delete(self, table: sa.Table, chosen: Condition) -> None:
        for these in self._parts(table, chosen):
            held = self._held(table, these)
            self.note("insert", table, these, table.c.keys(), self._coder.vocabulary.names())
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
            self.note("update", table, these, names=names)
            replaced = {str(vocabulary.numbers[one]) for one in names if one in vocabulary.numbers}
            [new] = self._coder.encode(columns, 1, copies=held.rows)
            details = patched(table.c.details, dict.fromkeys(replaced) | new)
            self._connection.execute(table.update().where(these).values(details=details))
            self._note_members(table, these, names)
            self._coder.release({one: n for one, n in held.uses.items() if one[0] in replaced})
            self._recount()
        self._settle()

    def set_outcome(self, chosen: Condition, result: Result | None, played: date | None) -> None:
        values = moved_to(played, Users(self._scope).clock()) if played else {}
        for these in self._parts(games, chosen):
            old = self._connection.scalar(sa.select(_joined(games.c.result)).where(these)) or ""
            self.note("update", games, these, ["result", *values])
            update = games.update().where(these).values(result=result or games.c.result, **values)
            self._connection.execute(update)
            self._recount(added=result * len(old) if result else old, removed=old)

    def fix_local_time(self, chosen: Condition, played: date) -> None:
        """Then its date is the same to readers in every zone."""
        local = played.replace(tzinfo=None) if isinstance(played, datetime) else played
        self._connection.execute(games.update().where(chosen).values(local_time=local.isoformat()))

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
        self._connection.execute(removed_games.insert().from_select(names, traces))
        for these in self._parts(
            removed_games, removed_games.c.id.in_(traces.with_only_columns(games.c.id))
        ):
            self.note("delete", removed_games, these)
            size = self._held(removed_games, these).size  # less than the games will free
            self._touch(self._record, size=records.c.size + size)

    def note(
        self,
        verb: Literal["insert", "update", "delete"],
        table: sa.Table,
        these: Condition,
        columns: Collection[str] = (),
        names: Collection[str] = (),
    ) -> None:
        """Tell the journal what would put these rows' columns and details back as they are now."""
        if not self._journal.is_recording:
            return
        self._note_members(table, these, [*columns, *names] if verb == "update" else SEATS)
        vocabulary, plain = (
            self._coder.vocabulary,
            sorted({key_of(table).name, *columns} - {"details"}),
        )
        names = list(names) if "details" in table.c else []
        codes = (
            vocabulary.code(table, name) if name in vocabulary.numbers else sa.literal(0)
            for name in names
        )
        rows = self._connection.execute(sa.select(*table.c[*plain], *codes).where(these)).all()
        found = list(zip(*rows, strict=True)) or [()] * (len(plain) + len(names))
        kept = {
            str(name): [one.decode("latin-1") for one in values] if name == "facts" else values
            for name, values in zip(plain, found, strict=False)
        }
        details = {
            name: list(vocabulary.decode(name, np.array(each, np.int64)))
            if any(each)
            else [""] * len(rows)
            for name, each in zip(names, found[len(plain) :], strict=True)
        }
        self._journal.note(RowChange(verb, table.name, kept, details, vocabulary.numbers))

    def restore(self, table: sa.Table, rows: Sequence[Row], details: Mapping[str, Cells]) -> None:
        """Insert whole rows, such as those that were deleted."""
        if "details" in table.c:
            coded = self._coder.encode(details, len(rows))
            rows = [row | {"details": codes} for row, codes in zip(rows, coded, strict=True)]
        self._connection.execute(table.insert(), rows)
        these = among(key := key_of(table), (row[key.name] for row in rows))
        self.note("delete", table, these)
        held = self._held(table, these)
        self._recount(held.size, added=held.results)
        self._settle()

    def add_row(self, table: sa.Table, **values: object) -> None:
        these = table.c.id == self._insert(table, record_id=self._record.id, **values)
        self.note("delete", table, these)
        self._recount(_ROW_BYTES[table])

    def _note_members(
        self, table: sa.Table, these: Condition, changing: Iterable[str] = SEATS
    ) -> None:
        """Those whose ratings an act changes. A match, which is no act, tells its own."""
        in_an_act = self._journal.is_recording and access.is_ladder(self._caller, self._record)
        if in_an_act and table is games and not _RATED.isdisjoint(changing):
            self._scope.effects.members.update(self._coder.vocabulary.members_in(these))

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

    def rewrite(
        self,
        table: sa.Table,
        rows: Sequence[Row],
        details: Mapping[str, Cells],
        replaced: Sequence[Iterable[str]],
    ) -> None:
        """Each row has its `id`, and the columns to set. It loses its `replaced` details first."""
        these, vocabulary = among(table.c.id, (row["id"] for row in rows)), self._coder.vocabulary
        self.note("update", table, these, set(chain(*rows)), dict.fromkeys(chain(*replaced)))
        before, released = self._held(table, these), Counter[tuple[str, int]]()
        if "details" in table.c:
            query = sa.select(table.c.id, table.c.details).where(these)
            stored = {row.id: row.details for row in self._connection.execute(query)}
            for row, codes, names in zip(
                rows, self._coder.encode(details, len(rows)), replaced, strict=True
            ):
                old, gone = stored[row["id"]], {str(vocabulary.numbers.get(name)) for name in names}
                released.update(member for member in old.items() if member[0] in gone)
                row["details"] = {key: code for key, code in old.items() if key not in gone} | codes
        by_columns = defaultdict(list)
        for row in rows:
            row["which"] = row.pop("id")
            by_columns[tuple(row)].append(row)
        for alike in by_columns.values():
            self._connection.execute(
                table.update().where(table.c.id == sa.bindparam("which")), alike
            )
        self._note_members(table, these, details)
        self._coder.release(released)
        after = self._held(table, these)
        self._recount(after.size - before.size, added=after.results, removed=before.results)
        self._settle()

    def _held(self, table: sa.Table, these: Condition) -> _Held:
        count, nothing = sa.func.count(), sa.literal("")
        query = sa.select(
            count,
            _joined(games.c.result) if table is games else nothing,
            count * _ROW_BYTES.get(table, 0)
            + (total_bytes(table.c.facts) if "facts" in table.c else 0),
            _joined(sa.cast(table.c.details, sa.Text), "\n") if "details" in table.c else nothing,
        )
        rows, results, size, lines = self._connection.execute(
            query.select_from(table).where(these)
        ).one()
        uses = Counter[tuple[str, int]]()
        for line, copies in Counter(lines.splitlines()).items():
            members = orjson.loads(line).items()
            uses.update(members if copies == 1 else dict.fromkeys(members, copies))
        return _Held(rows, results, size, uses)

    def _parts(self, table: sa.Table, chosen: Condition) -> Iterator[Condition]:
        """Settled first, since a change may alter which rows are chosen."""
        query = sa.select(_joined(sa.cast(key_of(table), sa.Text), " "))
        ids = self._connection.scalar(query.where(table.c.record_id == self._record.id, chosen))
        return (
            among(key_of(table), some) for some in in_parts(sorted(map(int, (ids or "").split())))
        )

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


def key_of(table: sa.Table) -> sa.Column[int]:
    return table.c.id if "id" in table.c else table.c.record_id


def has_no_zone(played: date) -> bool:
    """Then `games.local_time` holds it."""
    return not (isinstance(played, datetime) and played.tzinfo)


def moved_to(played: date | None, clock: Clock) -> dict[str, Any]:
    if played is None:  # it keeps its place
        return {"dated": False, "local_time": None}
    local_time = played.isoformat() if has_no_zone(played) else None
    return {"played_at": clock.instant(played), "dated": True, "local_time": local_time}


def _joined(texts: sa.ColumnElement[str], separator: str = "") -> sa.ColumnElement[str]:
    """In no order. Fetching them row by row would wait for the GIL at each."""
    return sa.func.aggregate_strings(texts, separator)
