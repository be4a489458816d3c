"""Drops the filters' checkpoints. A league's ratings are worked out from its games alone."""

from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.drop_table("checkpoints")
