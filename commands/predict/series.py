"""Who takes a series, such as a best-of-seven title match."""

import math

from commands.kit import Context
from commands.kit.reply import Fact, Line, Picture, Reply
from commands.predict.basis import Basis
from commands.wording.numbers import chance, percent
from commands.wording.phrases import listed, tally_text
from core.models import Tally
from core.plots.specs import ScoreBar, SeriesSpec
from core.stats.forecast import FinalScore, forecast_series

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
