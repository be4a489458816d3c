"""Which details go on the map's rows and columns."""

from dataclasses import dataclass

from commands.kit import Context
from commands.options.columns import field_word, find_column
from commands.wording.fitting import as_many_as_fit
from core.errors import ShoritsuError, Verbatim
from core.games.details import Field
from core.games.roles import OPENINGS, OWN_PICKS, THEIR_PICKS, first_fitting
from core.parsing.names import nearest

_ROOM_FOR_CHOICES = 1_000
_OPPONENTS = [*THEIR_PICKS, Field.OPPONENT]


@dataclass(frozen=True)
class Axes:
    """The details' names. One is None if the record has only the other."""

    rows: str | None
    columns: str | None
    asked_for: tuple[str, ...] = ()  # those that the user named

    @property
    def names(self) -> list[str]:
        return [name for name in (self.rows, self.columns) if name]

    @property
    def rows_are_brought(self) -> bool:
        return bool(self.rows and first_fitting([self.rows], OWN_PICKS))

    @property
    def one_sided(self) -> list[str]:
        """The details that belong to one of a game's two players."""
        return [name for name in self.names if first_fitting([name], OWN_PICKS + THEIR_PICKS)]

    @property
    def columns_are_opponents(self) -> bool:
        return bool(self.columns and first_fitting([self.columns], _OPPONENTS))


def choose_axes(ctx: Context, names: list[str], rows: str | None, columns: str | None) -> Axes:
    """What was not asked for is told from the record's own headers."""
    rows, columns = (typed and _named(ctx, typed, names) for typed in (rows, columns))
    if rows and rows == columns:
        raise ShoritsuError(
            "The rows and the columns are both {column}.",
            "Name another detail in {option[rows]} or {option[columns]}.",
            column=field_word(ctx.language, rows),
        )
    asked_for = tuple(name for name in (rows, columns) if name)
    spare = [name for name in names if name not in asked_for]
    rows = rows or first_fitting(spare, [*OWN_PICKS, *OPENINGS, Field.TAG])
    # The players choose an opening between them, so what matters is which side one had.
    first = [Field.SIDE] if rows and first_fitting([rows], OPENINGS) else []
    columns = columns or first_fitting(spare, [*first, *_OPPONENTS, Field.SIDE])
    return Axes(rows, columns, asked_for)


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
