"""/record import: read a file, show what was found, and save it once confirmed."""

from contextlib import suppress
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
from commands.kit.reply import Button, Fact, Reply, action
from commands.kit.wording.phrases import record_label
from commands.record.changes import added_reply, changed_reply, new_name
from commands.record.preview import nothing_found, preview_reply
from commands.record.wording import games_text
from core.errors import ShoritsuError
from core.games.packing import Import
from core.importers.files import find_games
from core.limits import MAX_NAME_LENGTH
from core.models import Record
from core.parsing.text import tidy
from core.records import access
from core.records.references import new_record_name

if TYPE_CHECKING:
    from core.store.imports import Plan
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
        "league": N_("Keep every player's games, as a league to rank and forecast"),
        "corrections": N_("Take rows that differ from saved games in a detail as corrections"),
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
    corrections: bool = False,
    league: bool = False,
) -> Reply:
    _, source = ctx.language, tidy(file.filename)[:MAX_NAME_LENGTH]

    player = tidy(player or "") or None

    def destination(store: "Store", *, league: bool) -> tuple[Record | None, str]:
        name, target = record, store.records.to_add_to(record)
        if league and not name and not (target and target.league):  # it goes by its file
            name = _league_name(source)
            target = store.records.to_add_to(name)
        if target is None:
            return None, store.records.free_name(new_name(name), access.as_owner(ctx.caller))
        if league and not target.league:
            raise _not_a_league(target)
        return target, target.name

    # A bad one is refused before the slow part.
    target, _name = await ctx.read(lambda store: destination(store, league=league))
    league = league or bool(target and target.league)
    if league and player:
        raise ShoritsuError(
            "A league keeps everyone's games, so it takes no {option[player]}.",
            "Leave that out, or import into one player's record.",
        )
    may_be_a_league = None if not (record and target) else False
    found = await ctx.backend.crunch(
        find_games, await contents(file), player, columns, league or may_be_a_league
    )
    offered = found.players is not None and not league

    def look_over(store: "Store") -> tuple[Reply, Import, "Plan"]:
        if not found.results.tally.games:
            raise nothing_found(ctx, found.reading)
        target, name = destination(store, league=league or offered)
        waiting = Import(
            target.id if target else None,
            name,
            source,
            keep_repeats,
            found.packed,
            league or offered,
        )
        plan = store.imports.plan(target, waiting, corrections=corrections)
        reply = preview_reply(
            ctx, found, plan, store.users.clock(), is_new=target is None, offered=offered
        )
        label = record_label(ctx, target) if target else name
        return replace(reply, label=label, data={"record": name, **reply.data}), waiting, plan

    reply, waiting, plan = await ctx.read(look_over)
    if not (plan.added.tally.games or plan.updates or plan.revised):
        return reply
    preview_id = await ctx.write(lambda store: store.previews.keep(waiting))
    first, *others = _buttons(ctx, preview_id, plan, corrections=corrections)
    if offered and first.confirms:  # --yes must not make a league that nobody asked for
        first = replace(first, label=_("Import as a league"), confirms=False)
    return replace(reply, buttons=[first, *others])


@action("import")
async def confirm(
    ctx: Context,
    preview_id: int,
    corrections: bool = False,
    most_added: int | None = None,
    most_updated: int = 0,
) -> Reply:
    """It does no more than its preview said. With no updates allowed, it only adds."""
    _ = ctx.language

    def save(store: "Store") -> Reply:
        file = store.previews.take(preview_id)
        if file.record_id is None:
            record = store.records.called(file.record_name)
            record = record or store.records.create(file.record_name, league=file.league)
        else:
            record = store.records.by_id(file.record_id)
        if record.league != file.league:  # it was made while the preview waited
            raise _changed_since()
        plan = store.imports.plan(record, file, corrections=corrections)
        plan = plan if most_updated else replace(plan, updates={})
        added, updated = plan.added.tally.games, len(plan.updates)
        if updated > most_updated or (most_added is not None and added > most_added):
            raise _changed_since()
        entry = store.imports.carry_out(record, file, plan)
        updates = [Fact(_("Updated"), games_text(_, updated))] if updated else []
        if entry:
            reply = added_reply(ctx, store, record, entry)
            reply = replace(reply, lines=[*updates, *reply.lines])
        elif updated:
            reply = changed_reply(ctx, store, record, N_("Corrected. Now {estimate}"), updates)
        else:  # another preview of the same file was confirmed first
            reply = Reply(_("Nothing new: the record already has these games"))
        return replace(reply, data={**reply.data, "added": added, "updated": updated})

    return await ctx.write(save)


@action("discard")
async def discard(ctx: Context, preview_id: int) -> Reply:
    await ctx.write(lambda store: store.previews.take(preview_id))
    return await cancel.run(ctx)


def _buttons(ctx: Context, preview_id: int, plan: "Plan", *, corrections: bool) -> list[Button]:
    _, new, updates = ctx.language, plan.added.tally.games, len(plan.updates)
    buttons = []
    if new or updates:
        call = confirm.call(preview_id, corrections, new, updates)
        buttons.append(Button(_("Import") if new else _("Update"), call, "success", confirms=True))
    if new and updates:
        buttons.append(Button(_("Only add the new"), confirm.call(preview_id, corrections, new, 0)))
    if differing := plan.lookalikes + plan.revised:
        call = confirm.call(preview_id, True, new - plan.lookalikes, updates + differing)
        buttons.append(Button(_("Take them as corrections"), call))
    return [*buttons, Button(_("Cancel"), discard.call(preview_id))]


def _league_name(source: str) -> str:
    with suppress(ShoritsuError):
        return new_record_name(source.rpartition(".")[0])
    return "league"


def _not_a_league(record: Record) -> ShoritsuError:
    return ShoritsuError(
        "{name} is one player's record, so it can't take a league.",
        "Give a new name in {option[record]}.",
        name=record.name,
    )


def _changed_since() -> ShoritsuError:
    return ShoritsuError(
        "The record has changed since that preview, so nothing was imported.",
        "Run {command[record import]} again for a new one.",
    )
