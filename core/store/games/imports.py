"""Works out what a file would change in a record, and makes that change."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import chain, compress, count, islice, repeat
from typing import Any, Self

import numpy as np
import sqlalchemy as sa

from core.clock import Clock
from core.games.details import Field
from core.games.edits import with_edits
from core.games.identity import name_mark
from core.games.model import ActKind, Entry, Games, Trace, from_iso
from core.games.packing import Contents, Import, note_in, unpack, with_note
from core.games.repeats import (
    Known,
    Likeness,
    Repeat,
    match_games,
    new_among,
    read_differently,
    totals_key,
)
from core.models import History, Record, Tally
from core.parsing.cells import Cells
from core.records import access
from core.store import schema
from core.store.expressions import among
from core.store.games.entries import Entries
from core.store.games.ledger import TRACE, Ledger, moved_to
from core.store.games.loader import Loader
from core.store.games.results import ZONE_SLACK_SECONDS, Results
from core.store.games.seasons import Seasons
from core.store.games.vocabulary import Vocabulary
from core.store.owners.users import Users
from core.store.queries import Condition, Queries, in_parts
from core.store.schema import entries, games, import_answers, removed_games
from core.store.space import DETAIL, GAME, Space


@dataclass
class Plan:
    """What importing a file would do, for as long as its record stays as it is."""

    basis: list[int] = field(default_factory=list)  # from `_basis`
    is_new: list[bool] = field(default_factory=list)  # for each game in the file
    new_totals: list[bool] = field(default_factory=list)  # for each of its carried totals
    added: History = field(default_factory=History)
    updates: dict[int, int] = field(default_factory=dict)  # stored ids, by place in the file
    removed: int = 0  # games that were removed from the record, and stay so
    lookalikes: int = 0  # new games that may be stored ones, edited
    revised: int = 0  # stored games that the file has since changed, and that are left as they are
    first_played: date | None = None
    same_name: bool = False  # nothing matches, though a file of this name was imported
    settings: dict[str, Any] = field(default_factory=dict)  # an export's, for an empty record
    keeps_its_settings: bool = False  # though the export's differ

    def holds_for(self, record: Record | None, *, corrections: bool) -> bool:
        return self.basis == _basis(record, corrections)

    def kept_with(self, file: Import) -> Import:
        """The file with this plan inside it, so that confirming it need not plan again."""
        return replace(file, batch=with_note(file.batch, self))

    @classmethod
    def kept_in(cls, file: Import) -> Self | None:
        """The plan from `kept_with`, unless another release kept none or a different kind."""
        note = note_in(file.batch)
        if not note or note.keys() != vars(cls()).keys():
            return None
        plan, added, first = cls(**note), note["added"], note["first_played"]
        plan.added = History(Tally(**added["carried"]), added["sequence"])
        plan.updates = {int(place): stored for place, stored in plan.updates.items()}
        plan.first_played = first and from_iso(first)
        return plan

    @property
    def among_repeats(self) -> int:
        """New games that come before one that is not, as a row edited since would."""
        after_last_repeat = (
            self.is_new[::-1].index(False) if False in self.is_new else len(self.is_new)
        )
        return len(self.added.sequence) - after_last_repeat


class Imports(Queries):
    def plan(
        self,
        record: Record | None,
        file: Import,
        contents: Contents | None = None,
        *,
        corrections: bool = False,
    ) -> Plan:
        """Compare a file with a record. With `corrections`, an edited row corrects its game."""
        if contents is None:
            contents = Contents()
            for part in unpack(file.batch):
                contents.add(part)
        plan = Plan(_basis(record, corrections), new_totals=[True] * len(contents.tallies))
        plan.first_played = next(iter(contents.span), None)
        repeats: Sequence[Repeat | None] = [None] * len(contents.results)
        if record:
            Vocabulary(self._scope, record).placed(contents.names)
        if (settings := file.settings) and record and Results(self._scope).tally(record).games:
            plan.keeps_its_settings = not settings.items() <= vars(record).items()
        else:
            plan.settings = settings
        if record and not file.keep_repeats:
            traces = [trace for part in unpack(file.batch) for trace in part.traces]
            known = self._known(record, file.source, traces, contents.dates)
            repeats = self._sparing_the_confirmed(record, match_games(known, traces))
            edited = with_edits(known, traces, repeats, file.lines)
            edited = self._sparing_the_confirmed(record, edited)
            if corrections:
                repeats = edited
            else:
                plan.lookalikes = _differing(edited) - _differing(repeats)
            if contents.tallies:
                parts = Loader(self._scope).totals_in_parts(record)
                held = map(totals_key, chain.from_iterable(part.totals for part in parts))
                plan.new_totals = list(new_among(held, contents.totals_keys))
            namesakes = entries.c.record_id == record.id, entries.c.source == file.source
            plan.same_name = bool(
                contents.dates and not any(repeats) and self._count(entries, *namesakes)
            )
        for place, match in enumerate(repeats):
            _decide(plan, place, match, corrections=corrections)
        carried = sum(compress(contents.tallies, plan.new_totals), Tally())
        plan.added = History(carried, "".join(compress(contents.results, plan.is_new)))
        Entries(self._scope).require_room(
            record, file.record_name, plan.added, sum(plan.new_totals)
        )
        if new := sum(plan.is_new):
            size = GAME * new + sum(compress(contents.facts_bytes, plan.is_new))
            size += DETAIL * sum(compress(contents.details_held, plan.is_new))
            owner = record.owner if record else access.as_owner(self._caller)
            Space(self._scope).require(owner, size, with_previews=False)
        return plan

    def carry_out(self, record: Record, file: Import, plan: Plan) -> Entry | None:
        """Make the planned changes. Returns the entry of what was new, if anything was."""
        ledger = Ledger(self._scope, record)
        if not (plan.updates or plan.added.tally.games):
            return None
        with ledger.act(ActKind.IMPORT, len(plan.updates), file.source):
            if file.answers:
                ledger.delete(import_answers, sa.true())
                ledger.restore(
                    import_answers, [{"record_id": record.id, "answers": file.answers}], {}
                )
            if plan.settings:
                ledger.rewrite(schema.records, [{"id": record.id, **plan.settings}], {}, [()])
            return self._write(record, file, plan)

    def _write(self, record: Record, file: Import, plan: Plan) -> Entry | None:
        linked = self._linking(record, file)
        if plan.updates:
            ids = iter(plan.updates.values())
            parts = _chosen(file, (place in plan.updates for place in count()), repeat(False))
            for part in filter(len, parts):
                self._reread(record, replace(linked(part), ids=list(islice(ids, len(part)))))
        if not plan.added.tally.games:
            return None
        parts = map(linked, _chosen(file, iter(plan.is_new), iter(plan.new_totals)))
        stored = Entries(self._scope).store(record, parts, plan.first_played, file.source)
        return Entry(stored, plan.added, source=file.source)

    def _linking(self, record: Record, file: Import) -> Callable[[Games], Games]:
        """Gives linked names' games to their members. Traces keep the names that were read."""
        vocabulary = Vocabulary(self._scope, record)
        if not vocabulary.links:
            return lambda part: part
        meetings = {pair for part in unpack(file.batch) for pair in part.meetings()}
        member_for = vocabulary.member_for(meetings)
        return lambda part: part.renamed(member_for)

    def _reread(self, record: Record, found: Games) -> None:
        """A file's games, with the `ids` of the stored ones that now read differently."""
        vocabulary, clock = Vocabulary(self._scope, record), Users(self._scope).clock()
        query = sa.select(games.c.id, *games.c[TRACE]).where(among(games.c.id, found.ids))
        by_id = {game_id: Trace(*trace) for game_id, *trace in self._connection.execute(query)}
        stored = [by_id[game_id] for game_id in found.ids]
        differing = list(map(read_differently, stored, found.traces))
        in_file = {usual: name for name, usual in vocabulary.placed(found.details).items()}
        marks = {
            name: name_mark(in_file.get(name, name)) for name in (*vocabulary.numbers, *in_file)
        }
        taken = {
            usual: _only_where(found.details[name], marks[usual], differing)
            for usual, name in in_file.items()
        }
        rows = [
            _changed_columns(stored[at], found, at, its, clock) for at, its in enumerate(differing)
        ]
        replaced = [[name for name, mark in marks.items() if mark in its] for its in differing]
        Seasons(self._scope).follow_dates(
            record, {row["id"]: row["played_at"] for row in rows if "played_at" in row}
        )
        Ledger(self._scope, record).rewrite(games, rows, taken, replaced)

    def _sparing_the_confirmed(
        self, record: Record, found: Sequence[Repeat | None]
    ) -> list[Repeat | None]:
        """Take a club's match as unchanged, since its history would not show a correction."""
        query = sa.select(schema.matches.c.entry_id).filter_by(record_id=record.id)
        spared = set(self._connection.scalars(query))
        return [
            Repeat(one.known, Likeness.SAME) if one and one.known.entry_id in spared else one
            for one in found
        ]

    def answers(self, record: Record) -> Sequence[Any]:
        """The answers given for the record's latest import that had any."""
        query = sa.select(import_answers.c.answers).filter_by(record_id=record.id)
        return self._connection.scalar(query) or ()

    def _known(
        self, record: Record, source: str, traces: Sequence[Trace], dates: list[str]
    ) -> list[Known]:
        """All the games of each entry that may have some in common with the file."""
        if not Results(self._scope).ordered(record).games:
            traces = ()  # only removed games are left to know it by
        clues: list[Condition] = []
        if dates:
            days = (from_iso(end(dates).partition("T")[0]) for end in (min, max))
            first, last = map(Users(self._scope).clock().instant, days)
            clues.append(
                games.c.played_at.between(first - ZONE_SLACK_SECONDS, last + ZONE_SLACK_SECONDS)
            )
        clues += map(games.c.fingerprint.in_, in_parts({trace.fingerprint for trace in traces}))
        rows = {trace.row for trace in traces if trace.row}
        clues.append(among(games.c.row_mark, rows))
        of_record = sa.select(games.c.entry_id).distinct().where(games.c.record_id == record.id)
        related = {one for clue in clues for one in self._connection.scalars(of_record.where(clue))}
        # A row that a growing sheet once added by itself leaves no clue when it is edited.
        of_the_file = of_record.join(entries).where(entries.c.source == source)
        lone = set(
            self._connection.scalars(
                of_the_file.group_by(games.c.entry_id).having(sa.func.count() == 1)
            )
        )

        known = []
        for table, chosen in (
            (games, among(games.c.entry_id, related | lone)),
            (removed_games, removed_games.c.record_id == record.id),
        ):
            query = sa.select(table.c.id, table.c.entry_id, *(table.c[name] for name in TRACE))
            for game_id, entry_id, *trace in self._connection.execute(query.where(chosen)):
                known.append(
                    Known(
                        game_id, entry_id, table is removed_games, Trace(*trace), entry_id in lone
                    )
                )
        return sorted(known, key=lambda one: (one.entry_id, one.id))


