"""One game, opened from /record history's menu, with the buttons that fix or remove it."""

from dataclasses import replace

from commands.kit import N_, Context, Language
from commands.kit.buttons import stamp
from commands.kit.reply import Button, Call, Form, Input, Reply, action
from commands.options.columns import field_word
from commands.options.selecting import ButtonState, read_past, when_text
from commands.options.sheets import sheet_for, value_for
from commands.record.editing import Correction, edit_one
from commands.record.removing import game_stamp, remove_game
from commands.record.wording import game_text
from commands.wording.phrases import record_label
from core.games.details import PLAYERS, SCORES, Field, with_both_sides
from core.games.model import Game
from core.limits import MAX_DETAIL_LENGTH
from core.models import Record, Result
from core.parsing.text import tidy
from core.records import access
from core.store.games.loader import SavedGame
from core.store.transaction import Store

_QUESTIONS = 5  # as many as a form holds
_MAKE_IT = {
    Result.WIN: N_("Make it a win"),
    Result.LOSS: N_("Make it a loss"),
    Result.DRAW: N_("Make it a draw"),
}

# Each action ends in the history's page and its selection, to which Back returns.


@action("game")
async def open_game(
    ctx: Context, record_id: int, game_id: int, page: int, kept: ButtonState
) -> Reply:
    _ = ctx.language

    def read(store: Store) -> Reply:
        record, saved = _found(store, record_id, game_id)
        which = record_id, game_id
        buttons = [
            Button(_(label), set_result.call(*which, result, page, kept), row=0)
            for result, label in _MAKE_IT.items()
            if result != saved.game.result
        ]
        removal = remove.call(*which, game_stamp(record, saved), page, kept)
        buttons.append(Button(_("Edit…"), ask_changes.call(*which, page, kept), row=1))
        buttons.append(Button(_("Remove"), removal, "danger", row=1))
        hint = N_("{edit} changes anything that the form does not have.")
        return Reply(
            _("Game {number:,}", number=saved.number),
            [game_text(_, saved.game)],
            notes=[_(hint, edit=ctx.syntax.command("record edit"))],
            label=record_label(ctx, record),
            buttons=buttons,
        )

    return _with_back(_, await ctx.read(read), record_id, page, kept)


@action("game_result")
async def set_result(
    ctx: Context, record_id: int, game_id: int, result: str, page: int, kept: ButtonState
) -> Reply:
    def work(store: Store) -> Reply:
        record, saved = _found(store, record_id, game_id)
        return edit_one(ctx, store, record, saved, Correction({}, Result(result), None))

    return _with_back(ctx.language, await ctx.write(work), record_id, page, kept)


@action("game_form")
async def ask_changes(
    ctx: Context, record_id: int, game_id: int, page: int, kept: ButtonState
) -> Reply:
    _ = ctx.language

    def read(store: Store) -> Reply:
        record, saved = _found(store, record_id, game_id)
        questions = [
            Input(key, field_word(_, name), None, now, required=False, longest=MAX_DETAIL_LENGTH)
            for key, (name, now) in [*_editable(_, store, record, saved.game).items()][:_QUESTIONS]
        ]
        submit = take_changes.call(record_id, game_id, page, kept)
        return Reply(_("Game {number:,}", number=saved.number), form=Form(questions, submit))

    return await ctx.read(read)


@action("game_edit")
async def take_changes(
    ctx: Context, record_id: int, game_id: int, page: int, kept: ButtonState
) -> Reply:
    _ = ctx.language

    def work(store: Store) -> Reply | None:
        record, saved = _found(store, record_id, game_id)
        typed = {
            name: tidy(ctx.filled[key])
            for key, (name, now) in _editable(_, store, record, saved.game).items()
            if tidy(ctx.filled.get(key, now)) != tidy(now)
        }
        day, vocabulary = typed.pop(Field.DATE, None), store.vocabulary(record)
        details = {name: value_for(vocabulary, name, text) for name, text in typed.items()}
        if not (details or day):
            return None
        played = read_past(ctx, store.users.clock(), day) if day else None
        details = with_both_sides(details) if record.league else details
        return edit_one(ctx, store, record, saved, Correction(details, None, played))

    if reply := await ctx.write(work):
        return _with_back(_, reply, record_id, page, kept)
    return await open_game.run(ctx, record_id, game_id, page, kept)


@action("game_remove")
async def remove(
    ctx: Context, record_id: int, game_id: int, seen: int, page: int, kept: ButtonState
) -> Reply:
    """The opened game is its own confirmation."""
    reply = await remove_game.run(ctx, record_id, game_id, seen)
    return _with_back(ctx.language, reply, record_id, page, kept)


def _found(store: Store, record_id: int, game_id: int) -> tuple[Record, SavedGame]:
    record = store.records.by_id(record_id)
    access.require_write(store.caller, record)
    return record, store.games.by_id(record, game_id)


def _editable(_: Language, store: Store, record: Record, game: Game) -> dict[str, tuple[str, str]]:
    """Each name and its value, by a form's key. What is likeliest to be wrong comes first."""
    names: list[str]
    if record.league:
        names = [*PLAYERS, *(name for name in (*SCORES, Field.SIDE) if game[name])]
    else:
        sheet = sheet_for(_, store, record)
        names = [*sheet.passing, *sheet.standing]
        names += (name for name in game.details if name != Field.SEASON)
    values = {str(name): game[name] for name in names}
    values[Field.DATE.value] = when_text(game.played) if game.played else ""
    return {str(stamp(name)): (name, value) for name, value in values.items()}


def _with_back(_: Language, reply: Reply, record_id: int, page: int, kept: ButtonState) -> Reply:
    # By its name, since the history imports this module.
    back = Button(_("Back to the list"), Call("history", (record_id, page, kept)))
    row = max((button.row or 0 for button in reply.buttons), default=0)
    return replace(reply, buttons=[*reply.buttons, replace(back, row=row or None)])
