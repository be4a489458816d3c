"""/record add, /record undo, and the buttons that do the same in one tap."""

import datetime
from collections.abc import Sequence
from dataclasses import replace

from commands.kit import N_, Context, Topic, command
from commands.kit.reply import Button, Fact, Line, Reply, action
from commands.loading.subjects import view_now
from commands.options import Name, Notation, Terms, suggestions
from commands.options.columns import field_word
from commands.options.filters import given_twice
from commands.options.game_lines import read_line
from commands.options.selecting import read_past, when_text
from commands.options.sheets import sheet_for
from commands.record.wording import (
    GAME_DETAILS,
    SUGGESTED_DETAILS,
    WHICH_RECORD,
    entry_text,
    games_text,
    read_details,
    result_words,
)
from commands.wording.phrases import quoted, record_label
from core.errors import ShoritsuError, nothing_to_undo
from core.games.details import Field
from core.games.model import Entry, changed
from core.logbook.saving import save_games, take_back
from core.models import History, Record, Result
from core.parsing.text import fold, tidy, visible
from core.records import access
from core.records.references import DEFAULT_RECORD_NAME
from core.store.transaction import Store


async def suggest_results(ctx: Context, typed: str) -> list[str]:
    return [word for word in result_words(ctx.language).values() if word.startswith(fold(typed))]


@command(
    "record add",
    N_("Save a game, several games, or your old totals"),
    topic=Topic.LOGGING,
    describe={
        "result": N_(
            "win, loss or draw; a line (win vs Tide first); several (WWL); totals (199-99)"
        ),
        "record": N_("Which record to add to. A new name starts a new record"),
        **GAME_DETAILS,
    },
    suggest={
        "result": suggest_results,
        "record": suggestions.writable_records,
        **SUGGESTED_DETAILS,
    },
    examples=[
        {"result": N_("win")},
        {"result": N_("loss"), "details": N_("deck=Ember, coin=heads")},
        {"result": N_("WWLWD"), "record": N_("chess")},
    ],
)
async def add(
    ctx: Context,
    result: Notation,
    record: Name | None = None,
    opponent: Name | None = None,
    side: Name | None = None,
    tag: Name | None = None,
    date: Name | None = None,
    *,
    details: Terms | None = None,
    player: Name | None = None,
) -> Reply:
    options = {
        Field.OPPONENT.value: opponent,
        Field.SIDE: side,
        Field.TAG: tag,
        Field.PLAYER: player,
    }
    given = {name: visible(text) for name, text in options.items() if text}

    def save(store: Store) -> Reply:
        clock = store.users.clock()
        played: datetime.date | None = read_past(ctx, clock, date) if date else None
        if played == clock.today():  # a bare date would put it before today's other games
            played = None
        target = store.records.to_add_to(record) or store.records.create(new_name(record))
        # Its columns are those of /log, but nothing that is filled in there is taken.
        columns = replace(sheet_for(ctx.language, store, target), values={})
        results, in_line = read_line(ctx.language, result, store, target, columns)
        if date and not results.sequence:
            raise ShoritsuError(
                "Totals have no date, so nothing was saved.",
                "Give that day's games in order, as in WWL, or leave the date out.",
            )
        noted = changed({}, read_details(ctx, store, target, details, given))
        for name in noted.keys() & in_line.keys():
            raise given_twice(field_word(ctx.language, name))
        noted |= in_line
        if target.league and not results.sequence:
            raise ShoritsuError(
                "A league takes single games, so nothing was saved.",
                "Give the games in order, as in WWL.",
            )
        entry = save_games(store, target, results, noted, played)
        return added_reply(ctx, store, target, entry, played)

    return await ctx.write(save)


@command(
    "record undo",
    N_("Take back the last thing you added or imported"),
    topic=Topic.LOGGING,
    describe=WHICH_RECORD,
    suggest={"record": suggestions.writable_records},
    examples=[{}],
)
async def undo(ctx: Context, record: Name | None = None) -> Reply:
    def remove(store: Store) -> Reply:
        if new_name(record) == DEFAULT_RECORD_NAME and not store.records.find(record):
            raise nothing_to_undo(DEFAULT_RECORD_NAME)
        target = store.records.named(record)
        access.require_write(ctx.caller, target)
        if (last := store.entries.last(target)) is None:
            raise nothing_to_undo(target.name)
        return _undo(ctx, store, target, last.id)

    return await ctx.write(remove)


@action("add")
async def add_one(ctx: Context, record_id: int, result: str) -> Reply:
    def save(store: Store) -> Reply:
        record = store.records.by_id(record_id)
        entry = save_games(store, record, History(sequence=Result(result)), {})
        return added_reply(ctx, store, record, entry)

    return await ctx.write(save)


@action("undo")
async def undo_entry(ctx: Context, record_id: int, entry_id: int) -> Reply:
    """Remove the entry that the message names, so a double tap cannot take a second."""
    return await ctx.write(
        lambda store: _undo(ctx, store, store.records.by_id(record_id), entry_id)
    )


@action("default")
async def make_default(ctx: Context, record_id: int) -> Reply:
    def choose(store: Store) -> Reply:
        record = store.records.by_id(record_id)
        buttons = _buttons(ctx, record, store.entries.last(record))
        return replace(default_reply(ctx, store, record), buttons=buttons)

    return await ctx.write(choose)


def default_reply(ctx: Context, store: Store, record: Record) -> Reply:
    _ = ctx.language
    store.users.choose_default(record)
    headline = _("{name} is now your default record", name=quoted(_, record.name))
    return Reply(headline, data={"record": record.name})


def default_offer(ctx: Context, store: Store, record: Record) -> list[Button]:
    """Someone with no default would have to name this record in every command."""
    _ = ctx.language
    if store.records.default() or not access.owns(ctx.caller, record):
        return []
    return [Button(_("Make it my default"), make_default.call(record.id))]


def new_name(typed: str | None) -> str:
    return tidy(typed or "") or DEFAULT_RECORD_NAME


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
        return Reply(_(headline, estimate=size), lines, notes=notes, label=label, data=data)
    view = view_now(ctx, store, record)
    return Reply(
        label=view.label,
        headline=_(headline, estimate=view.headline),
        lines=[*lines, view.summary],
        notes=[*view.notes, *notes],
        data=view.data | {"record": record.name},
    )


def _undo(ctx: Context, store: Store, record: Record, entry_id: int) -> Reply:
    _ = ctx.language
    removed = take_back(store, record, entry_id)
    lines = [Fact(_("Removed"), entry_text(_, removed, league=record.league))]
    reply = changed_reply(ctx, store, record, N_("Undone. Now {estimate}"), lines)
    if undoable := store.entries.last(record):
        entry = entry_text(_, undoable, league=record.league)
        reply = replace(
            reply, notes=[*reply.notes, _("The next undo removes: {entry}", entry=entry)]
        )
    elif not store.results.tally(record).games:  # else a sync brought the rest
        reply = replace(reply, headline=_("Undone. The record is now empty"), lines=lines)
    return replace(reply, buttons=_buttons(ctx, record, undoable))


def _buttons(ctx: Context, record: Record, undoable: Entry | None) -> list[Button]:
    _ = ctx.language
    buttons = [
        Button(_("Win"), add_one.call(record.id, Result.WIN), "success"),
        Button(_("Loss"), add_one.call(record.id, Result.LOSS), "danger"),
    ]
    if record.league:  # a game there needs its two players
        buttons = []
    if undoable:
        buttons.append(Button(_("Undo"), undo_entry.call(record.id, undoable.id)))
    return buttons
