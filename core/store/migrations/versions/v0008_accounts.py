"""Records that are linked to accounts on game sites."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

_ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def _from_zero(*names: str) -> list[sa.Column[int]]:
    return [sa.Column(name, sa.BigInteger, nullable=False, server_default="0") for name in names]


def upgrade() -> None:
    op.create_table(
        "accounts",
        sa.Column("record_id", _ID, nullable=False),
        sa.Column("site", sa.Text, nullable=False),
        sa.Column("username", sa.Text, nullable=False),
        sa.Column("cursor", sa.JSON, nullable=False),
        sa.Column("syncing", sa.Boolean, nullable=False, server_default=sa.false()),
        *_from_zero("wanted", "added", "failures", "asked_at", "retry_at"),
        sa.Column("progress", sa.Double),
        sa.Column("awaited", sa.Boolean, nullable=False, server_default=sa.false()),
        sa.Column("fault", sa.Text),
        sa.Column("watcher_id", sa.BigInteger),
        sa.Column("watcher", sa.JSON),
        sa.PrimaryKeyConstraint("record_id", name="pk_accounts"),
        sa.ForeignKeyConstraint(
            ["record_id"], ["records.id"], name="fk_accounts_record_id", ondelete="CASCADE"
        ),
    )
    op.create_index("ix_accounts_syncing", "accounts", ["syncing"])
    op.create_table(
        "site_turns",
        sa.Column("site", sa.Text, nullable=False),
        *_from_zero("holder", "held_until", "claimant", "claimed_until", "quiet_until"),
        sa.PrimaryKeyConstraint("site", name="pk_site_turns"),
    )
    op.add_column("cards", *_from_zero("started_at"))
    op.execute("UPDATE cards SET started_at = touched_at")
    op.create_index("ix_cards_touched_at", "cards", ["touched_at"])
    op.add_column("card_games", sa.Column("pressed_at", sa.BigInteger))
