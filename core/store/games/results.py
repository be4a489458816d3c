"""Finds the games that a selection means, and reads their results: all that an estimate needs."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from heapq import merge
from itertools import compress

import sqlalchemy as sa

from core.clock import Clock, unix_now
from core.games.details import Field
from core.games.model import RESULT_WORDS
from core.games.selection import EVERYTHING, Selection, for_each_seat, meeting
from core.games.sheet import Mark
from core.games.sittings import BREAK_SECONDS, sitting_start
from core.models import History, Record, Result, Tally
from core.parsing.periods import Days, LastGames, Session
from core.store.games.vocabulary import Vocabulary
from core.store.owners.users import Users
from core.store.queries import Condition, Queries
from core.store.schema import carried_totals, games, records

PLAYED_ORDER = games.c.played_at, games.c.id

NEWEST_FIRST = [column.desc() for column in PLAYED_ORDER]
COUNTS = [sa.func.count().filter(games.c.result == kind) for kind in Result]
_ISO_DATE_LENGTH = 10
_TIMES_AT_ONCE = 200  # more than most sittings have
ZONE_SLACK_SECONDS = 3 * 86_400  # how far another zone and turning hour can move a day


class Results(Queries):
    def tally(self, record: Record, selection: Selection = EVERYTHING) -> Tally:
        """The totals alone, which is much less work than `history` for a long record."""
        played = self.played(self.within(record, selection)) if selection else self.ordered(record)
        return played + self.carried(self.totals_within(record, selection))

    def ordered(self, record: Record) -> Tally:
        """Of the games that are not carried over."""
        query = sa.select(records.c.wins, records.c.losses, records.c.draws)
        return self._tally(query.where(records.c.id == record.id))

    def history(self, record: Record, selection: Selection = EVERYTHING) -> History:
        carried = self.carried(self.totals_within(record, selection))
        return History(carried, self.sequence(self.within(record, selection)))

    def undated(self, record: Record, selection: Selection) -> int:
        return self._count(
            games, self.within(record, replace(selection, period=None)), ~games.c.dated
        )

    def within(self, record: Record, selection: Selection = EVERYTHING) -> Condition:
        """The SQL for what `Selection.of` does in memory."""
        chosen = self.meeting(games, record, selection)
        if record.league and selection.terms:
            chosen |= self.meeting(games, record, selection.turned())
        match selection.period:
            case LastGames(count):
                latest = sa.select(games.c.id).where(chosen).correlate(None)
                return games.c.id.in_(latest.order_by(*NEWEST_FIRST).limit(count))
            case Days(first, last):
                clock, bounds = Users(self._scope).clock(), [chosen, games.c.dated]
                if first:
                    bounds.append(games.c.played_at > clock.instant(first) - ZONE_SLACK_SECONDS)
                    bounds.append(played_from(first, clock))
                if last:
                    bounds.append(games.c.played_at < clock.instant(last) + ZONE_SLACK_SECONDS)
                    bounds.append(~played_from(last + timedelta(days=1), clock))
                return sa.and_(*bounds)
            case Session(began):
                since = int(began.timestamp()) if began else self.session_start([record])
                return chosen & games.c.dated & (games.c.played_at >= (since or 0))
            case _:
                return chosen

    def totals_within(self, record: Record, selection: Selection = EVERYTHING) -> Condition:
        return sa.false() if selection.period else self.meeting(carried_totals, record, selection)

    def played(self, condition: Condition) -> Tally:
        return self._tally(sa.select(*COUNTS).where(condition))

    def sequence(self, condition: Condition) -> str:
        query = sa.select(games.c.result).where(condition).order_by(*PLAYED_ORDER)
        return "".join(self._connection.scalars(query).all())

    def latest(self, condition: Condition, count: int) -> str:
        query = sa.select(games.c.result).where(condition).order_by(*NEWEST_FIRST).limit(count)
        return "".join(self._connection.scalars(query))[::-1]

    def session(self, record: Record) -> str:
        """The games of the sitting that is still going on, if one is."""
        if unix_now() - next(self._times(record), 0) > BREAK_SECONDS:
            return ""
        return self.sequence(self.within(record, Selection(Session())))

    def mark(self, record: Record) -> Mark:
        return Mark(unix_now(), self._last_id(games, games.c.record_id == record.id) or 0)

    def since(self, record: Record, mark: Mark) -> Tally:
        later = games.c.played_at >= mark.at, games.c.id > mark.last_id, games.c.dated
        return self.played(sa.and_(games.c.record_id == record.id, *later))

    def session_start(self, among: Sequence[Record]) -> int | None:
        """The Unix time at which these records' latest sitting began."""
        return sitting_start(merge(*map(self._times, among), reverse=True))

    def _times(self, record: Record) -> Iterator[int]:
        """Newest first, and read only as far as they are wanted."""
        query = sa.select(games.c.played_at).filter_by(record_id=record.id).where(games.c.dated)
        part = query = query.order_by(games.c.played_at.desc()).limit(_TIMES_AT_ONCE)
        while times := self._connection.scalars(part).all():
            yield from times
            part = query.where(games.c.played_at < times[-1])

    def carried(self, condition: Condition) -> Tally:
        columns = carried_totals.c.wins, carried_totals.c.losses, carried_totals.c.draws
        query = sa.select(*(sa.func.coalesce(sa.func.sum(column), 0) for column in columns))
        return self._tally(query.where(condition))

    def _tally(self, query: sa.Executable) -> Tally:
        wins, losses, draws = self._connection.execute(query).one()
        return Tally(wins, losses, draws)

    def meeting(self, table: sa.Table, record: Record, selection: Selection) -> Condition:
        vocabulary, conditions = Vocabulary(self._scope, record), [table.c.record_id == record.id]
        for term in selection.conditions:
            if term.name != Field.RESULT:
                each = [vocabulary.meets(table, t) for t in for_each_seat(term, vocabulary.numbers)]
                conditions.append((sa.and_ if term.operator == "!=" else sa.or_)(*each))
            elif table is games:
                met = meeting(term, list(RESULT_WORDS.values()))
                conditions.append(games.c.result.in_([*compress(RESULT_WORDS, met)]))
            else:
                conditions.append(sa.false())
        return sa.and_(*conditions)


def played_from(day: date, clock: Clock) -> Condition:
    """Whether a game was played on that day or later."""
    local = games.c.local_time
    turn = datetime.combine(day, time(clock.day_starts))
    return sa.case(
        (local.is_(None), games.c.played_at >= clock.instant(day)),
        (sa.func.length(local) == _ISO_DATE_LENGTH, local >= day.isoformat()),
        else_=local >= turn.isoformat(),
    )
