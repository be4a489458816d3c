"""The games ahead: who takes a series, and how many of the next games will be won."""

import math

from commands.kit import Context, Language
from commands.kit.reply import Fact, Line, Picture, Reply
from commands.predict.basis import Basis
from commands.wording.numbers import chance, percent
from commands.wording.phrases import listed, tally_text
from core.models import Tally
from core.plots.specs import Marker, ScoreBar, SeriesSpec, WinsSpec
from core.stats.forecast import FinalScore, WinsForecast, forecast_series, forecast_wins

_LIKELIEST_SCORES = 3


async def series_answer(ctx: Context, basis: Basis, first_to: int, score: Tally) -> Reply:
    _ = ctx.language
    series = await ctx.run(forecast_series, basis.rate, first_to, score.wins, score.losses)
    over = first_to in (score.wins, score.losses)
    exact = over or basis.certain
    win, loss = (
        percent(math.pow(10, log10), exact=exact) for log10 in (series.log10_win, series.log10_loss)
    )
    standing = _(
        "first to {first_to:,}, from {score}", first_to=first_to, score=tally_text(_, score)
    )
    lines: list[Line] = [Fact(_("Series"), standing)]
    details: list[Line] = []
    if over:
        won = score.wins == first_to
        headline = _("The series is already won") if won else _("The series is already lost")
    else:
        headline = _("{chance} to take the series", chance=win)
        possible = (final for final in series.finals if final.chance > 0)
        likeliest = sorted(possible, key=lambda final: -final.chance)[:_LIKELIEST_SCORES]
        endings = (
            _("{chance} ({remark})", chance=_score(end), remark=basis.percent(end.chance))
            for end in likeliest
        )
        details = [
            Fact(_("Losing it"), loss if exact else chance(_, series.log10_loss)),
            Fact(_("Likeliest final scores"), listed(_, endings)),
        ]

    notes = [_("Draws in the series count for neither side.")] if score.draws else []
    spec = SeriesSpec(
        header=basis.header(standing, win, _("to take the series")),
        axis_label=_("final score"),
        bars=tuple(
            ScoreBar(_score(end), end.chance, percent(end.chance, exact=exact), end.won)
            for end in series.finals
        ),
        lost_label=_("lose: {chance}", chance=loss),
        won_label=_("win: {chance}", chance=win),
    )
    alt_text = _(
        "Bars for the chance of each final score ({standing}). "
        "The wins add up to {win}, and the defeats to {loss}.",
        standing=standing,
        win=win,
        loss=loss,
    )
    return Reply(
        headline,
        lines,
        notes=notes,
        details=details,
        picture=Picture(spec, alt_text),
        data={"series_win": series.win, "final_scores": [vars(end) for end in series.finals]},
    )


def _score(final: FinalScore) -> str:
    return f"{final.wins}–{final.losses}"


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
