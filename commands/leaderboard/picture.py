"""Describes the interval plot of one page of a ranking."""

from commands.kit import Language
from commands.kit.reply import Picture
from commands.leaderboard.ranking import Ranking
from commands.leaderboard.verdicts import (
    LONGEST_NAME,
    best_caption,
    marks,
    matchup_chance,
    sampled_chance,
)
from commands.wording.numbers import percent
from commands.wording.phrases import listed, shortened, tally_text
from core.plots.specs import Header, IntervalRow, IntervalsSpec, Marker
from core.ratings.board import Drifting, LearnedPrior
from core.ratings.results import MASS

_NAME_IN_CAPTION = 12


def ranking_picture(_: Language, ranking: Ranking, shown: slice, measure: str) -> Picture:
    board, places, level = ranking.board, ranking.board.places[shown], percent(MASS, 0)
    top, count = board.places[0], len(board.places)
    rated = isinstance(board.fit, Drifting)
    # There is no room for a tally beside a word such as (retired).
    tallied = not isinstance(board.fit, Drifting) or board.fit.listing.season
    tallies = [tally_text(_, one.tally) if tallied and not one.away else "" for one in places]
    rows = tuple(
        IntervalRow(
            name=f"{place.rank}. {place.name}",
            point=place.estimate,
            interval=place.interval,
            value=f"{place.estimate:.0f}" if rated else percent(place.estimate),
            note=f"{tally} {marks(_, place)}".strip(),
            emphasised=place in ranking.named,
            raw=None if rated else place.raw,
        )
        for place, tally in zip(places, tallies, strict=True)
    )
    header = Header(
        name=top.name,
        tally=tally_text(_, top.tally),
        subtitle=_("top of {count:,} · bars: {level} sure", count=count, level=level),
        number=sampled_chance(top.chance_best) if count > 1 else percent(top.estimate),
        caption=best_caption(_, board) if count > 1 else _("true win rate"),
    )
    if ranking.matchup:
        player, opponent = ranking.named
        header = Header(
            name=player.name,
            tally=tally_text(_, player.tally),
            subtitle=_("bars: {level} sure", level=level),
            number=matchup_chance(board, ranking.matchup),
            caption=_("likely to beat {name}", name=shortened(opponent.name, _NAME_IN_CAPTION)),
        )
    figures = listed(
        _, (f"{shortened(row.name, LONGEST_NAME)} {row.value} {row.note}".strip() for row in rows)
    )
    if rated:
        alt_text = _("Ratings, with their {level} intervals: {rows}", level=level, rows=figures)
        return Picture(IntervalsSpec(header, measure, rows, ratings=True), alt_text)
    reference = None
    if isinstance(board.fit, LearnedPrior) and count > 1:
        reference = Marker(board.fit.mean, _("group's usual rate"))
    alt_text = _(
        "A ranking. Each row has an estimate, its {level} interval and the raw win rate: {rows}",
        level=level,
        rows=figures,
    )
    return Picture(IntervalsSpec(header, measure, rows, reference, _("raw win rate")), alt_text)
