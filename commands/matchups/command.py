"""The /matchups command and its options."""

from commands.kit import LARGE, N_, Context, Topic, command
from commands.kit.reply import Reply
from commands.loading.subjects import load_games
from commands.matchups.axes import choose_axes, nothing_to_map
from commands.matchups.report import report
from commands.options import Name, Notation, Terms, suggestions
from commands.options.columns import field_word
from commands.options.selecting import Asked
from core.analysis.matchups import tabulate
from core.errors import ShoritsuError


@command(
    "matchups",
    N_("A map of your matchups: what to bring, and what you are weakest against"),
    topic=Topic.ESTIMATES,
    describe={
        "record": N_("A saved record's name"),
        "rows": N_("The detail that you choose (by default your deck, character or opening)"),
        "columns": N_("The detail that you face (by default the opponent's deck, or your colour)"),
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
) -> Reply:
    # In a worker however few the games, since the model takes as long for any number.
    asked = Asked.of(ctx, period, where)
    return await ctx.run(_mapped, record, rows, columns, asked, size=LARGE)


async def _mapped(
    ctx: Context, record: str | None, rows: str | None, columns: str | None, asked: Asked
) -> Reply:
    names = list[str]()

    def pick(offered: list[str]) -> list[str]:
        names.extend(offered)
        return choose_axes(ctx, names, rows, columns).names

    subject = await load_games(ctx, record, asked, pick)
    if subject.record is None:
        raise ShoritsuError(
            "A typed record has no decks or opponents to map.",
            "Name a saved record, or leave {option[record]} out.",
        )
    axes = choose_axes(ctx, names, rows, columns)
    if subject.record.league and axes.one_sided:
        raise ShoritsuError(
            "In a league, I can't tell which player {column} belongs to.",
            "Name other details in {option[rows]} and {option[columns]}, "
            "or map a record of one player's games.",
            column=axes.one_sided[0],
        )
    if table := tabulate(subject.games, axes, subject.draw_rule, subject.prior().beta):
        return report(ctx.language, table, subject)
    if not axes.asked_for:
        raise nothing_to_map(ctx, names)
    raise ShoritsuError(
        "None of these games has a value for each of: {details}",
        "Take in more games, or name other details in {option[rows]} and {option[columns]}.",
        details=[field_word(ctx.language, name) for name in axes.asked_for],
    )
