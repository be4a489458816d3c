"""/record import: read a file, show what was found, and save it once confirmed."""

from dataclasses import replace
from typing import TYPE_CHECKING

from discord.app_commands import Range

from commands.kit import suggestions
from commands.kit.command import Topic, command
from commands.kit.confirming import cancel
from commands.kit.context import Context
from commands.kit.language import N_
from commands.kit.options import Name
from commands.kit.options.uploads import File, contents
from commands.kit.reply import Button, Reply, action
from commands.kit.wording.phrases import record_label
from commands.record.changes import added_reply, new_name
from commands.record.preview import nothing_found, preview_reply
from core.games.packing import Preview
from core.importers.files import find_games
from core.limits import MAX_NAME_LENGTH
from core.models import Record
from core.parsing.text import tidy
from core.records import access

if TYPE_CHECKING:
    from core.store.transaction import Store


@command(
    "record import",
    N_("Bring in games from a spreadsheet, or from chess or shogi files"),
    topic=Topic.LOGGING,
    describe={
        "file": N_("CSV, TSV, XLSX, PGN, KIF or CSA, or a ZIP of game files"),
        "record": N_("Which record to add to. A new name starts a new record"),
        "player": N_("Whose games to take, if the file names both sides"),
        "columns": N_("Corrects a guess, as in result=Outcome, date=Day"),
        "keep_repeats": N_("Also add games that look like ones the record already has"),
    },
    suggest={"record": suggestions.writable_records},
    examples=[{"file": N_("games.csv"), "record": N_("chess")}],
    private_by_default=True,
)
async def import_(
    ctx: Context,
    file: File,
    record: Name | None = None,
    player: Name | None = None,
    columns: Range[str, 1, 1_000] | None = None,
    *,
    keep_repeats: bool = False,
) -> Reply:
    _, source = ctx.language, tidy(file.filename)[:MAX_NAME_LENGTH]

    def destination(store: "Store") -> tuple[Record | None, str]:
        if target := store.records.to_add_to(record):
            return target, target.name
        return None, store.records.free_name(new_name(record), access.as_owner(ctx.caller))

    await ctx.read(destination)  # refuse a bad one before the slow part
    data = await contents(file)
    found = await ctx.backend.crunch(find_games, data, tidy(player or "") or None, columns)

    def look_over(store: "Store") -> tuple[Reply, Preview | None]:
        if not (found.batch.sequence or found.batch.totals):
            raise nothing_found(ctx, found.reading)
        target, name = destination(store)
        addition = store.entries.plan(target, name, found.batch, keep_repeats=keep_repeats)
        reply = preview_reply(ctx, found, addition, store.users.clock(), is_new=target is None)
        reply = replace(
            reply,
            label=record_label(ctx, target) if target else name,
            data={"record": name, **reply.data},
        )
        waiting = Preview(target.id if target else None, name, source, keep_repeats, found.batch)
        return reply, waiting if addition.results.tally.games else None

    reply, waiting = await ctx.read(look_over)
    if waiting is None:
        return reply
    preview_id = await ctx.write(lambda store: store.previews.keep(waiting))
    buttons = [
        Button(_("Import"), confirm.call(preview_id), "success", confirms=True),
        Button(_("Cancel"), discard.call(preview_id)),
    ]
    return replace(reply, buttons=buttons)


@action("import")
async def confirm(ctx: Context, preview_id: int) -> Reply:
    _ = ctx.language

    def save(store: "Store") -> Reply:
        preview = store.previews.take(preview_id)
        if preview.record_id is None:
            record = store.records.called(preview.record_name)
            record = record or store.records.create(preview.record_name)
        else:
            record = store.records.by_id(preview.record_id)
        entry = store.entries.add_batch(
            record, preview.batch, preview.source, keep_repeats=preview.keep_repeats
        )
        if entry is None:  # another preview of the same file was confirmed first
            return Reply(_("Nothing new: the record already has these games"), data={"added": 0})
        reply = added_reply(ctx, store, record, entry)
        return replace(reply, data={**reply.data, "added": entry.results.tally.games})

    return await ctx.write(save)


@action("discard")
async def discard(ctx: Context, preview_id: int) -> Reply:
    await ctx.write(lambda store: store.previews.take(preview_id))
    return await cancel.run(ctx)
