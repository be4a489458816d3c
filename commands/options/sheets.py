"""Logs games through a player's sheet, which remembers their deck. For any panel, anywhere."""

from __future__ import annotations

from typing import TYPE_CHECKING

from commands.kit import N_, Language
from commands.options.filters import checked_value, is_blank
from commands.options.suggestions import recent_values
from commands.wording.phrases import shortened
from core.errors import ShoritsuError
from core.games.details import Details, Field, value_key
from core.games.model import Entry, changed
from core.games.roles import OPENINGS, OWN_PICKS, THEIR_PICKS, first_fitting
from core.games.sheet import Sheet
from core.models import Record, Result
from core.parsing.names import SIDES, other_side, side_key

if TYPE_CHECKING:
    from core.store.games.vocabulary import Vocabulary
    from core.store.transaction import Store

_LONGEST_SIDE = 24
_SIDES = {
    "first": N_("1st"),
    "second": N_("2nd"),
    "white": N_("White"),
    "black": N_("Black"),
    "home": N_("Home"),
    "away": N_("Away"),
}


def sheet_for(_: Language, store: Store, record: Record) -> Sheet:
    """Until one is kept, it follows the record's own details, or suits a card game."""
    if kept := store.sheets.of(record):
        return kept
    names, sides = store.vocabulary(record).names(), _sides_used(store, record)
    own = first_fitting(names, OWN_PICKS)
    theirs = first_fitting(names, [*THEIR_PICKS, *OPENINGS, Field.OPPONENT])
    if not (own or theirs):
        return Sheet((_("deck"),), (_("opponent deck"),), sides or (_("first"), _("second")))
    if not theirs:
        theirs = _("opponent deck") if first_fitting(names, OWN_PICKS[:1]) else Field.OPPONENT.value
    sheet = Sheet((own,) if own else (), (theirs,), sides)
    latest = store.games.latest(record, 1, sheet.standing)
    return sheet.filled({name: game[name] for game in latest for name in sheet.standing})


def choices_for(store: Store, record: Record, sheet: Sheet, name: str, most: int) -> list[str]:
    """The latest values first. One that is filled in is always among them."""
    values = recent_values(store, record, name)[:most]
    if (current := sheet.values.get(name)) is None or current in values:
        return values
    others = [one for one in values if value_key(name, one) != value_key(name, current)]
    return [current, *others][:most]


def value_for(vocabulary: Vocabulary, name: str, typed: str) -> str:
    """As the record already spells it."""
    if is_blank(typed):
        return ""
    return vocabulary.holding(typed).get(name) or checked_value(name, typed)


def side_word(_: Language, side: str) -> str:
    """A Japanese word stays, since shogi's 先手 is not a card game's 先攻."""
    ours = _SIDES.get(side_key(side)) if side.isascii() or len(side) == 1 else None
    return _(ours) if ours else shortened(side, _LONGEST_SIDE)


def log_game(store: Store, record: Record, sheet: Sheet, result: Result, more: Details) -> Entry:
    """Saves what is filled in and `more`, scores any live card, and readies the next game."""
    entry = store.scores.log(record, result, changed(sheet.values, more))
    store.sheets.keep(record, sheet.filled(more).for_the_next_game())
    return entry


def take_back(store: Store, record: Record, sheet: Sheet) -> Entry:
    """The last game's opponent is filled in again, so that a wrong result takes one more press."""
    entry = store.entries.of_newest_game(record) if store.results.session(record) else None
    if entry is None or entry.source is not None or entry.results.tally.games > 1:
        raise ShoritsuError(
            "Here I only take back single games from this session, so nothing changed.",
            "To go further back, use {command[record undo]}.",
        )
    store.scores.take_back(record, entry)
    again = {name: entry.details[name] for name in sheet.each_game if name in entry.details}
    store.sheets.keep(record, sheet.filled(again))
    return entry


def _sides_used(store: Store, record: Record) -> tuple[str, ...]:
    used = recent_values(store, record, Field.SIDE)
    if not used:
        return ()
    other = other_side(used[0])
    spelt = (one for one in used[1:] if not other or side_key(one) == side_key(other))
    pair, order = [used[0], next(spelt, other)], {side: at for at, side in enumerate(SIDES)}
    pair.sort(key=lambda side: (order.get(side_key(side), 0), side))
    return tuple(pair) if all(pair) else ()