def _basis(record: Record | None, corrections: bool) -> list[int]:
    return [corrections, *((record.id, record.revision) if record else ())]


def _differing(repeats: Sequence[Repeat | None]) -> int:
    return sum(
        one.likeness is not Likeness.SAME for one in repeats if one and not one.known.removed
    )


def _decide(plan: Plan, place: int, match: Repeat | None, *, corrections: bool) -> None:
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


def _chosen(file: Import, its_games: Iterator[bool], its_totals: Iterator[bool]) -> Iterator[Games]:
    for part in unpack(file.batch):
        wanted = list(islice(its_games, len(part)))
        totals = list(compress(part.totals, its_totals))
        yield replace(part if all(wanted) else part.take(np.flatnonzero(wanted)), totals=totals)


def _only_where(cells: Cells, mark: int, differing: Sequence[set[int]]) -> Cells:
    return Cells.of([one if mark in its else "" for one, its in zip(cells, differing, strict=True)])


def _changed_columns(
    old: Trace, found: Games, at: int, differing: set[int], clock: Clock
) -> dict[str, Any]:
    """No others, since setting one rewrites its index. Earlier exports have the fingerprint."""
    trace, played = found.traces[at], found.played[at]
    columns: dict[str, Any] = {"id": found.ids[at], "facts": trace.facts}
    if trace.row != old.row:
        columns["row_mark"] = trace.row
    if name_mark(Field.RESULT) in differing:
        columns["result"] = found.results[at]
    if name_mark(Field.DATE) in differing:
        columns |= moved_to(from_iso(str(played)) if played else None, clock)
    return columns
