"""Works out what a file would change in a record, and makes that change."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import compress, islice

import numpy as np
import sqlalchemy as sa

from core.games.model import CarriedTotals, Entry, Game, Games, Trace, from_iso
from core.games.packing import Import, unpack
from core.games.repeats import Known, Likeness, Match, match_games, new_among_totals, reread
from core.models import History, Record
from core.records import access
from core.store.entries import Entries
from core.store.games import Loader
from core.store.ledger import TRACE, Ledger
from core.store.queries import Condition, Queries, among, in_parts
from core.store.results import ZONE_SLACK_SECONDS, Results
from core.store.schema import entries, games, removed_games
from core.store.users import Users
from core.store.vocabulary import Vocabulary


@dataclass
class Plan:
    is_new: list[bool] = field(default_factory=list)  # for each game in the file
    totals: Sequence[CarriedTotals] = ()  # those that are new
    added: History = field(default_factory=History)
    updates: dict[int, int] = field(default_factory=dict)  # stored ids, by place in the file
    removed: int = 0  # games that were removed from the record, and stay so
    lookalikes: int = 0  # new games that differ from stored ones only in a detail
    revised: int = 0  # stored games that the file has since changed, and that are left as they are
    first_played: date | None = None
    same_name: bool = False  # nothing matches, though a file of this name was imported

    @property
    def among_repeats(self) -> int:
        """New games that come before one that is not, as a row edited since would."""
        after_last_repeat = (
            self.is_new[::-1].index(False) if False in self.is_new else len(self.is_new)
        )
        return len(self.added.sequence) - after_last_repeat


class Imports(Queries):
    def plan(self, record: Record | None, file: Import, *, corrections: bool = False) -> Plan:
        """With `corrections`, a row that differs only in a detail corrects the stored game."""
        plan, results, traces, totals = Plan(), "", list[Trace](), list[CarriedTotals]()
        days, names = set[str](), set[str]()
        for part in unpack(file.batch):
            results += part.results
            traces += part.traces
            totals += part.totals
            dates = [str(played) for played in part.played if played]
            plan.first_played = plan.first_played or (from_iso(dates[0]) if dates else None)
            days.update(played[: len("2025-01-31")] for played in dates)
            names.update(part.details)

        matches: Sequence[Match | None] = [None] * len(traces)
        if record:
            Vocabulary(self._scope, record).placed(names)
        if record and not file.keep_repeats:
            matches = match_games(self._known(record, traces, days), traces)
            held = Loader(self._scope).totals(record, Results(self._scope).totals_within(record))
            totals = list(new_among_totals(held, totals))
            namesakes = entries.c.record_id == record.id, entries.c.source == file.source
            plan.same_name = bool(days and not any(matches) and self._count(entries, *namesakes))
        for place, match in enumerate(matches):
            _decide(plan, place, match, corrections=corrections)
        plan.totals = totals
        plan.added = Games("".join(compress(results, plan.is_new)), totals=totals).history
        Entries(self._scope).require_room(record, file.record_name, plan.added, len(totals))
        return plan

    def carry_out(self, record: Record, file: Import, plan: Plan) -> Entry | None:
        """What is new is stored as one entry. Returns None if nothing is."""
        access.require_write(self._caller, record)
        if plan.updates:
            self._update(record, file, plan)
        if not plan.added.tally.games:
            return None
        parts = _chosen(file, iter(plan.is_new))
        stored = Entries(self._scope).store(
            record, parts, plan.totals, plan.first_played, file.source
        )
        return Entry(stored, plan.added, source=file.source)

    def _update(self, record: Record, file: Import, plan: Plan) -> None:
        ledger, ids = Ledger(self._scope, record), iter(plan.updates.values())
        vocabulary = Vocabulary(self._scope, record)
        found: dict[int, tuple[Game, Trace]] = {}

        def change(game_id: int, stored: Game, was: Trace) -> tuple[Game, Trace]:
            game, trace = found[game_id]
            # Exports that were made before know it by its first fingerprint.
            return reread(stored, was, game, trace), trace._replace(fingerprint=was.fingerprint)

        for part in _chosen(file, (place in plan.updates for place in range(len(plan.is_new)))):
            names = vocabulary.placed(part.details)
            part = replace(part, details={names[name]: part.details[name] for name in names})
            found = dict(
                zip(islice(ids, len(part)), zip(part, part.traces, strict=True), strict=True)
            )
            ledger.rewrite(among(games.c.id, found), change)

    def _known(self, record: Record, traces: Sequence[Trace], days: set[str]) -> list[Known]:
        """All the games of each entry that may have some in common with the file."""
        clues: list[Condition] = []
        if days:
            first, last = (
                Users(self._scope).clock().instant(from_iso(end(days))) for end in (min, max)
            )
            clues.append(
                games.c.played_at.between(first - ZONE_SLACK_SECONDS, last + ZONE_SLACK_SECONDS)
            )
        clues += map(games.c.fingerprint.in_, in_parts({trace.fingerprint for trace in traces}))
        rows = {trace.row for trace in traces if trace.row}
        clues += (among(games.c.row_mark, some) for some in in_parts(rows))
        of_record = sa.select(games.c.entry_id).distinct().where(games.c.record_id == record.id)
        related = {one for clue in clues for one in self._connection.scalars(of_record.where(clue))}

        known = []
        for table, chosen in (
            (games, among(games.c.entry_id, related)),
            (removed_games, removed_games.c.record_id == record.id),
        ):
            query = sa.select(table.c.id, table.c.entry_id, *(table.c[name] for name in TRACE))
            for game_id, entry_id, *trace in self._connection.execute(query.where(chosen)):
                known.append(Known(game_id, entry_id, table is removed_games, Trace(*trace)))
        return sorted(known, key=lambda one: (one.entry_id, one.id))


def _decide(plan: Plan, place: int, match: Match | None, *, corrections: bool) -> None:
    another = match is None or (match.likeness is Likeness.LOOKALIKE and not corrections)
    plan.is_new.append(another)
    if match is None:
        return
    if match.known.removed:
        plan.removed += not another
    elif another:
        plan.lookalikes += 1
    elif match.likeness is Likeness.REVISED and not corrections:
        plan.revised += 1
    elif match.likeness is not Likeness.SAME:
        plan.updates[place] = match.known.id


def _chosen(file: Import, wanted: Iterator[bool]) -> Iterator[Games]:
    for part in unpack(file.batch):
        yield part.take(np.flatnonzero(list(islice(wanted, len(part)))))
