"""Reads what a leaderboard needs from the records that a server can see."""

from collections.abc import Iterator, Sequence
from datetime import date

import sqlalchemy as sa

from core.models import Record, Result
from core.parsing.periods import Period
from core.ratings.errors import MAX_LOG_ROWS, too_many_meetings
from core.ratings.logbooks import UNKNOWN_DAY, Logbook
from core.store.queries import Queries
from core.store.results import Results
from core.store.schema import carried_totals, games


class Rivals(Queries):
    def seasons(self, records: Sequence[Record]) -> list[str]:
        """Every season that has games in any of the records, oldest first."""
        query = sa.select(games.c.season).group_by(games.c.season)
        query = query.where(
            games.c.record_id.in_([record.id for record in records]), games.c.season.is_not(None)
        )
        starts = sa.func.min(games.c.played_at), sa.func.min(games.c.id)
        return list(self._connection.scalars(query.order_by(*starts)))

    def logbooks(
        self, records: Sequence[Record], periods: Sequence[Period | None]
    ) -> list[Logbook]:
        books, rows = [Logbook(record) for record in records], 0
        for book, period in zip(books, periods, strict=True):
            for row in self._against_named(book.record, period):
                book.add(*row)
                if (rows := rows + 1) > MAX_LOG_ROWS:
                    raise too_many_meetings()
        return books

    def _against_named(
        self, record: Record, period: Period | None
    ) -> Iterator[tuple[str, Result, int, int]]:
        # Only a stated date counts. Other games bear the time of logging, which may be far later.
        day = sa.func.substr(games.c.local_time, 1, len("2025-01-31")).label("day")
        query = sa.select(games.c.opponent, games.c.result, day, sa.func.count())
        query = query.where(Results(self._scope).within(record, period), games.c.opponent != "")
        query = query.group_by(games.c.opponent, games.c.result, "day")
        for opponent, result, stated, count in self._connection.execute(query):
            ordinal = date.fromisoformat(stated).toordinal() if stated else UNKNOWN_DAY
            yield opponent, Result(result), ordinal, count
        if period:
            return
        totals = carried_totals.c
        carried = sa.select(totals.opponent, totals.wins, totals.losses, totals.draws)
        carried = carried.where(totals.record_id == record.id, totals.opponent != "")
        for opponent, *counts in self._connection.execute(carried):
            for kind, count in zip(Result, counts, strict=True):
                if count:
                    yield opponent, kind, UNKNOWN_DAY, count
