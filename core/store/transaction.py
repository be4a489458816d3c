"""The store, as one caller sees it inside one transaction."""

from dataclasses import replace

from core.models import Caller, Record
from core.store import engines
from core.store.anonymising import Anonymiser, Sightings
from core.store.club.bulletins import Bulletins
from core.store.club.cups import Cups
from core.store.club.ladders import Fits, Ladders
from core.store.club.matches import Matches
from core.store.club.members import Members
from core.store.club.names import MemberNames
from core.store.games.corrections import Corrections
from core.store.games.entries import Entries
from core.store.games.imports import Imports
from core.store.games.journal import Journal
from core.store.games.loader import Loader
from core.store.games.results import Results
from core.store.games.seasons import Seasons
from core.store.games.undoing import Acts
from core.store.games.vocabulary import Vocabulary
from core.store.live.cards import Cards
from core.store.live.guesses import Guesses
from core.store.live.overlays import Overlays
from core.store.live.polls import Polls
from core.store.live.scores import Scores
from core.store.live.synced import Synced
from core.store.owners.accounts import Accounts, SiteTurns
from core.store.owners.records import Records
from core.store.owners.servers import Servers
from core.store.owners.users import Sheets, Users
from core.store.queries import Scope
from core.store.space import Space
from core.store.waiting import ButtonStates, Previews, Receipts, Uploads, Waiting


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
        self.journal = Journal(scope)
        self.acts = Acts(scope)
        self.corrections = Corrections(scope)
        self.imports = Imports(scope)
        self.accounts = Accounts(scope)
        self.synced = Synced(scope)
        self.site_turns = SiteTurns(scope)
        self.seasons = Seasons(scope)
        self.waiting = Waiting(scope)
        self.previews = Previews(scope)
        self.uploads = Uploads(scope)
        self.button_states = ButtonStates(scope)
        self.sheets = Sheets(scope)
        self.users = Users(scope)
        self.anonymiser = Anonymiser(scope)
        self.servers = Servers(scope)
        self.cards = Cards(scope)
        self.scores = Scores(scope)
        self.guesses = Guesses(scope)
        self.polls = Polls(scope)
        self.ladders = Ladders(scope)
        self.matches = Matches(scope)
        self.cups = Cups(scope)
        self.members = Members(scope)
        self.member_names = MemberNames(scope)
        self.bulletins = Bulletins(scope)
        self.overlays = Overlays(scope)
        self.receipts = Receipts(scope)
        self.space = Space(scope)
        self.caller = scope.caller
        self.sources = scope.effects.sources
        self._scope = scope

    def acting_as(self, caller: Caller) -> "Store":
        """The same transaction, for someone in whose name the access rules let the caller write."""
        engines.lock(self._scope.connection, caller.user_id)
        return Store(replace(self._scope, caller=caller))

    def forget(self, found: Sightings | None = None) -> None:
        """All that is held about the caller. Search beforehand, if other writers may be waiting."""
        found = found or self.anonymiser.search()
        self.members.forget()
        self.guesses.forget()
        self.polls.forget()
        self.bulletins.forget()
        self.button_states.erase_those_naming_the_caller()
        self.users.forget()
        self.anonymiser.erase(found)

    def vocabulary(self, record: Record) -> Vocabulary:
        return Vocabulary(self._scope, record)
