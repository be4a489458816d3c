"""Which details go on the map's rows and columns."""

from commands.kit import Context
from commands.options.columns import field_word, find_column
from commands.wording.fitting import as_many_as_fit
from core.analysis.matchups import Axes
from core.errors import ShoritsuError, Verbatim
from core.parsing.names import nearest

_ROOM_FOR_CHOICES = 1_000


def choose_axes(ctx: Context, names: list[str], rows: str | None, columns: str | None) -> Axes:
    rows, columns = (typed and _named(ctx, typed, names) for typed in (rows, columns))
    if rows and rows == columns:
        raise ShoritsuError(
            "The rows and the columns are both {column}.",
            "Name another detail in {option[rows]} or {option[columns]}.",
            column=field_word(ctx.language, rows),
        )
    return Axes.among(names, rows, columns)


def nothing_to_map(ctx: Context, names: list[str]) -> ShoritsuError:
    _ = ctx.language
    details = _("deck=Ember, opponent deck=Tide")
    return ShoritsuError(
        "I can't tell which decks or characters these games were played with.",
        "Name details in {option[rows]} and {option[columns]}. This record has: {choices}",
        "Log them with each game, as in {add}",
        choices=_choices(ctx, [field_word(_, name) for name in names]),
        add=Verbatim(ctx.syntax.example("record add", result=_("win"), details=details)),
    )


def _named(ctx: Context, typed: str, names: list[str]) -> str:
    name = find_column(typed, names)
    if name is None:
        words = [field_word(ctx.language, name) for name in names]
        raise ShoritsuError(
            "This record has no {column} to split by.",
            "Choose one of: {choices}",
            "To note a game's side, opponent or any other detail, use {command[record add]}.",
            column=typed,
            choices=_choices(ctx, list(dict.fromkeys([*nearest(typed, words), *words]))),
        )
    return name


def _choices(ctx: Context, words: list[str]) -> Verbatim | list[str]:
    return Verbatim(as_many_as_fit(ctx.language, words, _ROOM_FOR_CHOICES)) if words else []
