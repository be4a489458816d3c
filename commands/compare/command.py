"""The /compare command and its options."""

from commands.compare.records import compare_records
from commands.compare.splitting import compare_parts
from commands.kit import N_, Context, Topic, command
from commands.kit.reply import Reply
from commands.loading.forecasts import find_pair
from commands.loading.subjects import stored_size
from commands.options import Name, Notation, PageNumber, PriorWeight, Terms, suggestions
from commands.options.selecting import Asked
from core.errors import ShoritsuError, Verbatim
from core.players.finding import find_players


@command(
    "compare",
    N_("Which of two records is better? Or split one: by side, by month, then against now"),
    topic=Topic.ESTIMATES,
    describe={
        "a": N_("A saved record, a league's player, or a typed record such as 28-0 or Aki 28-0"),
        "b": N_("The record to compare it with, saved or typed"),
        "record": N_("The saved league that both play in"),
        "by": N_("Split the first record by side, half, week or any detail, or by two: deck, side"),
    },
    suggest={
        "a": suggestions.players,
        "b": suggestions.players,
        "record": suggestions.leagues,
        "by": suggestions.columns,
        **suggestions.SELECTING,
    },
    examples=[{"a": "199-99", "b": "3-1"}, {"a": N_("chess"), "by": N_("side")}],
)
async def compare(
    ctx: Context,
    a: Notation,
    b: Notation | None = None,
    by: Name | None = None,
    beta: PriorWeight | None = None,
    *,
    period: Name | None = None,
    page: PageNumber = 1,
    where: Terms | None = None,
    record: Name | None = None,
) -> Reply:
    _ = ctx.language
    asked = Asked.of(ctx, period, where)
    if b and not by:
        pair = await find_pair(ctx, a, b, record)
        return await ctx.run(compare_records, pair, asked, beta, size=await stored_size(ctx, *pair))
    if by and not b:
        player = await ctx.read(lambda store: find_players(store, [a], record)[0]) if record else a
        return await compare_parts(ctx, player, asked, by, beta, page)
    raise ShoritsuError(
        N_("I can compare two records or split one, but not both at once.")
        if b
        else N_("There is nothing to compare that record with."),
        "Compare two, as in {two}",
        "Or split one, as in {split}",
        two=Verbatim(ctx.syntax.example("compare", a="199-99", b="3-1")),
        split=Verbatim(ctx.syntax.example("compare", a=_("chess"), by=_("side"))),
    )
