"""The panel's buttons, menus and forms.

What is filled in is stored, and no button holds it. So a press means the same whether or not the
message has caught up with the one before, and a user's presses are written in the order they came.
"""

from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace

from commands.kit import N_, Context, Language
from commands.kit.buttons import stamp
from commands.kit.reply import Button, Call, Form, Input, Menu, Reply, Style, action
from commands.loading.recaps import recap_button
from commands.log.editing import Editor
from commands.log.status import result_label, status
from commands.options.columns import field_word
from commands.options.sheets import choices_for, sheet_for
from commands.wording.phrases import shortened
from core.errors import NotYourRecordError, ShoritsuError
from core.games.details import Details, Field, value_key
from core.games.roles import COINS, OPENINGS, THEIR_PICKS, first_fitting
from core.games.sheet import Sheet
from core.logbook import saving
from core.logbook.saving import save_games
from core.models import History, Record, Result
from core.parsing.names import find_name, side_key
from core.store.transaction import Store

_ROWS, _ROW_LENGTH = 5, 5  # of a message
_FEW_VALUES = 4  # which have a button each, and need no menu
_CHOICES = 24  # and one for none
_LONGEST_SHORTCUT, _RECENT_GAMES = 14, 100
_COIN_FACES = ("heads", "tails"), ("表", "裏")
_PLAIN: dict[Result, tuple[str, Style]] = {
    Result.WIN: (N_("Win"), "success"),
    Result.LOSS: (N_("Loss"), "danger"),
    Result.DRAW: (N_("Draw"), "secondary"),
}


@action("log")
async def draw(ctx: Context, record_id: int) -> Reply:
    _ = ctx.language
    with suppress(NotYourRecordError):
        return await ctx.read(lambda store: panel_reply(ctx, store, store.records.by_id(record_id)))
    return Reply(_("This record has been deleted"))


def _its_panel(record_id: int, *_others: object) -> Call:
    return draw.call(record_id)


@action("log_game", redraw=_its_panel)
async def score(ctx: Context, record_id: int, result: str, side: int | None) -> Reply:
    def change(store: Store, record: Record, sheet: Sheet) -> None:
        typed = Editor(ctx.language, store, record).ratings_in(ctx.filled) if ctx.filled else {}
        played = {} if side is None or not sheet.sides else {Field.SIDE.value: sheet.sides[side]}
        is_bare = not (typed or sheet.values.keys() & sheet.passing)
        if is_bare and _was_just_logged(store, record, result, played):
            raise ShoritsuError(
                "That looked like a double tap, so the game was saved once.",
                "If you won or lost another the same way, press again.",
            )
        save_games(store, record, History(sequence=Result(result)), played | typed, sheet=sheet)

    return await _press(ctx, record_id, change)


@action("log_rated")
async def ask_ratings(ctx: Context, record_id: int, result: str, side: int | None) -> Reply:
    """The form saves the game, so that one Undo takes back both."""
    _ = ctx.language
    questions = await _questions(ctx, record_id, Editor.rating_questions)
    title = _("Log a {result}", result=result_label(_, "", Result(result)))
    return Reply(title, form=Form(questions, score.call(record_id, result, side)))


@action("log_undo", redraw=_its_panel)
async def undo(ctx: Context, record_id: int) -> Reply:
    def change(store: Store, record: Record, sheet: Sheet) -> None:
        entry = store.entries.of_newest_game(record) if store.results.session(record) else None
        act = store.acts.of_entry(record, entry.id) if entry else None
        if act is None or act.is_bulk:
            raise ShoritsuError(
                "Here I only take back single games from this session, so nothing changed.",
                "To go further back, use {command[record undo]}.",
            )
        store.sheets.keep(record, sheet)
        saving.undo(store, record, act, refill=True)

    return await _press(ctx, record_id, change)


