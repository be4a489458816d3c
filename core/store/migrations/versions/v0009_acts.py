"""A journal of acts, a live card's series as evidence, and no more checkpoints."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

_ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.drop_table("checkpoints")  # a league's ratings are worked out from its games alone
    op.add_column("cards", sa.Column("unsaved", sa.JSON))
    op.create_table(
        "acts",
        sa.Column("id", _ID, primary_key=True),
        _belongs_to("record_id", "records"),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("games", sa.Integer, nullable=False),
        sa.Column("about", sa.Text, nullable=False),
        sa.Column("entry_id", sa.BigInteger),
        sa.Column("cards", sa.JSON),
        sa.Column("undone", sa.Boolean, nullable=False),
        *(sa.Column(name, sa.BigInteger, nullable=False) for name in ("turn", "made_at", "size")),
        sa.Index("ix_acts_record_id", "record_id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "act_steps",
        sa.Column("id", _ID, primary_key=True),
        _belongs_to("act_id", "acts"),
        sa.Column("packed", sa.LargeBinary, nullable=False),
        sa.Index("ix_act_steps_act_id", "act_id"),
        sqlite_autoincrement=True,
    )
    _tie_details_to_their_records()


def _tie_details_to_their_records() -> None:
    op.execute("DELETE FROM button_states WHERE digest LIKE 'd-%'")  # their records are not known
    op.create_table(
        "button_sources",
        sa.Column("digest", sa.Text, nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("record_id", _ID, sa.ForeignKey("records.id", ondelete="SET NULL")),
        sa.Column("server_id", sa.BigInteger),
        sa.PrimaryKeyConstraint("digest", "number"),
        sa.ForeignKeyConstraint(["digest"], ["button_states.digest"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(
            ["server_id", "record_id"],
            ["shares.server_id", "shares.record_id"],
            ondelete="SET NULL",
        ),
        sa.Index("ix_button_sources_record_id", "record_id"),
    )


def _belongs_to(name: str, parent: str) -> sa.Column[int]:
    return sa.Column(name, _ID, sa.ForeignKey(f"{parent}.id", ondelete="CASCADE"), nullable=False)
