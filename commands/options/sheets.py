"""A player's sheet as every panel offers it, and the values that are typed into it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from commands.kit import N_, Language
from commands.options.filters import checked_value, is_blank
from commands.wording.phrases import shortened
from core.games.details import value_key
from core.games.sheet import Sheet
from core.logbook.sheets import kept_sheet, usual_sheet
from core.models import Record
from core.parsing.names import side_key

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
    for_cards = Sheet((_("deck"),), (_("opponent deck"),), (_("first"), _("second")))
    return kept_sheet(store, record) or usual_sheet(store, record, for_cards)


def choices_for(store: Store, record: Record, sheet: Sheet, name: str, most: int) -> list[str]:
    """The latest values first. One that is filled in is always among them."""
    values = store.games.recent_values(record, name)[:most]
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
