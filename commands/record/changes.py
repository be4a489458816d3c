"""The reply to any change, its buttons, and /record undo."""

import datetime
from collections.abc import Sequence
from dataclasses import replace

from commands.bulletins import announcements
from commands.kit import N_, Context, Language, Topic, command
from commands.kit.reply import Button, Call, Fact, Line, Reply, action
from commands.loading.subjects import view_now
from commands.options import Name, suggestions
from commands.options.selecting import when_text
from commands.record.wording import WHICH_RECORD, entry_text, games_text
from commands.wording.phrases import quoted, record_label, shortened
from core.errors import ShoritsuError, nothing_to_undo
from core.games.model import Act, ActKind, Entry
from core.logbook import saving
from core.logbook.saving import save_games
from core.models import History, Record, Result
from core.parsing.text import tidy
from core.records import access
from core.records.references import DEFAULT_RECORD_NAME, DEFAULT_RECORD_NAMES
from core.store.transaction import Store

_ACTS = {
    ActKind.IMPORT: N_("the update of {games} from {name}"),
    ActKind.EDIT: N_("the correction of {games}"),
    ActKind.REMOVE: N_("the removal of {games}"),
    ActKind.START_SEASON: N_("the start of season {name}"),
    ActKind.REMOVE_SEASON: N_("the removal of season {name}"),
    ActKind.LINK: N_("the link {link}, for {games}"),
    ActKind.VOID: N_("the voiding of one reporter's matches"),
    ActKind.RETIRE: N_("the retirement of {name}"),
    ActKind.RETURN: N_("the return of {name}"),
    ActKind.HIDE_GUESTS: N_("taking guests off the ladder"),
    ActKind.LIST_GUESTS: N_("putting guests on the ladder"),
}
_LONGEST_LINK = 130


@action("add")
async def add_one(ctx: Context, record_id: int, result: str) -> Reply:
    def save(store: Store) -> Reply:
        record = store.records.by_id(record_id)
        entry = save_games(store, record, History(sequence=Result(result)), {})
        return added_reply(ctx, store, record, entry)

    return await ctx.write(save)


@action("default")
async def make_default(ctx: Context, record_id: int) -> Reply:
    def choose(store: Store) -> Reply:
        record = store.records.by_id(record_id)
        buttons = _buttons(ctx, record, store.entries.last(record))
        return replace(default_reply(ctx, store, record), buttons=buttons)

    return await ctx.write(choose)


def default_reply(ctx: Context, store: Store, record: Record) -> Reply:
    _ = ctx.language
    if access.is_ladder(ctx.caller, record):
        store.ladders.choose_default(record)
        headline = _("{name} is now this server's default league", name=quoted(_, record.name))
    else:
        store.users.choose_default(record)
        headline = _("{name} is now your default record", name=quoted(_, record.name))
    return Reply(headline, data={"record": record.name})


def default_offer(ctx: Context, store: Store, record: Record) -> list[Button]:
    """Someone with no default would have to name this record in every command."""
    _ = ctx.language
    may_choose = ctx.caller.manages_server and access.is_ladder(ctx.caller, record)
    if may_choose and store.ladders.here() != record:
        return [Button(_("Make it the server's default"), make_default.call(record.id))]
    if store.records.default() or not access.owns(ctx.caller, record):
        return []
    return [Button(_("Make it my default"), make_default.call(record.id))]


def new_name(ctx: Context, typed: str | None) -> str:
    return tidy(typed or "") or ctx.language(DEFAULT_RECORD_NAME)


def added_reply(
    ctx: Context, store: Store, record: Record, entry: Entry, played: datetime.date | None = None
) -> Reply:
    _ = ctx.language
    notes = []
    if store.results.tally(record) == entry.results.tally:  # worth saying, in case of a typo
        notes.append(_("This starts the record {name}.", name=quoted(_, record.name)))
    if entry.results.carried.games:
        notes.append(_("Totals have no order, so they make no streak."))
    added = [entry_text(_, entry, league=record.league), *([when_text(played)] if played else [])]
    lines = [Fact(_("Added"), " · ".join(added))]
    reply = changed_reply(ctx, store, record, N_("Saved. Now {estimate}"), lines, notes)
    return replace(
        reply, buttons=[*_buttons(ctx, record, entry), *default_offer(ctx, store, record)]
    )


def changed_reply(
    ctx: Context,
    store: Store,
    record: Record,
    headline: str,
    lines: Sequence[Line],
    notes: Sequence[str] = (),
) -> Reply:
    _ = ctx.language
    if record.league:
        games, label = store.results.tally(record).games, record_label(ctx, record)
        data = {"record": record.name, "league": True, "games": games}
        size = _("{games} in the league", games=games_text(_, games))
        reply = Reply(_(headline, estimate=size), lines, notes=notes, label=label, data=data)
        return replace(reply, announcements=announcements(ctx, store, record, lines))
    view = view_now(ctx, store, record)
    return Reply(
        label=view.label,
        headline=_(headline, estimate=view.headline),
        lines=[*lines, view.summary],
        notes=[*view.notes, *notes],
        data=view.data | {"record": record.name},
    )


def _result_buttons(_: Language, record: Record) -> list[Button]:
    """A league has none, since a game there needs its two players."""
    win = Button(_("Win"), add_one.call(record.id, Result.WIN), "success")
    loss = Button(_("Loss"), add_one.call(record.id, Result.LOSS), "danger")
    return [] if record.league else [win, loss]


