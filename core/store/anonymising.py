"""Takes a forgotten user's name out of what stays: other people's records, cards and files.

A column that can hold text which someone else typed belongs in `_REWRITTEN` or `_ERASED`.
"""

import gzip
import re
import zlib
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from io import BufferedIOBase, BytesIO
from itertools import chain, count
from typing import IO, Any
from zipfile import BadZipFile, ZipFile

import orjson
import sqlalchemy as sa

from core.limits import MAX_NAME_LENGTH
from core.models import Change, Owner, OwnerKind
from core.parsing.text import fold
from core.records import access
from core.store import engines, schema
from core.store.expressions import among
from core.store.games.vocabulary import checksum
from core.store.owners.records import Records
from core.store.queries import Queries, in_parts, owned_by
from core.store.schema import act_steps, acts, cards, detail_names, detail_values, matches, records

_REWRITTEN: tuple[Any, ...] = (
    records.c.name,
    schema.seasons.c.name,
    schema.entries.c.source,
    detail_names.c.name,
    detail_values.c.text,
    schema.sheets.c.sheet,
    schema.import_answers.c.answers,
    acts.c.about,
    act_steps.c.packed,
    *cards.c["name", "filter", "opponent"],
    *matches.c["player", "partner", "opponent", "opponent_partner"],
    *schema.entrants.c["player", "partner"],
    schema.match_events.c.was,
    schema.polls.c.text,
    schema.linked_names.c.name,
    schema.bulletins.c.about,
)
# These only wait for a button, and can be asked for again.
_ERASED: tuple[Any, ...] = (
    schema.button_states.c.state,
    *schema.previews.c["record_name", "source", "answers", "batch"],
    *schema.uploads.c["state", "content"],
)
_SHORTEST_ID = 17  # of Discord's, in digits. A shorter number may mean anything
_CHUNK, _OVERLAP = 2**20, 100
_ALIAS = re.compile(r"anonymous *(\d+)", re.IGNORECASE)

_Column = sa.Column[Any]


@dataclass(frozen=True)
class Sightings:
    """What text names a user by, and where it does."""

    pattern: re.Pattern[str]
    clues: list[str]  # any match holds one of these, which are quicker to look for
    holders: set[int] | None = None  # as `_holder` gives them. None for everyone's


