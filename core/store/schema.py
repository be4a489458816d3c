"""The tables as they are today. A change here needs a migration beside it."""

from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import JSONB

REVISION = "0009"  # of the latest migration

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


def _tally() -> list[sa.Column[int]]:
    return [sa.Column(name, sa.Integer, nullable=False) for name in ("wins", "losses", "draws")]


def _from_zero(*names: str) -> list[sa.Column[int]]:
    return [sa.Column(name, sa.BigInteger, nullable=False, server_default="0") for name in names]


def _details() -> sa.Column[Any]:
    """Each of a row's details, as {its `detail_names.number`: its `detail_values.code`}."""
    return sa.Column("details", sa.JSON().with_variant(JSONB(), "postgresql"))


def _trace() -> list[sa.Column[Any]]:
    """How a game was read, despite later corrections. `core.games.identity` has the recipes."""
    return [
        sa.Column("fingerprint", sa.Text, nullable=False),
        sa.Column("row_mark", sa.BigInteger),
        sa.Column("facts", sa.LargeBinary, nullable=False, server_default=""),
    ]


# Buttons on old messages hold row ids, so AUTOINCREMENT keeps them from reuse.
# Every time is Unix time, in seconds.
records = sa.Table(
    "records",
    metadata,
    sa.Column("id", _ID, primary_key=True),
    sa.Column("owner_kind", sa.Text, nullable=False),
    sa.Column("owner_id", sa.BigInteger, nullable=False),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("name_key", sa.Text, nullable=False),  # `fold(name)`, so look-alikes may be two
    sa.Column("creator_id", sa.BigInteger),
    sa.Column("beta", sa.Double),
    sa.Column("draw_rule", sa.Text, nullable=False),
    *_tally(),  # of its rows in `games`, so that an estimate need not count them
    sa.Column("league", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("revision", sa.BigInteger, nullable=False, server_default="0"),
    sa.Column("size", sa.BigInteger, nullable=False, server_default="0"),  # as `space` reckons it
    # A server's default league has the lowest. It is null unless Manage Server let it be that.
    sa.Column("precedence", sa.Integer),
    sa.UniqueConstraint("owner_kind", "owner_id", "name_key"),
    sqlite_autoincrement=True,
)

shares = sa.Table(
    "shares",
    metadata,
    _belongs_to("record_id", "records"),
    sa.Column("server_id", sa.BigInteger, nullable=False),
    sa.Column("username", sa.Text, nullable=False),
    sa.Column("used_at", sa.BigInteger, nullable=False, server_default="0"),  # by its owner, there
    sa.PrimaryKeyConstraint("record_id", "server_id"),
    sa.Index(None, "server_id"),
)

# Those that the bot is in, or was lately removed from.
servers = sa.Table(
    "servers",
    metadata,
    sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
    sa.Column("left_at", sa.BigInteger),  # or last used since, through a member's own install
)

# What the players of a server's leagues were last seen to be called.
member_names = sa.Table(
    "member_names",
    metadata,
    sa.Column("server_id", sa.BigInteger, nullable=False),
    sa.Column("user_id", sa.BigInteger, nullable=False),
    sa.Column("name", sa.Text, nullable=False),
    sa.PrimaryKeyConstraint("server_id", "user_id"),
    sa.Index(None, "user_id"),
)

users = sa.Table(
    "users",
    metadata,
    sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
    sa.Column("default_record_id", _ID, sa.ForeignKey("records.id", ondelete="SET NULL")),
    sa.Column("zone", sa.Text),
    sa.Column("day_starts", sa.Integer),
    sa.Index(None, "default_record_id"),
)

seasons = sa.Table(
    "seasons",
    metadata,
    sa.Column("id", _ID, primary_key=True),
    _belongs_to("record_id", "records"),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("started_at", sa.BigInteger, nullable=False),
    sa.Index(None, "record_id"),
    sqlite_autoincrement=True,
)

entries = sa.Table(
    "entries",
    metadata,
    sa.Column("id", _ID, primary_key=True),
    _belongs_to("record_id", "records"),
    sa.Column("added_at", sa.BigInteger, nullable=False),
    sa.Column("source", sa.Text),  # an imported file's name, or a game site's
    sa.Column("kind", sa.Text, nullable=False, server_default="typed"),
    sa.Index(None, "record_id"),
    sqlite_autoincrement=True,
)

games = sa.Table(
    "games",
    metadata,
    sa.Column("id", _ID, primary_key=True),
    _belongs_to("record_id", "records"),
    _belongs_to("entry_id", "entries"),
    sa.Column("played_at", sa.BigInteger, nullable=False),  # orders the games; `id` breaks ties
    sa.Column("dated", sa.Boolean, nullable=False),  # if not, `played_at` only orders
    # A date, or a time with no zone, in ISO form. It stays true if the user's zone changes.
    sa.Column("local_time", sa.Text),
    sa.Column("result", sa.String(1), nullable=False),
    _details(),
    *_trace(),
    sa.CheckConstraint("result IN ('W', 'L', 'D')", name="result"),
    sa.Index(None, "record_id", "played_at", "id", "result"),  # covers tallies and histories
    sa.Index(None, "record_id", "fingerprint"),
    sa.Index(None, "record_id", "row_mark"),
    sa.Index(None, "entry_id"),
    sqlite_autoincrement=True,
)

carried_totals = sa.Table(
    "carried_totals",
    metadata,
    sa.Column("id", _ID, primary_key=True),
    _belongs_to("record_id", "records"),
    _belongs_to("entry_id", "entries"),
    *_tally(),
    _details(),
    sa.Index(None, "record_id"),
    sa.Index(None, "entry_id"),
    sqlite_autoincrement=True,
)

# Imported games that were removed, so that their file does not bring them back.
removed_games = sa.Table(
    "removed_games",
    metadata,
    sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),  # as in `games`
    _belongs_to("record_id", "records"),
    sa.Column("entry_id", sa.BigInteger, nullable=False),  # the entry goes with its last game
    *_trace(),
    sa.Index(None, "record_id"),
)