def _buttons(ctx: Context, record: Record, undoable: Entry | None) -> list[Button]:
    _ = ctx.language
    undo = [Button(_("Undo"), undo_entry.call(record.id, undoable.id))] if undoable else []
    return [*_result_buttons(_, record), *undo]


@command(
    "record undo",
    N_("Take back the last change to your games, or bring it back"),
    topic=Topic.LOGGING,
    describe={**WHICH_RECORD, "redo": N_("Bring back what was last undone")},
    suggest={"record": suggestions.writable_records},
    examples=[{}],
)
async def undo(ctx: Context, record: Name | None = None, *, redo: bool = False) -> Reply:
    def work(store: Store) -> Reply:
        if new_name(ctx, record) in DEFAULT_RECORD_NAMES and not store.records.find(record):
            raise (_nothing_to_redo if redo else nothing_to_undo)(new_name(ctx, record))
        target = store.records.named(record)
        access.require_write(ctx.caller, target)
        if act := (store.acts.last_undone if redo else store.acts.last)(target):
            return (_redo if redo else _undo)(ctx, store, target, act)
        raise (_nothing_to_redo if redo else nothing_to_undo)(target.name)

    return await ctx.write(work)


@action("undo")
async def undo_entry(ctx: Context, record_id: int, entry_id: int, act_id: int = 0) -> Reply:
    """It names what it takes back, so a double tap cannot take a second."""

    def work(store: Store) -> Reply:
        record = store.records.by_id(record_id)
        access.require_write(ctx.caller, record)
        acts = store.acts
        if (
            act := acts.by_id(record, act_id, undone=False)
            if act_id
            else acts.of_entry(record, entry_id)
        ):
            return _undo(ctx, store, record, act)
        raise ShoritsuError(
            "That has already been undone, so nothing changed.",
            "To go further back, use {command[record undo]}.",
        )

    return await ctx.write(work)


@action("redo")
async def redo_act(ctx: Context, record_id: int, act_id: int) -> Reply:
    def work(store: Store) -> Reply:
        record = store.records.by_id(record_id)
        access.require_write(ctx.caller, record)
        if (act := store.acts.last_undone(record)) and act.id == act_id:
            return _redo(ctx, store, record, act)
        raise ShoritsuError(
            "That is not the next thing to redo, so nothing changed.",
            "{command[record undo]} with {option[redo]} brings back what was last undone.",
        )

    return await ctx.write(work)


def undo_buttons(_: Language, store: Store, record: Record) -> list[Button]:
    """For the correction or the removal that was just made, if the journal had room for it."""
    act = store.acts.last(record)
    is_kept = act and act.kind in (ActKind.EDIT, ActKind.REMOVE)
    return [Button(_("Undo"), _undo_call(record, act))] if act and is_kept else []


def _undo_call(record: Record, act: Act) -> Call:
    return (
        undo_entry.call(record.id, act.entry.id)
        if act.entry
        else undo_entry.call(record.id, 0, act.id or 0)
    )


def _undo(ctx: Context, store: Store, record: Record, act: Act) -> Reply:
    _ = ctx.language
    act = saving.undo(store, record, act)
    lines = [
        Fact(_("Removed") if act.entry and not act.games else _("Undone"), _text(_, record, act))
    ]
    notes, buttons = [], _result_buttons(_, record)
    if earlier := store.acts.last(record):
        notes.append(_("The next undo takes back: {act}", act=_text(_, record, earlier)))
    if earlier and not earlier.is_bulk:  # the button is redrawn in place, under the same finger
        buttons.append(Button(_("Undo"), _undo_call(record, earlier)))
    reply = changed_reply(ctx, store, record, N_("Undone. Now {estimate}"), lines, notes)
    if not store.results.tally(record).games:
        reply = replace(reply, headline=_("Undone. The record is now empty"), lines=lines)
    again = Button(_("Redo"), redo_act.call(record.id, act.id or 0), row=1)
    buttons = [*(replace(one, row=0) for one in buttons), again]
    return replace(reply, buttons=buttons, data={**reply.data, "undone": act.kind})


def _redo(ctx: Context, store: Store, record: Record, act: Act) -> Reply:
    _ = ctx.language
    act = saving.redo(store, record, act)
    record = store.records.by_id(record.id)  # with any settings that an import brought back
    lines = [Fact(_("Brought back"), _text(_, record, act))]
    reply = changed_reply(ctx, store, record, N_("Redone. Now {estimate}"), lines)
    buttons = [
        replace(one, row=0)
        for one in (*_result_buttons(_, record), Button(_("Undo"), _undo_call(record, act)))
    ]
    if (later := store.acts.last_undone(record)) and later.kind is ActKind.ADD:
        buttons.append(Button(_("Redo"), redo_act.call(record.id, later.id or 0), row=1))
    return replace(reply, buttons=buttons, data={**reply.data, "redone": act.kind})


def _text(_: Language, record: Record, act: Act) -> str:
    parts = [entry_text(_, act.entry, league=record.league)] if act.entry else []
    if act.kind in _ACTS and (act.games or not act.entry):
        names = {"name": quoted(_, act.about), "link": shortened(act.about, _LONGEST_LINK)}
        parts.append(_(_ACTS[act.kind], games=games_text(_, act.games), **names))
    return " · ".join(parts) or _("none")


def _nothing_to_redo(name: str) -> ShoritsuError:
    return ShoritsuError(
        "There is nothing to redo in {name}.",
        "Only an undo can be redone, and only until the next change.",
        name=name,
    )