class Anonymiser(Queries):
    def search(self) -> Sightings:
        """Find the caller's mention, id and `(@username)`. It is slow, so it belongs in a read."""
        digits, own = str(self._caller.user_id), owned_by(access.as_owner(self._caller))
        shared_as = sa.select(schema.shares.c.username).join(records).where(own)
        usernames = {self._caller.username, *self._connection.scalars(shared_as)} - {""}
        forms = [f"<@!?{digits}>", *(rf"(?<=\()@{re.escape(one)}(?=\))" for one in usernames)]
        if len(digits) >= _SHORTEST_ID:
            forms.append(rf"(?<!\d){digits}(?!\d)")
        clues = [digits, *(f"(@{one})" for one in usernames)]
        return self._narrowed(Sightings(re.compile("|".join(forms)), clues), _REWRITTEN + _ERASED)

    def erase(self, found: Sightings) -> None:
        """They become one anonymous name that is new to each place, so that no tally changes."""
        for owner_id in sorted({owner.id for owner in self._owners(found).values()}):
            engines.lock(self._connection, owner_id)
        for column in _ERASED:
            [key] = column.table.primary_key
            for some in in_parts([row[key.name] for row in self._naming(column, found)]):
                self._erase(column.table, key.in_(some))
        # In a server's league, an undo could tell who they were by the name that they had before.
        leagues = sa.select(records.c.id).filter_by(owner_kind=OwnerKind.SERVER, league=True)
        act_ids = [row["id"] for row in self._naming(acts.c.about, found)]
        act_ids += (row["act_id"] for row in self._naming(act_steps.c.packed, found))
        self._erase(acts, among(acts.c.id, act_ids) & acts.c.record_id.in_(leagues))

        found, growth = self._narrowed(found, _REWRITTEN), Counter[int]()
        rename = partial(found.pattern.sub, self._unused_alias(found))
        for column in _REWRITTEN:
            self._rewrite(column, found, rename, growth)
        for record_id, owner in self._owners(found).items():
            as_owner = Records(replace(self._scope, caller=access.acting_for(owner)))
            self._touch(as_owner.by_id(record_id), size=records.c.size + growth[record_id])

    def _rewrite(
        self, column: _Column, found: Sightings, rename: Callable[[str], str], growth: Counter[int]
    ) -> None:
        """In place, so that a value keeps its games, and a card's filter still finds them."""
        table, changes = column.table, list[dict[str, Any]]()
        query = detail_names.select().where(among(detail_names.c.record_id, found.holders or ()))
        names = {(row.record_id, row.number): row.name for row in self._connection.execute(query)}
        for row in self._naming(column, found):
            old = row[column.name]
            new = _renamed(_opened(old), rename)
            change = {f"its_{key.name}": row[key.name] for key in table.primary_key}
            change[column.name] = zlib.compress(orjson.dumps(new)) if table is act_steps else new
            if table is records:
                change |= self._free_name(row, new, {one["name_key"] for one in changes})
            if table is detail_values:
                change["key"] = checksum(names[row["record_id"], row["number"]], new)
            if table in (detail_names, detail_values):
                growth[row["record_id"]] += len(new.encode()) - len(old.encode())
            if table is cards:
                self._announce(Change("card", row["id"]))
            if table is schema.polls:
                self._announce(Change("poll", row["id"]))
            changes.append(change)
        if changes:
            its = (key == sa.bindparam(f"its_{key.name}") for key in table.primary_key)
            self._connection.execute(table.update().where(*its), changes)

    def _free_name(self, record: sa.RowMapping, name: str, taken: set[str]) -> dict[str, str]:
        siblings = sa.select(records.c.name_key).filter_by(owner_id=record["owner_id"])
        taken = taken.union(self._connection.scalars(siblings))
        names = chain([name], (f"{number} {name}" for number in count(2)))
        free = next(cut for one in names if fold(cut := one[:MAX_NAME_LENGTH]) not in taken)
        return {"name": free, "name_key": fold(free)}

    def _unused_alias(self, found: Sightings) -> str:
        aliases = Sightings(_ALIAS, ["nonymous", "NONYMOUS"], found.holders)
        values = (row[one.name] for one in _REWRITTEN for row in self._naming(one, aliases))
        taken = {number for value in values for number in _ALIAS.findall(str(_opened(value)))}
        return next(f"Anonymous {number}" for number in count(1) if str(number) not in taken)

    def _owners(self, found: Sightings) -> dict[int, Owner]:
        query = records.select().where(among(records.c.id, found.holders or ()))
        rows = self._connection.execute(query)
        return {row.id: Owner(OwnerKind(row.owner_kind), row.owner_id) for row in rows}

    def _narrowed(self, found: Sightings, columns: Collection[_Column]) -> Sightings:
        rows = (row for column in columns for row in self._naming(column, found))
        holders = {row[name] for row in rows for name in ("holder", "host_id") if name in row}
        return replace(found, holders=holders - {None})

    def _naming(self, column: _Column, found: Sightings) -> Iterator[sa.RowMapping]:
        """Each row that holds the pattern, with its `holder`."""
        holder, source = _holder(column.table)
        query = sa.select(column.table, holder.label("holder")).select_from(source)
        if found.holders is not None:
            query = query.where(among(holder, found.holders))
        if not isinstance(column.type, sa.LargeBinary):
            text = sa.cast(column, sa.Text)
            query = query.where(
                sa.or_(*(text.contains(one, autoescape=True) for one in found.clues))
            )
        at_once = 1 if isinstance(column.type, sa.LargeBinary) else 100
        for row in self._connection.execute(query.execution_options(yield_per=at_once)).mappings():
            likely = (
                one
                for one in _texts(column, row[column.name])
                if any(clue in one for clue in found.clues)
            )
            if any(map(found.pattern.search, likely)):
                yield row


def _holder(table: sa.Table) -> tuple[sa.ColumnElement[int], sa.FromClause]:
    """The id of a row's record, or else of its user or channel, and what to select that from."""
    if table is cards:  # its record may go between the search and the erasure
        return sa.func.coalesce(cards.c.record_id, cards.c.host_id), cards
    if table in (act_steps, schema.match_events):
        parent = acts if table is act_steps else matches
        return parent.c.record_id, table.join(parent)
    if table is records:
        return records.c.id, records
    ids = (table.c.get(name) for name in ("record_id", "user_id", "channel_id"))
    return next(one for one in ids if one is not None and not one.nullable), table


def _opened(value: Any) -> Any:
    return orjson.loads(zlib.decompress(value)) if isinstance(value, bytes) else value


def _renamed(value: Any, rename: Callable[[str], str]) -> Any:
    if isinstance(value, dict):
        return {rename(key): _renamed(one, rename) for key, one in value.items()}
    if isinstance(value, list):
        return [_renamed(one, rename) for one in value]
    return rename(value) if isinstance(value, str) else value


def _texts(column: _Column, value: Any) -> Iterator[str]:
    """All the text in a stored value, unpacked a part at a time."""
    if not isinstance(value, bytes):
        yield str(value)
    elif column is act_steps.c.packed:
        yield zlib.decompress(value).decode()
    elif column is schema.previews.c.batch:
        yield from _in_chunks(gzip.GzipFile(fileobj=BytesIO(value)))
    else:  # a user's file, which is kept only if it unpacked within the limits
        yield from _in_chunks(BytesIO(value))
        with suppress(BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
            archive = ZipFile(BytesIO(value))
            for member in archive.infolist():
                yield from _in_chunks(archive.open(member))


def _in_chunks(file: IO[bytes] | BufferedIOBase) -> Iterator[str]:
    """Ids and usernames are ASCII, which UTF-16 only spaces out with zeros."""
    text = ""
    while chunk := file.read(_CHUNK):
        yield (text := text[-_OVERLAP:] + chunk.replace(b"\0", b"").decode("latin-1"))