# The journal: what can be undone or redone, and the steps that would do so.
acts = sa.Table(
    "acts",
    metadata,
    sa.Column("id", _ID, primary_key=True),
    _belongs_to("record_id", "records"),
    sa.Column("kind", sa.Text, nullable=False),
    sa.Column("games", sa.Integer, nullable=False),  # that it changed or removed
    sa.Column("about", sa.Text, nullable=False),
    sa.Column("entry_id", sa.BigInteger),  # what it added, which is gone while it is undone
    sa.Column("cards", sa.JSON),  # that undoing it took its game off
    sa.Column("undone", sa.Boolean, nullable=False),
    sa.Column("turn", sa.BigInteger, nullable=False),  # orders a record's, as last done or undone
    sa.Column("made_at", sa.BigInteger, nullable=False),  # or last undone or redone
    sa.Column("size", sa.BigInteger, nullable=False),  # with its steps
    sa.Index(None, "record_id"),
    sqlite_autoincrement=True,
)

act_steps = sa.Table(
    "act_steps",
    metadata,
    sa.Column("id", _ID, primary_key=True),
    _belongs_to("act_id", "acts"),
    sa.Column("packed", sa.LargeBinary, nullable=False),
    sa.Index(None, "act_id"),
    sqlite_autoincrement=True,
)

detail_names = sa.Table(
    "detail_names",
    metadata,
    _belongs_to("record_id", "records"),
    sa.Column("number", sa.Integer, nullable=False),
    sa.Column("name", sa.Text, nullable=False),
    sa.PrimaryKeyConstraint("record_id", "number"),
)

detail_values = sa.Table(
    "detail_values",
    metadata,
    _belongs_to("record_id", "records"),
    sa.Column("number", sa.Integer, nullable=False),
    sa.Column("code", sa.Integer, nullable=False),  # from 1, for each name
    sa.Column("text", sa.Text, nullable=False),
    sa.Column("key", sa.BigInteger, nullable=False),  # CRC-32 of its `value_key`
    sa.Column("uses", sa.Integer, nullable=False),  # it goes when no row has it
    sa.PrimaryKeyConstraint("record_id", "number", "code"),
    sa.Index(None, "record_id", "key"),
    sqlite_with_rowid=False,
)

