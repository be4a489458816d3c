"""What a link shows and does. Its secret stands in for the host, and is checked at every use."""

import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from commands.kit import Context, Language, language_for
from commands.live import hosting
from commands.live.scene import Scene, scene_of
from commands.live.title import TitleOdds
from commands.live.wording import running_reply
from commands.options.columns import field_word
from commands.options.sheets import sheet_for, side_word, value_for
from core.errors import AlreadyDoneError, ShoritsuError
from core.games.details import Field
from core.games.roles import find_detail
from core.games.sheet import Sheet
from core.live.cards import Card, card_moved_on
from core.live.links import Hotkey, Look, Overlay, Secret
from core.logbook.saving import score_card, undo_on_card
from core.logbook.sheets import kept_sheet
from core.models import Record, Result
from core.records import access
from core.store.transaction import Store

T = TypeVar("T")
_CHOICES = 24


@dataclass(frozen=True)
class Opened:
    secret: Secret
    overlay: Overlay
    card: Card | None

    @property
    def language(self) -> str | None:
        return self.overlay.look.language or (self.card.setup.language if self.card else None)


@dataclass(frozen=True)
class Showing:
    look: Look
    scene: Scene | None
    title: TitleOdds | None = None  # added afterwards, and only for its layout


def opened_by(secret: Secret, store: Store) -> Opened:
    overlay = store.overlays.opened_by(secret)
    return Opened(secret, overlay, store.cards.on_air(overlay.host_id))


def showing(link: Opened, store: Store) -> Showing:
    if link.card is None:
        return Showing(link.overlay.look, None)
    board = store.guesses.scoreboard(link.card)
    return Showing(link.overlay.look, scene_of(language_for(link.language or "en"), board))


def figures(card: Card | None, store: Store) -> dict[str, object]:
    if card is None:
        return {"running": False}
    reply = running_reply(language_for(card.setup.language), store.guesses.scoreboard(card))
    return {"running": True, "locked": card.locked, **reply.data}


async def press_hotkey(ctx: Context, link: Opened, key: Hotkey) -> dict[str, object]:
    now = time.time()  # before any wait, so that a queue cannot part a press from its repeat

    def work(store: Store, overlay: Overlay, card: Card) -> dict[str, object]:
        counted = not overlay.repeats(key, now)
        if counted:
            card = _carry_out(store, card, key)
            store.overlays.note_press(overlay, key, now)
        return {"counted": counted, **figures(card, store)}

    return await _on_the_card(ctx, link, work)


async def press_button(
    ctx: Context, link: Opened, button: str, seen: tuple[int, int], receipt: str | None
) -> None:
    """`seen` is the card and the version that the panel was showing.

    A press that got no answer is sent again with the same `receipt`, and is told that it counted.
    """

    def work(store: Store, _overlay: Overlay, card: Card) -> None:
        if seen != (card.id, card.version):
            raise card_moved_on()
        if button == "end":
            store.scores.end(card)
        elif button == "unlock":
            store.cards.change(card, locked=False)
        else:
            _carry_out(store, card, Hotkey(button))

    with suppress(AlreadyDoneError):
        await _on_the_card(ctx, link, work, receipt)


async def note(
    ctx: Context, link: Opened, seen: tuple[int, int | None], name: str, value: str
) -> None:
    def work(store: Store, _overlay: Overlay, card: Card) -> int:
        if seen[0] != card.id:
            raise card_moved_on()
        _fill_in(ctx.language, store, card, name, value)
        return card.version

    if seen[1] not in (await _on_the_card(ctx, link, work), None):
        raise ShoritsuError(
            "The score changed before that arrived, so it is filled in for the next game.",
            "If it was for the last game, press Undo, fill it in and score the game again.",
        )


async def start(ctx: Context, link: Opened, **options: object) -> None:
    if link.card:
        raise ShoritsuError("Your card is already running.", "End it before you start another.")
    await hosting.start.run(_in_no_channel(ctx, link), **options)


async def restyle(ctx: Context, link: Opened, changes: Mapping[str, Any]) -> None:
    def work(store: Store) -> None:
        store.overlays.set_look(replace(store.overlays.opened_by(link.secret).look, **changes))

    await _in_no_channel(ctx, link).write(work)


def _in_no_channel(ctx: Context, link: Opened) -> Context:
    return replace(ctx, caller=access.in_no_channel(link.overlay.host_id, ctx.caller.likely_zone))


async def _on_the_card(
    ctx: Context,
    link: Opened,
    work: Callable[[Store, Overlay, Card], T],
    receipt: str | None = None,
) -> T:
    card = link.card

    def checked(store: Store) -> T:
        if receipt:  # first, since the card may have ended since
            store.receipts.take(f"panel {receipt}")
        if card is None:
            raise ShoritsuError(
                "You have no live card running, so nothing was counted.",
                "Start one on the panel, or with {command[live start]}. "
                "A private card is left out.",
            )
        return work(store, store.overlays.opened_by(link.secret), store.cards.running(card.id))

    host = access.host_of(card) if card else access.in_no_channel(link.overlay.host_id)
    return await ctx.backend.write(host, checked)


def _carry_out(store: Store, card: Card, key: Hotkey) -> Card:
    if key is Hotkey.LOCK:
        return store.cards.change(card, locked=True)
    record = store.cards.saved_to(card)
    if record and not _hosts_own(store, card):
        raise ShoritsuError(
            "A link can't show that you manage the server, so it can't add to {name}.",
            "Score on the card in Discord, or start one from a record that you made.",
            name=record.name,
        )
    if key is Hotkey.UNDO:
        return undo_on_card(store, card, card.version)
    return score_card(store, card, card.version, Result[key.name])


@dataclass(frozen=True)
class Note:
    name: str
    title: str
    value: str
    choices: list[tuple[str, str]]  # each with its label, the latest first
    typed: bool  # whether it also takes any other text


def notes_for(_: Language, store: Store, card: Card) -> list[Note] | None:
    """None if the card saves nothing. Here and below, `store` must be the host's."""
    if (record := _hosts_own(store, card)) is None:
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


def _fill_in(_: Language, store: Store, card: Card, name: str, typed: str) -> None:
    if record := _hosts_own(store, card):
        sheet = _sheet(_, store, record)
        if name in _left_open(card, sheet) and (name != Field.SIDE or typed in ("", *sheet.sides)):
            value = value_for(store.vocabulary(record), name, typed)
            return store.sheets.keep(record, sheet.filled({name: value}))
    raise ShoritsuError(
        "That choice is no longer on the panel.", "Check the panel, and choose again."
    )


def _hosts_own(store: Store, card: Card) -> Record | None:
    """The record that it saves to, if a link may change that."""
    record = store.cards.saved_to(card)
    return record if record and access.may_write(access.host_of(card), record) else None


def _sheet(_: Language, store: Store, record: Record) -> Sheet:
    """A hotkey is pressed with no panel in sight, so no deck is guessed for it."""
    return kept_sheet(store, record) or replace(sheet_for(_, store, record), values={})


def _left_open(card: Card, sheet: Sheet) -> list[str]:
    """A card's own filter and opponent settle some details for all its games."""
    asked = dict.fromkeys(sheet.standing + sheet.passing)
    return [name for name in asked if not find_detail(name, card.setup.details)]
