"""Reads a record's results alone, which is all that an estimate needs."""

from datetime import date, datetime, time, timedelta
from typing import assert_never

import sqlalchemy as sa

from core.clock import Clock
from core.models import History, Record, Result, Tally
from core.parsing.periods import Days, LastGames, Period, Season
from core.store.queries import Condition, Queries
from core.store.schema import carried_totals, games, records
from core.store.users import Users

PLAYED_ORDER = games.c.played_at, games.c.id

_NEWEST_FIRST = [column.desc() for column in PLAYED_ORDER]
_ISO_DATE_LENGTH = 10
_ZONE_SLACK_SECONDS = 3 * 86_400  # how far another zone and turning hour can move a day


class Results(Queries):
    """Carried-over totals have no date and no order, so no period includes them."""

    def tally(self, record: Record, period: Period | None = None) -> Tally:
        """The totals alone, which is much less work than `history` for a long record."""
        if period:
            return self.played(self.within(record, period))
        return self._carried_in(record, period) + self.running_tally(record)

    def running_tally(self, record: Record) -> Tally:
        """Of the games in order."""
        query = sa.select(records.c.wins, records.c.losses, records.c.draws)
        return self._tally(query.where(records.c.id == record.id))

    def note_change(self, record: Record, *, added: str = "", removed: str = "") -> None:
        """Whatever adds, removes or corrects games must say so here."""
        more, fewer = vars(Tally.of(added)), vars(Tally.of(removed))
        values = {name: records.c[name] + (more[name] - fewer[name]) for name in more}
        self._connection.execute(records.update().where(records.c.id == record.id).values(values))

    def history(self, record: Record, period: Period | None = None) -> History:
        return History(self._carried_in(record, period), self.sequence(self.within(record, period)))

    def undated(self, record: Record) -> int:
        return self._count(games, self.within(record), ~games.c.dated)

    def within(self, record: Record, period: Period | None = None) -> Condition:
        in_record = games.c.record_id == record.id
        match period:
            case None:
                return in_record
            case LastGames(count):
                latest = sa.select(games.c.id).where(in_record).correlate(None)
                latest = latest.order_by(*_NEWEST_FIRST).limit(count)
                return games.c.id.in_(latest)
            case Season(name):
                return in_record & (games.c.season == name)
            case Days(first, last):
                clock, bounds = Users(self._scope).clock(), [in_record, games.c.dated]
                if first:
                    bounds.append(games.c.played_at > clock.instant(first) - _ZONE_SLACK_SECONDS)
                    bounds.append(played_from(first, clock))
                if last:
                    bounds.append(games.c.played_at < clock.instant(last) + _ZONE_SLACK_SECONDS)
                    bounds.append(~played_from(last + timedelta(days=1), clock))
                return sa.and_(*bounds)
            case _:
                assert_never(period)

    def played(self, condition: Condition) -> Tally:
        query = sa.select(*(sa.func.count().filter(games.c.result == kind) for kind in Result))
        return self._tally(query.where(condition))

    def sequence(self, condition: Condition) -> str:
        query = sa.select(games.c.result).where(condition).order_by(*PLAYED_ORDER)
        return "".join(self._connection.scalars(query))

    def latest(self, condition: Condition, count: int) -> str:
        query = sa.select(games.c.result).where(condition).order_by(*_NEWEST_FIRST).limit(count)
        return "".join(self._connection.scalars(query))[::-1]

    def carried(self, condition: Condition) -> Tally:
        columns = carried_totals.c.wins, carried_totals.c.losses, carried_totals.c.draws
        query = sa.select(*(sa.func.coalesce(sa.func.sum(column), 0) for column in columns))
        return self._tally(query.where(condition))

    def _tally(self, query: sa.Executable) -> Tally:
        wins, losses, draws = self._connection.execute(query).one()
        return Tally(wins, losses, draws)

    def _carried_in(self, record: Record, period: Period | None) -> Tally:
        return Tally() if period else self.carried(carried_totals.c.record_id == record.id)


def played_from(day: date, clock: Clock) -> Condition:
    """Whether a game was played on that day or later."""
    local = games.c.local_time
    turn = datetime.combine(day, time(clock.day_starts))
    return sa.case(
        (local.is_(None), games.c.played_at >= clock.instant(day)),
        (sa.func.length(local) == _ISO_DATE_LENGTH, local >= day.isoformat()),
        else_=local >= turn.isoformat(),
    )
