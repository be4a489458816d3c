"""Finds a record's acts, and undoes or redoes one."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import sqlalchemy as sa

from core.games.model import Act, ActKind, Entry
from core.models import History, Record
from core.parsing.cells import Cells
from core.records import access
from core.store.expressions import among
from core.store.games.entries import Entries, EntryKind
from core.store.games.journal import Journal, RowChange
from core.store.games.ledger import Ledger, Row, key_of
from core.store.queries import Condition, Queries
from core.store.schema import act_steps, acts, carried_totals, entries, games, metadata

# A typed game whose place a game site's took has left nothing to undo.
_STANDS = sa.exists().where(entries.c.id == acts.c.entry_id) | sa.exists().where(
    act_steps.c.act_id == acts.c.id
)


class Acts(Queries):
    def last(self, record: Record) -> Act | None:
        """What the next undo takes. Beyond the journal, that is the latest entry."""
        return self._find(record, ~acts.c.undone) or _as_act(Entries(self._scope).last(record))

    def last_undone(self, record: Record) -> Act | None:
        return self._find(record, acts.c.undone)

    def by_id(self, record: Record, act_id: int, *, undone: bool) -> Act | None:
        return self._find(record, (acts.c.id == act_id) & (acts.c.undone == undone))

    def of_entry(self, record: Record, entry_id: int) -> Act | None:
        """The one that added it, unless that is undone."""
        found = self._find(record, (acts.c.entry_id == entry_id) & ~acts.c.undone)
        return found or _as_act(Entries(self._scope).find(record, entry_id))

    def undo(self, record: Record, act: Act, on_cards: Sequence[int] = ()) -> Act:
        """Returns it with its id in the journal."""
        access.require_write(self._caller, record)
        journal = Journal(self._scope)
        act_id = act.id or journal.open(record, act.kind)
        steps = journal.take_steps(act_id)
        with journal.recording(record, act_id, undone=True, cards=on_cards):
            if act.entry:
                journal.note_entry(act.entry.id)
                Entries(self._scope).remove(record, act.entry.id)
            for step in steps:
                self._take(record, step)
        return replace(act, id=act_id)

    def redo(self, record: Record, act: Act) -> Act:
        """Returns it with its entry."""
        access.require_write(self._caller, record)
        journal = Journal(self._scope)
        assert act.id
        with journal.recording(record, act.id, undone=False):
            for step in journal.take_steps(act.id):
                self._take(record, step)
        return self.by_id(record, act.id, undone=False) or act

    def _find(self, record: Record, chosen: Condition) -> Act | None:
        query = acts.select().where(acts.c.record_id == record.id, chosen, _STANDS)
        row = self._connection.execute(query.order_by(acts.c.turn.desc()).limit(1)).first()
        if row is None:
            return None
        entry = Entries(self._scope).find(record, row.entry_id) if row.entry_id else None
        return Act(row.id, ActKind(row.kind), row.games, row.about, entry, row.cards or ())

    def _take(self, record: Record, step: RowChange) -> None:
        """It passes over rows that a match, a site or an undo out of turn has since changed."""
        key = key_of(table := metadata.tables[step.table])
        ids = step.columns[key.name]
        ledger = Ledger(self._scope, record, step.numbers)
        if step.verb == "delete":
            return ledger.delete(table, among(key, ids) & _may_go(table))
        rows: list[Row] = [
            dict(zip(step.columns, values, strict=True))
            for values in zip(*step.columns.values(), strict=True)
        ]
        for row in rows if "facts" in step.columns else ():
            row["facts"] = row["facts"].encode("latin-1")
        present = self._among(key, ids)
        places = [at for at, one in enumerate(ids) if (one in present) == (step.verb == "update")]
        if step.verb == "insert" and table in (games, carried_totals):
            kept, synced = (
                self._among(entries.c.id, step.columns["entry_id"]),
                self._synced(record, step),
            )
            places = [
                at
                for at in places
                if rows[at]["entry_id"] in kept and rows[at].get("fingerprint") not in synced
            ]
        if places:
            details = {
                name: Cells.of(values).take(np.array(places))
                for name, values in step.details.items()
            }
            rows = [rows[at] for at in places]
            if step.verb == "update":
                return ledger.rewrite(table, rows, details, [details] * len(rows))
            ledger.restore(table, rows, details)
            Entries(self._scope).require_room(record, record.name, History(), 0)
        return None

    def _among(self, column: sa.Column[int], numbers: Any) -> set[int]:
        return set(self._connection.scalars(sa.select(column).where(among(column, numbers))))

    def _synced(self, record: Record, step: RowChange) -> set[str]:
        """Those of its games that a site has sent again."""
        query = (
            sa.select(games.c.fingerprint)
            .join(entries)
            .where(
                games.c.record_id == record.id,
                games.c.fingerprint.in_(step.columns.get("fingerprint", ())),
                entries.c.kind == EntryKind.SYNCED,
            )
        )
        return set(self._connection.scalars(query))


def _as_act(entry: Entry | None) -> Act | None:
    if entry is None:
        return None
    return Act(None, ActKind.ADD if entry.source is None else ActKind.IMPORT, entry=entry)


def _may_go(table: sa.Table) -> Condition:
    """An entry would take any games that it still has with it."""
    held = (sa.exists().where(one.c.entry_id == entries.c.id) for one in (games, carried_totals))
    return ~sa.or_(*held) if table is entries else sa.true()
