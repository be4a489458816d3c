"""Details by name, the traces by which games are known again, and what buttons stand for."""

import gzip
import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any
from zlib import crc32

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import JSONB

from core.clock import Clock, unix_now
from core.games.details import names_for, number_text, value_key
from core.games.identity import traced
from core.games.model import CarriedTotals, Game, from_iso
from core.games.packing import pack
from core.models import Result, Tally
from core.parsing.names import header_key
from core.store import space
from core.store.expressions import total_bytes

revision = "0002"
down_revision = "0001"

_ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
_JSON = sa.JSON().with_variant(JSONB(), "postgresql")
_LABELS = "opponent", "side", "tag", "season"
_RATINGS = "rating", "opponent_rating"
_ROWS_AT_ONCE = 2_000


def upgrade() -> None:
    _create_tables()
    _add_columns()
    metadata = sa.MetaData()
    metadata.reflect(connection := op.get_bind())
    for record_id in connection.scalars(sa.text("SELECT id FROM records")).all():
        _RecordMover(connection, metadata.tables, record_id).move()
    _repack_previews(connection, metadata.tables["previews"])
    _freeze_ended_cards()
    _measure_records(connection, metadata.tables)
    op.execute(f"UPDATE shares SET used_at = {unix_now()}")
    op.execute("UPDATE entries SET kind = 'imported' WHERE source IS NOT NULL")

    # In place, as a rebuild of a SQLite table would delete the rows that refer to it.
    for table, names in {
        "games": (*_LABELS, *_RATINGS, "extras"),
        "carried_totals": _LABELS[:3],
        "entries": ("headers",),
    }.items():
        for name in names:
            op.drop_column(table, name)
    for name in ("fingerprint", "row_mark"):
        op.create_index(f"ix_games_record_id_{name}", "games", ["record_id", name])


def _required(**types: Any) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name, kind in types.items()]


def _facts() -> sa.Column[bytes]:
    return sa.Column("facts", sa.LargeBinary, nullable=False, server_default="")


def _of_a_record(name: str, key: Sequence[str], *parts: Any, **options: Any) -> None:
    op.create_table(
        name,
        *parts,
        sa.PrimaryKeyConstraint(*key, name=f"pk_{name}"),
        sa.ForeignKeyConstraint(
            ["record_id"], ["records.id"], name=f"fk_{name}_record_id", ondelete="CASCADE"
        ),
        **options,
    )


def _create_tables() -> None:
    op.create_table(
        "servers",
        sa.Column("id", sa.BigInteger, autoincrement=False),
        sa.Column("left_at", sa.BigInteger),
        sa.PrimaryKeyConstraint("id", name="pk_servers"),
    )
    _of_a_record(
        "detail_names",
        ["record_id", "number"],
        *_required(record_id=_ID, number=sa.Integer, name=sa.Text),
    )
    _of_a_record(
        "detail_values",
        ["record_id", "number", "code"],
        *_required(record_id=_ID, number=sa.Integer, code=sa.Integer, text=sa.Text),
        *_required(key=sa.BigInteger, uses=sa.Integer),
        sa.Index("ix_detail_values_record_id_key", "record_id", "key"),
        sqlite_with_rowid=False,
    )
    _of_a_record(
        "removed_games",
        ["id"],
        sa.Column("id", sa.BigInteger, autoincrement=False),
        *_required(record_id=_ID, entry_id=sa.BigInteger, fingerprint=sa.Text),
        sa.Column("row_mark", sa.BigInteger),
        _facts(),
        sa.Index("ix_removed_games_record_id", "record_id"),
    )
    _of_a_record(
        "fits", ["record_id"], *_required(record_id=_ID, edition=sa.Integer, packed=sa.LargeBinary)
    )
    _of_a_record(
        "button_states",
        ["digest"],
        *_required(digest=sa.Text, user_id=sa.BigInteger),
        sa.Column("record_id", _ID),
        *_required(made_at=sa.BigInteger, state=sa.Text),
        sa.Index("ix_button_states_user_id", "user_id"),
        sa.Index("ix_button_states_record_id", "record_id"),
    )


