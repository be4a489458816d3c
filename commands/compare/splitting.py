"""/compare by: loads one record, splits it, and pages through its groups."""

import re
from dataclasses import dataclass, replace

from commands.compare.habits import add_habits
from commands.compare.many import many_reply, side_of
from commands.compare.pair import pair_reply
from commands.kit import LARGE, Context
from commands.kit.buttons import Paging
from commands.kit.reply import Reply, action
from commands.loading.subjects import Subject, load_games, stored_size
from commands.loading.tosses import find_toss, toss_lines
from commands.options.columns import field_word, find_column, find_field
from commands.options.grouping import column_named
from commands.options.selecting import Asked, ButtonState, keep, packed, recall
from commands.wording.phrases import listed, quoted, shortened
from core.analysis.habits import HABITS
from core.analysis.splits import split_record
from core.analysis.tosses import tossed_detail
from core.errors import ShoritsuError, Verbatim
from core.games.details import RATINGS, Field
from core.games.selection import Selection
from core.models import Record
from core.parsing.names import find_name
from core.players.model import Player
from core.plots.specs import INTERVAL_ROWS_A_PAGE
from core.stats.groups import FALSE_ALARM_RATE

_ROOM_FOR_CHOICES = 1_200
_MOST_COLUMNS = 2
_BETWEEN_COLUMNS = re.compile(r"[,、，;×&+]| and | x ")


@dataclass(frozen=True)
class _SplitPage:
    """A reply, and what its buttons need."""

    reply: Reply
    record: Record | None
    selection: Selection
    paging: Paging


async def compare_parts(
    ctx: Context,
    record: str | Player | None,
    asked: Asked,
    typed: str,
    beta: float | None,
    page: int,
) -> Reply:
    found = await ctx.run(
        _page, record, asked, typed, beta, page, size=await stored_size(ctx, record)
    )
    if found.record is None or found.paging.count == 1:
        return found.reply
    kept = await keep(ctx, [typed, beta, packed(found.selection)], found.record)
    return _with_buttons(ctx, found, found.record.id, kept)


@action("compare")
async def turn(ctx: Context, record_id: int, page: int, kept: ButtonState) -> Reply:
    record, (typed, beta, selection) = await ctx.read(
        lambda store: (store.records.by_id(record_id), recall(store, kept))
    )
    found = await ctx.run(_page, record, selection, typed, beta, page, size=record.size)
    return _with_buttons(ctx, found, record_id, kept)


def _with_buttons(ctx: Context, found: _SplitPage, record_id: int, kept: ButtonState) -> Reply:
    _ = ctx.language
    buttons = found.paging.buttons(lambda to: turn.call(record_id, to, kept), _("Back"), _("Next"))
    return replace(found.reply, buttons=buttons)


async def _page(
    ctx: Context,
    record: str | Player | Record | None,
    asked: Asked | ButtonState,
    typed: str,
    beta: float | None,
    page: int,
) -> _SplitPage:
    _ = ctx.language
    by, stored = list[str](), list[str]()

    def pick(names: list[str]) -> list[str]:
        stored.extend(names)
        by.extend(_columns(ctx, typed, names))
        return wanted()

    def wanted() -> list[str]:
        return [*(name if name in stored else Field.DATE for name in by), *RATINGS]

    subject = await load_games(ctx, record, asked, pick)
    games, notes, cautions = subject.games, list[str](), list[str]()
    if subject.record is None:
        by = [_half(ctx, subject, typed)]
    elif habits := [name for name in by if name not in stored]:
        games, notes, cautions = await add_habits(ctx, subject.record, subject, habits, wanted())
    prior, rule = subject.prior(beta), subject.draw_rule
    split = await ctx.run(
        split_record, games, by, prior, rule, page, INTERVAL_ROWS_A_PAGE, size=LARGE
    )
    word = listed(_, (shortened(field_word(_, name), 24 // len(by) + 4) for name in by))
    if split is None:
        raise ShoritsuError(
            "Splitting by {column} leaves fewer than two groups.",
            *map(Verbatim, notes),
            "Choose another split, or take in more games.",
            column=word,
        )

    notes = [*dict.fromkeys([*subject.notes, *notes])]
    if split.left_out:
        notes.append(
            _.plural(
                "{count} game is in no group, so it is left out.",
                "{count} games are in no group, so they are left out.",
                split.left_out,
            )
        )
    cautions += [
        _(
            "In {column}, I can't tell the day from the month, so each date is its own group. "
            "Write them as 2025-03-04 to get ranges.",
            column=quoted(_, name),
        )
        for name in split.ambiguous_dates
    ]
    heading = _("by half") if by == [Field.HALF] else _("by {column}", column=word)
    label = " · ".join(filter(None, [subject.label, heading]))
    paging = Paging(page, split.count, INTERVAL_ROWS_A_PAGE)
    if split.count > 2:
        reply = many_reply(ctx, split, paging, label, notes, cautions)
    else:
        a, b = (side_of(_, part, by) for part in split.shown)
        toss = await find_toss(ctx, subject, beta) if by == [tossed_detail(stored)] else None
        # Whoever splits by side asks first which is better, unless the sides fell oddly.
        leads = toss and (by != [Field.SIDE] or 10**toss.log10_chance < FALSE_ALARM_RATE)
        (cautions if leads else notes).extend(toss_lines(_, toss))
        reply = await pair_reply(ctx, a, b, split.subjects, label, notes, cautions)
        reply = replace(reply, data={**reply.data, "toss": toss and vars(toss)})
    return _SplitPage(reply, subject.record, subject.chosen.selection, paging)


def _half(ctx: Context, subject: Subject, typed: str) -> str:
    if subject.history.sequence and find_field(typed) == Field.HALF:
        return Field.HALF
    raise ShoritsuError(
        "A typed record can't be split by {column}.",
        "Name a saved record. Games typed in order, as in WLLWWW, can be split by {half}.",
        column=typed,
        half=field_word(ctx.language, Field.HALF),
    )


def _columns(ctx: Context, typed: str, names: list[str]) -> list[str]:
    names = [*names, *(habit for habit in HABITS if not find_name(habit, names))]
    parts = [typed] if find_column(typed, names) else _BETWEEN_COLUMNS.split(typed)
    parts = [part.strip() for part in parts if part.strip()] or [typed]
    by = [column_named(ctx.language, part, names, _ROOM_FOR_CHOICES) for part in parts]
    if len(set(by)) > _MOST_COLUMNS:
        raise ShoritsuError(
            "I can split by one detail or two, but no more.",
            "Fix the others in {option[where]}, as in deck=Ember.",
        )
    return list(dict.fromkeys(by))
