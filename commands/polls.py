"""What a question, an experiment and a quiz's vote share: a kept card, and a private receipt."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Concatenate, ParamSpec

from commands.kit import Context, Language, language_for
from commands.kit.reply import Action, Button, Call, KeptMessage, Reply, action
from commands.wording.numbers import percent
from commands.wording.phrases import shortened
from core.errors import ShoritsuError
from core.models import NOBODY, Change
from core.parsing.numbers import amount, number
from core.parsing.text import fold
from core.polls.model import Poll, PollKind
from core.records import access
from core.store.transaction import Store

P = ParamSpec("P")
_Run = Callable[Concatenate[Context, P], Awaitable[Reply]]

_LONGEST_NAME = 32


class PollCard:
    """One kind of poll as a message, which `show` lays out in the poll's own language."""

    def __init__(self, kind: PollKind, show: Callable[[Language, Store, Poll], Reply]) -> None:
        self._kind, self._show = kind, show
        self.draw = action(_drawing(kind, 0).action)(self._draw)

    def action(self, name: str) -> Callable[[_Run[P]], Action[P]]:
        """For a press that changes the card. Its first argument is the poll's id."""
        return action(name, shared=True, redraw=lambda poll_id, *_: _drawing(self._kind, poll_id))

    def posted(self, ctx: Context, store: Store, poll: Poll) -> Reply:
        """The card as a new message. It replaces any earlier one, or else is a private copy."""

        def take_over(store: Store, message_id: int) -> list[KeptMessage]:
            if (current := store.polls.find(poll.id)) is None:
                return []
            store.polls.change(current, message_id=message_id)
            return [
                replace(old, draw=moved.call().spoken_in(poll.language)) for old in _kept(current)
            ]

        async def on_posted(message_id: int, private: bool) -> list[KeptMessage]:
            if private:
                return _kept(replace(poll, message_id=message_id))
            return await ctx.write(lambda store: take_over(store, message_id))

        is_a_copy = poll.message_id is not None and not access.may_settle(ctx.caller, poll)
        return replace(self._reply(ctx, store, poll), on_posted=on_posted, private=is_a_copy)

    async def _draw(self, ctx: Context, poll_id: int) -> Reply:
        def read(store: Store) -> Reply:
            if poll := store.polls.find(poll_id):
                return self._reply(ctx, store, poll)
            _ = ctx.language
            return Reply(_("This card has been erased"))

        return await ctx.read(read)

    def _reply(self, ctx: Context, store: Store, poll: Poll) -> Reply:
        _ = language_for(poll.language) if ctx.has_menus else ctx.language  # a terminal's own
        return replace(self._show(_, store, poll), language=_)


@action("poll_moved")
async def moved(ctx: Context) -> Reply:
    _ = ctx.language
    return Reply(_("This card has moved further down the channel"))


def kept_messages(changes: set[Change], store: Store) -> list[KeptMessage]:
    return [kept for poll in store.polls.affected_by(changes) for kept in _kept(poll)]


def _kept(poll: Poll) -> list[KeptMessage]:
    if poll.message_id is None:
        return []
    viewer = replace(NOBODY, server_id=poll.server_id, channel_id=poll.channel_id)
    draw = _drawing(poll.kind, poll.id).spoken_in(poll.language)
    return [KeptMessage(poll.message_id, draw, viewer)]


def _drawing(kind: PollKind, poll_id: int) -> Call:
    return Call(f"poll_{kind}", (poll_id,))


def require_public(ctx: Context) -> None:
    if ctx.private:
        raise ShoritsuError(
            "That is for the whole channel to answer.",
            "Leave {option[private]} out. To do it alone, use a direct message to me.",
        )


async def change(ctx: Context, poll_id: int, step: Callable[[Store, Poll], object]) -> Reply:
    """For a press whose whole answer is the redrawn card."""
    await ctx.write(lambda store: step(store, store.polls.by_id(poll_id)))
    return Reply("", silent=True)


def receipt(_: Language, headline: str, *lines: str) -> Reply:
    return Reply(headline, lines, buttons=[erase_button(_)], private=True)


@action("erase_guesses")
async def erase_guesses(ctx: Context) -> Reply:
    """A guesser may never have installed the app, and so have no /forget."""
    _ = ctx.language
    await ctx.write(lambda store: store.guesses.forget())
    return Reply(_("Erased your name and your guesses from every live card, question and lesson"))


def erase_button(_: Language) -> Button:
    return Button(_("Erase all my guesses"), erase_guesses.call())


def read_percentage(typed: str) -> float:
    """`65`, `65%` or `0.65`."""
    bare = number(typed)
    chance = bare / 100 if bare is not None and bare >= 1 else amount(fold(typed))
    if chance is None or not 0 <= chance <= 1:
        raise ShoritsuError(
            "I can't read {text} as a chance.",
            "Give a percentage from 0 to 100, such as 65.",
            text=typed,
        )
    return abs(chance)


def stated(chance: float) -> str:
    """A chance that someone gave, with no decimal unless it has one."""
    return percent(chance, 0 if round(100 * chance, 6).is_integer() else 1, exact=True)


def member_name(_: Language, username: str) -> str:
    return shortened(username, _LONGEST_NAME) or _("You")  # the terminal's user has none
