"""Files that wait for answers, and the answers that a record remembers."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

_ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.add_column("previews", sa.Column("answers", sa.JSON))
    op.create_table(
        "uploads",
        sa.Column("id", _ID, primary_key=True),
        sa.Column("user_id", sa.BigInteger, nullable=False),
        sa.Column("made_at", sa.BigInteger, nullable=False),
        sa.Column("preview_id", _ID, sa.ForeignKey("previews.id", ondelete="CASCADE")),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("content", sa.LargeBinary, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "import_answers",
        sa.Column(
            "record_id", _ID, sa.ForeignKey("records.id", ondelete="CASCADE"), nullable=False
        ),
        sa.Column("answers", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("record_id"),
    )
