"""A record's seasons. Each game carries its season's name, whether started here or imported."""

from bisect import bisect_right
from dataclasses import dataclass
from datetime import date, datetime

import sqlalchemy as sa

from core.clock import unix_now
from core.errors import ShoritsuError, name_taken
from core.limits import MAX_SEASONS
from core.models import Record, Result, Tally
from core.parsing.text import fold
from core.records import access
from core.store.queries import Condition, Queries
from core.store.results import PLAYED_ORDER, played_from
from core.store.schema import games, seasons
from core.store.users import Users


@dataclass(frozen=True)
class Calendar:
    """The seasons that were started by hand, oldest first."""

    names: list[str]
    starts: list[int]

    def at(self, instant: int) -> str | None:
        begun = bisect_right(self.starts, instant)
        return self.names[begun - 1] if begun else None


class Seasons(Queries):
    def calendar(self, record: Record) -> Calendar:
        query = seasons.select().where(seasons.c.record_id == record.id)
        rows = self._connection.execute(query.order_by(seasons.c.started_at, seasons.c.id)).all()
        return Calendar([row.name for row in rows], [row.started_at for row in rows])

    def tallies(self, record: Record) -> dict[str, Tally]:
        """Every season, oldest first."""
        counts = (sa.func.count().filter(games.c.result == kind) for kind in Result)
        firsts = map(sa.func.min, PLAYED_ORDER)
        query = sa.select(games.c.season, *firsts, *counts).group_by(games.c.season)
        query = query.where(games.c.record_id == record.id, games.c.season.is_not(None))
        starts, tallies = {}, {}
        for name, played_at, game_id, wins, losses, draws in self._connection.execute(query):
            starts[name], tallies[name] = (played_at, False, game_id), Tally(wins, losses, draws)
        calendar = self.calendar(record)
        for place, name in enumerate(calendar.names):
            starts[name] = calendar.starts[place], True, place
        return {name: tallies.get(name, Tally()) for name in sorted(starts, key=starts.__getitem__)}

    def start(self, record: Record, name: str, since: date | None = None) -> None:
        """Start a season now, or at a past time, in which case it takes over the games since."""
        access.require_write(self._caller, record)
        if self._spelling(record, name):
            raise name_taken(name)
        calendar, clock = self.calendar(record), Users(self._scope).clock()
        if len(calendar.names) >= MAX_SEASONS:
            raise ShoritsuError(
                "This record already has {limit:,} seasons, the most allowed.",
                "Remove an old one, or start a new record.",
                limit=MAX_SEASONS,
            )
        started_at = clock.instant(since) if since else unix_now()
        self._insert(seasons, record_id=record.id, name=name, started_at=started_at)
        if since is None:
            return
        timed = isinstance(since, datetime)
        taken = [
            games.c.played_at >= started_at if timed else played_from(since, clock),
            games.c.dated,
            games.c.season.is_(None) | (games.c.season == calendar.at(started_at)),
        ]
        if later := [start for start in calendar.starts if start > started_at]:
            taken.append(games.c.played_at <= later[0])
        self._relabel(record, name, *taken)

    def remove(self, record: Record, typed: str) -> str:
        """Its games stay, and join the season that was started before it."""
        access.require_write(self._caller, record)
        name = self._spelling(record, typed)
        if name is None:
            raise ShoritsuError(
                "This record has no season called {name}.",
                "{command[record season]}, with no name, lists its seasons.",
                name=typed,
            )
        started = self.calendar(record).names
        place = started.index(name) if name in started else 0
        self._relabel(record, started[place - 1] if place else None, games.c.season == name)
        removal = seasons.delete().where(seasons.c.record_id == record.id, seasons.c.name == name)
        self._connection.execute(removal)
        return name

    def _spelling(self, record: Record, typed: str) -> str | None:
        return next((name for name in self.tallies(record) if fold(name) == fold(typed)), None)

    def _relabel(self, record: Record, name: str | None, *which: Condition) -> None:
        update = games.update().where(games.c.record_id == record.id, *which)
        self._connection.execute(update.values(season=name))
