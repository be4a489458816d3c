"""/record export: a record as a CSV file."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice

from commands.kit import N_, Context, Topic, command
from commands.kit.reply import Download, Reply
from commands.loading.subjects import no_games, saved_record, stored_size, whole_record
from commands.options import Name, Terms, suggestions
from commands.options.selecting import Asked, choose
from commands.record.wording import WHICH_RECORD, size_text
from core.games.exports import settings_text, write_export, zipped
from core.models import Record
from core.records import access
from core.store.transaction import Store

_LONGEST_STEM = 40


@command(
    "record export",
    N_("Download a record as a CSV file"),
    topic=Topic.LOGGING,
    describe=WHICH_RECORD,
    suggest={"record": suggestions.writable_records, **suggestions.SELECTING},
    examples=[{}],
    private_by_default=True,
)
async def export(
    ctx: Context,
    record: Name | None = None,
    period: Name | None = None,
    *,
    where: Terms | None = None,
) -> Reply:
    return await ctx.run(
        _export, record, Asked.of(ctx, period, where), size=await stored_size(ctx, record)
    )


async def _export(ctx: Context, record: str | None, asked: Asked) -> Reply:
    _ = ctx.language

    def write_out(store: Store) -> Reply:
        target = saved_record(ctx, store, record)
        access.require_write(ctx.caller, target)
        subject = whole_record(ctx, store, target)
        if not subject.history.tally.games:
            raise no_games(ctx, store, target)
        chosen = choose(ctx, store, [target], asked)
        tally = store.results.tally(target, chosen.selection)
        parts = store.games.in_parts(target, chosen.selection)
        files = write_export(store.vocabulary(target).names(), parts, settings_text(target))
        return Reply(
            label=replace(subject, chosen=chosen).label,
            headline=_("Exported {games}", games=size_text(_, tally, league=target.league)),
            lines=[
                _(
                    "It opens in Excel and Google Sheets, and {import_} reads it back.",
                    import_=ctx.syntax.command("record import"),
                )
            ],
            notes=chosen.notes,
            download=_download(target, files),
            data={"record": target.name, **vars(tally)},
        )

    return await ctx.read(write_out)


def _download(record: Record, files: Iterator[bytes]) -> Download:
    stem = "shoritsu-" + (re.sub(r"\W+", "-", record.name)[:_LONGEST_STEM].strip("-") or "record")
    first, *second = islice(files, 2)
    if not second:
        return Download(f"{stem}.csv", first)
    return Download(f"{stem}.zip", zipped(stem, chain([first], second, files)))