def _add_columns() -> None:
    columns: list[tuple[str, sa.Column[Any]]] = [
        ("records", sa.Column("revision", sa.BigInteger, nullable=False, server_default="0")),
        ("records", sa.Column("league", sa.Boolean, nullable=False, server_default=sa.false())),
        ("previews", sa.Column("league", sa.Boolean, nullable=False, server_default=sa.false())),
        ("records", sa.Column("size", sa.BigInteger, nullable=False, server_default="0")),
        ("entries", sa.Column("kind", sa.Text, nullable=False, server_default="typed")),
        ("games", sa.Column("details", _JSON)),
        ("games", sa.Column("row_mark", sa.BigInteger)),
        ("games", _facts()),
        ("carried_totals", sa.Column("details", _JSON)),
        ("shares", sa.Column("used_at", sa.BigInteger, nullable=False, server_default="0")),
        ("cards", sa.Column("filter", sa.Text)),
    ]
    for table, column in columns:
        op.add_column(table, column)


def _measure_records(connection: sa.Connection, tables: Mapping[str, sa.Table]) -> None:
    records, values = tables["records"], tables["detail_values"]
    rows = sa.func.count()
    sizes = {
        "games": rows * space.GAME + total_bytes(tables["games"].c.facts),
        "carried_totals": rows * space.TOTALS,
        "detail_names": rows * space.TEXT + total_bytes(tables["detail_names"].c.name),
        "detail_values": rows * space.TEXT
        + total_bytes(values.c.text)
        + sa.func.coalesce(sa.func.sum(values.c.uses), 0) * space.DETAIL,
    }
    for name, size in sizes.items():
        own = sa.select(size).where(tables[name].c.record_id == records.c.id).scalar_subquery()
        connection.execute(records.update().values(size=records.c.size + own))


def _freeze_ended_cards() -> None:
    """Each keeps its record's totals as they were when it ended, less its own games."""
    earlier = """
        SELECT id FROM entries WHERE record_id = cards.record_id
        AND (id <= cards.last_entry_id OR (cards.link = 'saves' AND added_at <= cards.touched_at))
        AND NOT EXISTS (SELECT 1 FROM card_games WHERE card_id = cards.id AND entry_id = entries.id)
    """
    counts = (
        f"""{name} =
        (SELECT count(*) FROM games WHERE result = '{letter}' AND entry_id IN ({earlier}))
        + (SELECT coalesce(sum({name}), 0) FROM carried_totals WHERE entry_id IN ({earlier}))"""
        for name, letter in (("wins", "W"), ("losses", "L"), ("draws", "D"))
    )
    op.execute(
        f"UPDATE cards SET {', '.join(counts)}, link = 'none', record_id = NULL "
        "WHERE ended AND record_id IS NOT NULL"
    )


def _details(row: Mapping[Any, Any], names: Sequence[str]) -> dict[str, str]:
    """From the columns of format 0001. `names` are for the cells in its `extras`."""
    details = {name: row.get(name) for name in _LABELS}
    details |= {name: number_text(row.get(name)) for name in _RATINGS}
    details |= zip(names, json.loads(row.get("extras") or "[]"), strict=False)
    return {name: value for name, value in details.items() if value}


