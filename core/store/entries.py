"""Adds games to a record, and undoes that."""

import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from datetime import date
from itertools import compress, groupby, islice
from operator import itemgetter
from typing import Any

import sqlalchemy as sa

from core.clock import unix_now
from core.errors import ShoritsuError, count_too_large, nothing_to_undo
from core.games.identity import find_repeats, new_among_totals
from core.games.packing import Batch, from_iso
from core.limits import MAX_COUNT, MAX_GAMES_PER_RECORD, MAX_KEPT_COLUMNS
from core.models import CarriedTotals, Details, Entry, Game, History, Record, Result, Tally
from core.records import access
from core.store.games import Games, has_zone
from core.store.queries import Queries
from core.store.results import Results
from core.store.schema import carried_totals, entries, games
from core.store.seasons import Seasons
from core.store.users import Users


@dataclass(frozen=True)
class Addition:
    """What a batch would add to a record."""

    is_new: list[bool]  # for each game
    totals: list[CarriedTotals]
    results: History

    @property
    def repeats(self) -> int:
        return self.is_new.count(False)

    @property
    def among_repeats(self) -> int:
        """New games that come before one that is not, as a row edited since would."""
        after_last_repeat = self.is_new[::-1].index(False) if self.repeats else len(self.is_new)
        return len(self.results.sequence) - after_last_repeat