@action("log_pick", redraw=_its_panel)
async def pick(ctx: Context, record_id: int, choice: int) -> Reply:
    def change(store: Store, record: Record, sheet: Sheet) -> None:
        for name in sheet.names:
            # Further than the menu goes, which may be a few games behind.
            for value in ["", *_offered(ctx.language, store, record, sheet, name, 2 * _CHOICES)]:
                if _stamp(name, value) == choice:
                    return store.sheets.keep(record, sheet.filled({name: value}))
        raise ShoritsuError(
            "That choice is no longer on the panel.", "Pick again, or type it under New."
        )

    return await _press(ctx, record_id, change)


@action("log_new")
async def ask_values(ctx: Context, record_id: int) -> Reply:
    _ = ctx.language
    questions = await _questions(ctx, record_id, Editor.value_questions)
    if not questions:  # an older panel's button
        return await ask_setup.run(ctx, record_id)
    return Reply(_("Next game"), form=Form(questions, take_values.call(record_id)))


@action("log_values", redraw=_its_panel)
async def take_values(ctx: Context, record_id: int) -> Reply:
    return await _submit(ctx, record_id, Editor.with_values)


@action("log_setup")
async def ask_setup(ctx: Context, record_id: int) -> Reply:
    _ = ctx.language
    questions = await _questions(ctx, record_id, Editor.setup_questions)
    return Reply(_("What to log"), form=Form(questions, take_setup.call(record_id)))


@action("log_sheet", redraw=_its_panel)
async def take_setup(ctx: Context, record_id: int) -> Reply:
    return await _submit(ctx, record_id, Editor.with_setup)


def panel_reply(ctx: Context, store: Store, record: Record) -> Reply:
    _ = ctx.language
    sheet = sheet_for(_, store, record)
    choices = {
        name: _offered(_, store, record, sheet, name, _CHOICES)
        for name in sheet.names
        if name not in sheet.ratings
    }
    scoring = _scoring(_, record, sheet)
    rows = [*_detail_rows(_, store, record, sheet, choices, _ROWS - len(scoring)), *scoring]
    if choices:  # beside the choices if there is room, or else among the tools
        beside = [row for row in rows[: -len(scoring)] if isinstance(row, list)]
        with_room = (row for row in (*beside[::-1], *scoring[::-1]) if len(row) < _ROW_LENGTH)
        next(with_room).append(Button(_("New…"), ask_values.call(record.id)))
    reply = status(ctx, store, record, sheet)
    if choices and not any(choices.values()):
        hint = _("Type a name once under New, and after that it takes one tap.")
        reply = replace(reply, notes=[*reply.notes, hint])
    return replace(
        reply,
        menus=[replace(row, row=at) for at, row in enumerate(rows) if isinstance(row, Menu)],
        buttons=[
            replace(one, row=at)
            for at, row in enumerate(rows)
            if isinstance(row, list)
            for one in row
        ],
    )


def _detail_rows(
    _: Language,
    store: Store,
    record: Record,
    sheet: Sheet,
    choices: dict[str, list[str]],
    room: int,
) -> list[Menu | list[Button]]:
    """What changes with each game is surest of a row. The rest is still under New."""
    asked = [name for name in sheet.each_game if name in choices]
    others = (name for name in asked if not first_fitting([name], COINS))
    main = first_fitting(asked, [*THEIR_PICKS, *OPENINGS, Field.OPPONENT]) or next(others, None)
    asked = sorted(asked, key=lambda name: name != main)[:room]
    rows: list[Menu | list[Button]] = []
    for name in asked:
        has_few = name != main and 0 < len(choices[name]) <= _FEW_VALUES
        if not has_few:
            rows.append(_menu(_, record, sheet, name, choices[name]))
        if has_few or (name == main and len(asked) < room):
            rows.append(_shortcuts(store, record, sheet, name, choices[name]))
    standing = [name for name in sheet.standing if name in choices][: room - len(rows)]
    return [*(_menu(_, record, sheet, name, choices[name]) for name in standing), *rows]


def _offered(
    _: Language, store: Store, record: Record, sheet: Sheet, name: str, most: int
) -> list[str]:
    """A coin has both of its faces before either has come up."""
    values = choices_for(store, record, sheet, name, most)
    if len(values) < 2 and first_fitting([name], COINS):
        for faces in ((_("heads"), _("tails")), *_COIN_FACES):
            if all(find_name(value, faces) for value in values):
                return [find_name(face, values) or face for face in faces]
    return values


