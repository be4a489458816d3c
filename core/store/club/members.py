"""Changes who a league's player is: a name becomes a member, or a member becomes anonymous."""

from dataclasses import replace
from itertools import count

import sqlalchemy as sa

from core.errors import ShoritsuError
from core.games.details import SEATS, Field
from core.games.matches import OPEN, State
from core.games.model import ActKind
from core.games.selection import Selection
from core.models import Change, OwnerKind, Record
from core.parsing.names import MENTION, MOST_NAMESAKES, mention_of
from core.parsing.terms import Term
from core.records import access
from core.store import engines
from core.store.club.matches import has_player
from core.store.games.journal import Journal
from core.store.games.ledger import Ledger
from core.store.games.results import Results
from core.store.games.vocabulary import Vocabulary, checksum
from core.store.owners.records import Records
from core.store.queries import Condition, Queries
from core.store.schema import (
    acts,
    cups,
    detail_values,
    entrants,
    games,
    linked_names,
    match_events,
    matches,
    pins,
    records,
    unranked,
)

_ENTERED = entrants.c.player, entrants.c.partner


class Members(Queries):
    def games_of(self, league: Record, name: str) -> int:
        return self._count(games, self._played_by(league, name))

    def tie(self, league: Record, name: str, user_id: int) -> list[int]:
        """Returns the ids of the matches that it moved."""
        access.require_manager(self._caller, league)
        member, spellings = mention_of(user_id), self._spellings(league, name)
        in_a_claim = matches.c.record_id == league.id, matches.c.state.in_(OPEN)
        if self._count(
            games, self._played_by(league, name), self._played_by(league, member)
        ) or self._count(matches, *in_a_claim, has_player(spellings), has_player([member])):
            raise ShoritsuError(
                "{name} and {member} are in a game together, so they can't be one person.",
                "Check the name, or correct that game first.",
                name=name,
                member=member,
            )
        entered = sa.select(*_ENTERED).filter_by(record_id=league.id)
        in_a_cup = {name for team in self._connection.execute(entered) for name in team}
        if member in in_a_cup and in_a_cup.intersection(spellings) - {member}:
            raise ShoritsuError(
                "{name} and {member} are both in the tournament, so they can't be one person.",
                "Check the name, or call the tournament off first.",
                name=name,
                member=member,
            )
        ledger, links = Ledger(self._scope, league), Vocabulary(self._scope, league).links
        with ledger.act(ActKind.LINK, self.games_of(league, name), f"{name} → {member}"):
            moved = self._rename(league, name, member)
            # A moved member may play again as themself. The names that were theirs move too.
            names = [one for one in spellings if not MENTION.fullmatch(one)][-MOST_NAMESAKES:]
            names += (one for one in links if links[one] in spellings)
            ledger.delete(linked_names, linked_names.c.name.in_(names))
            for one in names:
                ledger.add_row(linked_names, name=one, member=member)
        return moved

    def plays_in_a_league(self) -> bool:
        return bool(self._leagues_naming(mention_of(self._caller.user_id)))

    def forget(self) -> None:
        """In every server's leagues. Their games stay, so nobody else's results change."""
        user_id, member = self._caller.user_id, mention_of(self._caller.user_id)
        for server_id, league_id in self._leagues_naming(member):
            engines.lock(self._connection, server_id)
            there = replace(self._scope, caller=access.eraser_in(self._caller, server_id))
            Members(there)._anonymise(Records(there).by_id(league_id), member)
        for column in (matches.c.reporter_id, match_events.c.user_id, pins.c.user_id):
            self._connection.execute(
                sa.update(column.table).where(column == user_id).values({column: None})
            )

    def _anonymise(self, league: Record, member: str) -> None:
        own = matches.c.record_id == league.id
        unsettled = own & has_player([member]) & matches.c.state.in_([State.ASKING, *OPEN])
        withdrawal = matches.update().where(unsettled).values(state=State.WITHDRAWN)
        for match_id in self._connection.scalars(withdrawal.returning(matches.c.id)).all():
            self._announce(Change("match", match_id))
        joining = sa.select(cups.c.id).filter_by(record_id=league.id, since=None)
        self._erase(entrants, entrants.c.cup_id.in_(joining) & (entrants.c.player == member))
        vocabulary, names = Vocabulary(self._scope, league), (f"Anonymous {n}" for n in count(1))
        seated = self._seated(league)
        unused = (name for name in names if not (vocabulary.holding(name) or name in seated))
        self._rename(league, member, next(unused))
        Ledger(self._scope, league).delete(linked_names, linked_names.c.member == member)
        Journal(self._scope).erase_those_naming(league, member)

    def _rename(self, league: Record, old: str, new: str) -> list[int]:
        ledger, vocabulary = Ledger(self._scope, league), Vocabulary(self._scope, league)
        # All are found first, since renaming some may leave a namesake with nobody to be told from.
        seated = {seat: vocabulary.meets(games, Term(seat, "=", (old,))) for seat in SEATS}
        spellings, moved = self._spellings(league, old), list[int]()
        for seat in SEATS:
            ledger.set_details(games, seated[seat], {seat: new})
            theirs = (matches.c.record_id == league.id) & matches.c[seat].in_(spellings)
            ledger.note("update", matches, theirs, [seat])
            renaming = matches.update().where(theirs).values({seat: new})
            moved += self._connection.scalars(renaming.returning(matches.c.id))
        retired = (unranked.c.record_id == league.id) & unranked.c.name.in_([old, *spellings])
        ledger.note("update", unranked, retired, ["name"])
        self._connection.execute(unranked.update().where(retired).values(name=new))
        for column in _ENTERED:
            theirs = (entrants.c.record_id == league.id) & column.in_(spellings)
            ledger.note("update", entrants, theirs, [column.name])
            self._connection.execute(entrants.update().where(theirs).values({column: new}))
        self._announce(Change("record", league.id))
        return moved

    def _spellings(self, league: Record, name: str) -> list[str]:
        """In its games, its matches that do not count, and its tournament."""
        vocabulary = Vocabulary(self._scope, league)
        names = [*vocabulary.spellings(name), *self._seated(league)]
        return [one for one in dict.fromkeys(names) if vocabulary.who(one) == vocabulary.who(name)]

    def _seated(self, league: Record) -> list[str]:
        columns = *(matches.c[seat] for seat in SEATS), *_ENTERED
        seats = (sa.select(one).filter_by(record_id=league.id) for one in columns)
        return list(self._connection.scalars(sa.union(*seats)))

    def _played_by(self, league: Record, name: str) -> Condition:
        selection = Selection(terms=(Term(Field.PLAYER, "=", (name,)),))
        return Results(self._scope).within(league, selection)

    def _leagues_naming(self, member: str) -> list[tuple[int, int]]:
        """Each as its server's id and its own."""
        in_a_game = sa.exists().where(
            detail_values.c.record_id == records.c.id,
            detail_values.c.key == checksum(Field.PLAYER, member),
        )
        in_a_match = records.c.id.in_(sa.select(matches.c.record_id).where(has_player([member])))
        in_a_link = records.c.id.in_(
            sa.union(
                sa.select(linked_names.c.record_id).filter_by(member=member),
                sa.select(unranked.c.record_id).filter_by(name=member),
                *(sa.select(entrants.c.record_id).where(one == member) for one in _ENTERED),
                sa.select(acts.c.record_id).where(acts.c.about.contains(member)),
            )
        )
        query = sa.select(records.c.owner_id, records.c.id).where(
            records.c.owner_kind == OwnerKind.SERVER,
            records.c.league,
            in_a_game | in_a_match | in_a_link,
        )
        return sorted(map(tuple, self._connection.execute(query)))
