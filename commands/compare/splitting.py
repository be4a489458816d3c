"""Splits one record, and compares its parts."""

import re

from commands.compare.many import many_reply, side_of
from commands.compare.pair import pair_reply
from commands.compare.split import split_record
from commands.compare.verdicts import Subjects
from commands.kit.context import Context
from commands.kit.options.columns import field_word, find_column, find_field
from commands.kit.options.selecting import Asked
from commands.kit.paging import Paging
from commands.kit.reply import Reply
from commands.kit.subject import Subject, load_games
from commands.kit.wording.fitting import as_many_as_fit
from commands.kit.wording.phrases import listed, shortened
from core.errors import ShoritsuError, Verbatim
from core.games.details import CALENDAR, RATINGS, Field
from core.parsing.names import nearest
from core.plots.specs import MOST_INTERVAL_ROWS

_ROOM_FOR_CHOICES = 1_200
_MOST_COLUMNS = 2
_BETWEEN_COLUMNS = re.compile(r"[,、，;×&+]| and | x ")


async def compare_parts(
    ctx: Context, record: str, asked: Asked, typed: str, beta: float | None, page: int
) -> Reply:
    _, by = ctx.language, list[str]()

    def pick(names: list[str]) -> list[str]:
        by.extend(_columns(ctx, typed, names))
        return [*by, *RATINGS]

    subject = await load_games(ctx, record, asked, pick)
    if subject.record is None:
        by = [_half(ctx, subject, typed)]
    prior, rule = subject.prior(beta), subject.draw_rule
    split = await ctx.backend.crunch(
        split_record, subject.games, by, prior, rule, page, MOST_INTERVAL_ROWS
    )
    word = listed(_, (shortened(field_word(_, name), 24 // len(by) + 4) for name in by))
    if split.count < 2:
        raise ShoritsuError(
            "Splitting by {column} leaves fewer than two groups.",
            "Choose another split, or take in more games.",
            column=word,
        )

    notes = [*subject.notes]
    if split.left_out:
        notes.append(
            _.plural(
                "{count} game is in no group, so it is left out.",
                "{count} games are in no group, so they are left out.",
                split.left_out,
            )
        )
    heading = _("by {column}", column=word)
    label = " · ".join(filter(None, [subject.label, heading]))
    if split.count > 2:
        paged = Paging(page, split.count, MOST_INTERVAL_ROWS)
        return many_reply(ctx, split, by, paged, label, notes)
    a, b = (side_of(_, part, by) for part in split.shown)
    subjects = Subjects.PERIODS if by[0] in (*CALENDAR, Field.SEASON) else Subjects.GROUPS
    return await pair_reply(
        ctx, a, b, Subjects.HALVES if by == [Field.HALF] else subjects, label, notes
    )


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
    parts = [typed] if find_column(typed, names) else _BETWEEN_COLUMNS.split(typed)
    by = []
    for part in [part.strip() for part in parts if part.strip()] or [typed]:
        if (name := find_column(part, names)) is None:
            raise _no_such_split(ctx, part, names)
        by.append(name)
    if len(set(by)) > _MOST_COLUMNS:
        raise ShoritsuError(
            "I can split by one detail or two, but no more.",
            "Fix the others in {option[where]}, as in deck=Ember.",
        )
    return list(dict.fromkeys(by))


def _no_such_split(ctx: Context, typed: str, names: list[str]) -> ShoritsuError:
    _ = ctx.language
    words = [field_word(_, name) for name in names]
    likeliest_first = list(dict.fromkeys([*nearest(typed, words), *words]))
    return ShoritsuError(
        "This record has no {column} to split by.",
        "Choose one of: {choices}",
        "To note a game's side, opponent or any other detail, use {command[record add]}.",
        column=typed,
        choices=Verbatim(as_many_as_fit(_, likeliest_first, _ROOM_FOR_CHOICES)) if words else [],
    )
