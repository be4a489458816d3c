"""The opponent on a live card."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("cards", sa.Column("opponent", sa.JSON))
