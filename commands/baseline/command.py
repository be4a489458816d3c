"""The /baseline command and its options."""

from dataclasses import replace
from typing import Literal

from discord.app_commands import Range

from commands.baseline.levels import levels_reply
from commands.baseline.overview import overview_reply
from commands.baseline.sources import BaselineQuery, from_file, from_record
from commands.kit import LARGE, N_, Context, Topic, command
from commands.kit.reply import Reply
from commands.loading.subjects import stored_size
from commands.options import Name, PageNumber, Terms, suggestions
from commands.options.files import File, contents, name_of
from commands.options.selecting import Asked
from core.baselines.analysis import MOST_BINS
from core.errors import ShoritsuError
from core.games.details import Field
from core.parsing.dates import DateOrder


async def _columns(ctx: Context, typed: str) -> list[str]:
    if "target" in ctx.filled and "record" not in ctx.filled:
        return []  # it is about a file, which Discord does not hand over until it is sent
    return await suggestions.columns(ctx, typed, leave_out=[Field.HALF])


@command(
    "baseline",
    N_("How predictable is an outcome, and what must a model beat?"),
    topic=Topic.ESTIMATES,
    describe={
        "file": N_("A table in CSV, TSV or XLSX. It is not kept"),
        "target": N_("The column to predict"),
        "column": N_("A column to look at closely, value by value"),
        "record": N_("A saved record to use instead of a file"),
        "bins": N_(
            "Cut numbers and dates into this many even ranges, and not where the outcome changes"
        ),
        "prediction": N_("A column of a model's labels or probabilities, to test"),
        "exclude": N_("Columns to leave out, such as those known only afterwards: score1, score2"),
        "dates": N_("The order of day, month and year, for dates such as 03/04/2024"),
    },
    suggest={
        "record": suggestions.readable_records,
        **suggestions.SELECTING,
        "column": _columns,
    },
    examples=[
        {"file": "titanic.csv", "target": "survived"},
        {"record": N_("chess"), "column": N_("side")},
    ],
)
async def baseline(
    ctx: Context,
    file: File | None = None,
    target: Name | None = None,
    column: Name | None = None,
    *,
    record: Name | None = None,
    bins: Range[int, 2, MOST_BINS] | None = None,
    prediction: Name | None = None,
    exclude: Range[str, 1, 1_000] | None = None,
    dates: Literal["dmy", "mdy", "ymd"] | None = None,
    period: Name | None = None,
    page: PageNumber = 1,
    where: Terms | None = None,
) -> Reply:
    order = DateOrder(dates) if dates else None
    query = BaselineQuery(
        ctx.language, ctx.syntax, target, column, prediction, exclude, bins, order, file is None
    )
    if file is None:
        asked, size = Asked.of(ctx, period, where), await stored_size(ctx, record)
        view = await ctx.run(from_record, query, record, asked, size=size)
    elif not (record or period or where):
        view = await ctx.run(from_file, query, name_of(file), await contents(file), size=LARGE)
    else:
        raise ShoritsuError(
            "{option[record]}, {option[period]} and {option[where]} are for a saved record, "
            "but you gave a file.",
            "Leave them out, or leave out {option[file]}.",
        )
    chosen = view.chosen
    reply = levels_reply(ctx, view, chosen, page) if chosen else overview_reply(ctx, view, page)
    return replace(reply, label=view.label, data={**view.data, **reply.data})
