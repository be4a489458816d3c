"""Reads games whole, and corrects or removes them one at a time."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

import sqlalchemy as sa

from core.clock import Clock
from core.errors import ShoritsuError
from core.games.packing import from_iso
from core.models import CarriedTotals, Details, Game, Record, Result, Tally
from core.parsing.periods import Period
from core.records import access
from core.store.queries import Condition, Queries
from core.store.results import PLAYED_ORDER, Results
from core.store.schema import carried_totals, entries, games
from core.store.seasons import Seasons
from core.store.users import Users


@dataclass(frozen=True)
class SavedGame:
    id: int
    number: int  # its place in the record, from 1; it moves when an earlier game comes or goes
    game: Game


class Games(Queries):
    def count(self, record: Record) -> int:
        return Results(self._scope).running_tally(record).games

    def each(self, record: Record, period: Period | None = None) -> Iterator[Game]:
        """Oldest first. Use them before the transaction ends."""
        query = games.select().where(Results(self._scope).within(record, period))
        return (game for _id, game in self._read(record, query))

    def numbered(self, record: Record, first: int, last: int) -> list[SavedGame]:
        query = games.select().where(games.c.record_id == record.id)
        found = self._read(record, query.offset(first - 1).limit(last - first + 1))
        return [SavedGame(id_, number, game) for number, (id_, game) in enumerate(found, first)]

    def at(self, record: Record, number: int) -> SavedGame:
        if found := self.numbered(record, number, number):
            return found[0]
        raise ShoritsuError(
            "There is no game {number:,}. The record's last is number {games:,}.",
            "{command[record history]} shows each game's number.",
            number=number,
            games=self.count(record),
        )

    def by_id(self, record: Record, game_id: int) -> SavedGame:
        in_record = games.c.record_id == record.id
        query = sa.select(games.c.played_at).where(in_record, games.c.id == game_id)
        played_at = self._connection.scalar(query)
        if played_at is None:
            raise _game_gone()
        up_to = sa.tuple_(*PLAYED_ORDER) <= (played_at, game_id)
        return self.at(record, self._count(games, in_record, up_to))

    def totals(self, record: Record) -> list[CarriedTotals]:
        query = carried_totals.select().where(carried_totals.c.record_id == record.id)
        return [
            CarriedTotals(
                Tally(row.wins, row.losses, row.draws), Details(row.opponent, row.side, row.tag)
            )
            for row in self._connection.execute(query.order_by(carried_totals.c.id))
        ]

    def headers(self, record: Record) -> list[str]:
        """Those of the imported columns that are kept in the games' `extras`."""
        return list({name: None for names in self._headers(record).values() for name in names})

    def correct(self, record: Record, saved: SavedGame, game: Game) -> SavedGame:
        access.require_write(self._caller, record)
        values: dict[str, object] = {
            name: getattr(game, name) for name in ("result", "opponent", "side", "tag", "season")
        }
        if game.played and game.played != saved.game.played:
            clock = Users(self._scope).clock()
            values |= _when_columns(game.played, clock)
            if season := Seasons(self._scope).calendar(record).at(clock.instant(game.played)):
                values["season"] = season
        self._connection.execute(games.update().where(games.c.id == saved.id).values(values))
        Results(self._scope).note_change(record, added=game.result, removed=saved.game.result)
        return self.by_id(record, saved.id)

    def remove(self, record: Record, game_id: int) -> SavedGame:
        access.require_write(self._caller, record)
        saved = self.by_id(record, game_id)
        self._remove(games, games.c.id == game_id)
        Results(self._scope).note_change(record, removed=saved.game.result)
        return saved

    def last_totals_id(self, record: Record) -> int | None:
        return self._last_id(carried_totals, carried_totals.c.record_id == record.id)

    def remove_totals(self, record: Record, last_id: int) -> Tally:
        """Remove the carried-over totals, except any that came after `last_id`."""
        access.require_write(self._caller, record)
        chosen = (carried_totals.c.record_id == record.id) & (carried_totals.c.id <= last_id)
        tally = Results(self._scope).carried(chosen)
        if not tally.games:
            raise _game_gone()
        self._remove(carried_totals, chosen)
        return tally

    def _remove(self, table: sa.Table, condition: Condition) -> None:
        """An entry goes with the last of what it held, so that an undo always removes something."""
        removal = table.delete().where(condition).returning(table.c.entry_id)
        emptied = entries.delete().where(
            entries.c.id.in_(set(self._connection.scalars(removal))),
            *(
                ~sa.exists().where(held.c.entry_id == entries.c.id)
                for held in (games, carried_totals)
            ),
        )
        self._connection.execute(emptied)

    def _headers(self, record: Record) -> dict[int, list[str]]:
        query = sa.select(entries.c.id, entries.c.headers).order_by(entries.c.id)
        query = query.where(entries.c.record_id == record.id, entries.c.headers.is_not(None))
        return {row.id: json.loads(row.headers) for row in self._connection.execute(query)}

    def _read(self, record: Record, query: sa.Select[Any]) -> Iterator[tuple[int, Game]]:
        clock, headers = Users(self._scope).clock(), self._headers(record)
        for row in self._connection.execute(query.order_by(*PLAYED_ORDER)):
            played = from_iso(row.local_time) if row.local_time else None
            yield (
                row.id,
                Game(
                    Result(row.result),
                    played or (clock.local(row.played_at) if row.dated else None),
                    row.opponent,
                    row.side,
                    row.tag,
                    row.season,
                    row.rating,
                    row.opponent_rating,
                    _by_header(headers[row.entry_id], row.extras) if row.extras else {},
                    row.fingerprint,
                ),
            )


def _when_columns(played: date, clock: Clock) -> dict[str, Any]:
    local_time = None if has_zone(played) else played.isoformat()
    return {"played_at": clock.instant(played), "dated": True, "local_time": local_time}


def has_zone(played: date) -> bool:
    return isinstance(played, datetime) and played.tzinfo is not None


def _by_header(headers: list[str], extras: str) -> dict[str, str]:
    cells = zip(headers, json.loads(extras), strict=True)
    return {header: cell for header, cell in cells if cell}


def _game_gone() -> ShoritsuError:
    return ShoritsuError(
        "That is no longer in the record, so nothing changed.",
        "{command[record history]} shows what is.",
    )
