"""The one path that saves a player's games or takes them back, and keeps live cards in step."""

from datetime import date

from core.club.claims import keeping_matches_true
from core.errors import ShoritsuError
from core.games.details import Details
from core.games.model import Act, Entry, changed
from core.games.roles import find_detail
from core.games.sheet import Sheet
from core.limits import MAX_LIVE_GAMES
from core.live.cards import Card, card_moved_on
from core.logbook.sheets import kept_sheet
from core.models import History, Record, Result
from core.records import access
from core.store.transaction import Store


def save_games(
    store: Store,
    record: Record,
    results: History,
    details: Details,
    played: date | None = None,
    *,
    sheet: Sheet | None = None,
    card: Card | None = None,
) -> Entry:
    """One game that has just been played is also scored on the caller's cards that it belongs on.

    With a `sheet`, what is filled in is saved too, and the sheet is readied for the next game.
    A `card` lends its host's right to write, and the details that all of its games have.
    """
    writer = _through(store, card, record) if card else store
    if sheet:
        writer.sheets.keep(record, sheet.filled(details).for_the_next_game())
        details = changed(sheet.values, details)
    if card:
        fixed = card.setup.details
        details = {name: details[name] for name in details if not find_detail(name, fixed)} | fixed
    is_live = len(results.sequence) == results.tally.games == 1 and played is None
    cards = store.cards.saving_to(record) if is_live else []
    scores = [store.scores.of(one) for one in cards if one.setup.admits(details)]
    entry = writer.entries.add(record, results, details, played)
    for score in scores:
        store.scores.append(score, Result(results.sequence), entry.id)
    return entry


def undo(
    store: Store, record: Record, act: Act, *, refill: bool = False, card: Card | None = None
) -> Act:
    """Reverse an act. What it added also leaves each of the caller's cards whose last game it is.

    With `refill`, its opponent and side are filled in again, so a wrong result takes two presses.
    """
    writer, entry = _through(store, card, record) if card else store, act.entry
    cards = [
        one
        for one in store.cards.saving_to(record)
        if entry and store.scores.last_entry_id(one) == entry.id
    ]
    for one in cards:
        store.scores.drop_last(one)
    with keeping_matches_true(writer, record, act, undoing=True):
        undone = writer.acts.undo(record, act, on_cards=[one.id for one in cards])
    if refill and entry and (sheet := kept_sheet(writer, record)):
        again = {name: entry.details.get(name, "") for name in sheet.passing}
        writer.sheets.keep(record, sheet.filled(again))
    return undone


def redo(store: Store, record: Record, act: Act) -> Act:
    """Bring an act back, with its place on the cards that it was taken off."""
    scores = [store.scores.of(one) for one in store.cards.saving_to(record) if one.id in act.cards]
    with keeping_matches_true(store, record, act, undoing=False):
        redone = store.acts.redo(record, act)
    for score in scores:
        if redone.entry:
            store.scores.append(score, Result(redone.entry.results.sequence), redone.entry.id)
    return redone


def score_card(store: Store, card: Card, version: int, result: Result) -> Card:
    """`version` is the one that the scorer saw, so that two presses on one state count once."""
    record = _saved_to(store, card, version)
    score = store.scores.of(card)
    if score.is_decided:
        raise ShoritsuError(
            "The series is over, so that game was not counted.",
            "Undo its last game if that was wrong, or end the session and start another.",
        )
    if score.next_number > MAX_LIVE_GAMES:
        raise ShoritsuError(
            "A live card holds up to {limit:,} games, so that one was not counted.",
            "Close it with {command[live end]}, and start another.",
            limit=MAX_LIVE_GAMES,
        )
    if record:
        sheet = kept_sheet(_through(store, card, record), record)
        save_games(store, record, History(sequence=result), {}, sheet=sheet, card=card)
    else:
        store.scores.append(score, result, None)
    return store.cards.running(card.id)


def undo_on_card(store: Store, card: Card, version: int) -> Card:
    record, entry_id = _saved_to(store, card, version), store.scores.last_entry_id(card)
    if record and (act := store.acts.of_entry(record, entry_id or 0)):
        undo(store, record, act, refill=True, card=card)
    else:  # it saves nothing, or the game is out of the record already
        store.scores.drop_last(card)
    return store.cards.running(card.id)


def _saved_to(store: Store, card: Card, version: int) -> Record | None:
    """Call this before changing the card: its record's owner takes the locks in that order."""
    access.require_scorer(store.cards.role(card))
    record = store.cards.saved_to(card)
    if record:
        _through(store, card, record)
    if version != card.version:
        raise card_moved_on()
    return record and store.cards.record_of(card)  # it may have been deleted during the wait


def _through(store: Store, card: Card, record: Record) -> Store:
    role = store.cards.role(card)
    return store.acting_as(access.writer_through_card(store.caller, role, card, record))
