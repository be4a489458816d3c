"""Drops the filters' checkpoints, and lets a live card count its series' score as evidence."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.drop_table("checkpoints")  # a league's ratings are worked out from its games alone
    op.add_column("cards", sa.Column("unsaved", sa.JSON))
