"""What a link shows and does. Its secret stands in for the host, and is checked at every use."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeVar

from commands.kit import Context, language_for
from commands.live import hosting, noting
from commands.live.scene import Scene, scene_of
from commands.live.wording import running_reply
from core.errors import ShoritsuError
from core.live.cards import Card, Link
from core.live.errors import card_moved_on
from core.live.links import Hotkey, Secret
from core.live.overlays import Look, Overlay
from core.logbook.saving import score_card, undo_on_card
from core.models import Result
from core.records import access
from core.store.transaction import Store

T = TypeVar("T")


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


async def press_button(ctx: Context, link: Opened, button: str, seen: tuple[int, int]) -> None:
    """`seen` is the card and the version that the panel was showing."""

    def work(store: Store, _overlay: Overlay, card: Card) -> None:
        if seen != (card.id, card.version):
            raise card_moved_on()
        if button == "end":
            store.scores.end(card)
        elif button == "unlock":
            store.cards.change(card, locked=False)
        else:
            _carry_out(store, card, Hotkey(button))

    await _on_the_card(ctx, link, work)


async def note(ctx: Context, link: Opened, card_id: int, name: str, value: str) -> None:
    def work(store: Store, _overlay: Overlay, card: Card) -> None:
        if card_id != card.id:
            raise card_moved_on()
        noting.fill_in(ctx.language, store, card, name, value)

    await _on_the_card(ctx, link, work)


async def start(ctx: Context, link: Opened, **options: object) -> None:
    if link.card:
        raise ShoritsuError("Your card is already running.", "End it before you start another.")
    await hosting.start.run(_in_no_channel(ctx, link), **options)


async def restyle(ctx: Context, link: Opened, look: Look) -> None:
    def work(store: Store) -> None:
        store.overlays.opened_by(link.secret)
        store.overlays.set_look(look)

    await _in_no_channel(ctx, link).write(work)


def _in_no_channel(ctx: Context, link: Opened) -> Context:
    return replace(ctx, caller=access.in_no_channel(link.overlay.host_id, ctx.caller.likely_zone))


async def _on_the_card(ctx: Context, link: Opened, work: Callable[[Store, Overlay, Card], T]) -> T:
    if (card := link.card) is None:
        raise ShoritsuError(
            "You have no live card running, so nothing was counted.",
            "Start one on the panel, or with {command[live start]}. A private card is left out.",
        )

    def checked(store: Store) -> T:
        return work(store, store.overlays.opened_by(link.secret), store.cards.running(card.id))

    return await ctx.backend.write(access.host_of(card), checked)


def _carry_out(store: Store, card: Card, key: Hotkey) -> Card:
    if key is Hotkey.LOCK:
        return store.cards.change(card, locked=True)
    record = store.cards.record_of(card) if card.link is Link.SAVES else None
    if record and not access.may_write(access.host_of(card), record):
        raise ShoritsuError(
            "A link can't show that you manage the server, so it can't add to {name}.",
            "Score on the card in Discord, or start one from a record that you made.",
            name=record.name,
        )
    if key is Hotkey.UNDO:
        return undo_on_card(store, card, card.version)
    return score_card(store, card, card.version, Result[key.name])
