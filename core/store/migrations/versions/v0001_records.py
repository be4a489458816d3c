"""Records, their entries, and the games or carried-over totals in each entry."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

_ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def _parent(table: str, column: str, parent: str) -> sa.Column[int]:
    key = sa.ForeignKey(f"{parent}.id", name=f"fk_{table}_{column}", ondelete="CASCADE")
    return sa.Column(column, _ID, key, nullable=False)


def upgrade() -> None:
    op.create_table(
        "records",
        sa.Column("id", _ID),
        sa.Column("owner_kind", sa.Text, nullable=False),
        sa.Column("owner_id", sa.BigInteger, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("name_key", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_records"),
        sa.UniqueConstraint(
            "owner_kind", "owner_id", "name_key", name="uq_records_owner_kind_owner_id_name_key"
        ),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "entries",
        sa.Column("id", _ID),
        _parent("entries", "record_id", "records"),
        sa.Column("added_at", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_entries"),
        sa.Index("ix_entries_record_id", "record_id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "games",
        sa.Column("id", _ID),
        _parent("games", "record_id", "records"),
        _parent("games", "entry_id", "entries"),
        sa.Column("played_at", sa.BigInteger, nullable=False),
        sa.Column("result", sa.String(1), nullable=False),
        *(sa.Column(name, sa.Text) for name in ("opponent", "side", "tag")),
        sa.PrimaryKeyConstraint("id", name="pk_games"),
        sa.CheckConstraint("result IN ('W', 'L', 'D')", name="ck_games_result"),
        sa.Index(
            "ix_games_record_id_played_at_id_result", "record_id", "played_at", "id", "result"
        ),
        sa.Index("ix_games_entry_id", "entry_id"),
    )
    op.create_table(
        "carried_totals",
        _parent("carried_totals", "entry_id", "entries"),
        _parent("carried_totals", "record_id", "records"),
        *(sa.Column(name, sa.Integer, nullable=False) for name in ("wins", "losses", "draws")),
        *(sa.Column(name, sa.Text) for name in ("opponent", "side", "tag")),
        sa.PrimaryKeyConstraint("entry_id", name="pk_carried_totals"),
        sa.Index("ix_carried_totals_record_id", "record_id"),
    )
