"""Keeps a server's matches with their histories, and each one's game while it counts."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, replace
from typing import Any

import sqlalchemy as sa

from core.clock import unix_now
from core.errors import ShoritsuError
from core.games.details import SEATS, TEAMS, Field
from core.games.identity import fingerprint
from core.games.matches import LAPSES, OPEN, Event, Match, Report, State, Step, Swing
from core.games.model import ActKind, Game, Games, Trace, changed, from_iso
from core.limits import CLAIM_DAYS, MAX_VOIDED_AT_ONCE, UNCOUNTED_MATCH_DAYS
from core.models import Change, History, Record, Result
from core.parsing.scores import parse_score
from core.records import access
from core.store.expressions import among
from core.store.games.entries import Entries
from core.store.games.ledger import Ledger
from core.store.games.seasons import Seasons
from core.store.owners.records import Records
from core.store.owners.users import Users
from core.store.queries import Condition, Queries, Scope
from core.store.schema import entries, games, match_events, matches
from core.store.space import MATCH_STEP, Space

_DAY = 86_400
_NEVER_COUNTED = State.MERGED, State.WITHDRAWN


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
        unsettled = matches.c.state.in_(OPEN) | matches.c.contested
        return sa.and_(
            unsettled if only_open else matches.c.state.not_in([State.ASKING, State.MERGED]),
            matches.c.record_id == league.id if league else sa.true(),
            has_player([player]) if player else sa.true(),
        )

    def own_since(self, instant: int) -> Condition:
        return (matches.c.reporter_id == self._caller.user_id) & (matches.c.reported_at >= instant)

    def standing_from(self, league: Record, reporter_id: int) -> list[Match]:
        theirs = (matches.c.record_id == league.id) & (matches.c.reporter_id == reporter_id)
        return self.where(
            theirs & matches.c.state.in_([*OPEN, State.COUNTED]), slice(0, MAX_VOIDED_AT_ONCE)
        )

    def having_had(self, league: Record, step: Step) -> list[Match]:
        had = matches.c.id.in_(sa.select(match_events.c.match_id).filter_by(step=step))
        return self.where((matches.c.record_id == league.id) & had)

    def recent_with(self, league: Record, player: str) -> list[Match]:
        recent = (matches.c.record_id == league.id) & (matches.c.reported_at >= claims_since())
        return self.where(recent & has_player([player]))

    def add(
        self, league: Record, report: Report, step: Step, twin: Match | None, language: str
    ) -> Match:
        Space(self._scope).require(league.owner, MATCH_STEP)
        last = self._connection.scalar(sa.select(sa.func.max(matches.c.number)).where(self._here()))
        match_id = self._insert(
            matches,
            record_id=league.id,
            server_id=league.owner.id,
            number=(last or 0) + 1,
            state=State.ASKING,
            **report.as_text(),
            reporter_id=self._caller.user_id,
            reported_at=unix_now(),
            twin_id=twin and twin.id,
            channel_id=self._caller.channel_id,
            language=language,
        )
        self.log([match_id], step)
        return self.by_id(match_id)

    def log(
        self, match_ids: Collection[int], step: Step, was: Mapping[str, str] | None = None
    ) -> None:
        user_id = None if step is Step.EXPIRE else self._caller.user_id
        event = {"step": step, "was": was or {}, "user_id": user_id, "at": unix_now()}
        if rows := [event | {"match_id": one} for one in match_ids]:
            self._connection.execute(match_events.insert(), rows)
        for match_id in match_ids:
            self._announce(Change("match", match_id))

    def move(self, match: Match, state: State) -> Match:
        """Store its report in a new state."""
        entry_id = self._settle(match, counts=state is State.COUNTED)
        values = {"state": state, "entry_id": entry_id, "swing": None, **match.report.as_text()}
        self._connection.execute(_update(match.id).values(values | {"contested": match.contested}))
        self._announce(Change("match", match.id))
        return self.by_id(match.id)

    def set_contested(self, match: Match, contested: bool) -> Match:
        self._connection.execute(_update(match.id).values(contested=contested))
        return self.by_id(match.id)

    def void(self, league: Record, chosen: Sequence[Match]) -> None:
        """As one act. It holds only their states, since a match brings its own game back."""
        ledger, these = Ledger(self._scope, league), among(matches.c.id, (one.id for one in chosen))
        _remove(self._scope, ledger, [one.entry_id for one in chosen if one.entry_id])
        with ledger.act(ActKind.VOID, len(chosen)):
            ledger.note("update", matches, these, ["state"])
            voided = {"state": State.VOID, "swing": None, "contested": False}
            self._connection.execute(matches.update().where(these).values(voided))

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
        """Any server's. In time, those that were withdrawn or merged are erased."""
        for state, lapsed in LAPSES.items():
            overdue = (matches.c.state == state) & (matches.c.reported_at < claims_since())
            expiry = matches.update().where(overdue).values(state=lapsed).returning(matches.c.id)
            self.log(self._connection.scalars(expiry).all(), Step.EXPIRE)
        old = matches.c.reported_at < unix_now() - UNCOUNTED_MATCH_DAYS * _DAY
        self._erase(matches, matches.c.state.in_(_NEVER_COUNTED) & old)

    def _settle(self, match: Match, *, counts: bool) -> int | None:
        """Add, change or remove its game. Returns the id of the entry that then holds it."""
        scope = replace(self._scope, caller=access.writer_through_match(self._caller, match))
        ledger, entry_id = Ledger(scope, match.league), match.entry_id
        if not counts:
            if entry_id:
                _remove(scope, ledger, [entry_id])
            return None
        if entry_id:
            _change(scope, ledger, match)
        else:
            entry_id = _add(scope, match)
        # Ratings go by dates, and must not depend on the zone of whoever asks for them.
        ledger.fix_local_time(games.c.entry_id == entry_id, match.report.played)
        return entry_id

    def _one(self, chosen: Condition) -> Match:
        for match in self.where(chosen):
            return match
        raise ShoritsuError(
            "This server has no such match.", "{command[club history]} shows each match's number."
        )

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