def _was_just_logged(store: Store, record: Record, result: str, played: Details) -> bool:
    entry = store.entries.just_added(record)
    is_alike = entry and entry.details.get(Field.SIDE) == played.get(Field.SIDE)
    return bool(entry and is_alike and entry.results == History(sequence=result))


def _menu(_: Language, record: Record, sheet: Sheet, name: str, values: list[str]) -> Menu:
    # Discord ignores the same pick twice, as after closing the form, so New is a button too.
    last = Button(_("New…"), ask_values.call(record.id))
    if values:
        last = Button(_("(blank)"), pick.call(record.id, _stamp(name, "")))
    choices = [_choice(record, sheet, name, value) for value in values]
    return Menu(shortened(field_word(_, name)), [*choices, last])


def _shortcuts(
    store: Store, record: Record, sheet: Sheet, name: str, values: list[str]
) -> list[Button]:
    """The commonest lately, in order of name so that they seldom move."""
    recent = store.games.latest(record, _RECENT_GAMES, [name]).column(name)
    uses = Counter(value_key(name, value) for value in recent)
    commonest = sorted(sorted(values), key=lambda one: -uses[value_key(name, one)])[:_ROW_LENGTH]
    return [_choice(record, sheet, name, one, _LONGEST_SHORTCUT) for one in sorted(commonest)]


def _choice(record: Record, sheet: Sheet, name: str, value: str, longest: int = 70) -> Button:
    style: Style = "primary" if sheet.values.get(name) == value else "secondary"
    return Button(shortened(value, longest), pick.call(record.id, _stamp(name, value)), style)


def _scoring(_: Language, record: Record, sheet: Sheet) -> list[list[Button]]:
    """A row for each side, which begins with its win and its loss, so a phone never parts them."""
    press = ask_ratings if sheet.ratings else score

    def button(result: Result, side: int | None) -> Button:
        plain, style = _PLAIN[result]
        label = _(plain) if side is None else result_label(_, sheet.sides[side], result)
        return Button(label, press.call(record.id, result, side), style)

    tools = [
        Button(_("Undo"), undo.call(record.id)),
        recap_button(_, record, [], "session"),
        Button(_("Set up"), ask_setup.call(record.id)),
    ]
    # Draws are rare in card games and shogi, but in chess or football their side matters.
    if "first" in map(side_key, sheet.sides):
        first, second = ([button(Result.WIN, at), button(Result.LOSS, at)] for at in (0, 1))
        return [[*first, button(Result.DRAW, None)], [*second, *tools]]
    sides = (0, 1) if sheet.sides else (None,)
    return [*([button(result, at) for result in Result] for at in sides), tools]


def _stamp(name: str, value: str) -> int:
    """A choice goes by what it says, since its place in the menu moves with each game."""
    return stamp(name, bool(value), value_key(name, value))


async def _press(
    ctx: Context, record_id: int, change: Callable[[Store, Record, Sheet], object]
) -> Reply:
    def work(store: Store) -> None:
        record = store.records.by_id(record_id)
        change(store, record, sheet_for(ctx.language, store, record))

    await ctx.write(work)
    return Reply("", silent=True)


async def _questions(
    ctx: Context, record_id: int, ask: Callable[[Editor, Sheet], list[Input]]
) -> list[Input]:
    def read(store: Store) -> list[Input]:
        _ = ctx.language
        record = store.records.by_id(record_id)
        return ask(Editor(_, store, record), sheet_for(_, store, record))

    return await ctx.read(read)


async def _submit(
    ctx: Context, record_id: int, edit: Callable[[Editor, Sheet, Mapping[str, str]], Sheet]
) -> Reply:
    def change(store: Store, record: Record, sheet: Sheet) -> None:
        store.sheets.keep(record, edit(Editor(ctx.language, store, record), sheet, ctx.filled))

    return await _press(ctx, record_id, change)
