"""The /compare command and its options."""

from collections.abc import Callable
from functools import partial

from commands.compare.planning import plan_reply, typed_rates
from commands.compare.records import compare_records
from commands.compare.splitting import compare_parts
from commands.kit import N_, Context, Topic, command
from commands.kit.reply import Call, Reply, action
from commands.loading.forecasts import find_pair
from commands.loading.subjects import stored_size
from commands.options import Name, Notation, PageNumber, PriorWeight, Terms, suggestions
from commands.options.selecting import Asked
from commands.wording.problems import offer_readings
from core.analysis.habits import HABITS
from core.errors import ShoritsuError, SlashedCountsError, Verbatim
from core.parsing.notation import is_out_of, split_slashed
from core.players.finding import find_players
from core.players.model import Player

_Slashed = dict[str, tuple[str, int, int]]  # a name and two counts, by what was typed


@command(
    "compare",
    N_("Which of two records is better? Or split one: by side, by month, then against now"),
    topic=Topic.ESTIMATES,
    describe={
        "a": N_(
            "A saved record, a league's player, 28-0 or 120 of 2400. Or a rate to plan for: 5%"
        ),
        "b": N_("The record to compare it with, saved or typed. Or the other rate: 6%"),
        "record": N_("The saved league that both play in"),
        "by": N_(
            "Split the first record by side, previous, hour, week or any detail, or two: deck, side"
        ),
    },
    suggest={
        "a": suggestions.players,
        "b": suggestions.players,
        "record": suggestions.leagues,
        "by": partial(suggestions.columns, if_dated=HABITS),
        **suggestions.SELECTING,
    },
    examples=[
        {"a": "199-99", "b": "3-1"},
        {"a": N_("chess"), "by": N_("side")},
        {"a": "5%", "b": "6%"},
    ],
)
async def compare(
    ctx: Context,
    a: Notation | None = None,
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
    if a and b and not by:
        if rates := None if record else await typed_rates(ctx, a, b):
            if asked or beta:
                raise ShoritsuError(
                    "Two rates have no games to choose among, and need no prior.",
                    "Leave out {option[period]}, {option[where]} and {option[beta]}.",
                )
            return await ctx.run(plan_reply, _, *rates)
        if slashed := None if record else await _slashed(ctx, a, b):
            return _ask_about_slashes(
                ctx,
                slashed,
                lambda new: read_as.call(new.get(a, a), new.get(b, b), beta, period, where),
            )
        pair = await find_pair(ctx, a, b, record)
        out_of, size = is_out_of(a) or is_out_of(b), await stored_size(ctx, *pair)
        return await ctx.run(compare_records, pair, asked, beta, out_of, size=size)
    if by and not b:
        player: str | Player | None = a or record
        if a and record:
            player = await ctx.read(lambda store: find_players(store, [a], record)[0])
        return await compare_parts(ctx, player, asked, by, beta, page)
    raise ShoritsuError(
        N_("I can compare two records or split one, but not both at once.")
        if by
        else N_("There is nothing to compare that record with."),
        "Compare two, as in {two}",
        "Or split one, as in {split}",
        two=Verbatim(ctx.syntax.example("compare", a="199-99", b="3-1")),
        split=Verbatim(ctx.syntax.example("compare", a=_("chess"), by=_("side"))),
    )


@action("compare_as")
async def read_as(
    ctx: Context, a: str, b: str, beta: float | None, period: str | None, where: str | None
) -> Reply:
    return await compare.run(ctx, a, b, beta=beta, period=period, where=where)


async def _slashed(ctx: Context, *sides: str) -> _Slashed:
    """The sides that are written as 120/2400, unless a saved record has that name."""
    found = {typed: parts for typed in sides if (parts := split_slashed(typed))}
    if not any(name for name, *_counts in found.values()):
        return found
    return await ctx.read(
        lambda store: {typed: found[typed] for typed in found if not store.records.find(typed)}
    )


def _ask_about_slashes(
    ctx: Context, slashed: _Slashed, respelt: Callable[[dict[str, str]], Call]
) -> Reply:
    """One answer serves for both sides."""
    _ = ctx.language
    _name, first, second = next(iter(slashed.values()))
    links = {_("{wins:,} wins, {losses:,} losses", wins=first, losses=second): "-"}
    if all(part <= whole for _name, part, whole in slashed.values()):
        links = {_("{part:,} of {whole:,}", part=first, whole=second): " of "} | links
    calls = {
        label: respelt({typed: f"{name}{x}{link}{y}" for typed, (name, x, y) in slashed.items()})
        for label, link in links.items()
    }
    return offer_readings(ctx, SlashedCountsError(first=first, second=second), calls)
