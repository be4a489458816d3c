"""Changes that other processes must hear of, and each host's links to their overlay."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

_ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "changes",
        sa.Column("id", _ID, nullable=False),
        sa.Column("origin", sa.BigInteger, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("subject_id", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_changes"),
        sqlite_autoincrement=True,
    )
    unique = "host_id", "view_digest", "hotkeys_digest", "panel_digest"
    op.create_table(
        "overlays",
        sa.Column("id", _ID, nullable=False),
        sa.Column("host_id", sa.BigInteger, nullable=False),
        sa.Column("seed", sa.Text, nullable=False),
        sa.Column("view_digest", sa.Text, nullable=False),
        sa.Column("hotkeys_digest", sa.Text, nullable=False),
        sa.Column("panel_digest", sa.Text, nullable=False),
        sa.Column("look", sa.JSON, nullable=False),
        sa.Column("pressed", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_overlays"),
        *(sa.UniqueConstraint(name, name=f"uq_overlays_{name}") for name in unique),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_cards_host_id", "cards", ["host_id"])