# What a button stands for, where that is too long to ride in the button.
button_states = sa.Table(
    "button_states",
    metadata,
    sa.Column("digest", sa.Text, primary_key=True),
    sa.Column("user_id", sa.BigInteger, nullable=False),
    sa.Column("record_id", _ID, sa.ForeignKey("records.id", ondelete="CASCADE")),
    sa.Column("made_at", sa.BigInteger, nullable=False),
    sa.Column("state", sa.Text, nullable=False),  # JSON
    sa.Index(None, "user_id"),
    sa.Index(None, "record_id"),
)

# The records that a reply's stored Details were read from. However a record or its share ends, the
# database blanks `record_id`, and that ends the text.
button_sources = sa.Table(
    "button_sources",
    metadata,
    sa.Column(
        "digest", sa.Text, sa.ForeignKey("button_states.digest", ondelete="CASCADE"), nullable=False
    ),
    sa.Column("number", sa.Integer, nullable=False),
    sa.Column("record_id", _ID, sa.ForeignKey("records.id", ondelete="SET NULL")),
    sa.Column("server_id", sa.BigInteger),  # if it was read through a share
    sa.PrimaryKeyConstraint("digest", "number"),
    sa.ForeignKeyConstraint(
        ["server_id", "record_id"], ["shares.server_id", "shares.record_id"], ondelete="SET NULL"
    ),
    sa.Index(None, "record_id"),
)

# What a user notes with each game that they log to a record: a `Sheet`.
sheets = sa.Table(
    "sheets",
    metadata,
    _belongs_to("record_id", "records"),
    sa.Column("user_id", sa.BigInteger, nullable=False),
    sa.Column("sheet", sa.JSON, nullable=False),
    sa.PrimaryKeyConstraint("record_id", "user_id"),
    sa.Index(None, "user_id"),
)