def _update(match_id: int) -> sa.Update:
    return matches.update().where(matches.c.id == match_id)


def _match(row: sa.Row[Any], league: Record, events: Sequence[Event]) -> Match:
    team, opponents = (tuple(filter(None, map(row._mapping.get, seats))) for seats in TEAMS)
    state = State(row.state)
    return Match(
        row.id,
        row.number,
        league,
        LAPSES.get(state, state) if row.reported_at < claims_since() else state,
        Report(team, opponents, Result(row.result), parse_score(row.score), from_iso(row.played)),
        row.reporter_id,
        row.language,
        row.twin_id,
        row.entry_id,
        Swing(**row.swing) if row.swing else None,
        events,
        row.contested,
        row.message_id,
    )


def _add(scope: Scope, match: Match) -> int:
    league, report = match.league, match.report
    Entries(scope).require_room(league, league.name, History(sequence=report.result), 0)
    return Entries(scope).store(league, [_game_of(match)], report.played, None)


def _remove(scope: Scope, ledger: Ledger, entry_ids: Sequence[int]) -> None:
    ledger.delete(games, among(games.c.entry_id, entry_ids))
    scope.connection.execute(entries.delete().where(among(entries.c.id, entry_ids)))


def _change(scope: Scope, ledger: Ledger, match: Match) -> None:
    """In place, so that it keeps its turn among the games of its day."""
    report, its_game = match.report, games.c.entry_id == match.entry_id
    season = Seasons(scope).calendar(match.league).at(Users(scope).clock().instant(report.played))
    seasons = {Field.SEASON.value: season} if season else {}
    ledger.set_details(games, its_game, report.details | seasons)
    ledger.set_outcome(its_game, report.result, report.played)


def _game_of(match: Match) -> Games:
    """Its trace has no checksum of a name, from which a forgotten member could be told."""
    report, identity = match.report, f"match {match.league.owner.id} {match.id}"
    game = Game(report.result, report.played, changed({}, report.details), identity)
    return replace(Games.of([game]), traces=[Trace(fingerprint(game), None, b"")])
