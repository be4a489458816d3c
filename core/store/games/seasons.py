"""A record's seasons. A game's season is one of its details, whether started here or imported."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import NamedTuple

import numpy as np
import sqlalchemy as sa

from core.clock import unix_now
from core.errors import ShoritsuError, name_taken
from core.games.details import Field
from core.games.model import ActKind
from core.limits import MAX_SEASONS
from core.models import Record, Tally
from core.parsing.names import find_name
from core.parsing.terms import Term
from core.parsing.text import fold
from core.records import access
from core.records.references import visible_name
from core.store.expressions import among
from core.store.games.ledger import Ledger
from core.store.games.results import COUNTS, PLAYED_ORDER, played_from
from core.store.games.vocabulary import Vocabulary
from core.store.owners.users import Users
from core.store.queries import Condition, Queries
from core.store.schema import games, seasons


@dataclass(frozen=True)
class Calendar:
    """The seasons that were started by hand, oldest first."""

    names: list[str]
    starts: list[int]

    def at(self, instant: int) -> str | None:
        begun = bisect_right(self.starts, instant)
        return self.names[begun - 1] if begun else None


class _Season(NamedTuple):
    start: tuple[int, bool, int]  # when, whether by hand, and its place among equals
    name: str
    tally: Tally


class Seasons(Queries):
    def calendar(self, record: Record) -> Calendar:
        query = seasons.select().where(seasons.c.record_id == record.id)
        rows = self._connection.execute(query.order_by(seasons.c.started_at, seasons.c.id)).all()
        return Calendar([row.name for row in rows], [row.started_at for row in rows])

    def current(self, record: Record) -> str | None:
        """The one that a game played now would join."""
        return self.calendar(record).at(unix_now())

    def tallies(self, record: Record) -> dict[str, Tally]:
        """Oldest first."""
        return {season.name: season.tally for season in self._seasons([record])}

    def names(self, records: Sequence[Record]) -> list[str]:
        """Oldest first. One member's `Spring` is another's `spring`."""
        return [season.name for season in self._seasons(records)]

    def _seasons(self, records: Sequence[Record]) -> list[_Season]:
        found: dict[str, _Season] = {}
        every = (one for record in records for one in self._of(record))
        for season in sorted(every, key=lambda one: one.start):
            first = found.setdefault(fold(season.name), season._replace(tally=Tally()))
            found[fold(season.name)] = first._replace(tally=first.tally + season.tally)
        return list(found.values())

    def _of(self, record: Record) -> Iterator[_Season]:
        vocabulary, calendar = Vocabulary(self._scope, record), self.calendar(record)
        starts = {name: (calendar.starts[at], True, at) for at, name in enumerate(calendar.names)}
        yield from (_Season(start, name, Tally()) for name, start in starts.items())
        if Field.SEASON not in vocabulary.numbers:
            return
        code = vocabulary.code(games, Field.SEASON).label("code")
        query = sa.select(code, *map(sa.func.min, PLAYED_ORDER), *COUNTS).group_by("code")
        # A file may give every game a season of its own. Any of them can still be named in `where`.
        query = query.where(games.c.record_id == record.id).order_by(
            sa.func.min(games.c.played_at).desc()
        )
        rows = self._connection.execute(query.limit(2 * MAX_SEASONS)).all()
        names = vocabulary.decode(Field.SEASON, np.array([row[0] for row in rows], np.int64))
        for name, (_, played_at, game_id, *counts) in zip(names, rows, strict=True):
            if name:
                yield _Season(starts.get(name, (played_at, False, game_id)), name, Tally(*counts))

    def start(self, record: Record, name: str, since: date | None = None) -> None:
        """Start a season now, or at a past time, in which case it takes over the games since."""
        access.require_write(self._caller, record)
        if self._spelling(record, visible_name(name)):
            raise name_taken(name)
        calendar, clock = self.calendar(record), Users(self._scope).clock()
        if len(calendar.names) >= MAX_SEASONS:
            raise ShoritsuError(
                "This record already has {limit:,} seasons, the most allowed.",
                "Remove an old one, or start a new record.",
                limit=MAX_SEASONS,
            )
        started_at = clock.instant(since) if since else unix_now()
        season_id = self._insert(seasons, record_id=record.id, name=name, started_at=started_at)
        self._touch(record)
        ledger = Ledger(self._scope, record)
        with ledger.act(ActKind.START_SEASON, about=name):
            ledger.note("delete", seasons, seasons.c.id == season_id)
            if since is None:
                return
            timed = isinstance(since, datetime)
            taken = [
                games.c.played_at >= started_at if timed else played_from(since, clock),
                games.c.dated,
                self._in(record, "", calendar.at(started_at) or ""),
            ]
            if later := [start for start in calendar.starts if start > started_at]:
                taken.append(games.c.played_at <= later[0])
            ledger.set_details(games, sa.and_(*taken), {Field.SEASON: name})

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
        ledger, earlier = Ledger(self._scope, record), started[place - 1] if place else ""
        with ledger.act(ActKind.REMOVE_SEASON, about=name):
            ledger.set_details(games, self._in(record, name), {Field.SEASON: earlier})
            ledger.delete(seasons, seasons.c.name == name)
        return name

    def follow_date(self, ledger: Ledger, record: Record, moving: Condition, to: date) -> None:
        """Games join the season of their new date, unless they have one that a file gave."""
        calendar = self.calendar(record)
        if season := calendar.at(Users(self._scope).clock().instant(to)):
            by_date = self._in(record, "", *calendar.names)
            ledger.set_details(games, moving & by_date, {Field.SEASON: season})

    def follow_dates(self, record: Record, instants: Mapping[int, int]) -> None:
        """The same, for games that each move to a time of their own. Those are by their ids."""
        calendar = self.calendar(record)
        for season in filter(None, set(map(calendar.at, instants.values()))):
            moving = {one: at for one, at in instants.items() if calendar.at(at) == season}
            to = Users(self._scope).clock().local(min(moving.values()))
            self.follow_date(Ledger(self._scope, record), record, among(games.c.id, moving), to)

    def _spelling(self, record: Record, typed: str) -> str | None:
        return find_name(typed, self.tallies(record), fold)

    def _in(self, record: Record, *names: str) -> Condition:
        return Vocabulary(self._scope, record).meets(games, Term(Field.SEASON, "=", names))
