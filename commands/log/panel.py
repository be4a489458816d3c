"""The panel's buttons, menus and forms.

What is filled in is stored, and no button holds it. So a press means the same whether or not the
message has caught up with the one before, and a user's presses are written in the order they came.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from commands.kit import N_, Context, Language
from commands.kit.buttons import stamp
from commands.kit.reply import Button, Call, Fact, Form, Input, Line, Menu, Reply, Style, action
from commands.loading.subjects import view_now
from commands.log.editing import Editor
from commands.options.columns import field_word
from commands.options.filters import filter_text
from commands.options.sheets import choices_for, sheet_for, side_word
from commands.wording.phrases import sequence_text, shortened, streak_text, tally_text
from core.errors import NotYourRecordError, ShoritsuError
from core.games.details import Details, Field, value_key
from core.games.roles import OWN_PICKS, THEIR_PICKS, first_fitting
from core.games.sheet import Sheet
from core.limits import MAX_RUN
from core.logbook import saving
from core.logbook.saving import save_games
from core.models import History, Record, Result, Tally
from core.parsing.names import side_key
from core.stats.streaks import find_streaks
from core.store.transaction import Store

_ROWS_FOR_DETAILS = 3  # of a message's five
_CHOICES = 24  # and one for none
_SHORTCUTS, _LONGEST_SHORTCUT, _RECENT_GAMES = 5, 14, 100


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
        played = {} if side is None or not sheet.sides else {Field.SIDE.value: sheet.sides[side]}
        if not sheet.values.keys() & sheet.passing and _was_just_logged(
            store, record, result, played
        ):
            raise ShoritsuError(
                "That looked like a double tap, so the game was saved once.",
                "If you won or lost another the same way, press again.",
            )
        save_games(store, record, History(sequence=Result(result)), played, sheet=sheet)

    return await _press(ctx, record_id, change)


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
            for value in ["", *choices_for(store, record, sheet, name, 2 * _CHOICES)]:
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
    # What changes most is surest of a menu. The rest can still be typed.
    shown = (sheet.each_game + sheet.standing)[:_ROWS_FOR_DETAILS]
    choices = {
        name: choices_for(store, record, sheet, name, _CHOICES)
        for name in sheet.names
        if name in shown
    }
    menus = [_menu(_, record, sheet, *each) for each in choices.items()]
    rows = _scoring(_, record, sheet)
    if sheet.each_game and len(menus) < _ROWS_FOR_DETAILS:
        rows.insert(0, _shortcuts(store, record, sheet, shown[0], choices[shown[0]]))
    reply = status(ctx, store, record, sheet)
    if choices and not any(choices.values()):
        hint = _("Type a name once under New, and after that it takes one tap.")
        reply = replace(reply, notes=[*reply.notes, hint])
    return replace(
        reply,
        menus=[replace(menu, row=at) for at, menu in enumerate(menus)],
        buttons=[replace(one, row=at) for at, row in enumerate(rows, len(menus)) for one in row],
    )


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
    commonest = sorted(sorted(values), key=lambda one: -uses[value_key(name, one)])[:_SHORTCUTS]
    return [_choice(record, sheet, name, one, _LONGEST_SHORTCUT) for one in sorted(commonest)]


def _choice(record: Record, sheet: Sheet, name: str, value: str, longest: int = 70) -> Button:
    style: Style = "primary" if sheet.values.get(name) == value else "secondary"
    return Button(shortened(value, longest), pick.call(record.id, _stamp(name, value)), style)


def _scoring(_: Language, record: Record, sheet: Sheet) -> list[list[Button]]:
    def by_side(result: Result, plain: str, style: Style, sides: Sequence[str]) -> list[Button]:
        return [
            Button(result_label(_, side, result), score.call(record.id, result, at), style)
            for at, side in enumerate(sides)
        ] or [Button(plain, score.call(record.id, result, None), style)]

    wins = by_side(Result.WIN, _("Win"), "success", sheet.sides)
    losses = by_side(Result.LOSS, _("Loss"), "danger", sheet.sides)
    # Draws are rare in card games and shogi, but in chess or football their side matters.
    rare = "first" in map(side_key, sheet.sides)
    others = by_side(Result.DRAW, _("Draw"), "secondary", () if rare else sheet.sides)
    others.append(Button(_("Undo"), undo.call(record.id)))
    if sheet.names:
        others.append(Button(_("New…"), ask_values.call(record.id)))
    others.append(Button(_("Set up"), ask_setup.call(record.id)))
    return [[button for pair in zip(wins, losses, strict=True) for button in pair], others]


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


_GAMES_SHOWN, _LONGEST_VALUE = 10, 24
_RESULTS = {Result.WIN: N_("win"), Result.LOSS: N_("loss"), Result.DRAW: N_("draw")}


def result_label(_: Language, side: str, result: Result) -> str:
    return _("{side} {result}", side=side_word(_, side), result=_(_RESULTS[result]))


def status(ctx: Context, store: Store, record: Record, sheet: Sheet) -> Reply:
    """Once play has begun it keeps its number of lines, so that the buttons stay where they are."""
    _ = ctx.language
    view, session = view_now(ctx, store, record), store.results.session(record)
    latest = store.results.latest(store.results.within(record), MAX_RUN)
    streak, tally = find_streaks(latest, record.draw_rule).current, Tally.of(session)
    lines: list[Line] = [view.headline, view.summary]
    if session:
        marks = sequence_text(_, session, _GAMES_SHOWN)
        lines.insert(0, f"{marks} · {streak_text(_, streak)}" if streak.length > 1 else marks)
        [game] = store.games.latest(record, 1, [*sheet.each_game, Field.SIDE])
        side, result = game[Field.SIDE], Result(game.result or "")
        outcome = result_label(_, side, result) if side else _(_RESULTS[result])
        lines.append(
            Fact(_("Just logged"), " · ".join([outcome, *_values(_, sheet, game.details)]))
        )
    lines.append(Fact(_("Next game"), " · ".join(_values(_, sheet, sheet.values)) or "–"))
    return Reply(
        _("{term}: {detail}", term=_("This session"), detail=tally_text(_, tally)),
        lines,
        notes=_card_notes(_, store, record),
        label=view.label,
        private=True,
        data=view.data
        | {
            "record": record.name,
            "session": vars(tally),
            "current_streak": streak.signed_length,
            "standing": {name: sheet.values.get(name) for name in sheet.standing},
            "each_game": {name: sheet.values.get(name) for name in sheet.each_game},
            "sides": sheet.sides,
        },
    )


def _values(_: Language, sheet: Sheet, details: Details) -> list[str]:
    def text(name: str) -> str:
        value = shortened(details[name], _LONGEST_VALUE)
        if first_fitting([name], [*THEIR_PICKS, Field.OPPONENT]):
            return _("vs {name}", name=value)
        if first_fitting([name], OWN_PICKS):
            return value
        term = shortened(field_word(_, name), _LONGEST_VALUE)
        return _("{term}: {detail}", term=term, detail=value)

    return [text(name) for name in sheet.names if name in details]


def _card_notes(_: Language, store: Store, record: Record) -> list[str]:
    filters = [card.setup.selection.terms for card in store.cards.saving_to(record)]
    if not filters:
        return []
    if not all(filters):
        return [_("Each game also scores the live card.")]
    chosen = shortened(filter_text(_, filters[0]))
    return [_("Games with {chosen} also score the live card.", chosen=chosen)]
