"""The store, as one caller sees it inside one transaction."""

from core.models import Record
from core.store.accounts import Accounts
from core.store.button_states import ButtonStates
from core.store.cards import Cards
from core.store.claims import Claims
from core.store.corrections import Corrections
from core.store.entries import Entries
from core.store.fits import Fits
from core.store.games import Loader
from core.store.guesses import Guesses
from core.store.imports import Imports
from core.store.ladders import Ladders
from core.store.matches import Matches
from core.store.members import Members
from core.store.overlays import Overlays
from core.store.previews import Previews
from core.store.queries import Scope
from core.store.receipts import Receipts
from core.store.records import Records
from core.store.results import Results
from core.store.scores import Scores
from core.store.seasons import Seasons
from core.store.servers import Servers
from core.store.sheets import Sheets
from core.store.site_turns import SiteTurns
from core.store.synced import Synced
from core.store.uploads import Uploads
from core.store.users import Users
from core.store.vocabulary import Vocabulary


class Store:
    """A `Record` comes only from `records`, which checks that the caller may read it.

    Every method that changes a record checks again that the caller may do so.
    """

    def __init__(self, scope: Scope) -> None:
        self.records = Records(scope)
        self.results = Results(scope)
        self.games = Loader(scope)
        self.fits = Fits(scope)
        self.entries = Entries(scope)
        self.corrections = Corrections(scope)
        self.imports = Imports(scope)
        self.accounts = Accounts(scope)
        self.synced = Synced(scope)
        self.site_turns = SiteTurns(scope)
        self.seasons = Seasons(scope)
        self.previews = Previews(scope)
        self.uploads = Uploads(scope)
        self.button_states = ButtonStates(scope)
        self.sheets = Sheets(scope)
        self.users = Users(scope)
        self.servers = Servers(scope)
        self.cards = Cards(scope)
        self.scores = Scores(scope)
        self.guesses = Guesses(scope)
        self.ladders = Ladders(scope)
        self.matches = Matches(scope)
        self.claims = Claims(scope)
        self.members = Members(scope)
        self.overlays = Overlays(scope)
        self.receipts = Receipts(scope)
        self._scope = scope

    def forget(self) -> None:
        """All that is held about the caller."""
        self.members.forget()
        self.users.forget()

    def vocabulary(self, record: Record) -> Vocabulary:
        return Vocabulary(self._scope, record)