class Entries(Queries):
    def add(
        self, record: Record, results: History, details: Details, played: date | None = None
    ) -> Entry:
        """Store results as one entry, played now unless `played` says when."""
        access.require_write(self._caller, record)
        if not results.tally.games:
            raise ShoritsuError(
                "Those totals hold no games, so there is nothing to save.",
                "Give at least one win, loss or draw.",
            )
        self._require_room(record, record.name, results)
        played = played or Users(self._scope).clock().now()
        alike = {result.value: Game(result, played, **asdict(details)) for result in Result}
        totals = [CarriedTotals(results.carried, details)] if results.carried.games else []
        batch = Batch.of([alike[letter] for letter in results.sequence])
        addition = Addition([True] * len(results.sequence), totals, results)
        return Entry(self._store_entry(record, batch, addition, None), results, details)

    def plan(
        self, record: Record | None, name: str, batch: Batch, *, keep_repeats: bool
    ) -> Addition:
        """Sort out what is new, and check that it fits. `record` is None if yet to be made."""
        is_new, totals = [True] * len(batch.sequence), batch.totals
        if record and not keep_repeats:
            is_new = [
                not repeat for repeat in find_repeats(self._known(record), batch.fingerprints)
            ]
            totals = new_among_totals(Games(self._scope).totals(record), totals)
        carried = sum((each.tally for each in totals), Tally())
        results = History(carried, "".join(compress(batch.sequence, is_new)))
        self._require_room(record, name, results)
        headers = Games(self._scope).headers(record) if record else []
        if len({*headers, *batch.columns}) > MAX_KEPT_COLUMNS:
            raise ShoritsuError(
                "A record can keep {limit} other columns, and this file would take it past that.",
                "Delete the columns that you don't need, or import into another record.",
                limit=MAX_KEPT_COLUMNS,
            )
        return Addition(is_new, totals, results)

    def add_batch(
        self, record: Record, batch: Batch, source: str, *, keep_repeats: bool
    ) -> Entry | None:
        """Store what is new as one entry. Returns None if nothing is."""
        access.require_write(self._caller, record)
        addition = self.plan(record, record.name, batch, keep_repeats=keep_repeats)
        if not addition.results.tally.games:
            return None
        entry_id = self._store_entry(record, batch, addition, source)
        return Entry(entry_id, addition.results, source=source)

    def last(self, record: Record) -> Entry | None:
        entry_id = self._last_id(entries, entries.c.record_id == record.id)
        return None if entry_id is None else self._entry(record, entry_id)

    def undo(self, record: Record, entry_id: int | None = None) -> Entry:
        """Remove the given entry, or else the latest, and return what it held."""
        access.require_write(self._caller, record)
        entry = self.last(record) if entry_id is None else self._entry(record, entry_id)
        if entry is None:
            raise (
                nothing_to_undo(record.name)
                if entry_id is None
                else ShoritsuError(
                    "That has already been undone, so nothing changed.",
                    "To go further back, use {command[record undo]}.",
                )
            )
        self._connection.execute(entries.delete().where(entries.c.id == entry.id))
        Results(self._scope).note_change(record, removed=entry.results.sequence)
        return entry

    def _store_entry(
        self, record: Record, batch: Batch, addition: Addition, source: str | None
    ) -> int:
        headers = json.dumps(batch.columns, ensure_ascii=False) if batch.columns else None
        entry_id = self._insert(
            entries, record_id=record.id, added_at=unix_now(), source=source, headers=headers
        )
        belonging, is_new = {"record_id": record.id, "entry_id": entry_id}, iter(addition.is_new)
        for part in self._placed(record, batch):
            count = len(part["result"])
            columns = part | {name: [value] * count for name, value in belonging.items()}
            self._insert_columns(games, columns, wanted=list(islice(is_new, count)))
        if addition.totals:
            self._connection.execute(
                carried_totals.insert(),
                [belonging | asdict(one.tally) | asdict(one.details) for one in addition.totals],
            )
        Results(self._scope).note_change(record, added=addition.results.sequence)
        return entry_id

    def _placed(self, record: Record, batch: Batch) -> Iterator[dict[str, list[Any]]]:
        """The batch's parts, with each game's place in time and its season."""
        clock, calendar = Users(self._scope).clock(), Seasons(self._scope).calendar(record)
        # A game with no date keeps its place beside those that have one, or else goes last.
        first = batch.first_played
        latest = clock.instant(first) if first else unix_now()
        for part in batch.parts():
            texts = part.pop("played")
            moments = {text: from_iso(text) for text in texts if text}
            instants = {text: clock.instant(moment) for text, moment in moments.items()}
            part["played_at"] = [latest := instants.get(text, latest) for text in texts]
            part["dated"] = list(map(bool, texts))
            part["local_time"] = [
                None if text and has_zone(moments[text]) else text for text in texts
            ]
            if first and calendar.names:  # with no dates at all, nothing says which season it is
                seasons = zip(part["season"], part["played_at"], strict=True)
                part["season"] = [name or calendar.at(instant) for name, instant in seasons]
            yield part

    def _known(self, record: Record) -> list[list[str]]:
        query = sa.select(games.c.entry_id, games.c.fingerprint).order_by(games.c.id)
        rows = self._connection.execute(query.where(games.c.record_id == record.id))
        return [[row.fingerprint for row in held] for _id, held in groupby(rows, itemgetter(0))]

    def _entry(self, record: Record, entry_id: int) -> Entry | None:
        query = entries.select().where(entries.c.id == entry_id, entries.c.record_id == record.id)
        entry = self._connection.execute(query).first()
        if entry is None:
            return None
        results = History(
            Results(self._scope).carried(carried_totals.c.entry_id == entry_id),
            Results(self._scope).sequence(games.c.entry_id == entry_id),
        )
        if entry.source is not None:
            return Entry(entry_id, results, source=entry.source)
        table = games if results.sequence else carried_totals
        query = sa.select(table.c.opponent, table.c.side, table.c.tag)
        row = self._connection.execute(query.where(table.c.entry_id == entry_id).limit(1)).one()
        return Entry(entry_id, results, Details(*row))

    def _require_room(self, record: Record | None, name: str, results: History) -> None:
        played = Games(self._scope).count(record) if record else 0
        if played + len(results.sequence) > MAX_GAMES_PER_RECORD:
            raise ShoritsuError(
                "That would take {name} past {limit:,} games, so nothing was saved.",
                "Start a new record, and carry the totals over as a tally such as 199-99.",
                name=name,
                limit=MAX_GAMES_PER_RECORD,
            )
        held = Results(self._scope).tally(record) if record else Tally()
        if (held + results.tally).largest_count > MAX_COUNT:
            raise count_too_large()
