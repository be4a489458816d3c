"""/record edit: puts one game right, or every game that fits a filter."""

import datetime
from dataclasses import dataclass, replace

from discord.app_commands import Range

from commands.kit import N_, Context, Topic, command
from commands.kit.buttons import changed_since, confirm_or_cancel
from commands.kit.reply import Fact, Line, Reply, Section, action
from commands.loading.subjects import none_chosen, saved_record
from commands.options import Name, Terms, suggestions
from commands.options.columns import field_word
from commands.options.filters import is_blank
from commands.options.selecting import (
    Asked,
    ButtonState,
    Chosen,
    choose,
    keep,
    packed,
    read_past,
    recall,
    when_text,
)
from commands.record.adding import suggest_results
from commands.record.changes import changed_reply, undo_buttons
from commands.record.wording import (
    GAME_DETAILS,
    SUGGESTED_DETAILS,
    WHICH_GAME,
    WHICH_RECORD,
    game_data,
    games_text,
    numbered_text,
    read_details,
    result_words,
    size_text,
)
from commands.wording.phrases import record_label, shortened, undo_note
from core.errors import ShoritsuError
from core.games.details import Details, Field
from core.games.model import from_iso
from core.limits import MAX_GAMES_PER_RECORD
from core.models import Record, Result
from core.parsing.notation import parse_results
from core.parsing.text import tidy
from core.records import access
from core.store.games.loader import SavedGame
from core.store.transaction import Store

_EXAMPLES_SHOWN = 3
_CHANGES_SHOWN = 10


@dataclass(frozen=True)
class Correction:
    details: Details  # a blank clears one
    result: Result | None
    played: datetime.date | None


@command(
    "record edit",
    N_("Correct a game, or all that fit a filter. Give - to clear a detail"),
    topic=Topic.CORRECTING,
    describe={
        **WHICH_GAME,
        "result": N_("win, loss or draw"),
        **WHICH_RECORD,
        **GAME_DETAILS,
        "where": N_("In place of a number: every game with these details, such as deck=Embr"),
    },
    suggest={
        "result": suggest_results,
        "record": suggestions.writable_records,
        **SUGGESTED_DETAILS,
        **suggestions.SELECTING,
    },
    examples=[
        {"number": 1, "result": N_("loss")},
        {"where": N_("deck=Ember"), "details": N_("deck=Flame")},
    ],
    private_by_default=True,
)
async def edit(
    ctx: Context,
    number: Range[int, 1, MAX_GAMES_PER_RECORD] | None = None,
    result: Name | None = None,
    *,
    record: Name | None = None,
    opponent: Name | None = None,
    side: Name | None = None,
    tag: Name | None = None,
    date: Name | None = None,
    details: Terms | None = None,
    where: Terms | None = None,
    period: Name | None = None,
    player: Name | None = None,
) -> Reply:
    asked = Asked.of(ctx, period, where)
    if bool(number) == bool(asked):
        raise ShoritsuError(
            "I can't tell which games to correct.",
            "Give either a game's {option[number]}, or {option[where]} for all that fit.",
        )
    options = {
        Field.OPPONENT.value: opponent,
        Field.SIDE: side,
        Field.TAG: tag,
        Field.PLAYER: player,
    }
    given = {name: "" if is_blank(text) else tidy(text) for name, text in options.items() if text}

    def read(store: Store) -> tuple[Record, Correction]:
        target = saved_record(ctx, store, record)
        access.require_write(ctx.caller, target)
        changes = read_details(ctx, store, target, details, given)
        if not (changes or result or date):
            raise ShoritsuError(
                "You did not say what to change.", "Give a new result, date or detail."
            )
        played = read_past(ctx, store.users.clock(), date) if date else None
        return target, Correction(changes, _one_result(result) if result else None, played)

    def by_number(store: Store) -> Reply:
        target, correction = read(store)
        return edit_one(ctx, store, target, store.games.at(target, number or 0), correction)

    if number:
        return await ctx.write(by_number)

    def ask(store: Store) -> tuple[Record, Correction, Chosen, Reply]:
        target, correction = read(store)
        chosen = choose(ctx, store, [target], asked)
        return target, correction, chosen, _question(ctx, store, target, correction, chosen)

    target, correction, chosen, question = await ctx.read(ask)
    played = correction.played and correction.played.isoformat()
    state = [packed(chosen.selection), correction.details, correction.result, played]
    return _with_buttons(ctx, question, target, await keep(ctx, state, target))


