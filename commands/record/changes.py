"""/record add, /record undo, and the buttons that do the same in one tap."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from commands.kit.command import command
from commands.kit.context import Context
from commands.kit.estimates import EstimateView
from commands.kit.language import N_, Language
from commands.kit.options import DEFAULT_PRIOR, Name, Notation
from commands.kit.phrases import quoted, sequence_text, tally_text
from commands.kit.reply import Button, Fact, Line, Reply, action
from commands.kit.subject import record_name, suggest_records
from core.errors import NothingToUndoError
from core.models import Details, Entry, History, Record, Result, Tally
from core.names import DEFAULT_RECORD_NAME
from core.notation import parse_results
from core.stats.estimate import estimate
from core.text import fold, tidy

if TYPE_CHECKING:
    from core.store.records import Records

_GAMES_ECHOED = 15


@dataclass(frozen=True)
class _Change:
    """An entry that was just added or removed, and the record as that left it."""

    record: Record
    entry: Entry
    tally: Tally
    undoable: Entry | None

    @property
    def added(self) -> bool:
        return self.entry == self.undoable


async def _suggest_results(ctx: Context, typed: str) -> list[str]:
    words = _result_words(ctx.language).values()
    return [word for word in words if word.startswith(fold(typed))]


@command(
    "record add",
    N_("Save a game, several games, or your old totals"),
    describe={
        "result": N_("win, loss or draw; games in order, as in WWL; or old totals, as in 199-99"),
        "record": N_("Which record to add to. A new name starts a new record"),
        "opponent": N_("Who you played"),
        "side": N_("Which side you played, such as first or white"),
        "tag": N_("Anything else worth noting, such as a deck or an opening"),
    },
    suggest={"result": _suggest_results, "record": suggest_records},
    examples=[{"result": N_("win")}, {"result": N_("WWLWD"), "record": N_("chess")}],
)
async def add(
    ctx: Context,
    result: Notation,
    record: Name | None = None,
    opponent: Name | None = None,
    side: Name | None = None,
    tag: Name | None = None,
) -> Reply:
    results, name = parse_results(result), record_name(record)
    details = Details(*(tidy(text or "") or None for text in (opponent, side, tag)))

    def save(records: "Records") -> _Change:
        return _add(records, records.find(name) or records.create(name), results, details)

    return _reply(ctx, await ctx.write(save))


@command(
    "record undo",
    N_("Take back the last thing you added"),
    describe={"record": N_("Which record to undo in (default: main)")},
    suggest={"record": suggest_records},
    examples=[{}],
)
async def undo(ctx: Context, record: Name | None = None) -> Reply:
    name = record_name(record)

    def remove(records: "Records") -> _Change:
        if name == DEFAULT_RECORD_NAME and not records.find(name):
            raise NothingToUndoError(name)
        return _undo(records, records.named(name))

    return _reply(ctx, await ctx.write(remove))


@action("add")
async def add_one(ctx: Context, record_id: int, result: str) -> Reply:
    game = History(sequence=Result(result))
    change = await ctx.write(
        lambda records: _add(records, records.by_id(record_id), game, Details())
    )
    return _reply(ctx, change)


@action("undo")
async def undo_entry(ctx: Context, record_id: int, entry_id: int) -> Reply:
    """Remove the entry that the message names, so a double tap cannot take a second."""
    change = await ctx.write(lambda records: _undo(records, records.by_id(record_id), entry_id))
    return _reply(ctx, change)


def _add(records: "Records", record: Record, results: History, details: Details) -> _Change:
    entry = records.add(record, results, details)
    return _Change(record, entry, records.tally(record), undoable=entry)


def _undo(records: "Records", record: Record, entry_id: int | None = None) -> _Change:
    entry = records.undo(record, entry_id)
    return _Change(record, entry, records.tally(record), undoable=records.last_entry(record))


def _reply(ctx: Context, change: _Change) -> Reply:
    _, record, undoable = ctx.language, change.record, change.undoable
    view = EstimateView(_, estimate(change.tally, DEFAULT_PRIOR))
    entry = _entry_text(_, change.entry)
    notes = view.notes
    lines: list[Line]
    if change.added:
        headline = _("Saved. Now {chance} to win the next game", chance=view.next_win)
        lines = [Fact(_("Added"), entry), view.summary]
        if change.tally == change.entry.results.tally:  # worth saying, in case of a typo
            notes.append(_("This starts the record {name}.", name=quoted(_, record.name)))
        if change.entry.results.carried.games:
            notes.append(_("Totals have no order, so they make no streak."))
    elif undoable:
        headline = _("Undone. Now {chance} to win the next game", chance=view.next_win)
        lines = [Fact(_("Removed"), entry), view.summary]
        notes.append(_("The next undo removes: {entry}", entry=_entry_text(_, undoable)))
    else:
        headline = _("Undone. The record is now empty")
        lines = [Fact(_("Removed"), entry)]

    buttons = [
        Button(_("Win"), add_one.call(record.id, Result.WIN), "success"),
        Button(_("Loss"), add_one.call(record.id, Result.LOSS), "danger"),
    ]
    if undoable:
        buttons.append(Button(_("Undo"), undo_entry.call(record.id, undoable.id)))
    return Reply(
        label=record.name,
        headline=headline,
        lines=lines,
        notes=notes,
        buttons=buttons,
        data=view.data | {"record": record.name},
    )


def _entry_text(_: Language, entry: Entry) -> str:
    sequence, tally = entry.results.sequence, tally_text(_, entry.results.tally)
    if not sequence:
        parts = [_("{tally}, as totals carried over", tally=tally)]
    elif len(sequence) == 1:
        parts = [_result_words(_)[Result(sequence)]]
    else:
        games = sequence_text(_, sequence, _GAMES_ECHOED)
        parts = [
            _("{games} ({count:,} games, {tally})", games=games, count=len(sequence), tally=tally)
        ]
    details = entry.details
    if details.opponent:
        parts.append(_("against {opponent}", opponent=details.opponent))
    if details.side:
        parts.append(_("side: {side}", side=details.side))
    if details.tag:
        parts.append(_("tag: {tag}", tag=details.tag))
    return " · ".join(parts)


def _result_words(_: Language) -> dict[Result, str]:
    return {Result.WIN: _("win"), Result.LOSS: _("loss"), Result.DRAW: _("draw")}
