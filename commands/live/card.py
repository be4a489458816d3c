"""The card as a message: its buttons, and what each press does."""

from collections.abc import Callable
from dataclasses import replace

from commands.kit import Context, Language, language_for
from commands.kit.reply import Button, Call, KeptMessage, Reply, action
from commands.live.standings import standings_button
from commands.live.wording import ScoreView, running_reply
from commands.polls import erase_button
from core.live.cards import Card, Scoreboard, Setup, card_stuck
from core.logbook.saving import score_card, undo_on_card
from core.models import Change, Result
from core.records import access
from core.store.transaction import Store

COPY = 0  # the posting of a private copy, which no repost retires


@action("live")
async def draw(ctx: Context, card_id: int, posting: int) -> Reply:
    def read(store: Store) -> Reply:
        card = store.cards.by_id(card_id)
        if card is None:
            _ = ctx.language
            return Reply(_("This live card has been erased"))
        _ = language_for(card.setup.language)
        if card.ended:
            view = ScoreView.of(_, store.scores.of(card))
            headline = _("Ended at {tally} this session", tally=view.session)
            return Reply(headline, label=view.label, language=_)
        if COPY < posting < card.posting:
            return Reply(_("This card has moved further down the channel"), language=_)
        return card_reply(store.guesses.scoreboard(card), posting)

    return await ctx.read(read)


def _its_card(card_id: int, posting: int, *_others: object) -> Call:
    return draw.call(card_id, posting)


@action("live_score", shared=True, redraw=_its_card)
async def score(ctx: Context, card_id: int, _posting: int, version: int, result: str) -> Reply:
    return await _press(
        ctx, card_id, lambda store, card: score_card(store, card, version, Result(result))
    )


@action("live_undo", shared=True, redraw=_its_card)
async def undo(ctx: Context, card_id: int, _posting: int, version: int) -> Reply:
    return await _press(ctx, card_id, lambda store, card: undo_on_card(store, card, version))


@action("live_lock", shared=True, redraw=_its_card)
async def lock(ctx: Context, card_id: int, _posting: int, number: int, locked: bool) -> Reply:
    return await _press(
        ctx, card_id, lambda store, card: store.guesses.lock(card, number, locked=locked)
    )


@action("live_guess", shared=True, redraw=_its_card)
async def guess(ctx: Context, card_id: int, _posting: int, number: int, pick: str) -> Reply:
    def place(store: Store) -> Setup:
        card = store.cards.running(card_id)
        store.guesses.place(card, number, Result(pick))
        return card.setup

    setup = await ctx.write(place)
    _, shown = ctx.language.for_game(setup.is_shogi), setup.series_start.games + number
    return Reply(
        _("You guessed a win in game {number:,}", number=shown)
        if pick == Result.WIN
        else _("You guessed a loss in game {number:,}", number=shown),
        [_("You can change it until guessing is locked or the game is scored.")],
        buttons=[erase_button(_)],
        private=True,
    )


def card_reply(board: Scoreboard, posting: int) -> Reply:
    _ = language_for(board.score.card.setup.language)
    again = draw.call(board.score.card.id, COPY)
    return replace(running_reply(_, board), buttons=_buttons(_, board, posting), replay=again)


def posted(ctx: Context, board: Scoreboard) -> Reply:
    """The card as a new message, which takes over from any earlier one once it has been sent."""

    def take_over(store: Store, message_id: int, private: bool) -> list[KeptMessage]:
        card = store.cards.by_id(board.score.card.id)
        if card is None:
            return []
        if private and not card.setup.hidden:  # Discord would not let them post in public
            if card.posting:  # so it is only a copy, and the public card stays
                return [KeptMessage(message_id, draw.call(card.id, COPY), ctx.caller)]
            store.cards.hide(card)
        store.cards.post(card, message_id)
        return [replace(old, if_stuck=None) for old in _message_of(card)]

    async def on_posted(message_id: int, private: bool) -> list[KeptMessage]:
        return await ctx.write(lambda store: take_over(store, message_id, private))

    card = board.score.card
    reply = card_reply(board, card.posting + 1)
    return replace(reply, on_posted=on_posted, private=card.setup.hidden)


def kept_messages(changes: set[Change], store: Store) -> list[KeptMessage]:
    return [kept for card in store.cards.affected_by(changes) for kept in _message_of(card)]


def _message_of(card: Card) -> list[KeptMessage]:
    if card.message_id is None:
        return []
    call = draw.call(card.id, card.posting).spoken_in(card.setup.language)
    return [
        KeptMessage(
            card.message_id, call, access.host_of(card), None if card.ended else card_stuck()
        )
    ]


async def _press(ctx: Context, card_id: int, change: Callable[[Store, Card], object]) -> Reply:
    await ctx.write(lambda store: change(store, store.cards.running(card_id)))
    return Reply("", silent=True)


def _buttons(_: Language, board: Scoreboard, posting: int) -> list[Button]:
    card, number = board.score.card, board.score.next_number
    state, game = (card.id, posting, card.version), (card.id, posting, number)
    take_back = Button(_("Undo"), undo.call(*state))
    if board.score.is_decided:
        return [take_back, standings_button(_, card)]
    scoring = [
        Button(_("Win"), score.call(*state, Result.WIN)),
        Button(_("Loss"), score.call(*state, Result.LOSS)),
        Button(_("Draw"), score.call(*state, Result.DRAW)),
        take_back,
    ]
    guessing = [
        Button(_("Guess win"), guess.call(*game, Result.WIN), "success", row=0),
        Button(_("Guess loss"), guess.call(*game, Result.LOSS), "danger", row=0),
    ]
    others = [
        Button(
            _("Unlock guesses") if card.locked else _("Lock guesses"),
            lock.call(*game, not card.locked),
        ),
        standings_button(_, card),
    ]
    return [
        *guessing,
        *(replace(button, row=1) for button in scoring),
        *(replace(button, row=2) for button in others),
    ]
