"""The card as a message: its buttons, and what each press does."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from commands.kit.context import Context
from commands.kit.language import Language, language_for
from commands.kit.reply import Button, Posting, Reply, Update, action
from commands.kit.wording.problems import explain
from commands.live.standings import standings_button
from commands.live.wording import ScoreView, running_reply
from core.errors import AlreadyDoneError, ShoritsuError
from core.live.cards import Card, Scoreboard
from core.models import Result

if TYPE_CHECKING:
    from core.store.transaction import Store

COPY = 0  # the posting of a private copy, which no repost retires


@action("live")
async def draw(ctx: Context, card_id: int, posting: int) -> Reply:
    def read(store: "Store") -> Reply:
        card = store.cards.by_id(card_id)
        if card is None:
            _ = ctx.language
            return Reply(_("This live card has been erased"))
        _ = language_for(card.setup.language)
        if card.ended:
            view = ScoreView(_, store.scores.of(card))
            headline = _("Ended at {tally} this session", tally=view.session)
            return Reply(headline, label=view.label, language=_)
        if posting not in (card.posting, COPY):
            return Reply(_("This card has moved further down the channel"), language=_)
        return card_reply(store.guesses.scoreboard(card), posting)

    return await ctx.read(read)


@action("live_score", shared=True)
async def score(ctx: Context, card_id: int, posting: int, version: int, result: str) -> Reply:
    return await _press(
        ctx, card_id, posting, lambda store, card: store.scores.add(card, version, Result(result))
    )


@action("live_undo", shared=True)
async def undo(ctx: Context, card_id: int, posting: int, version: int) -> Reply:
    return await _press(ctx, card_id, posting, lambda store, card: store.scores.undo(card, version))


@action("live_lock", shared=True)
async def lock(ctx: Context, card_id: int, posting: int, number: int, locked: bool) -> Reply:
    return await _press(
        ctx, card_id, posting, lambda store, card: store.guesses.lock(card, number, locked=locked)
    )


@action("live_guess", shared=True)
async def guess(ctx: Context, card_id: int, posting: int, number: int, pick: str) -> Reply:
    _ = ctx.language
    confirmation = Reply(
        _("You guessed a win in game {number:,}", number=number)
        if pick == Result.WIN
        else _("You guessed a loss in game {number:,}", number=number),
        [_("You can change it until guessing is locked or the game is scored.")],
        private=True,
    )

    def place(store: "Store", card: Card) -> None:
        store.guesses.place(card, number, Result(pick))

    return await _press(ctx, card_id, posting, place, confirmation)


def card_reply(board: Scoreboard, posting: int) -> Reply:
    _ = language_for(board.score.card.setup.language)
    return replace(running_reply(_, board), buttons=_buttons(_, board, posting))


def posted(ctx: Context, board: Scoreboard) -> Reply:
    """The card as a new message, which is then the one that follows every change."""
    card = board.score.card

    async def remember(message_id: int) -> None:
        await ctx.write(lambda store: store.cards.remember_message(card, message_id))

    posting = Posting(draw.call(card.id, card.posting), remember)
    return replace(card_reply(board, card.posting), posting=posting)


def posted_updates(card: Card, *, urgent: bool = True) -> list[Update]:
    if card.message_id is None:
        return []
    return [Update(draw.call(card.id, card.posting), card.message_id, urgent)]


async def _press(
    ctx: Context,
    card_id: int,
    posting: int,
    change: Callable[["Store", Card], object],
    confirmation: Reply | None = None,
) -> Reply:
    def work(store: "Store") -> Card:
        card = store.cards.running(card_id)
        change(store, card)
        return card

    pressed = Update(draw.call(card_id, posting), urgent=False)
    try:
        card = await ctx.write(work)
    except AlreadyDoneError:
        raise
    except ShoritsuError as error:
        # If an edit was ever lost, every press would be stale until this puts the card right.
        problem = explain(ctx, error)
        return Reply(problem.cause, problem.advice, private=True, updates=[pressed])
    urgent = confirmation is None
    others = posted_updates(card, urgent=urgent) if posting != card.posting else []
    reply = confirmation or Reply("", silent=True)
    return replace(reply, updates=[replace(pressed, urgent=urgent), *others])


def _buttons(_: Language, board: Scoreboard, posting: int) -> list[Button]:
    card, number = board.score.card, board.score.next_number
    state, game = (card.id, posting, card.version), (card.id, posting, number)
    scoring = [
        Button(_("Win"), score.call(*state, Result.WIN), "success"),
        Button(_("Loss"), score.call(*state, Result.LOSS), "danger"),
        Button(_("Draw"), score.call(*state, Result.DRAW)),
        Button(_("Undo"), undo.call(*state)),
    ]
    guessing = [
        Button(_("Guess win"), guess.call(*game, Result.WIN), "primary", row=1),
        Button(_("Guess loss"), guess.call(*game, Result.LOSS), "primary", row=1),
    ]
    others = [
        Button(
            _("Unlock guesses") if card.locked else _("Lock guesses"),
            lock.call(*game, not card.locked),
        ),
        standings_button(_, card),
    ]
    return [
        *(replace(button, row=0) for button in scoring),
        *guessing,
        *(replace(button, row=2) for button in others),
    ]
