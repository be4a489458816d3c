"""A club's matches with their histories, its pinned ladders, and their filters' checkpoints."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

_ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def _refers(table: str, column: str, parent: str, ondelete: str) -> sa.ForeignKeyConstraint:
    name = f"fk_{table}_{column}"
    return sa.ForeignKeyConstraint([column], [f"{parent}.id"], name=name, ondelete=ondelete)


def upgrade() -> None:
    report = "player", "partner", "opponent", "opponent_partner", "result", "score", "played"
    op.create_table(
        "matches",
        sa.Column("id", _ID, nullable=False),
        sa.Column("record_id", _ID, nullable=False),
        sa.Column("server_id", sa.BigInteger, nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
        *(sa.Column(name, sa.Text, nullable=False) for name in report),
        sa.Column("reporter_id", sa.BigInteger),
        sa.Column("reported_at", sa.BigInteger, nullable=False),
        sa.Column("twin_id", sa.BigInteger),
        sa.Column("entry_id", _ID),
        sa.Column("swing", sa.JSON),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("message_id", sa.BigInteger),
        sa.Column("language", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_matches"),
        _refers("matches", "record_id", "records", "CASCADE"),
        _refers("matches", "entry_id", "entries", "SET NULL"),
        sa.UniqueConstraint("server_id", "number", name="uq_matches_server_id_number"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "match_events",
        sa.Column("id", _ID, nullable=False),
        sa.Column("match_id", _ID, nullable=False),
        sa.Column("step", sa.Text, nullable=False),
        sa.Column("user_id", sa.BigInteger),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("was", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_match_events"),
        _refers("match_events", "match_id", "matches", "CASCADE"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "pins",
        sa.Column("record_id", _ID, nullable=False),
        sa.Column("user_id", sa.BigInteger),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("message_id", sa.BigInteger, nullable=False),
        sa.Column("language", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("record_id", name="pk_pins"),
        _refers("pins", "record_id", "records", "CASCADE"),
    )
    op.create_table(
        "checkpoints",
        sa.Column("record_id", _ID, nullable=False),
        sa.Column("edition", sa.Integer, nullable=False),
        sa.Column("packed", sa.LargeBinary, nullable=False),
        sa.PrimaryKeyConstraint("record_id", name="pk_checkpoints"),
        _refers("checkpoints", "record_id", "records", "CASCADE"),
    )
    for table, *columns in (
        ("matches", "record_id", "reported_at"),
        ("matches", "reporter_id", "reported_at"),
        ("matches", "state", "reported_at"),
        ("matches", "entry_id"),
        ("match_events", "match_id"),
        ("match_events", "user_id"),
        ("pins", "channel_id"),
    ):
        op.create_index("_".join(["ix", table, *columns]), table, columns)
