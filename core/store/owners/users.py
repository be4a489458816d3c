"""A user's own settings and sheets, and erasing all that is held about them."""

from dataclasses import asdict
from typing import Any

import sqlalchemy as sa

from core.clock import Clock
from core.games.sheet import KeptGoal, Mark, Sheet
from core.models import Record
from core.records import access
from core.stats.goals import Goal, Points
from core.store.owners.accounts import UNWATCHED
from core.store.queries import Queries, owned_by
from core.store.schema import (
    accounts,
    cards,
    carried_totals,
    cohosts,
    guesses,
    overlays,
    records,
    sheets,
    users,
)
from core.store.waiting import Waiting

_HELD_BY_USER = cohosts, sheets


class Users(Queries):
    def clock(self) -> Clock:
        query = sa.select(users.c.zone, users.c.day_starts).where(
            users.c.id == self._caller.user_id
        )
        zone, day_starts = self._connection.execute(query).first() or (None, None)
        return Clock(zone or self._caller.likely_zone, day_starts or 0)

    def set_clock(self, clock: Clock) -> None:
        self._set(zone=clock.zone, day_starts=clock.day_starts)

    def choose_default(self, record: Record) -> None:
        access.require_own(self._caller, record)
        self._set(default_record_id=record.id)

    def holdings(self) -> dict[str, int]:
        own, user_id = owned_by(access.as_owner(self._caller)), self._caller.user_id
        games = 0
        for table, rows in ((records, records), (carried_totals, records.join(carried_totals))):
            query = sa.select(sa.func.sum(table.c.wins + table.c.losses + table.c.draws))
            games += self._connection.scalar(query.select_from(rows).where(own)) or 0
        return {
            "records": self._count(records, own),
            "games": games,
            "cards": self._count(cards, cards.c.host_id == user_id),
            "guesses": self._count(guesses, guesses.c.user_id == user_id),
        }

    def made_for_servers(self) -> int:
        return self._count(records, records.c.creator_id == self._caller.user_id)

    def forget(self) -> None:
        """Records that they made for a server stay with the server, no longer linked to them."""
        user_id = self._caller.user_id
        self._announce_cards(cards.c.host_id == user_id)
        self._announce_cards_following(owned_by(access.as_owner(self._caller)))
        self._announce_overlays(overlays.c.host_id == user_id)
        for statement in (
            users.delete().where(users.c.id == user_id),
            *(held.delete().where(held.c.user_id == user_id) for held in _HELD_BY_USER),
            overlays.delete().where(overlays.c.host_id == user_id),
            cards.delete().where(cards.c.host_id == user_id),
            accounts.update().filter_by(watcher_id=user_id).values(UNWATCHED),
            records.delete().where(owned_by(access.as_owner(self._caller))),
            records.update().where(records.c.creator_id == user_id).values(creator_id=None),
        ):
            self._connection.execute(statement)
        Waiting(self._scope).forget()
        self._scope.effects.erased = True

    def _set(self, **values: object) -> None:
        update = users.update().where(users.c.id == self._caller.user_id).values(values)
        if not self._connection.execute(update).rowcount:
            self._connection.execute(users.insert().values(id=self._caller.user_id, **values))


class Sheets(Queries):
    def of(self, record: Record) -> Sheet | None:
        query = sa.select(sheets.c.sheet).filter_by(**self._key(record))
        if kept := self._connection.scalar(query):
            parts = {part: tuple(kept[part]) for part in ("standing", "each_game", "sides")}
            goal = kept.get("goal") and _kept_goal(**kept["goal"])
            return Sheet(**parts, values=kept["values"], goal=goal)
        return None

    def keep(self, record: Record, sheet: Sheet) -> None:
        access.require_write(self._caller, record)
        self._connection.execute(sheets.delete().filter_by(**self._key(record)))
        self._connection.execute(sheets.insert().values(**self._key(record), sheet=asdict(sheet)))
        self._announce_overlays(overlays.c.host_id == self._caller.user_id)  # its panel shows it

    def _key(self, record: Record) -> dict[str, int]:
        return {"record_id": record.id, "user_id": self._caller.user_id}


def _kept_goal(goal: dict[str, Any], since: dict[str, int]) -> KeptGoal:
    points = goal.pop("points")
    return KeptGoal(Goal(**goal, points=points and Points(**points)), Mark(**since))
