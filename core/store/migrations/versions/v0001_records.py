"""Records with their games, what users have set and shared, and live cards."""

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
    _create_records()
    _create_cards()
    op.create_table(
        "receipts",
        *_required(request=sa.Text, made_at=sa.BigInteger),
        sa.PrimaryKeyConstraint("request", name="pk_receipts"),
    )


def _create_records() -> None:
    _numbered_table(
        "records",
        *_required(owner_kind=sa.Text, owner_id=sa.BigInteger, name=sa.Text, name_key=sa.Text),
        *_optional(creator_id=sa.BigInteger, beta=sa.Double),
        *_required(draw_rule=sa.Text, wins=sa.Integer, losses=sa.Integer, draws=sa.Integer),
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


def _create_cards() -> None:
    _numbered_table(
        "cards",
        *_required(host_id=sa.BigInteger),
        *_optional(server_id=sa.BigInteger),
        *_required(channel_id=sa.BigInteger, hidden=sa.Boolean, language=sa.Text),
        *_optional(name=sa.Text),
        *_required(wins=sa.Integer, losses=sa.Integer, draws=sa.Integer, sequence=sa.Text),
        *_required(beta=sa.Double, prior_mean=sa.Double),
        *_optional(first_to=sa.Integer),
        *_required(series_wins=sa.Integer, series_losses=sa.Integer, link=sa.Text),
        *_optional(record_id=_ID, last_entry_id=_ID),
        *_required(version=sa.Integer, posting=sa.Integer),
        *_optional(message_id=sa.BigInteger),
        *_required(locked=sa.Boolean, ended=sa.Boolean, touched_at=sa.BigInteger),
        _key("cards", "record_id", "records", "SET NULL"),
        _index("cards", "channel_id"),
        _index("cards", "record_id"),
    )
    op.create_table(
        "cohosts",
        *_required(card_id=_ID, user_id=sa.BigInteger, trusted=sa.Boolean),
        sa.PrimaryKeyConstraint("card_id", "user_id", name="pk_cohosts"),
        _key("cohosts", "card_id", "cards"),
    )
    op.create_table(
        "card_games",
        *_required(card_id=_ID, number=sa.Integer, result=sa.String(1)),
        *_optional(favourite=sa.String(1)),
        *_required(was_locked=sa.Boolean),
        *_optional(entry_id=_ID),
        sa.PrimaryKeyConstraint("card_id", "number", name="pk_card_games"),
        _key("card_games", "card_id", "cards"),
        _key("card_games", "entry_id", "entries", "SET NULL"),
        _index("card_games", "entry_id"),
    )
    op.create_table(
        "guesses",
        *_required(card_id=_ID, number=sa.Integer, user_id=sa.BigInteger),
        *_required(username=sa.Text, pick=sa.String(1)),
        sa.PrimaryKeyConstraint("card_id", "number", "user_id", name="pk_guesses"),
        _key("guesses", "card_id", "cards"),
        _index("guesses", "user_id"),
    )
