"""Names for a record's columns and their values, and how a typed name finds its column."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from typing import TYPE_CHECKING

from commands.kit.context import Context
from commands.kit.language import LANGUAGE_CODES, N_, Language, language_for
from commands.kit.suggestions import matching
from commands.kit.wording.phrases import shortened
from core.baselines.results import Bin
from core.errors import ShoritsuError
from core.games.model import Field
from core.limits import MAX_NAME_LENGTH
from core.parsing.names import find_name

if TYPE_CHECKING:
    from core.store.transaction import Store

_DAYS_SHOWN = 90  # a longer bin goes by its months, which leaves a picture room for it
_FIELD_WORDS: dict[str, str] = {
    Field.SIDE: N_("side"),
    Field.HALF: N_("half"),
    Field.SEASON: N_("season"),
    Field.MONTH: N_("month"),
    Field.TAG: N_("tag"),
    Field.OPPONENT: N_("opponent"),
    Field.DATE: N_("date"),
    Field.RATING: N_("rating"),
    Field.OPPONENT_RATING: N_("opponent rating"),
    Field.RATING_GAP: N_("rating gap"),
    Field.RESULT: N_("result"),
}
_OTHER_WORDS: dict[str, str] = {
    Field.SIDE: "sides colour color 先後 先手後手 先攻後攻",
    Field.HALF: "halves 前半後半 前後半",
    Field.SEASON: "seasons",
    Field.MONTH: "months 月別",
    Field.TAG: "tags",
    Field.OPPONENT: "opponents 相手",
    Field.RESULT: "勝敗",
}


def field_word(_: Language, name: str) -> str:
    """What to call a column of a saved record. An imported one keeps its header."""
    return _(_FIELD_WORDS[name]) if name in _FIELD_WORDS else name


def find_field(typed: str) -> str | None:
    """The field that has this name in any language."""
    for name, word in _FIELD_WORDS.items():
        words = [language_for(code)(word) for code in LANGUAGE_CODES]
        if find_name(typed, [*words, *_OTHER_WORDS.get(name, "").split()]):
            return str(name)
    return None


async def suggest_columns(
    ctx: Context, record: str | None, typed: str, leave_out: Sequence[str] = ()
) -> list[str]:
    def read(store: Store) -> list[str]:
        with suppress(ShoritsuError):  # a typed or half-typed record has no columns to offer
            return store.columns.names(store.records.named(record))
        return [Field.HALF]

    names = (name for name in await ctx.read(read) if name not in leave_out)
    return matching((field_word(ctx.language, name)[:MAX_NAME_LENGTH] for name in names), typed)


def value_text(_: Language, value: str | Bin | None, most: int) -> str:
    """A value of a column, a bin of its values, or the lack of one."""
    if value is None:
        return _("(blank)")
    if isinstance(value, str):
        return shortened(value, most)
    first, last = value
    if isinstance(first, date) and isinstance(last, date) and (last - first).days > _DAYS_SHOWN:
        low, high = (end.isoformat().rpartition("-")[0] for end in (first, last))
        return _("{low} to {high}", low=low, high=high)
    for digits in range(3, 13):  # as few as tell the two ends apart
        low, high = (_end_text(end, digits) for end in value)
        if low != high:
            return _("{low} to {high}", low=low, high=high)
    return low


def value_data(value: str | Bin | None) -> object:
    if isinstance(value, Bin):
        return [end.isoformat() if isinstance(end, date) else end for end in value]
    return value


def _end_text(end: float | date, digits: int) -> str:
    if isinstance(end, date):
        return end.isoformat()
    whole = 10 ** (digits - 1) <= abs(end) < 1e12
    # Without a separator up to 9999, as these are often years or ratings.
    text = f"{end:{',' * (abs(end) >= 10_000)}.0f}" if whole else f"{end:.{digits}g}"
    return text.replace("-", "−")
