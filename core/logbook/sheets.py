"""Which details a player is asked for with each game, and what their record calls them."""

from dataclasses import replace

from core.games.details import Field
from core.games.roles import OPENINGS, OWN_PICKS, THEIR_PICKS, first_fitting
from core.games.sheet import Sheet
from core.models import Record
from core.parsing.names import SIDES, other_side, side_key
from core.store.transaction import Store


def kept_sheet(store: Store, record: Record) -> Sheet | None:
    """The caller's, in the names that the record has since come to use."""
    sheet = store.sheets.of(record)
    return sheet and sheet.renamed(store.vocabulary(record).names())


def clear_passing_details(store: Store, record: Record) -> None:
    """An opponent's deck or a side that was left filled in is not a new session's."""
    if sheet := kept_sheet(store, record):
        store.sheets.keep(record, sheet.for_the_next_game())


def usual_sheet(store: Store, record: Record, for_cards: Sheet) -> Sheet:
    """One that follows the record's own details, or else the one for a card game."""
    names, sides = store.vocabulary(record).names(), _sides_used(store, record)
    own = first_fitting(names, OWN_PICKS)
    theirs = first_fitting(names, [*THEIR_PICKS, *OPENINGS, Field.OPPONENT])
    if not (own or theirs):
        return replace(for_cards, sides=sides or for_cards.sides)
    if not theirs:
        has_decks = first_fitting(names, OWN_PICKS[:1])
        theirs = for_cards.each_game[0] if has_decks else Field.OPPONENT.value
    sheet = Sheet((own,) if own else (), (theirs,), sides)
    latest = store.games.latest(record, 1, sheet.standing)
    return sheet.filled({name: game[name] for game in latest for name in sheet.standing})


def _sides_used(store: Store, record: Record) -> tuple[str, ...]:
    used = store.games.recent_values(record, Field.SIDE)
    if not used:
        return ()
    other = other_side(used[0])
    spelt = (one for one in used[1:] if not other or side_key(one) == side_key(other))
    pair, order = [used[0], next(spelt, other)], {side: at for at, side in enumerate(SIDES)}
    pair.sort(key=lambda side: (order.get(side_key(side), 0), side))
    return tuple(pair) if all(pair) else ()
