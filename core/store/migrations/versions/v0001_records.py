"""Records with their games, and what users have set and shared."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

_ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
_Type = type[sa.types.TypeEngine[Any]] | sa.types.TypeEngine[Any]


def _required(**types: _Type) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name, kind in types.items()]


def _optional(**types: _Type) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind) for name, kind in types.items()]


def _key(table: str, column: str, parent: str, ondelete: str = "CASCADE") -> sa.Constraint:
    name = f"fk_{table}_{column}"
    return sa.ForeignKeyConstraint([column], [f"{parent}.id"], name=name, ondelete=ondelete)


def _index(table: str, *columns: str) -> sa.Index:
    return sa.Index("_".join(["ix", table, *columns]), *columns)


def _numbered_table(name: str, *parts: sa.schema.SchemaItem) -> None:
    key = sa.PrimaryKeyConstraint("id", name=f"pk_{name}")
    op.create_table(name, sa.Column("id", _ID), *parts, key, sqlite_autoincrement=True)


def upgrade() -> None:
    _numbered_table(
        "records",
        *_required(owner_kind=sa.Text, owner_id=sa.BigInteger, name=sa.Text, name_key=sa.Text),
        *_optional(creator_id=sa.BigInteger, beta=sa.Double),
        *_required(draw_rule=sa.Text),
        sa.UniqueConstraint(
            "owner_kind", "owner_id", "name_key", name="uq_records_owner_kind_owner_id_name_key"
        ),
    )
    op.create_table(
        "shares",
        *_required(record_id=_ID, server_id=sa.BigInteger, username=sa.Text),
        sa.PrimaryKeyConstraint("record_id", "server_id", name="pk_shares"),
        _key("shares", "record_id", "records"),
        _index("shares", "server_id"),
    )
    op.create_table(
        "users",
        sa.Column("id", sa.BigInteger, autoincrement=False),
        *_optional(default_record_id=_ID, zone=sa.Text, day_starts=sa.Integer),
        sa.PrimaryKeyConstraint("id", name="pk_users"),
        _key("users", "default_record_id", "records", "SET NULL"),
        _index("users", "default_record_id"),
    )
    _numbered_table(
        "seasons",
        *_required(record_id=_ID, name=sa.Text, started_at=sa.BigInteger),
        _key("seasons", "record_id", "records"),
        _index("seasons", "record_id"),
    )
    _numbered_table(
        "entries",
        *_required(record_id=_ID, added_at=sa.BigInteger),
        *_optional(source=sa.Text, headers=sa.Text),
        _key("entries", "record_id", "records"),
        _index("entries", "record_id"),
    )
    _numbered_table(
        "games",
        *_required(record_id=_ID, entry_id=_ID, played_at=sa.BigInteger, dated=sa.Boolean),
        *_optional(local_time=sa.Text),
        *_required(result=sa.String(1)),
        *_optional(opponent=sa.Text, side=sa.Text, tag=sa.Text, season=sa.Text),
        *_optional(rating=sa.Double, opponent_rating=sa.Double, extras=sa.Text),
        *_required(fingerprint=sa.Text),
        sa.CheckConstraint("result IN ('W', 'L', 'D')", name="ck_games_result"),
        _key("games", "record_id", "records"),
        _key("games", "entry_id", "entries"),
        _index("games", "record_id", "played_at", "id", "result"),
        _index("games", "entry_id"),
    )
    _numbered_table(
        "carried_totals",
        *_required(record_id=_ID, entry_id=_ID),
        *_required(wins=sa.Integer, losses=sa.Integer, draws=sa.Integer),
        *_optional(opponent=sa.Text, side=sa.Text, tag=sa.Text),
        _key("carried_totals", "record_id", "records"),
        _key("carried_totals", "entry_id", "entries"),
        _index("carried_totals", "record_id"),
        _index("carried_totals", "entry_id"),
    )
    _numbered_table(
        "previews",
        *_required(user_id=sa.BigInteger, made_at=sa.BigInteger),
        *_optional(record_id=_ID),
        *_required(record_name=sa.Text, source=sa.Text, keep_repeats=sa.Boolean),
        *_required(batch=sa.LargeBinary),
        _key("previews", "record_id", "records"),
    )
