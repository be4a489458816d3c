"""The deck and side that a link's results are saved with. They are the host's sheet from /log."""

from dataclasses import dataclass, replace

from commands.kit import Language
from commands.options.columns import field_word
from commands.options.sheets import sheet_for, side_word, value_for
from core.errors import ShoritsuError
from core.games.details import Field
from core.games.roles import find_detail
from core.games.sheet import Sheet
from core.live.cards import Card, Link
from core.logbook.sheets import kept_sheet
from core.models import Record
from core.records import access
from core.store.transaction import Store

_CHOICES = 24


@dataclass(frozen=True)
class Note:
    name: str
    title: str
    value: str
    choices: list[tuple[str, str]]  # each with its label, the latest first
    typed: bool  # whether it also takes any other text


def notes_for(_: Language, store: Store, card: Card) -> list[Note] | None:
    """None if the card saves nothing. Here and below, `store` must be the host's."""
    if (record := _saved_to(store, card)) is None:
        return None
    sheet = _sheet(_, store, record)

    def note(name: str) -> Note:
        if name == Field.SIDE:
            choices = [(side, side_word(_, side)) for side in sheet.sides]
        else:
            choices = [(one, one) for one in store.games.recent_values(record, name)[:_CHOICES]]
        value = sheet.values.get(name, "")
        return Note(name, field_word(_, name), value, choices, typed=name != Field.SIDE)

    return [*map(note, _left_open(card, sheet))]


def fill_in(_: Language, store: Store, card: Card, name: str, typed: str) -> None:
    if record := _saved_to(store, card):
        sheet = _sheet(_, store, record)
        if name in _left_open(card, sheet) and (name != Field.SIDE or typed in ("", *sheet.sides)):
            value = value_for(store.vocabulary(record), name, typed)
            return store.sheets.keep(record, sheet.filled({name: value}))
    raise ShoritsuError(
        "That choice is no longer on the panel.", "Check the panel, and choose again."
    )


def _saved_to(store: Store, card: Card) -> Record | None:
    record = store.cards.record_of(card) if card.link is Link.SAVES else None
    return record if record and access.may_write(access.host_of(card), record) else None


def _sheet(_: Language, store: Store, record: Record) -> Sheet:
    """A hotkey is pressed with no panel in sight, so no deck is guessed for it."""
    return kept_sheet(store, record) or replace(sheet_for(_, store, record), values={})


def _left_open(card: Card, sheet: Sheet) -> list[str]:
    """A card's own filter and opponent settle some details for all its games."""
    asked = sheet.standing + sheet.passing
    return [name for name in asked if not find_detail(name, card.setup.details)]
