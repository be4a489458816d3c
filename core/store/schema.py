"""The tables as they are today. A change here needs a migration beside it."""

import sqlalchemy as sa

# Named constraints can be altered later, which SQLite's table rebuilds otherwise prevent.
metadata = sa.MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "ck": "ck_%(table_name)s_%(constraint_name)s",
    }
)

# SQLite numbers rows by itself only for a key declared INTEGER, which is 64 bits there.
_ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def _belongs_to(name: str, parent: str) -> sa.Column[int]:
    return sa.Column(name, _ID, sa.ForeignKey(f"{parent}.id", ondelete="CASCADE"), nullable=False)


def _details() -> list[sa.Column[str]]:
    return [sa.Column(name, sa.Text) for name in ("opponent", "side", "tag")]


# Buttons on old messages hold record and entry ids, so AUTOINCREMENT keeps them from reuse.
records = sa.Table(
    "records",
    metadata,
    sa.Column("id", _ID, primary_key=True),
    sa.Column("owner_kind", sa.Text, nullable=False),
    sa.Column("owner_id", sa.BigInteger, nullable=False),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("name_key", sa.Text, nullable=False),  # `core.text.fold(name)`
    sa.UniqueConstraint("owner_kind", "owner_id", "name_key"),
    sqlite_autoincrement=True,
)

entries = sa.Table(
    "entries",
    metadata,
    sa.Column("id", _ID, primary_key=True),
    _belongs_to("record_id", "records"),
    sa.Column("added_at", sa.BigInteger, nullable=False),  # Unix time, in seconds
    sa.Index(None, "record_id"),
    sqlite_autoincrement=True,
)

games = sa.Table(
    "games",
    metadata,
    sa.Column("id", _ID, primary_key=True),
    _belongs_to("record_id", "records"),
    _belongs_to("entry_id", "entries"),
    sa.Column("played_at", sa.BigInteger, nullable=False),  # Unix time; `id` breaks ties
    sa.Column("result", sa.String(1), nullable=False),
    *_details(),
    sa.CheckConstraint("result IN ('W', 'L', 'D')", name="result"),
    sa.Index(None, "record_id", "played_at", "id", "result"),  # covers tallies and histories
    sa.Index(None, "entry_id"),
)

carried_totals = sa.Table(
    "carried_totals",
    metadata,
    _belongs_to("entry_id", "entries"),
    _belongs_to("record_id", "records"),
    sa.Column("wins", sa.Integer, nullable=False),
    sa.Column("losses", sa.Integer, nullable=False),
    sa.Column("draws", sa.Integer, nullable=False),
    *_details(),
    sa.PrimaryKeyConstraint("entry_id"),
    sa.Index(None, "record_id"),
)
