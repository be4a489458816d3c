"""/record remove: takes out one game, or the carried-over totals."""

from dataclasses import replace

from discord.app_commands import Range

from commands.kit import N_, Context, Topic, command
from commands.kit.buttons import changed_since, confirm_or_cancel, stamp
from commands.kit.reply import Call, Fact, Reply, action
from commands.loading.subjects import saved_record
from commands.options import Name, suggestions
from commands.record.changes import changed_reply, undo_buttons
from commands.record.wording import WHICH_GAME, WHICH_RECORD, numbered_text
from commands.wording.phrases import record_label, tally_text
from core.errors import ShoritsuError
from core.limits import MAX_GAMES_PER_RECORD
from core.models import Record, Tally
from core.records import access
from core.store.games.loader import SavedGame
from core.store.transaction import Store


@command(
    "record remove",
    N_("Remove a game, after a confirmation. Number 0 is the carried-over totals"),
    topic=Topic.CORRECTING,
    describe={**WHICH_GAME, **WHICH_RECORD},
    suggest={"record": suggestions.writable_records},
    examples=[{"number": 1}],
    private_by_default=True,
)
async def remove(
    ctx: Context, number: Range[int, 0, MAX_GAMES_PER_RECORD], record: Name | None = None
) -> Reply:
    def ask(store: Store) -> Reply:
        target = saved_record(ctx, store, record)
        if number:
            return _ask_about_game(ctx, target, store.games.at(target, number))
        return _ask_about_totals(ctx, store, target)

    return await ctx.read(ask)


@action("remove")
async def remove_game(ctx: Context, record_id: int, game_id: int, seen: int | None = None) -> Reply:
    """It holds an id, since numbers move when other games are removed."""

    def work(store: Store) -> Reply:
        record = store.records.by_id(record_id)
        saved = store.games.by_id(record, game_id)
        if seen not in (None, game_stamp(record, saved)):
            return changed_since(ctx, _ask_about_game(ctx, record, saved))
        store.corrections.remove(record, game_id)
        return _removed(ctx, store, record, numbered_text(ctx.language, saved))

    return await ctx.write(work)


@action("remove_totals")
async def remove_totals(ctx: Context, record_id: int, last_id: int) -> Reply:
    def work(store: Store) -> Reply:
        record = store.records.by_id(record_id)
        tally = store.corrections.remove_totals(record, last_id)
        return _removed(ctx, store, record, _totals(ctx, tally))

    return await ctx.write(work)


def _ask_about_game(ctx: Context, record: Record, saved: SavedGame) -> Reply:
    call = remove_game.call(record.id, saved.id, game_stamp(record, saved))
    return _question(ctx, record, numbered_text(ctx.language, saved), call)


def _ask_about_totals(ctx: Context, store: Store, record: Record) -> Reply:
    last_id = store.corrections.last_totals_id(record)
    if last_id is None:
        raise ShoritsuError(
            "Number 0 is the carried-over totals, and this record has none.",
            "{command[record history]} shows each game's number.",
        )
    carried = store.results.carried(store.results.totals_within(record))
    return _question(ctx, record, _totals(ctx, carried), remove_totals.call(record.id, last_id))


def _question(ctx: Context, record: Record, what: str, call: Call) -> Reply:
    _ = ctx.language
    access.require_write(ctx.caller, record)
    return Reply(
        label=record_label(ctx, record),
        headline=_("Remove this from the record?"),
        lines=[what],
        buttons=confirm_or_cancel(ctx, _("Remove"), call),
        data={"record": record.name, "removed": False},
    )


def game_stamp(record: Record, saved: SavedGame) -> int:
    game = saved.game
    return stamp(record.name, game.result, str(game.played), sorted(game.details.items()))


def _totals(ctx: Context, tally: Tally) -> str:
    _ = ctx.language
    return _("{tally}, as totals carried over", tally=tally_text(_, tally))


def _removed(ctx: Context, store: Store, record: Record, what: str) -> Reply:
    reply = changed_reply(
        ctx, store, record, N_("Removed. Now {estimate}"), [Fact(ctx.language("Removed"), what)]
    )
    buttons = undo_buttons(ctx.language, store, record)
    return replace(reply, buttons=buttons, data={**reply.data, "removed": True})
