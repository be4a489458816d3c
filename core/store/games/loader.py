"""The one loader: reads the games of a selection, by column."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from sys import getsizeof
from typing import Any

import numpy as np
import sqlalchemy as sa

from core.errors import ShoritsuError
from core.games.details import CALENDAR, RATINGS, SEATS, Field, for_the_other, team_of, value_key
from core.games.model import CarriedTotals, Game, Games, Trace
from core.games.selection import EVERYTHING, Selection
from core.limits import CELLS_AT_ONCE, FORM_GAMES, GAMES_AT_ONCE, MAX_LOADED_BYTES
from core.models import Record, Tally
from core.parsing.cells import Cells
from core.parsing.names import find_name
from core.parsing.periods import LastGames
from core.store.expressions import among
from core.store.games.results import NEWEST_FIRST, PLAYED_ORDER, Results
from core.store.games.vocabulary import Vocabulary
from core.store.owners.users import Users
from core.store.queries import Condition, Queries, in_parts
from core.store.schema import carried_totals, games

_CELL_BYTES = 20  # in memory, with the copies that an analysis makes
_FEW_COLUMNS = 10
_RECENT_GAMES, _OLDER_VALUES = 100, 500
_PLAYED = games.c.local_time, sa.case((games.c.dated, games.c.played_at))
_IDENTITY = games.c.id, games.c.fingerprint, games.c.row_mark, games.c.facts


@dataclass(frozen=True)
class SavedGame:
    id: int
    number: int  # its place in the record, from 1; it moves when an earlier game comes or goes
    game: Game


class Loader(Queries):
    _loaded_bytes = 0

    def load(
        self,
        record: Record,
        selection: Selection = EVERYTHING,
        columns: Collection[str] | None = None,
    ) -> Games:
        """With no `columns`, the games come whole, and as they are stored."""
        results = Results(self._scope)
        if columns is None or not record.league:
            chosen = results.within(record, selection), results.totals_within(record, selection)
            return self.where(record, *chosen, columns)
        # A league is stored from the first player's view, and wanted from the chosen one's.
        wanted = {*columns, *SEATS, *(term.name for term in selection.terms)}
        terms = replace(selection, period=None)
        last = isinstance(selection.period, LastGames)
        within = results.within(record, terms if last else selection)
        loaded = self.where(record, within, None, {*wanted, *map(for_the_other, wanted)})
        return (selection if last else terms).of(loaded)

    def recent(self, record: Record, selection: Selection, columns: Collection[str]) -> Games:
        """The games that current form goes through, after the totals of all of the rest."""
        if record.league:
            found = self.load(record, selection, columns)
            tally, found = found.history.tally, found.take(np.arange(len(found))[-FORM_GAMES:])
        else:
            results = Results(self._scope)
            tally = results.tally(record, selection)
            found = self.latest(record, FORM_GAMES, columns, results.within(record, selection))
        return replace(found, totals=[CarriedTotals(tally.without(found.history.tally))])

    def all_but(
        self, record: Record, entry_ids: Collection[int], columns: Collection[str]
    ) -> Games:
        others = (games.c.record_id == record.id) & ~among(games.c.entry_id, entry_ids)
        return self.where(record, others, None, columns)

    def in_parts(self, record: Record, selection: Selection) -> Iterator[Games]:
        """Whole, and a few at a time, so that any record can be read. Totals come first."""
        yield from self.totals_in_parts(record, selection)
        query = sa.select(games.c.id).where(Results(self._scope).within(record, selection))
        for ids in self._ids_in_parts(record, query.order_by(*PLAYED_ORDER)):
            yield Loader(self._scope).where(record, among(games.c.id, ids))

    def totals_in_parts(self, record: Record, selection: Selection = EVERYTHING) -> Iterator[Games]:
        key, chosen = carried_totals.c.id, Results(self._scope).totals_within(record, selection)
        for ids in self._ids_in_parts(record, sa.select(key).where(chosen).order_by(key)):
            yield Games(totals=Loader(self._scope).totals(record, among(key, ids)))

    def where(
        self,
        record: Record,
        chosen: Condition,
        chosen_totals: Condition | None = None,
        columns: Collection[str] | None = None,
    ) -> Games:
        vocabulary, whole = Vocabulary(self._scope, record), columns is None
        wanted = {*(columns or ()), *(RATINGS if Field.RATING_GAP in (columns or ()) else ())}
        names = [name for name in vocabulary.numbers if whole or name in wanted]
        dated = whole or not wanted.isdisjoint(CALENDAR)

        fields = [games.c.result, *(_PLAYED if dated else ()), *(_IDENTITY if whole else ())]
        query = sa.select(*fields).where(chosen).order_by(*PLAYED_ORDER)
        (results, *others), details = self._read(vocabulary, games, query, names)
        played = [stated or at for stated, at in zip(*others[:2], strict=True)]
        return Games(
            "".join(results),
            details,
            played,
            () if chosen_totals is None else self.totals(record, chosen_totals, names),
            Users(self._scope).clock(),
            list(map(Trace, *others[3:])) if whole else (),
            others[2] if whole else (),
            vocabulary.who_in(names),
        )

    def totals(
        self, record: Record, chosen: Condition, names: Sequence[str] | None = None
    ) -> list[CarriedTotals]:
        vocabulary, table = Vocabulary(self._scope, record), carried_totals
        query = sa.select(table.c.wins, table.c.losses, table.c.draws).where(chosen)
        names = vocabulary.names() if names is None else names
        counts, details = self._read(vocabulary, table, query.order_by(table.c.id), names)
        return [
            CarriedTotals(tally, {name: one for name, one in zip(names, row, strict=True) if one})
            for tally, *row in zip(map(Tally, *counts), *details.values(), strict=True)
        ]

    def columns(self, record: Record) -> list[str]:
        """The fields that the record's games can fill, then its other details."""
        stored, in_record = Vocabulary(self._scope, record).names(), games.c.record_id == record.id
        filled = {*stored}
        if Results(self._scope).ordered(record).games:
            filled.add(Field.HALF)
        if self._connection.scalar(sa.select(sa.exists().where(in_record, games.c.dated))):
            filled.update(name for name in CALENDAR if not find_name(name, stored))
        if filled.issuperset(RATINGS):
            filled.add(Field.RATING_GAP)
        return list(dict.fromkeys([*(name.value for name in Field if name in filled), *stored]))

    def latest(
        self, record: Record, count: int, columns: Collection[str], *chosen: Condition
    ) -> Games:
        window = self._window(sa.and_(games.c.record_id == record.id, *chosen), count)
        return self.where(record, window, None, columns)

    def recent_values(self, record: Record, name: str, *, deep: bool = True) -> list[str]:
        """One spelling of each of a detail's values, the most recent first."""
        names = {*team_of(name), *team_of(for_the_other(name))} if record.league else {name}
        latest, vocabulary = (
            self.latest(record, _RECENT_GAMES, names),
            Vocabulary(self._scope, record),
        )
        rows = zip(*map(latest.column, sorted(names)), strict=True)
        values = [value for row in rows for value in row][::-1]
        if deep or not any(values):
            values += (
                one for seat in sorted(names) for one in vocabulary.values(seat, _OLDER_VALUES)
            )
        spellings: dict[str, str] = {}
        for value in filter(None, dict.fromkeys(values)):
            spellings.setdefault(value_key(name, value, latest.who), value)
        return list(spellings.values())

    def page(self, record: Record, selection: Selection, span: slice) -> list[SavedGame]:
        """Counted from the newest game, which comes first."""
        chosen = Results(self._scope).within(record, selection)
        return self._numbered(record, self._window(chosen, span.stop - span.start, span.start))[
            ::-1
        ]

    def at(self, record: Record, number: int) -> SavedGame:
        count = Results(self._scope).ordered(record).games
        if number > count:
            raise ShoritsuError(
                "There is no game {number:,}. The record's last is number {games:,}.",
                "{command[record history]} shows each game's number.",
                number=number,
                games=count,
            )
        return self.page(record, EVERYTHING, slice(count - number, count - number + 1))[0]

    def by_id(self, record: Record, game_id: int) -> SavedGame:
        for saved in self._numbered(record, games.c.id == game_id):
            return saved
        raise gone()

    def _ids_in_parts(self, record: Record, query: sa.Select[Any]) -> Iterator[list[int]]:
        width = len(Vocabulary(self._scope, record).numbers) or 1
        size = min(GAMES_AT_ONCE, CELLS_AT_ONCE // width)
        return in_parts(self._connection.scalars(query).all(), size)

    def _window(self, chosen: Condition, count: int, skipped: int = 0) -> Condition:
        query = sa.select(games.c.id).where(chosen).order_by(*NEWEST_FIRST)
        return among(games.c.id, self._connection.scalars(query.offset(skipped).limit(count)))

    def _numbered(self, record: Record, chosen: Condition) -> list[SavedGame]:
        in_record, order = games.c.record_id == record.id, sa.tuple_(*PLAYED_ORDER)
        query = sa.select(*PLAYED_ORDER).where(in_record, chosen).order_by(*PLAYED_ORDER)
        places = [tuple(row) for row in self._connection.execute(query)]
        found, saved, number = (
            self.where(record, among(games.c.id, (id_ for _, id_ in places))),
            [],
            0,
        )
        for at, game in enumerate(found):  # each is counted on from the one before
            since = [order > places[at - 1]] if at else []
            number += self._count(games, in_record, order <= places[at], *since)
            saved.append(SavedGame(found.ids[at], number, game))
        return saved

    def _read(
        self, vocabulary: Vocabulary, table: sa.Table, query: sa.Select[Any], names: Sequence[str]
    ) -> tuple[list[list[Any]], dict[str, Cells]]:
        """The query's own columns, and the named details of the same rows."""
        if len(names) > _FEW_COLUMNS:  # reading many takes long enough to count them first
            count = sa.select(sa.func.count()).select_from(query.order_by(None).subquery())
            self._spend(_CELL_BYTES * len(names) * self._connection.execute(count).scalar_one())
        columns: list[list[Any]] = [[] for _ in query.selected_columns]
        codes = [np.zeros((len(names), 0), np.int32)]
        query = query.add_columns(*(vocabulary.code(table, name) for name in names))
        # In parts, since one long call would keep the event loop's thread waiting.
        for rows in self._connection.execute(query).partitions(GAMES_AT_ONCE):
            part = list(zip(*rows, strict=True))
            for column, values in zip(columns, part, strict=False):
                column += values
            codes.append(np.array(part[len(columns) :], np.int32).reshape(len(names), len(rows)))
        details = {}
        for name, each in zip(names, np.hstack(codes), strict=True):
            texts = (cells := vocabulary.decode(name, each)).texts
            self._spend(_CELL_BYTES * len(texts) + sum(map(getsizeof, texts)))
            details[name] = cells
        return columns, details

    def _spend(self, memory: int) -> None:
        self._loaded_bytes += memory
        if self._loaded_bytes > MAX_LOADED_BYTES:
            raise ShoritsuError(
                "Those games have more details than I can look at in one go.",
                "Choose fewer games with {option[period]} or {option[where]}.",
            )


def gone() -> ShoritsuError:
    return ShoritsuError(
        "That is no longer in the record, so nothing changed.",
        "{command[record history]} shows what is.",
    )
