"""A journal of acts, a live card's series as evidence, and no more checkpoints."""

import sqlalchemy as sa
from alembic import op

from core.store.migrations.roles import join_details_by_role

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
    _add_member_names()
    _add_polls()
    _club_authority()
    _add_cups()
    _tie_details_to_their_records()
    _add_unranked()
    _keep_chances()
    _keep_typed_tallies()
    _tie_overlays_to_servers()
    join_details_by_role(op.get_bind())


def _tie_overlays_to_servers() -> None:
    for name in ("server_id", "asked_at"):
        op.add_column("overlays", sa.Column(name, sa.BigInteger))


def _keep_typed_tallies() -> None:
    op.add_column("entrants", sa.Column("tally", sa.JSON))


def _keep_chances() -> None:
    """For the overlay's graph. A record moves on, so they could not be worked out again."""
    op.add_column("card_games", sa.Column("chance", sa.Double))


def _add_polls() -> None:
    """Their answers join the live cards' guesses, whose table is remade without its key."""
    op.create_table(
        "polls",
        sa.Column("id", _ID, primary_key=True),
        *(
            sa.Column(name, sa.Text, nullable=False)
            for name in ("kind", "language", "text", "stage")
        ),
        sa.Column("number", sa.Integer, nullable=False),
        *(sa.Column(f"{name}_id", sa.BigInteger) for name in ("asker", "server", "message")),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("details", sa.JSON, nullable=False),
        *(sa.Column(name, sa.Double) for name in ("rival", "outcome")),
        *(sa.Column(name, sa.BigInteger) for name in ("closes_at", "settled_at")),
        *(sa.Column(name, sa.BigInteger, nullable=False) for name in ("asked_at", "touched_at")),
        sa.Index("ix_polls_server_id_channel_id", "server_id", "channel_id"),
        sa.Index("ix_polls_asker_id", "asker_id"),
        sa.Index("ix_polls_stage_closes_at", "stage", "closes_at"),
        sqlite_autoincrement=True,
    )
    kept = "card_id, number, user_id, username, pick"
    op.execute(f"CREATE TABLE old_guesses AS SELECT {kept} FROM guesses")
    op.drop_table("guesses")
    op.create_table(
        "guesses",
        sa.Column("card_id", _ID, sa.ForeignKey("cards.id", ondelete="CASCADE")),
        sa.Column("number", sa.Integer),
        sa.Column("poll_id", _ID, sa.ForeignKey("polls.id", ondelete="CASCADE")),
        sa.Column("user_id", sa.BigInteger, nullable=False),
        sa.Column("username", sa.Text, nullable=False),
        sa.Column("pick", sa.String(1)),
        *(sa.Column(name, sa.Double) for name in ("chance", "beta")),
        sa.UniqueConstraint(
            "card_id", "number", "user_id", name="uq_guesses_card_id_number_user_id"
        ),
        sa.UniqueConstraint("poll_id", "user_id", name="uq_guesses_poll_id_user_id"),
        sa.Index("ix_guesses_user_id", "user_id"),
    )
    op.execute(f"INSERT INTO guesses ({kept}) SELECT {kept} FROM old_guesses")
    op.drop_table("old_guesses")


def _add_member_names() -> None:
    op.create_table(
        "member_names",
        sa.Column("server_id", sa.BigInteger, nullable=False),
        sa.Column("user_id", sa.BigInteger, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("server_id", "user_id"),
        sa.Index("ix_member_names_user_id", "user_id"),
    )


def _club_authority() -> None:
    op.add_column("records", sa.Column("precedence", sa.Integer))
    op.execute(  # each server keeps its ladder. A manager chose those that are pinned
        "UPDATE records SET precedence = 0 WHERE id IN (SELECT record_id FROM pins) OR id IN "
        "(SELECT min(id) FROM records WHERE owner_kind = 'server' AND league GROUP BY owner_id)"
    )
    op.add_column(
        "matches", sa.Column("contested", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.execute(  # these were never sent, so they are no lapsed claims
        "UPDATE matches SET state = 'withdrawn' WHERE state = 'expired' AND twin_id IS NOT NULL "
        "AND id NOT IN (SELECT match_id FROM match_events WHERE step = 'rematch')"
    )
    op.create_table(
        "linked_names",
        sa.Column("id", _ID, primary_key=True),
        _belongs_to("record_id", "records"),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("name", "member")),
        sa.Index("ix_linked_names_record_id", "record_id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "bulletins",
        sa.Column("id", _ID, primary_key=True),
        _belongs_to("record_id", "records"),
        sa.Column("user_id", sa.BigInteger),
        sa.Column("made_at", sa.BigInteger, nullable=False),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("about", "members", "disputers")),
        sa.Index("ix_bulletins_record_id", "record_id"),
        sqlite_autoincrement=True,
    )


def _add_cups() -> None:
    op.create_table(
        "cups",
        sa.Column("id", _ID, primary_key=True),
        _belongs_to("record_id", "records"),
        *(sa.Column(name, sa.JSON, nullable=False) for name in ("rules", "rulings")),
        sa.Column("history", sa.JSON),
        *(sa.Column(name, sa.BigInteger) for name in ("since", "channel_id", "message_id")),
        sa.Column("language", sa.Text),
        sa.UniqueConstraint("record_id", name="uq_cups_record_id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "entrants",
        sa.Column("id", _ID, primary_key=True),
        _belongs_to("cup_id", "cups"),
        _belongs_to("record_id", "records"),
        *(sa.Column(seat, sa.Text, nullable=False) for seat in ("player", "partner")),
        sa.Column("rating", sa.Double),
        *(sa.Index(f"ix_entrants_{name}", name) for name in ("cup_id", "record_id")),
        sqlite_autoincrement=True,
    )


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


def _add_unranked() -> None:
    op.create_table(
        "unranked",
        sa.Column("id", _ID, primary_key=True),
        _belongs_to("record_id", "records"),
        sa.Column("name", sa.Text, nullable=False),
        sa.Index("ix_unranked_record_id", "record_id"),
        sqlite_autoincrement=True,
    )


def _belongs_to(name: str, parent: str) -> sa.Column[int]:
    return sa.Column(name, _ID, sa.ForeignKey(f"{parent}.id", ondelete="CASCADE"), nullable=False)
