"""The one path that writes games. It keeps a record's tally and vocabulary in step with them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict
from datetime import date, datetime
from itertools import repeat
from typing import Any

import orjson
import sqlalchemy as sa

from core.clock import Clock
from core.games.model import CarriedTotals, Game, Games, Trace, changed
from core.models import Record, Tally
from core.parsing.cells import Cells
from core.records import access
from core.store.games import Loader
from core.store.queries import Condition, Queries, Scope, among, in_parts
from core.store.schema import carried_totals, games, records
from core.store.vocabulary import Coded, Vocabulary

TRACE = "fingerprint", "row_mark", "facts"
Rewrite = Callable[[int, Game, Trace], tuple[Game, Trace]]  # from a game's id, and how it is now


class Ledger(Queries):
    def __init__(self, scope: Scope, record: Record) -> None:
        super().__init__(scope)
        access.require_write(self._caller, record)
        self._record = record
        self._vocabulary = Vocabulary(scope, record)

    def insert(self, entry_id: int, new: Games, times: Mapping[str, Sequence[object]]) -> None:
        """`times` has each game's `played_at`, `dated` and `local_time`."""
        coded = self._vocabulary.encode(new.details, len(new))
        columns: dict[str, Iterable[object]] = {
            "record_id": repeat(self._record.id),
            "entry_id": repeat(entry_id),
            "result": new.results,
            "details": (orjson.dumps(details).decode() for details in coded),
            **times,
            **dict(zip(TRACE, zip(*new.traces, strict=True), strict=False)),
        }
        self._insert_columns(games, columns)
        self._recount(added=new.results)

    def insert_totals(self, entry_id: int, totals: Sequence[CarriedTotals]) -> None:
        belonging = {"record_id": self._record.id, "entry_id": entry_id}
        for part in in_parts(totals):
            coded = zip(part, self._encode([one.details for one in part]), strict=True)
            rows = [belonging | asdict(one.tally) | {"details": codes} for one, codes in coded]
            self._connection.execute(carried_totals.insert(), rows)
            self._recount()

    def delete(self, table: sa.Table, chosen: Condition) -> None:
        for these in self._parts(table, chosen):
            result = games.c.result if table is games else sa.literal("")
            removal = table.delete().where(these).returning(table.c.details, result)
            rows = self._connection.execute(removal).all()
            self._vocabulary.release(row[0] for row in rows)
            self._recount(removed="".join(row[1] for row in rows))

    def rewrite(self, chosen: Condition, change: Rewrite) -> None:
        for these in self._parts(games, chosen):
            old = Loader(self._scope).where(self._record, these)
            new = list(map(change, old.ids, old, old.traces))
            rows = [
                {"which": game_id, "result": game.result, **dict(zip(TRACE, trace, strict=True))}
                | ({} if game.played == was.played else _moved(game.played, old.clock))
                for game_id, was, (game, trace) in zip(old.ids, old, new, strict=True)
            ]
            before = self._connection.scalars(sa.select(games.c.details).where(these)).all()
            for row, codes in zip(rows, self._encode([one.details for one, _ in new]), strict=True):
                row["details"] = codes
            for width in set(map(len, rows)):  # one statement takes one set of columns
                self._connection.execute(_by_id(games), [row for row in rows if len(row) == width])
            self._vocabulary.release(before)
            self._recount(added="".join(one.result or "" for one, _ in new), removed=old.results)

    def set_details(self, table: sa.Table, chosen: Condition, changes: Mapping[str, str]) -> None:
        """The same for every row, which is far quicker than `rewrite`. A blank clears a detail."""
        for these in self._parts(table, chosen):
            rows = self._connection.execute(
                sa.select(table.c.id, table.c.details).where(these)
            ).all()
            names = self._vocabulary.placed(changes).values()
            replaced = {str(self._vocabulary.numbers.get(name)) for name in names}
            new = self._encode([changed({}, changes)] * len(rows))
            values = [
                {"which": row_id, "details": {n: old[n] for n in old if n not in replaced} | codes}
                for (row_id, old), codes in zip(rows, new, strict=True)
            ]
            self._connection.execute(_by_id(table), values)
            self._vocabulary.release({n: old[n] for n in replaced & old.keys()} for _, old in rows)
            self._recount()

    def _encode(self, details: Sequence[Mapping[str, str]]) -> list[Coded]:
        names = {name: None for each in details for name in each}
        columns = {name: Cells.of([each.get(name, "") for each in details]) for name in names}
        return self._vocabulary.encode(columns, len(details))

    def _parts(self, table: sa.Table, chosen: Condition) -> list[Condition]:
        """Settled first, since a change may alter which rows are chosen."""
        query = sa.select(table.c.id).where(table.c.record_id == self._record.id, chosen)
        return [among(table.c.id, ids) for ids in in_parts(self._connection.scalars(query))]

    def _recount(self, *, added: str = "", removed: str = "") -> None:
        more, fewer = vars(Tally.of(added)), vars(Tally.of(removed))
        self._touch(self._record, **{n: records.c[n] + (more[n] - fewer[n]) for n in more})


def stated_time(played: date) -> str | None:
    """What `games.local_time` holds."""
    return None if isinstance(played, datetime) and played.tzinfo else played.isoformat()


def _moved(played: date | None, clock: Clock) -> dict[str, Any]:
    if played is None:  # it keeps its place
        return {"dated": False, "local_time": None}
    return {"played_at": clock.instant(played), "dated": True, "local_time": stated_time(played)}


def _by_id(table: sa.Table) -> sa.Update:
    return table.update().where(table.c.id == sa.bindparam("which"))
