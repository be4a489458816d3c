"""/record history: a record's games, newest first."""

from typing import TYPE_CHECKING

from commands.kit import suggestions
from commands.kit.command import Topic, command
from commands.kit.context import Context
from commands.kit.language import N_
from commands.kit.options import Name, PageNumber
from commands.kit.paging import Paging
from commands.kit.reply import Fact, Line, Reply, action
from commands.kit.subject import no_games, saved_record
from commands.kit.wording.phrases import record_label, tally_text
from commands.record.wording import WHICH_RECORD, game_text, games_text
from core.models import Record, Tally
from core.records import access

if TYPE_CHECKING:
    from core.store.games import SavedGame
    from core.store.transaction import Store

_GAMES_ON_A_PAGE = 10


@command(
    "record history",
    N_("Page through a record's games"),
    topic=Topic.CORRECTING,
    describe=WHICH_RECORD,
    suggest={"record": suggestions.readable_records},
    examples=[{}],
    private_by_default=True,
)
async def history(ctx: Context, record: Name | None = None, page: PageNumber = 1) -> Reply:
    return await ctx.read(lambda store: _page(ctx, store, saved_record(ctx, store, record), page))


@action("history")
async def turn_to(ctx: Context, record_id: int, page: int) -> Reply:
    return await ctx.read(lambda store: _page(ctx, store, store.records.by_id(record_id), page))


def game_data(saved: "SavedGame") -> dict[str, object]:
    game = saved.game
    names = "result", "opponent", "side", "tag", "season", "rating", "opponent_rating"
    return {
        "number": saved.number,
        "date": game.played.isoformat() if game.played else None,
        **{name: getattr(game, name) for name in names},
        "columns": game.extras,
    }


def _page(ctx: Context, store: "Store", record: Record, asked: int) -> Reply:
    _, tally, count = ctx.language, store.results.tally(record), store.games.count(record)
    if not tally.games:
        raise no_games(ctx, store, record)
    page = Paging(asked, count, _GAMES_ON_A_PAGE)
    shown = store.games.numbered(record, count - page.span.stop + 1, count - page.span.start)[::-1]
    lines: list[Line] = [Fact(f"#{saved.number}", game_text(_, saved.game)) for saved in shown]
    carried = sum((totals.tally for totals in store.games.totals(record)), Tally())
    if carried.games and page.number == page.count:
        totals = _("{tally}, as totals carried over", tally=tally_text(_, carried))
        lines.append(Fact("#0", totals))

    notes = page.notes(ctx)
    if access.may_write(ctx.caller, record):
        notes.append(
            _(
                "To change a game, give its number to {edit} or {remove}.",
                edit=ctx.syntax.command("record edit"),
                remove=ctx.syntax.command("record remove"),
            )
        )
    return Reply(
        label=record_label(ctx, record),
        headline=_(
            "{tally} in {games}", tally=tally_text(_, tally), games=games_text(_, tally.games)
        ),
        lines=lines,
        notes=notes,
        buttons=page.buttons(lambda to: turn_to.call(record.id, to), _("Newer"), _("Older")),
        data=page.data | {"record": record.name, "games": [game_data(saved) for saved in shown]},
    )
