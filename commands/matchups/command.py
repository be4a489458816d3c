"""The /matchups command and its options."""

from dataclasses import replace
from functools import partial

from commands.kit import LARGE, N_, Context, Topic, command
from commands.kit.reply import Reply, action
from commands.loading.subjects import load_games
from commands.matchups.pooling import load_pool
from commands.matchups.report import report
from commands.options import Name, Notation, Terms, suggestions
from commands.options.columns import field_word
from commands.options.grouping import column_named, offered
from commands.options.selecting import Asked, ButtonState, keep, packed, recall
from core.analysis.matchups import Axes, tabulate
from core.errors import ShoritsuError, Verbatim
from core.games.selection import Selection

_ROOM_FOR_CHOICES = 1_000


@command(
    "matchups",
    N_("A map of your matchups: what to bring, and what you are weakest against"),
    topic=Topic.ESTIMATES,
    describe={
        "record": N_("A saved record's name"),
        "rows": N_("The detail that you choose (by default your deck, character or opening)"),
        "columns": N_("The detail that you face (by default the opponent's deck, or your colour)"),
        "server": N_(
            "Pool the records shared with this server, allowing for each player's strength"
        ),
    },
    suggest={
        "record": suggestions.subjects,
        "rows": suggestions.columns,
        "columns": suggestions.columns,
        **suggestions.SELECTING,
    },
    examples=[{}, {"rows": N_("deck"), "columns": N_("side"), "period": N_("this month")}],
)
async def matchups(
    ctx: Context,
    record: Notation | None = None,
    rows: Name | None = None,
    columns: Name | None = None,
    *,
    where: Terms | None = None,
    period: Name | None = None,
    server: bool = False,
) -> Reply:
    if server and record:
        raise ShoritsuError(
            "I can map one record or pool the server's, but not both at once.",
            "Leave out {option[record]} or {option[server]}.",
        )
    # In a worker however few the games, since the model takes as long for any number.
    asked = Asked.of(ctx, period, where)
    reply, selection = await ctx.run(_mapped, record, rows, columns, asked, server, size=LARGE)
    if not server:
        return reply
    # Its details are never stored, so they can tell only of what is still shared.
    return replace(
        reply, replay=pool_again.call(await keep(ctx, [rows, columns, packed(selection)]))
    )


@action("matchups_pool")
async def pool_again(ctx: Context, kept: ButtonState) -> Reply:
    rows, columns, selection = await ctx.read(lambda store: recall(store, kept))
    reply, _selection = await ctx.run(_mapped, None, rows, columns, selection, True, size=LARGE)
    return reply


async def _mapped(
    ctx: Context,
    record: str | None,
    rows: str | None,
    columns: str | None,
    asked: Asked | ButtonState,
    pooled: bool,
) -> tuple[Reply, Selection]:
    names = list[str]()

    def pick(available: list[str]) -> list[str]:
        names.extend(available)
        return _choose_axes(ctx, names, rows, columns).names

    if pooled:
        subject = await ctx.read(partial(load_pool, ctx, asked, pick))
    else:
        subject = await load_games(ctx, record, asked, pick)
    if not (subject.record or pooled):
        raise ShoritsuError(
            "A typed record has no decks or opponents to map.",
            "Name a saved record, or leave {option[record]} out.",
        )
    axes = _choose_axes(ctx, names, rows, columns)
    if subject.record and subject.record.league and axes.one_sided:
        raise ShoritsuError(
            "In a league, I can't tell which player {column} belongs to.",
            "Name other details in {option[rows]} and {option[columns]}, "
            "or map a record of one player's games.",
            column=axes.one_sided[0],
        )
    if table := tabulate(
        subject.games, axes, subject.draw_rule, subject.prior().beta, pooled=pooled
    ):
        return report(ctx.language, table, subject), subject.chosen.selection
    if not axes.asked_for:
        raise _nothing_to_map(ctx, names)
    raise ShoritsuError(
        "None of these games has a value for each of: {details}",
        "Take in more games, or name other details in {option[rows]} and {option[columns]}.",
        details=[field_word(ctx.language, name) for name in axes.asked_for],
    )


def _choose_axes(ctx: Context, names: list[str], rows: str | None, columns: str | None) -> Axes:
    _ = ctx.language
    rows, columns = (
        typed and column_named(_, typed, names, _ROOM_FOR_CHOICES) for typed in (rows, columns)
    )
    if rows and rows == columns:
        raise ShoritsuError(
            "The rows and the columns are both {column}.",
            "Name another detail in {option[rows]} or {option[columns]}.",
            column=field_word(_, rows),
        )
    return Axes.among(names, rows, columns)


def _nothing_to_map(ctx: Context, names: list[str]) -> ShoritsuError:
    _ = ctx.language
    details = _("deck=Ember, opponent deck=Tide")
    return ShoritsuError(
        "I can't tell which decks or characters these games were played with.",
        "Name details in {option[rows]} and {option[columns]}. This record has: {choices}",
        "Log them with each game, as in {add}",
        choices=offered(_, [field_word(_, name) for name in names], _ROOM_FOR_CHOICES),
        add=Verbatim(ctx.syntax.example("record add", result=_("win"), details=details)),
    )