class _RecordMover:
    def __init__(
        self, connection: sa.Connection, tables: Mapping[str, sa.Table], record_id: int
    ) -> None:
        self._connection, self._tables, self._record_id = connection, tables, record_id
        self._numbers: dict[str, int] = {}
        self._codes: dict[str, dict[str, int]] = {}
        self._uses = Counter[tuple[str, str]]()

    def move(self) -> None:
        names = self._column_names()
        started = {row["name"] for rows in self._rows("seasons") for row in rows}
        for rows in self._rows("games"):
            details = [_details(row, names[row["entry_id"]]) for row in rows]
            read = [_as_read(row, each, started) for row, each in zip(rows, details, strict=True)]
            self._update("games", rows, details, [{"facts": t.facts} for t in traced(read).traces])
        for rows in self._rows("carried_totals"):
            self._update(
                "carried_totals", rows, [_details(row, ()) for row in rows], [{}] * len(rows)
            )
        for name, codes in self._codes.items():
            number = self._numbers[name]
            self._insert("detail_names", [{"number": number, "name": name}])
            values = [
                {"number": number, "code": code, "text": text, "uses": self._uses[name, text]}
                | {"key": crc32(value_key(name, text).encode())}
                for text, code in codes.items()
            ]
            self._insert("detail_values", values)

    def _column_names(self) -> dict[int, list[str]]:
        """For each entry. A later file's `Deck` continues an earlier one's `deck`."""
        first_spellings: dict[str, str] = {}
        names: dict[int, list[str]] = {}
        for entry in (row for rows in self._rows("entries") for row in rows):
            names[entry["id"]] = own = []
            for name in names_for(json.loads(entry["headers"] or "[]")).values():
                usual = first_spellings.setdefault(header_key(name), name)
                own.append(name if usual in own else usual)
                self._numbers.setdefault(own[-1], len(self._numbers) + 1)
        return names

    def _rows(self, name: str) -> Iterator[Sequence[sa.RowMapping]]:
        table = self._tables[name]
        query = sa.select(table.c.id).where(table.c.record_id == self._record_id)
        ids = self._connection.scalars(query.order_by(table.c.id)).all()
        for start in range(0, len(ids), _ROWS_AT_ONCE):
            some = table.select().where(table.c.id.in_(ids[start : start + _ROWS_AT_ONCE]))
            yield self._connection.execute(some.order_by(table.c.id)).mappings().all()

    def _update(
        self,
        name: str,
        rows: Sequence[sa.RowMapping],
        details: Sequence[dict[str, str]],
        others: Sequence[Mapping[str, object]],
    ) -> None:
        table = self._tables[name]
        values = [
            {"which": row["id"], "details": dict(map(self._coded, each.items())), **more}
            for row, each, more in zip(rows, details, others, strict=True)
        ]
        self._connection.execute(table.update().where(table.c.id == sa.bindparam("which")), values)

    def _coded(self, detail: tuple[str, str]) -> tuple[str, int]:
        name, text = detail
        codes = self._codes.setdefault(name, {})
        self._uses[detail] += 1
        number = self._numbers.setdefault(name, len(self._numbers) + 1)
        return str(number), codes.setdefault(text, len(codes) + 1)

    def _insert(self, name: str, rows: Sequence[Mapping[str, object]]) -> None:
        self._connection.execute(
            self._tables[name].insert().values(record_id=self._record_id), rows
        )


def _as_read(row: sa.RowMapping, details: dict[str, str], started: set[str]) -> Game:
    """A season that was started by hand did not come from the game's file."""
    played = from_iso(row["local_time"]) if row["local_time"] else None
    if row["dated"] and not played:
        played = Clock().local(row["played_at"])
    game = Game(Result(row["result"]), played, details, row["fingerprint"])
    return game.with_details({"season": ""}) if game["season"] in started else game


def _repack_previews(connection: sa.Connection, previews: sa.Table) -> None:
    for preview_id in connection.scalars(sa.select(previews.c.id)).all():
        this = previews.c.id == preview_id
        packed = connection.execute(sa.select(previews.c.batch).where(this)).scalar_one()
        summary, *parts = map(json.loads, gzip.decompress(packed).splitlines())
        names = list(names_for(summary["columns"]).values())
        rows = (
            dict(zip(part, row, strict=True))
            for part in parts
            for row in zip(*part.values(), strict=True)
        )
        games = [
            Game(
                Result(result),
                row["played"] and from_iso(row["played"]),
                _details(row, names),
                mark,
            )
            for result, mark, row in zip(
                summary["sequence"], summary["fingerprints"].split(), rows, strict=True
            )
        ]
        totals = [
            CarriedTotals(Tally(*counts), _details(dict(zip(_LABELS, labels, strict=False)), ()))
            for counts, labels in summary["totals"]
        ]
        connection.execute(previews.update().where(this).values(batch=pack(games, totals)))