fits = sa.Table(
    "fits",
    metadata,
    sa.Column("record_id", _ID, sa.ForeignKey("records.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("edition", sa.Integer, nullable=False),  # of the model
    sa.Column("packed", sa.LargeBinary, nullable=False),
)

previews = sa.Table(
    "previews",
    metadata,
    sa.Column("id", _ID, primary_key=True),
    sa.Column("user_id", sa.BigInteger, nullable=False),
    sa.Column("made_at", sa.BigInteger, nullable=False),
    sa.Column("record_id", _ID, sa.ForeignKey("records.id", ondelete="CASCADE")),
    sa.Column("record_name", sa.Text, nullable=False),  # for a record that is yet to be made
    sa.Column("source", sa.Text, nullable=False),
    sa.Column("keep_repeats", sa.Boolean, nullable=False),
    sa.Column("league", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("batch", sa.LargeBinary, nullable=False),  # from `core.games.packing.pack`
    sa.Column("answers", sa.JSON),
    sqlite_autoincrement=True,
)

uploads = sa.Table(
    "uploads",
    metadata,
    sa.Column("id", _ID, primary_key=True),
    sa.Column("user_id", sa.BigInteger, nullable=False),
    sa.Column("made_at", sa.BigInteger, nullable=False),
    sa.Column("preview_id", _ID, sa.ForeignKey("previews.id", ondelete="CASCADE")),
    sa.Column("state", sa.Text, nullable=False),  # JSON
    sa.Column("content", sa.LargeBinary, nullable=False),
    sqlite_autoincrement=True,
)

import_answers = sa.Table(
    "import_answers",
    metadata,
    _belongs_to("record_id", "records"),
    sa.Column("answers", sa.JSON, nullable=False),
    sa.PrimaryKeyConstraint("record_id"),
)

cards = sa.Table(
    "cards",
    metadata,
    sa.Column("id", _ID, primary_key=True),
    sa.Column("host_id", sa.BigInteger, nullable=False),
    sa.Column("server_id", sa.BigInteger),
    sa.Column("channel_id", sa.BigInteger, nullable=False),
    sa.Column("hidden", sa.Boolean, nullable=False),
    sa.Column("language", sa.Text, nullable=False),
    sa.Column("name", sa.Text),
    *_tally(),  # with `sequence`, the typed record that it starts from
    sa.Column("sequence", sa.Text, nullable=False),
    sa.Column("beta", sa.Double, nullable=False),
    sa.Column("prior_mean", sa.Double, nullable=False),
    sa.Column("first_to", sa.Integer),
    sa.Column("series_wins", sa.Integer, nullable=False),
    sa.Column("series_losses", sa.Integer, nullable=False),
    sa.Column("link", sa.Text, nullable=False),
    sa.Column("record_id", _ID, sa.ForeignKey("records.id", ondelete="SET NULL")),
    sa.Column("last_entry_id", _ID),
    sa.Column("filter", sa.Text),  # which of the record's games it starts from
    sa.Column("opponent", sa.JSON),  # with the forecast against them, as the card started
    sa.Column("unsaved", sa.JSON),  # the games of its series that nothing else here holds
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("posting", sa.Integer, nullable=False),
    sa.Column("message_id", sa.BigInteger),
    sa.Column("locked", sa.Boolean, nullable=False),
    sa.Column("ended", sa.Boolean, nullable=False),
    sa.Column("touched_at", sa.BigInteger, nullable=False),
    *_from_zero("started_at"),
    sa.Index(None, "touched_at"),
    sa.Index(None, "channel_id"),
    sa.Index(None, "host_id"),
    sa.Index(None, "record_id"),
    sqlite_autoincrement=True,
)

cohosts = sa.Table(
    "cohosts",
    metadata,
    _belongs_to("card_id", "cards"),
    sa.Column("user_id", sa.BigInteger, nullable=False),
    sa.Column("trusted", sa.Boolean, nullable=False),  # to change the card's record
    sa.PrimaryKeyConstraint("card_id", "user_id"),
)

card_games = sa.Table(
    "card_games",
    metadata,
    _belongs_to("card_id", "cards"),
    sa.Column("number", sa.Integer, nullable=False),
    sa.Column("result", sa.String(1), nullable=False),
    sa.Column("favourite", sa.String(1)),  # the likelier result, just before the game
    sa.Column("chance", sa.Double),  # of the series, or else of the game, as the card then gave it
    sa.Column("was_locked", sa.Boolean, nullable=False),  # for an undo to restore
    sa.Column("entry_id", _ID, sa.ForeignKey("entries.id", ondelete="SET NULL")),
    sa.Column("pressed_at", sa.BigInteger),  # if by hand, until a game site sends the same game
    sa.PrimaryKeyConstraint("card_id", "number"),
    sa.Index(None, "entry_id"),
)

# A question, an experiment or a quiz's vote: a `Poll`.
polls = sa.Table(
    "polls",
    metadata,
    sa.Column("id", _ID, primary_key=True),
    sa.Column("kind", sa.Text, nullable=False),
    sa.Column("number", sa.Integer, nullable=False),
    sa.Column("asker_id", sa.BigInteger),
    sa.Column("server_id", sa.BigInteger),
    sa.Column("channel_id", sa.BigInteger, nullable=False),
    sa.Column("message_id", sa.BigInteger),
    sa.Column("language", sa.Text, nullable=False),
    sa.Column("text", sa.Text, nullable=False),
    sa.Column("details", sa.JSON, nullable=False),
    sa.Column("rival", sa.Double),
    sa.Column("stage", sa.Text, nullable=False),  # past `closes_at`, an open one is closed
    sa.Column("closes_at", sa.BigInteger),
    sa.Column("outcome", sa.Double),
    sa.Column("settled_at", sa.BigInteger),
    sa.Column("asked_at", sa.BigInteger, nullable=False),
    sa.Column("touched_at", sa.BigInteger, nullable=False),
    sa.Index(None, "server_id", "channel_id"),
    sa.Index(None, "asker_id"),
    sa.Index(None, "stage", "closes_at"),
    sqlite_autoincrement=True,
)

# Every answer of an audience's: to a game on a live card, or to a poll.
guesses = sa.Table(
    "guesses",
    metadata,
    sa.Column("card_id", _ID, sa.ForeignKey("cards.id", ondelete="CASCADE")),
    sa.Column("number", sa.Integer),  # of the card's game, which may be yet to come
    sa.Column("poll_id", _ID, sa.ForeignKey("polls.id", ondelete="CASCADE")),
    sa.Column("user_id", sa.BigInteger, nullable=False),
    sa.Column("username", sa.Text, nullable=False),
    sa.Column("pick", sa.String(1)),  # a result, or a quiz's letter
    sa.Column("chance", sa.Double),  # a forecast, or a prior's mean
    sa.Column("beta", sa.Double),  # a prior's weight
    sa.UniqueConstraint("card_id", "number", "user_id"),
    sa.UniqueConstraint("poll_id", "user_id"),
    sa.Index(None, "user_id"),
)

# A report of one game in a server's league. `core.games.matches` has its states.
matches = sa.Table(
    "matches",
    metadata,
    sa.Column("id", _ID, primary_key=True),
    _belongs_to("record_id", "records"),
    sa.Column("server_id", sa.BigInteger, nullable=False),
    sa.Column("number", sa.Integer, nullable=False),
    sa.Column("state", sa.Text, nullable=False),
    *(  # a mention or a guest's name. In singles, the partners are blank
        sa.Column(seat, sa.Text, nullable=False)
        for seat in ("player", "partner", "opponent", "opponent_partner")
    ),
    sa.Column("result", sa.Text, nullable=False),
    sa.Column("score", sa.Text, nullable=False),
    sa.Column("played", sa.Text, nullable=False),  # in ISO form
    sa.Column("reporter_id", sa.BigInteger),
    sa.Column("reported_at", sa.BigInteger, nullable=False),
    sa.Column("twin_id", sa.BigInteger),
    sa.Column("entry_id", _ID, sa.ForeignKey("entries.id", ondelete="SET NULL")),
    sa.Column("swing", sa.JSON),
    sa.Column("channel_id", sa.BigInteger, nullable=False),
    sa.Column("message_id", sa.BigInteger),
    sa.Column("language", sa.Text, nullable=False),
    sa.Column("contested", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.UniqueConstraint("server_id", "number"),
    sa.Index(None, "record_id", "reported_at"),
    sa.Index(None, "reporter_id", "reported_at"),
    sa.Index(None, "state", "reported_at"),
    sa.Index(None, "entry_id"),
    sqlite_autoincrement=True,
)

match_events = sa.Table(
    "match_events",
    metadata,
    sa.Column("id", _ID, primary_key=True),
    _belongs_to("match_id", "matches"),
    sa.Column("step", sa.Text, nullable=False),
    sa.Column("user_id", sa.BigInteger),
    sa.Column("at", sa.BigInteger, nullable=False),
    sa.Column("was", sa.JSON, nullable=False),
    sa.Index(None, "match_id"),
    sa.Index(None, "user_id"),
    sqlite_autoincrement=True,
)

# Who a name in a league is, so that its later games go to them too.
linked_names = sa.Table(
    "linked_names",
    metadata,
    sa.Column("id", _ID, primary_key=True),
    _belongs_to("record_id", "records"),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("member", sa.Text, nullable=False),  # a mention
    sa.Index(None, "record_id"),
    sqlite_autoincrement=True,
)

# Whom a ladder does not rank: a retired player, or with a blank name all who are not members.
unranked = sa.Table(
    "unranked",
    metadata,
    sa.Column("id", _ID, primary_key=True),
    _belongs_to("record_id", "records"),
    sa.Column("name", sa.Text, nullable=False),
    sa.Index(None, "record_id"),
    sqlite_autoincrement=True,
)

# A change to members' games, as they were told of it: a `Bulletin`.
bulletins = sa.Table(
    "bulletins",
    metadata,
    sa.Column("id", _ID, primary_key=True),
    _belongs_to("record_id", "records"),
    sa.Column("user_id", sa.BigInteger),
    sa.Column("made_at", sa.BigInteger, nullable=False),
    sa.Column("about", sa.Text, nullable=False),
    sa.Column("members", sa.Text, nullable=False),  # mentions, end to end
    sa.Column("disputers", sa.Text, nullable=False),  # the same
    sa.Index(None, "record_id"),
    sqlite_autoincrement=True,
)

# The message that is kept showing a league's ladder.
pins = sa.Table(
    "pins",
    metadata,
    sa.Column("record_id", _ID, sa.ForeignKey("records.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("user_id", sa.BigInteger),  # who is told if it cannot be edited
    sa.Column("channel_id", sa.BigInteger, nullable=False),
    sa.Column("message_id", sa.BigInteger, nullable=False),
    sa.Column("language", sa.Text, nullable=False),
    sa.Index(None, "channel_id"),
)

# A league's tournament: a `Cup`. Its results are the league's matches.
cups = sa.Table(
    "cups",
    metadata,
    sa.Column("id", _ID, primary_key=True),
    _belongs_to("record_id", "records"),
    *(sa.Column(name, sa.JSON, nullable=False) for name in ("rules", "rulings")),
    sa.Column("history", sa.JSON),
    *(sa.Column(name, sa.BigInteger) for name in ("since", "channel_id", "message_id")),
    sa.Column("language", sa.Text),
    sa.UniqueConstraint("record_id"),
    sqlite_autoincrement=True,
)

entrants = sa.Table(
    "entrants",
    metadata,
    sa.Column("id", _ID, primary_key=True),  # in seed order
    _belongs_to("cup_id", "cups"),
    _belongs_to("record_id", "records"),
    *(sa.Column(seat, sa.Text, nullable=False) for seat in ("player", "partner")),  # as in a match
    sa.Column("rating", sa.Double),
    sa.Column("tally", sa.JSON),
    sa.Index(None, "cup_id"),
    sa.Index(None, "record_id"),
    sqlite_autoincrement=True,
)

# A host's links. `core.live.links` has the recipes.
overlays = sa.Table(
    "overlays",
    metadata,
    sa.Column("id", _ID, primary_key=True),
    sa.Column("host_id", sa.BigInteger, nullable=False, unique=True),
    sa.Column("seed", sa.Text, nullable=False),
    sa.Column("view_digest", sa.Text, nullable=False, unique=True),
    sa.Column("hotkeys_digest", sa.Text, nullable=False, unique=True),
    sa.Column("panel_digest", sa.Text, nullable=False, unique=True),
    sa.Column("look", sa.JSON, nullable=False),
    sa.Column("pressed", sa.JSON, nullable=False),  # when each hotkey last counted
    *(sa.Column(name, sa.BigInteger) for name in ("server_id", "asked_at")),  # for its tournament
    sqlite_autoincrement=True,
)

# A record's link to a game site: an `Account`.
accounts = sa.Table(
    "accounts",
    metadata,
    _belongs_to("record_id", "records"),
    sa.Column("site", sa.Text, nullable=False),
    sa.Column("username", sa.Text, nullable=False),
    sa.Column("cursor", sa.JSON, nullable=False),
    sa.Column("syncing", sa.Boolean, nullable=False, server_default=sa.false()),
    *_from_zero("wanted", "added", "failures", "asked_at", "retry_at"),
    sa.Column("progress", sa.Double),
    sa.Column("awaited", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("fault", sa.Text),
    sa.Column("watcher_id", sa.BigInteger),  # who asked for the message that shows its progress
    sa.Column("watcher", sa.JSON),  # that message's id, server, channel and language
    sa.PrimaryKeyConstraint("record_id"),
    sa.Index(None, "syncing"),
)

# Which process may ask a game site, and which is next.
site_turns = sa.Table(
    "site_turns",
    metadata,
    sa.Column("site", sa.Text, primary_key=True),
    *_from_zero("holder", "held_until", "claimant", "claimed_until", "quiet_until"),
)

# The latest announcements, for other processes to read.
changes = sa.Table(
    "changes",
    metadata,
    sa.Column("id", _ID, primary_key=True),
    sa.Column("origin", sa.BigInteger, nullable=False),  # the writer, which has heard already
    sa.Column("kind", sa.Text, nullable=False),
    sa.Column("subject_id", sa.BigInteger, nullable=False),
    sqlite_autoincrement=True,
)

receipts = sa.Table(
    "receipts",
    metadata,
    sa.Column("request", sa.Text, primary_key=True),
    sa.Column("made_at", sa.BigInteger, nullable=False),
)
