"""The store, as one caller sees it inside one transaction."""

import sqlalchemy as sa

from core.models import Caller
from core.store.cards import Cards
from core.store.columns import Columns
from core.store.entries import Entries
from core.store.games import Games
from core.store.guesses import Guesses
from core.store.previews import Previews
from core.store.receipts import Receipts
from core.store.records import Records
from core.store.results import Results
from core.store.rivals import Rivals
from core.store.scores import Scores
from core.store.seasons import Seasons
from core.store.users import Users


class Store:
    """A `Record` comes only from `records`, which checks that the caller may read it.

    Every method that changes a record checks again that the caller may do so.
    """

    def __init__(self, connection: sa.Connection, caller: Caller) -> None:
        self.caller = caller
        self.erased = False  # whether something was removed that must leave no trace on disk
        self.records = Records(self, connection)
        self.results = Results(self, connection)
        self.games = Games(self, connection)
        self.columns = Columns(self, connection)
        self.entries = Entries(self, connection)
        self.seasons = Seasons(self, connection)
        self.previews = Previews(self, connection)
        self.rivals = Rivals(self, connection)
        self.users = Users(self, connection)
        self.cards = Cards(self, connection)
        self.scores = Scores(self, connection)
        self.guesses = Guesses(self, connection)
        self.receipts = Receipts(self, connection)
        self._connection = connection

    def acting_as(self, caller: Caller) -> "Store":
        """The same transaction, for a caller whom `core.records.access` has named."""
        return Store(self._connection, caller)
