"""/record import: read a file, show what was found, and save it once confirmed."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from discord.app_commands import Range

from commands.kit import LARGE, N_, Context, Topic, command
from commands.kit.buttons import cancel
from commands.kit.reply import Button, Fact, Reply, action
from commands.name_links import link_offer
from commands.options import Name, suggestions
from commands.options.files import File, FileReader, OpenFile, Read, name_of, opened
from commands.record.changes import added_reply, changed_reply, new_name
from commands.record.preview import nothing_found, preview_reply
from commands.record.wording import games_text
from commands.wording.phrases import record_label
from core.errors import ShoritsuError
from core.games.packing import Import
from core.importers.files import find_games
from core.importers.questions import Answers, OutdatedAnswersError, Question
from core.limits import MAX_NAME_LENGTH
from core.models import Record
from core.parsing.text import tidy
from core.records import access
from core.records.references import new_record_name
from core.store.games.imports import Plan
from core.store.transaction import Store

_TRIES = 3
_Looked = tuple[Reply, Import, Plan, list[Question]]


@dataclass(frozen=True)
class _ImportOptions:
    source: str
    record: str | None
    keep_repeats: bool
    corrections: bool
    league: bool | None  # None lets the file decide


class _PlanOutdatedError(Exception):
    pass


@command(
    "record import",
    N_("Bring in games from a spreadsheet, or from chess, shogi or Go files"),
    topic=Topic.LOGGING,
    describe={
        "file": N_("CSV, XLSX, XLS, ODS, JSON, TRF, PGN, KIF, CSA or SGF, or a ZIP of game files"),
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
    source, player = name_of(file)[:MAX_NAME_LENGTH], tidy(player or "")
    asked = _ImportOptions(source, record, keep_repeats, corrections, league)

    def look(store: Store) -> tuple[Record | None, Answers]:
        target, _name = _destination(ctx, store, asked, league=league)
        return target, Answers(*(store.imports.answers(target) if target else ()))

    target, remembered = await ctx.read(look)  # a bad one is refused before the slow part
    may_be_a_league = None if not (record and target) else False
    asked = replace(asked, league=league or bool(target and target.league) or may_be_a_league)
    _check_player(asked, player)
    given = await opened(ctx, file, asked, columns, player)
    with suppress(OutdatedAnswersError):
        return await READER.run(ctx, replace(given, answers=given.answers.over(remembered)))
    return await READER.run(ctx, given)


async def _preview(ctx: Context, file: OpenFile[_ImportOptions]) -> Read:
    _ = ctx.language
    asked = file.options
    _check_player(asked, file.answers.player)
    reply, waiting, plan, questions = await ctx.run(
        _look_over, file.content, asked, file.answers, size=LARGE
    )
    if not (plan.added.tally.games or plan.updates or plan.revised):
        return Read(reply, questions)
    preview_id = await ctx.write(lambda store: store.previews.keep(waiting))
    offered = waiting.league and not asked.league
    first, *others = _buttons(ctx, preview_id, plan, corrections=asked.corrections)
    if offered and first.confirms:  # --yes must not make a league that nobody asked for
        first = replace(first, label=_("Import as a league"), confirms=False)
    buttons, notes = [first, *others], [*reply.notes]
    if waiting.league and waiting.record_id is None and ctx.caller.server_id:
        if ctx.caller.manages_server:
            call = confirm.call(preview_id, False, plan.added.tally.games, 0, True)
            own = replace(first, label=_("Import as my own"), style="secondary")
            buttons[:1] = Button(_("Import as this server's"), call, "success"), own
        else:
            notes.append(_("It will be your own. With Manage Server, it could be this server's."))
    return Read(replace(reply, buttons=buttons, notes=notes), questions, preview_id)


READER = FileReader(
    "import_file", _ImportOptions, _preview, takes_a_player=True, offer_changes=True
)


def _check_player(asked: _ImportOptions, player: str) -> None:
    if asked.league and player:
        raise ShoritsuError(
            "A league keeps everyone's games, so it takes no {option[player]}.",
            "Leave that out, or import into one player's record.",
        )


@action("import")
async def confirm(
    ctx: Context,
    preview_id: int,
    corrections: bool = False,
    most_added: int | None = None,
    most_updated: int = 0,
    for_server: bool = False,
) -> Reply:
    """Save a waiting import, and do no more than its preview said."""
    _ = ctx.language
    if for_server:
        access.require_server_importer(ctx.caller)

    def save(plan: Plan, store: Store) -> Reply:
        file = store.previews.take(preview_id)
        record = _target(store, file)
        if not plan.holds_for(record, corrections=corrections):
            raise _PlanOutdatedError
        if record and (for_server or record.league != file.league):  # it was made meanwhile
            raise _changed_since()
        record = record or store.records.create(
            file.record_name, for_server=for_server, league=file.league
        )
        plan = plan if most_updated else replace(plan, updates={})
        added, updated = plan.added.tally.games, len(plan.updates)
        if updated > most_updated or (most_added is not None and added > most_added):
            raise _changed_since()
        entry = store.imports.carry_out(record, file, plan)
        record = store.records.by_id(record.id)  # with any settings that the file restored
        updates = [Fact(_("Updated"), games_text(_, updated))] if updated else []
        if entry:
            reply = added_reply(ctx, store, record, entry)
            buttons = [*link_offer(ctx, store, record), *reply.buttons]
            reply = replace(reply, lines=[*updates, *reply.lines], buttons=buttons)
        elif updated:
            reply = changed_reply(ctx, store, record, N_("Corrected. Now {estimate}"), updates)
        else:  # another preview of the same file was confirmed first
            reply = Reply(_("Nothing new: the record already has these games"))
        return replace(reply, data={**reply.data, "added": added, "updated": updated})

    # Planning can take seconds, so it is done before the write, which others wait for.
    size = await ctx.read(lambda store: store.previews.size_with_record(preview_id))
    for _try in range(_TRIES):
        planned = await ctx.run(_current_plan, preview_id, corrections, size=size)
        with suppress(_PlanOutdatedError):
            return await ctx.write(partial(save, planned))
    raise _changed_since()


@action("discard")
async def discard(ctx: Context, preview_id: int) -> Reply:
    await ctx.write(lambda store: store.previews.take(preview_id))
    return await cancel.run(ctx)


def _destination(
    ctx: Context, store: Store, asked: _ImportOptions, *, league: bool
) -> tuple[Record | None, str]:
    name, target = asked.record, store.records.to_add_to(asked.record)
    if league and not name and not (target and target.league):  # it goes by its file
        name = _league_name(asked.source)
        target = store.records.to_add_to(name)
    if target is None:
        return None, store.records.free_name(new_name(ctx, name), access.as_owner(ctx.caller))
    if league and not target.league:
        raise _not_a_league(target)
    return target, target.name


async def _look_over(ctx: Context, data: bytes, asked: _ImportOptions, answers: Answers) -> _Looked:
    """Read the file and plan its import, in a worker."""
    found = find_games(data, answers, asked.league, asked.source)
    if not found.contents.history.tally.games:
        raise nothing_found(ctx, found.reading)
    is_league = found.players is not None
    to_remember = [*answers._replace(layout=found.reading.layout)] if any(answers) else None

    def read(store: Store) -> _Looked:
        target, name = _destination(ctx, store, asked, league=is_league)
        record_id = target.id if target else None
        file = Import(
            record_id, name, asked.source, asked.keep_repeats, found.packed, is_league, to_remember
        ).with_settings(found.reading.settings)
        plan = store.imports.plan(target, file, found.contents, corrections=asked.corrections)
        reply = preview_reply(ctx, found, plan, store.users.clock(), answers, is_new=target is None)
        label = record_label(ctx, target) if target else name
        reply = replace(reply, label=label, data={"record": name, **reply.data})
        return reply, plan.kept_with(file), plan, found.reading.questions

    return await ctx.read(read)


async def _current_plan(ctx: Context, preview_id: int, corrections: bool) -> Plan:
    """The preview's own plan, or a new one if its record has changed since."""

    def read(store: Store) -> Plan:
        file = store.previews.look_at(preview_id)
        record, kept = _target(store, file), Plan.kept_in(file)
        if kept and kept.holds_for(record, corrections=corrections):
            return kept
        return store.imports.plan(record, file, corrections=corrections)

    return await ctx.read(read)


def _target(store: Store, file: Import) -> Record | None:
    if file.record_id is None:
        return store.records.called(file.record_name)
    return store.records.by_id(file.record_id)


def _buttons(ctx: Context, preview_id: int, plan: Plan, *, corrections: bool) -> list[Button]:
    _ = ctx.language
    new, updates = plan.added.tally.games, len(plan.updates)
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
