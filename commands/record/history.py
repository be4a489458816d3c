"""/record history: a record's games, newest first."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from commands.kit import N_, Context, Topic, command
from commands.kit.buttons import Paging
from commands.kit.reply import Button, Call, Fact, Line, Menu, Reply, action
from commands.loading.subjects import none_chosen, saved_record
from commands.options import Name, PageNumber, Terms, suggestions
from commands.options.selecting import Asked, ButtonState, Chosen, choose, keep, packed
from commands.record.fixing import open_game
from commands.record.wording import WHICH_RECORD, brief_game_text, game_data, game_text, games_text
from commands.wording.phrases import record_label, shortened, tally_text
from core.models import Record
from core.records import access
from core.store.games.loader import SavedGame
from core.store.transaction import Store

_GAMES_ON_A_PAGE = 10
_ROOM_ON_A_PHONE, _ROOM_IN_A_MENU = 35, 50  # in columns, after a game's number
_LONGEST_CHOICE = 99


@command(
    "record history",
    N_("Page through a record's games"),
    topic=Topic.CORRECTING,
    describe=WHICH_RECORD,
    suggest={"record": suggestions.readable_records, **suggestions.SELECTING},
    examples=[{}],
    private_by_default=True,
)
async def history(
    ctx: Context,
    record: Name | None = None,
    page: PageNumber = 1,
    *,
    period: Name | None = None,
    where: Terms | None = None,
) -> Reply:
    asked = Asked.of(ctx, period, where)
    return await _paged(ctx, lambda store: saved_record(ctx, store, record), asked, page)


@action("history")
async def turn_to(ctx: Context, record_id: int, page: int, kept: ButtonState = "") -> Reply:
    return await _paged(ctx, lambda store: store.records.by_id(record_id), kept, page)


async def _paged(
    ctx: Context, find: Callable[[Store], Record], asked: Asked | ButtonState, number: int
) -> Reply:
    _ = ctx.language

    def read(store: Store) -> tuple[Record, Chosen, Reply, Paging, list[SavedGame]]:
        record = find(store)
        chosen = choose(ctx, store, [record], asked)
        return record, chosen, *_page(ctx, store, record, chosen, number)

    record, chosen, reply, page, shown = await ctx.read(read)
    may_fix = bool(shown) and ctx.has_menus and access.may_write(ctx.caller, record)
    if page.count == 1 and not may_fix:
        return reply
    kept = await keep(ctx, packed(chosen.selection), record) if isinstance(asked, Asked) else asked

    def call(to: int) -> Call:
        return turn_to.call(record.id, to, kept) if kept else turn_to.call(record.id, to)

    def choice(saved: SavedGame) -> Button:
        label = f"#{saved.number} {brief_game_text(_, saved.game, (), _ROOM_IN_A_MENU)}"
        return Button(
            shortened(label, _LONGEST_CHOICE),
            open_game.call(record.id, saved.id, page.number, kept),
        )

    menus = [Menu(_("Fix or remove a game"), [*map(choice, shown)])] if may_fix else []
    return replace(reply, buttons=page.buttons(call, _("Newer"), _("Older")), menus=menus)


def _page(
    ctx: Context, store: Store, record: Record, chosen: Chosen, asked: int
) -> tuple[Reply, Paging, list[SavedGame]]:
    _ = ctx.language
    selection = chosen.selection
    tally = store.results.tally(record, selection)
    if not tally.games:
        raise none_chosen(ctx, store, record, chosen)
    carried = store.results.carried(store.results.totals_within(record, selection))
    page = Paging(asked, tally.games - carried.games, _GAMES_ON_A_PAGE)
    shown = store.games.page(record, selection, page.span)

    first = [term.name for term in selection.terms if len(term.values) > 1 or term.operator != "="]
    # With no menu to open a game, its line must hold all of it.
    is_brief = ctx.has_menus
    text = partial(brief_game_text, room=_ROOM_ON_A_PHONE) if is_brief else game_text
    lines: list[Line] = [Fact(f"#{one.number}", text(_, one.game, first)) for one in shown]
    if carried.games and page.number == page.count:
        totals = _("{tally}, as totals carried over", tally=tally_text(_, carried))
        lines.append(Fact("#0", totals))

    notes = [*chosen.notes, *page.notes(ctx)]
    if not is_brief and access.may_write(ctx.caller, record):
        notes.append(
            _(
                "To change a game, give its number to {edit} or {remove}.",
                edit=ctx.syntax.command("record edit"),
                remove=ctx.syntax.command("record remove"),
            )
        )
    games = games_text(_, tally.games)
    reply = Reply(
        label=" · ".join(filter(None, [record_label(ctx, record), chosen.label])),
        headline=games
        if record.league
        else _("{tally} in {games}", tally=tally_text(_, tally), games=games),
        lines=lines,
        notes=notes,
        details=[
            Fact(f"#{one.number}", game_text(_, one.game, first)) for one in shown if is_brief
        ],
        data=page.data | {"record": record.name, "games": [game_data(saved) for saved in shown]},
    )
    return reply, page, shown
