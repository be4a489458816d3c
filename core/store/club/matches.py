"""Finds a server's matches, with their histories. `claims.py` changes them."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import asdict
from typing import Any

import sqlalchemy as sa

from core.clock import unix_now
from core.games.details import SEATS, TEAMS
from core.games.model import from_iso
from core.limits import CLAIM_DAYS, UNCOUNTED_MATCH_DAYS
from core.matches.errors import no_such_match
from core.matches.model import EXPIRING, OPEN, Event, Match, Report, State, Step, Swing
from core.models import Change, Record, Result
from core.parsing.scores import parse_score
from core.records import access
from core.store.expressions import among
from core.store.owners.records import Records
from core.store.queries import Condition, Queries
from core.store.schema import match_events, matches

_DAY = 86_400
_NEVER_COUNTED = State.MERGED, State.WITHDRAWN, State.EXPIRED


class Matches(Queries):
    def find(self, match_id: int) -> Match | None:
        return next(iter(self.where(matches.c.id == match_id)), None)

    def by_id(self, match_id: int) -> Match:
        return self._one(matches.c.id == match_id)

    def numbered(self, number: int) -> Match:
        return self._one(matches.c.number == number)

    def count(self, chosen: Condition) -> int:
        return self._count(matches, self._here(), chosen)

    def where(self, chosen: Condition, span: slice = slice(0, None)) -> list[Match]:
        """Those of the caller's server, newest first."""
        query = matches.select().where(self._here(), chosen).order_by(matches.c.number.desc())
        rows = self._connection.execute(query.slice(span.start, span.stop)).all()
        leagues = {one: Records(self._scope).by_id(one) for one in {row.record_id for row in rows}}
        events = self._events([row.id for row in rows])
        return [_match(row, leagues[row.record_id], events[row.id]) for row in rows]

    @staticmethod
    def listed(league: Record | None, player: str | None, *, only_open: bool) -> Condition:
        """For `count` and `where`."""
        states = OPEN if only_open else set(State) - {State.ASKING, State.MERGED}
        return sa.and_(
            matches.c.state.in_(states),
            matches.c.record_id == league.id if league else sa.true(),
            has_player([player]) if player else sa.true(),
        )

    def note_swing(self, match: Match, swing: Swing) -> None:
        """Unless it has been changed since it was read."""
        now = self.find(match.id)
        if now and (now.state, now.report) == (State.COUNTED, match.report):
            self._connection.execute(_update(match.id).values(swing=asdict(swing)))
            self._announce(Change("match", match.id))

    def post(self, match: Match, message_id: int) -> None:
        self._connection.execute(_update(match.id).values(message_id=message_id))

    def messages_of(self, changes: set[Change]) -> Sequence[sa.Row[Any]]:
        """Any server's: each match's `id`, and where its message is."""
        changed = among(matches.c.id, (one.id for one in changes if one.of == "match"))
        query = sa.select(*matches.c["id", "server_id", "channel_id", "message_id"])
        return self._connection.execute(query.where(changed, matches.c.message_id > 0)).all()

    def expire(self) -> None:
        """Any server's. In time, those that never counted are erased."""
        overdue = matches.c.state.in_(EXPIRING) & (matches.c.reported_at < claims_since())
        expiry = matches.update().where(overdue).values(state=State.EXPIRED)
        for match_id in self._connection.scalars(expiry.returning(matches.c.id)).all():
            self._insert(match_events, match_id=match_id, step=Step.EXPIRE, at=unix_now(), was={})
            self._announce(Change("match", match_id))
        old = matches.c.reported_at < unix_now() - UNCOUNTED_MATCH_DAYS * _DAY
        self._erase(matches, matches.c.state.in_(_NEVER_COUNTED) & old)

    def _one(self, chosen: Condition) -> Match:
        for match in self.where(chosen):
            return match
        raise no_such_match()

    def _here(self) -> Condition:
        return matches.c.server_id == access.server_of(self._caller).id

    def _events(self, match_ids: Sequence[int]) -> dict[int, list[Event]]:
        query = match_events.select().where(among(match_events.c.match_id, match_ids))
        events = defaultdict(list)
        for row in self._connection.execute(query.order_by(match_events.c.id)):
            events[row.match_id].append(Event(Step(row.step), row.user_id, row.at, row.was))
        return events


def claims_since() -> int:
    """A claim that was made before this has expired."""
    return unix_now() - CLAIM_DAYS * _DAY


def has_player(names: Collection[str]) -> Condition:
    return sa.or_(*(matches.c[seat].in_(names) for seat in SEATS))


def report_columns(report: Report) -> dict[str, str]:
    outcome = {"result": report.result.value, "score": str(report.score)}
    return report.seats | outcome | {"played": report.played.isoformat()}


def _update(match_id: int) -> sa.Update:
    return matches.update().where(matches.c.id == match_id)


def _match(row: sa.Row[Any], league: Record, events: Sequence[Event]) -> Match:
    team, opponents = (tuple(filter(None, map(row._mapping.get, seats))) for seats in TEAMS)
    overdue = row.state in EXPIRING and row.reported_at < claims_since()
    return Match(
        row.id,
        row.number,
        league,
        State.EXPIRED if overdue else State(row.state),
        Report(team, opponents, Result(row.result), parse_score(row.score), from_iso(row.played)),
        row.reporter_id,
        row.language,
        row.twin_id,
        row.entry_id,
        Swing(**row.swing) if row.swing else None,
        events,
    )