@action("edit")
async def edit_all(ctx: Context, record_id: int, revision: int, kept: ButtonState) -> Reply:
    _ = ctx.language

    def work(store: Store) -> Reply:
        record = store.records.by_id(record_id)
        access.require_write(ctx.caller, record)
        selection, details, result, played = recall(store, kept)
        correction = Correction(details, result and Result(result), played and from_iso(played))
        chosen = choose(ctx, store, [record], selection)
        question = _question(ctx, store, record, correction, chosen)
        if record.revision != revision:
            return changed_since(ctx, _with_buttons(ctx, question, record, kept))
        games = store.results.tally(record, chosen.selection).games
        store.corrections.correct(record, chosen.selection, **vars(correction))
        lines = [Fact(_("Corrected"), games_text(_, games)), *_changes(ctx, correction)]
        reply = changed_reply(ctx, store, record, N_("Corrected. Now {estimate}"), lines)
        return replace(reply, data={**reply.data, "edited": games})

    return await ctx.write(work)


def edit_one(
    ctx: Context, store: Store, record: Record, before: SavedGame, correction: Correction
) -> Reply:
    _ = ctx.language
    # Naming the day that it already has must not cost a game its time.
    if before.game.played and correction.played == store.users.clock().day_of(before.game.played):
        correction = replace(correction, played=None)
    store.corrections.correct(record, before, **vars(correction))
    after = store.games.by_id(record, before.id)
    first = store.vocabulary(record).placed(correction.details).values()
    lines = [
        Fact(_("Was"), numbered_text(_, before, first)),
        Fact(_("Now"), numbered_text(_, after, first)),
    ]
    reply = changed_reply(ctx, store, record, N_("Corrected. Now {estimate}"), lines)
    data = {**reply.data, "game": game_data(after)}
    return replace(reply, buttons=undo_buttons(_, store, record), data=data)


def _question(
    ctx: Context, store: Store, record: Record, correction: Correction, chosen: Chosen
) -> Reply:
    _ = ctx.language
    tally = store.results.tally(record, chosen.selection)
    if not tally.games:
        raise none_chosen(ctx, store, record, chosen)
    carried = store.results.carried(store.results.totals_within(record, chosen.selection))
    if carried.games and (correction.result or correction.played):
        raise ShoritsuError(
            "{tally} of those are carried-over totals, which have no single result or date.",
            "Give a {option[period]} to leave them out, or change only details.",
            tally=carried,
        )
    latest = store.games.page(record, chosen.selection, slice(0, _EXAMPLES_SHOWN))
    examples = [numbered_text(_, saved, correction.details) for saved in latest]
    return Reply(
        label=f"{record_label(ctx, record)} · {chosen.label or _('all')}",
        headline=_("Change {games}?", games=size_text(_, tally, league=record.league)),
        lines=_changes(ctx, correction),
        sections=[Section(_("The latest, as they are now"), examples)] if examples else [],
        notes=[*chosen.notes, undo_note(ctx)],
        data={"record": record.name, "matched": tally.games, "edited": 0, **chosen.data},
    )


def _with_buttons(ctx: Context, question: Reply, record: Record, kept: ButtonState) -> Reply:
    _ = ctx.language
    call = edit_all.call(record.id, record.revision, kept)
    return replace(question, buttons=confirm_or_cancel(ctx, _("Change them"), call))


def _changes(ctx: Context, correction: Correction) -> list[Line]:
    _ = ctx.language
    new = dict(correction.details)
    if correction.result:
        new = {Field.RESULT: result_words(_)[correction.result], **new}
    if correction.played:
        new = {Field.DATE: when_text(correction.played), **new}
    lines: list[Line] = [
        Fact(shortened(field_word(_, name)), "→ " + (shortened(value) or _("(blank)")))
        for name, value in new.items()
    ]
    return [*lines[:_CHANGES_SHOWN], "…"] if len(lines) > _CHANGES_SHOWN else lines


def _one_result(typed: str) -> Result:
    sequence = parse_results(typed).sequence
    if len(sequence) != 1:
        raise ShoritsuError(
            "{text} is not a single game's result.", "Write win, loss or draw.", text=tidy(typed)
        )
    return Result(sequence)
