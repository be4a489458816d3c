"""Keeps each league's one cup: its rules, its entrants, its managers' rulings and its message."""

from collections.abc import Callable, Sequence
from typing import Any

import sqlalchemy as sa

from core.errors import ShoritsuError
from core.games.cups import CountedMatch, Cup, Entrant, Ruling
from core.games.details import TEAMS
from core.games.matches import State
from core.models import Change, Record, Result, Tally
from core.parsing.names import mention_of
from core.records import access
from core.store.expressions import among
from core.store.owners.records import Records
from core.store.queries import Queries
from core.store.schema import cups, entrants, matches, records
from core.store.space import Space


class Cups(Queries):
    def of(self, league: Record) -> Cup | None:
        return self._one(record_id=league.id)

    def find(self, cup_id: int) -> Cup | None:
        return self._one(id=cup_id)

    def by_id(self, cup_id: int) -> Cup:
        if cup := self.find(cup_id):
            return cup
        raise ShoritsuError(
            "That tournament is no longer kept.", "{command[tournament]} shows any new one."
        )

    def matches_of(self, cup: Cup) -> list[CountedMatch]:
        """Anyone's that count, and were reported after its start."""
        query = matches.select().filter_by(record_id=cup.league.id, state=State.COUNTED)
        found = []
        for row in self._connection.execute(query.where(matches.c.id > cup.since)):
            teams = [[*filter(None, map(row._mapping.get, seats))] for seats in TEAMS]
            found.append(CountedMatch(row.id, row.number, row.entry_id, teams, Result(row.result)))
        return found

    def add(self, league: Record, rules: Sequence[Any], entered: Sequence[Entrant]) -> Cup:
        """It is open to join until it is begun."""
        access.require_manager(self._caller, league)
        Space(self._scope).require(league.owner)
        cup = self.by_id(self._insert(cups, record_id=league.id, rules=rules, rulings=[]))
        self._enter(cup, entered)
        return self.by_id(cup.id)

    def join(self, cup: Cup, *, joins: bool) -> None:
        """Or leave. Doing either twice changes nothing."""
        self._require_joining(cup)
        own = Entrant((mention_of(self._caller.user_id),))
        if not joins:
            self._erase(entrants, (entrants.c.cup_id == cup.id) & entrants.c.player.in_(own.team))
        self._enter(cup, [own] if joins and own.team[0] not in cup.names else [])

    def begin(self, cup: Cup, seeding: Callable[[Entrant], float] | None = None) -> None:
        self._require_joining(cup)
        self._change(cup, since=self._latest_match(cup))
        if seeding:
            self._connection.execute(entrants.delete().filter_by(cup_id=cup.id))
            self._enter(cup, sorted(cup.entrants, key=seeding))

    def rule(self, cup: Cup, ruling: Ruling) -> None:
        made = ruling._replace(after=self._latest_match(cup))
        self._change(cup, rulings=[*map(list, [*cup.rulings, made])])

    def take_back(self, cup: Cup, place: int) -> None:
        self._change(cup, rulings=[[*one] for at, one in enumerate(cup.rulings) if at != place])

    def post(self, cup: Cup, message_id: int, language: str) -> None:
        channel_id = self._caller.channel_id
        self._change(cup, channel_id=channel_id, message_id=message_id, language=language)

    def keep_history(self, cup: Cup, history: Sequence[Any]) -> None:
        """Any reader may, as it only saves working it out again."""
        self._connection.execute(cups.update().filter_by(id=cup.id).values(history=history))

    def erase(self, cup: Cup) -> None:
        access.require_manager(self._caller, cup.league)
        self._erase(cups, cups.c.id == cup.id)
        self._announce(Change("record", cup.league.id))

    def messages_of(self, changes: set[Change]) -> Sequence[Any]:
        """Any server's: each cup's `id`, and where its message is."""
        changed = among(cups.c.record_id, (one.id for one in changes if one.of == "record"))
        query = sa.select(*cups.c["id", "channel_id", "message_id", "language"], records.c.owner_id)
        query = query.join(records).where(changed, cups.c.message_id > 0)
        return self._connection.execute(query).all()

    def _one(self, **chosen: int) -> Cup | None:
        if not (row := self._connection.execute(cups.select().filter_by(**chosen)).first()):
            return None
        query = entrants.select().filter_by(cup_id=row.id).order_by(entrants.c.id)
        entered = [
            Entrant(
                tuple(filter(None, (one.player, one.partner))),
                one.rating,
                Tally(**one.tally) if one.tally else None,
            )
            for one in self._connection.execute(query)
        ]
        league, rulings = Records(self._scope).by_id(row.record_id), map(Ruling._make, row.rulings)
        return Cup(
            row.id, league, row.rules, entered, row.since, [*rulings], row.history, row.language
        )

    def _change(self, cup: Cup, **values: object) -> None:
        access.require_manager(self._caller, cup.league)
        self._connection.execute(cups.update().filter_by(id=cup.id).values(values))
        self._announce(Change("record", cup.league.id))

    def _enter(self, cup: Cup, entered: Sequence[Entrant]) -> None:
        for team, rating, tally in entered:
            seats = {"player": team[0], "partner": "".join(team[1:])}
            typed = {"rating": rating, "tally": tally and vars(tally)}
            self._insert(entrants, cup_id=cup.id, record_id=cup.league.id, **seats, **typed)
        self._announce(Change("record", cup.league.id))

    def _latest_match(self, cup: Cup) -> int:
        latest = self._last_id(matches, matches.c.record_id == cup.league.id)
        return max(latest or 0, cup.since or 0, *(one.after for one in cup.rulings))

    def _require_joining(self, cup: Cup) -> None:
        if cup.since is not None:
            raise ShoritsuError(
                "That tournament has begun, so its entrants are fixed.",
                "A manager can withdraw one of them.",
            )
