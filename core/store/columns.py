"""Reads a record's games by column, for splitting it and for finding its baselines."""

import json
from typing import Any

import sqlalchemy as sa

from core.games.model import LABELS, Field, GameColumns, imported_names
from core.models import Record
from core.parsing.periods import Period
from core.store.games import Games
from core.store.queries import Queries
from core.store.results import PLAYED_ORDER, Results
from core.store.schema import carried_totals, entries, games
from core.store.users import Users


class Columns(Queries):
    def names(self, record: Record) -> list[str]:
        """The fields that hold a value somewhere in the record, then its imported columns."""
        dated = sa.func.count().filter(games.c.dated)
        counts: dict[str, sa.ColumnElement[int]] = {
            **{name: sa.func.count(games.c[name]) for name in LABELS},
            Field.HALF: sa.func.count(),
            Field.MONTH: dated,
            Field.DATE: dated,
            Field.RATING: sa.func.count(games.c.rating),
            Field.OPPONENT_RATING: sa.func.count(games.c.opponent_rating),
            Field.RATING_GAP: sa.func.count(games.c.rating - games.c.opponent_rating),
        }
        query = sa.select(*(count.label(str(name)) for name, count in counts.items()))
        found = self._connection.execute(query.where(games.c.record_id == record.id)).one()
        filled = {name for name, count in zip(counts, found, strict=True) if count}
        filled |= {
            name
            for name in LABELS
            if name in carried_totals.c
            and self._count(
                carried_totals,
                carried_totals.c.record_id == record.id,
                carried_totals.c[name].is_not(None),
            )
        }
        imported = imported_names(Games(self._scope).headers(record))
        return [*(name.value for name in Field if name in filled), *imported.values()]

    def read(self, record: Record, period: Period | None, *, imported: bool) -> GameColumns:
        """Imported columns can be most of a record's bytes, so they come only when asked for."""
        query = sa.select(
            games.c.result,
            games.c.rating,
            games.c.opponent_rating,
            games.c.local_time,
            sa.case((games.c.dated, games.c.played_at)),
            games.c.entry_id,
            games.c.extras if imported else sa.null(),
            *(games.c[name] for name in LABELS),
        )
        query = query.where(Results(self._scope).within(record, period)).order_by(*PLAYED_ORDER)
        columns: list[list[Any]] = [[] for _ in query.selected_columns]
        # In parts, since one long call would keep the event loop's thread waiting.
        for rows in self._connection.execute(query).partitions(2_000):
            for column, values in zip(columns, zip(*rows, strict=True), strict=True):
                column += values
        results, ratings, opponent_ratings, local, instants, entry_ids, extras, *labels = columns
        names = self._extra_names(record) if imported else {}
        return GameColumns(
            results="".join(results),
            labels=dict(zip(LABELS, labels, strict=True)),
            ratings=ratings,
            opponent_ratings=opponent_ratings,
            played=[time or instant for time, instant in zip(local, instants, strict=True)],
            clock=Users(self._scope).clock(),
            extras=extras,
            extra_names=[names.get(entry_id, ()) for entry_id in entry_ids],
        )

    def _extra_names(self, record: Record) -> dict[int, list[str]]:
        names = imported_names(Games(self._scope).headers(record))
        query = sa.select(entries.c.id, entries.c.headers)
        query = query.where(entries.c.record_id == record.id, entries.c.headers.is_not(None))
        return {
            row.id: [names[header] for header in json.loads(row.headers)]
            for row in self._connection.execute(query)
        }
