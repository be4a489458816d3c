"""How many of the next games will be won."""

import math

from commands.kit import Context, Language
from commands.kit.reply import Fact, Line, Picture, Reply
from commands.predict.basis import Basis
from commands.wording.numbers import chance, percent
from core.plots.specs import Marker, WinsSpec
from core.stats.forecast import WinsForecast, forecast_wins


async def wins_answer(ctx: Context, basis: Basis, games: int) -> Reply:
    _ = ctx.language
    ahead = await ctx.run(forecast_wins, basis.rate, games)
    mean = _mean_text(ahead, games, exact=basis.certain)
    # A range that takes in every count cannot miss.
    covers_all = (ahead.fewest, ahead.most) == (0, games)
    within = "100%" if covers_all else basis.percent(ahead.range_chance)
    span = _span(_, ahead.fewest, ahead.most)
    likely = _("{chance} ({remark})", chance=span, remark=within)
    lines: list[Line] = [
        Fact(_("Likely range"), likely),
        Fact(_("Most likely"), _likeliest(basis, ahead)),
    ]
    if games > 1:
        log10 = ahead.log10_more_wins_than_losses
        majority = basis.percent(math.pow(10, log10)) if basis.certain else chance(_, log10)
        lines.append(Fact(_("More wins than losses"), majority))

    peak = ahead.most_likely[0]
    spec = WinsSpec(
        header=basis.header(
            _.plural("the next game", "the next {count} games", games), mean, _("wins expected")
        ),
        axis_label=_("number of wins"),
        chances=ahead.chances,
        fewest=ahead.fewest,
        most=ahead.most,
        range_label=likely,
        peak=Marker(peak, basis.percent(ahead.chances[peak])),
    )
    alt_text = _(
        "Bars for the chance of each number of wins out of {games:,}. "
        "The mean is {mean}, and {span} wins has a chance of {chance}.",
        games=games,
        mean=mean,
        span=span,
        chance=within,
    )
    return Reply(
        headline=_.plural(
            "Expected wins in the next game: {mean}",
            "Expected wins in the next {count} games: {mean}",
            games,
            mean=mean,
        ),
        lines=lines[:2],
        details=lines[2:],
        picture=Picture(spec, alt_text),
        data={
            "games": games,
            "expected_wins": ahead.mean,
            "wins_interval": [ahead.fewest, ahead.most],
            "wins_distribution": ahead.chances,
        },
    )


def _mean_text(ahead: WinsForecast, games: int, *, exact: bool) -> str:
    """With enough decimals not to promise none of the games, or all of them."""
    if exact:
        return f"{ahead.mean:,.0f}"
    telling = (places for places in range(1, 5) if 0 < round(ahead.mean, places) < games)
    if places := next(telling, None):
        return f"{ahead.mean:,.{places}f}"
    return "<0.1" if 2 * ahead.mean < games else f">{games - 0.1:,.1f}"


def _span(_: Language, fewest: int, most: int) -> str:
    low, high = f"{fewest:,}", f"{most:,}"
    return low if low == high else _("{low} to {high}", low=low, high=high)


def _likeliest(basis: Basis, ahead: WinsForecast) -> str:
    _ = basis.language
    counts = ahead.most_likely
    each = ahead.chances[counts[0]]
    if len(counts) == 1:
        count = f"{counts[0]:,}"
        return _("{chance} ({remark})", chance=count, remark=basis.percent(each))
    tied = _(" or ").join(f"{count:,}" for count in counts[:2])
    span = tied if len(counts) == 2 else _span(_, counts[0], counts[-1])
    return _("{span} ({chance} each)", span=span, chance=percent(each))
