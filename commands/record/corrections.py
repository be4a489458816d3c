"""/record edit and /record remove: put an older game right."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from discord.app_commands import Range

from commands.kit import suggestions
from commands.kit.command import Topic, command
from commands.kit.confirming import confirm_or_cancel
from commands.kit.context import Context
from commands.kit.language import N_
from commands.kit.options import Name
from commands.kit.options.times import read_past
from commands.kit.reply import Fact, Line, Reply, action
from commands.kit.subject import saved_record, whole_record
from commands.kit.wording.phrases import record_label, tally_text
from commands.record.changes import suggest_results
from commands.record.history import game_data
from commands.record.wording import GAME_DETAILS, WHICH_RECORD, game_text
from core.errors import ShoritsuError
from core.limits import MAX_GAMES_PER_RECORD
from core.models import Record, Result, Tally
from core.parsing.notation import parse_results
from core.parsing.text import fold, tidy
from core.records import access

if TYPE_CHECKING:
    from core.store.games import SavedGame
    from core.store.transaction import Store

_NUMBER = {"number": N_("The game's number in the history")}
_CLEAR = {"", "-", "ー", "−"}


@command(
    "record edit",
    N_("Correct a game. Give - to clear its opponent, side or tag"),
    topic=Topic.CORRECTING,
    describe={**_NUMBER, "result": N_("win, loss or draw"), **WHICH_RECORD, **GAME_DETAILS},
    suggest={"result": suggest_results, "record": suggestions.writable_records},
    examples=[{"number": 1, "result": N_("loss")}],
    private_by_default=True,
)
async def edit(
    ctx: Context,
    number: Range[int, 1, MAX_GAMES_PER_RECORD],
    result: Name | None = None,
    *,
    record: Name | None = None,
    opponent: Name | None = None,
    side: Name | None = None,
    tag: Name | None = None,
    date: Name | None = None,
) -> Reply:
    _ = ctx.language
    changes: dict[str, Any] = {
        name: None if fold(text) in _CLEAR else tidy(text)
        for name, text in {"opponent": opponent, "side": side, "tag": tag}.items()
        if text is not None
    }
    if result:
        changes["result"] = _one_result(result)
    if not (changes or date):
        raise ShoritsuError(
            "You did not say what to change.", "Give a new result, opponent, side, tag or date."
        )

    def correct(store: "Store") -> Reply:
        target = saved_record(ctx, store, record)
        before = store.games.at(target, number)
        if date:
            clock = store.users.clock()
            played = read_past(ctx, clock, date)
            # Naming the day that it already has must not cost a game its time.
            if not (before.game.played and played == clock.day_of(before.game.played)):
                changes["played"] = played
        after = store.games.correct(target, before, replace(before.game, **changes))
        lines = [Fact(_("Was"), _numbered(ctx, before)), Fact(_("Now"), _numbered(ctx, after))]
        reply = _changed(ctx, store, target, N_("Corrected. Now {estimate}"), lines)
        return replace(reply, data={**reply.data, "game": game_data(after)})

    return await ctx.write(correct)


@command(
    "record remove",
    N_("Remove a game, after a confirmation. Number 0 is the carried-over totals"),
    topic=Topic.CORRECTING,
    describe={**_NUMBER, **WHICH_RECORD},
    suggest={"record": suggestions.writable_records},
    examples=[{"number": 1}],
    private_by_default=True,
)
async def remove(
    ctx: Context, number: Range[int, 0, MAX_GAMES_PER_RECORD], record: Name | None = None
) -> Reply:
    _ = ctx.language

    def ask(store: "Store") -> Reply:
        target = saved_record(ctx, store, record)
        access.require_write(ctx.caller, target)
        # The button holds an id, since numbers move when other games are removed.
        if number:
            saved = store.games.at(target, number)
            what, call = _numbered(ctx, saved), remove_game.call(target.id, saved.id)
        elif last_id := store.games.last_totals_id(target):
            carried = sum((totals.tally for totals in store.games.totals(target)), Tally())
            what, call = _totals(ctx, carried), remove_totals.call(target.id, last_id)
        else:
            raise ShoritsuError(
                "Number 0 is the carried-over totals, and this record has none.",
                "{command[record history]} shows each game's number.",
            )
        return Reply(
            label=record_label(ctx, target),
            headline=_("Remove this from the record?"),
            lines=[what],
            buttons=confirm_or_cancel(ctx, _("Remove"), call),
            data={"record": target.name, "removed": False},
        )

    return await ctx.read(ask)


@action("remove")
async def remove_game(ctx: Context, record_id: int, game_id: int) -> Reply:
    def work(store: "Store") -> Reply:
        record = store.records.by_id(record_id)
        return _removed(ctx, store, record, _numbered(ctx, store.games.remove(record, game_id)))

    return await ctx.write(work)


@action("remove_totals")
async def remove_totals(ctx: Context, record_id: int, last_id: int) -> Reply:
    def work(store: "Store") -> Reply:
        record = store.records.by_id(record_id)
        return _removed(
            ctx, store, record, _totals(ctx, store.games.remove_totals(record, last_id))
        )

    return await ctx.write(work)


def _one_result(typed: str) -> Result:
    sequence = parse_results(typed).sequence
    if len(sequence) != 1:
        raise ShoritsuError(
            "{text} is not a single game's result.", "Write win, loss or draw.", text=tidy(typed)
        )
    return Result(sequence)


def _numbered(ctx: Context, saved: "SavedGame") -> str:
    return f"#{saved.number} {game_text(ctx.language, saved.game)}"


def _totals(ctx: Context, tally: Tally) -> str:
    _ = ctx.language
    return _("{tally}, as totals carried over", tally=tally_text(_, tally))


def _removed(ctx: Context, store: "Store", record: Record, what: str) -> Reply:
    reply = _changed(ctx, store, record, N_("Removed. Now {estimate}"), [what])
    return replace(reply, data={**reply.data, "removed": True})


def _changed(
    ctx: Context, store: "Store", record: Record, headline: str, lines: Sequence[Line]
) -> Reply:
    subject = whole_record(ctx, store, record)
    view = subject.view(ctx)
    return Reply(
        label=subject.label,
        headline=ctx.language(headline, estimate=view.headline),
        lines=[*lines, view.summary],
        notes=view.notes,
        data=view.data | {"record": record.name},
    )
