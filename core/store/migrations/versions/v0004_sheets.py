"""What each user notes with the games that they log to a record."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

_ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "sheets",
        sa.Column("record_id", _ID, nullable=False),
        sa.Column("user_id", sa.BigInteger, nullable=False),
        sa.Column("sheet", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("record_id", "user_id", name="pk_sheets"),
        sa.ForeignKeyConstraint(
            ["record_id"], ["records.id"], name="fk_sheets_record_id", ondelete="CASCADE"
        ),
    )
    op.create_index("ix_sheets_user_id", "sheets", ["user_id"])
