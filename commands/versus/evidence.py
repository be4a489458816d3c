"""What each kind of forecast rests on, in words and in a picture."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import assert_never

import numpy as np
from scipy import special

from commands.kit import Language
from commands.kit.reply import Fact, Line, Picture
from commands.wording.estimates import EstimateView
from commands.wording.forecasts import LONGEST_NAME, as_of_text, elo_picture, rating_text
from commands.wording.numbers import percent, whole
from commands.wording.phrases import name_text, shortened
from core.forecasts.model import Forecast, HeadToHead, InLeague, OnForm, TwoRatings, TwoRecords
from core.plots.specs import Curve, Header, OverlaySpec, RatingsSpec, Track
from core.ratings.results import RATING_PER_LOG_ODDS, REACH
from core.ratings.rivalry import Rivalry
from core.ratings.skills import AVERAGE_RATING
from core.stats.arrays import Floats
from core.stats.estimate import Estimate
from core.stats.intervals import Interval

_SHORTEST_SPAN_OF_DAYS = 7
_MOST_MOMENTS = 500


@dataclass(frozen=True)
class BasisView:
    picture: Picture
    details: Sequence[Line] = ()
    note: str | None = None  # in place of the usual one for its basis
    data: Mapping[str, object] = field(default_factory=dict)


def evidence_for(_: Language, forecast: Forecast, header: Header) -> BasisView:
    names = [name_text(name, LONGEST_NAME) for name in forecast.names]
    match forecast.basis:
        case InLeague() as basis:
            return _league(_, forecast, basis, names, header)
        case OnForm(rivalry):
            return _form(_, forecast, rivalry, names, header)
        case TwoRecords(estimates):
            return _records(_, estimates, names, header)
        case HeadToHead(estimate):
            belief = estimate.posterior.after(forecast.unsaved, estimate.draw_rule)
            return BasisView(EstimateView(_, estimate).picture_of_the_next_game(belief, header))
        case TwoRatings(ratings):
            shown = [*map(whole, ratings)]
            header = replace(header, tally=" / ".join(shown))
            picture = elo_picture(_, header, ratings[0] - ratings[1], percent(forecast.game.win))
            return BasisView(picture, [*map(Fact, names, shown)])
        case _:
            assert_never(forecast.basis)


def _league(
    _: Language, forecast: Forecast, basis: InLeague, names: list[str], header: Header
) -> BasisView:
    skills = basis.skills
    by_date = skills.dated and skills.days[-1] - skills.days[0] >= _SHORTEST_SPAN_OF_DAYS
    moments = skills.days if by_date else skills.games_played.astype(float)
    ratings = [skills.ratings_of(team) for team in basis.teams]
    first, second = (_track(name, moments, each) for name, each in zip(names, ratings, strict=True))
    axis_label = _("rating over time") if by_date else _("rating, by games played")
    details = [*_rating_facts(_, [first, second]), *_side_facts(_, forecast)]
    if skills.sides and not forecast.side:
        details.append(_("No side was given, so this is on level terms."))
    return BasisView(
        _picture(_, RatingsSpec(header, axis_label, (first, second), by_date)),
        details,
        as_of_text(_, skills.as_of),
        {
            "as_of": skills.as_of and skills.as_of.isoformat(),
            "ratings": [float(each[-1, 0]) for each in ratings],
        },
    )


def _form(
    _: Language, forecast: Forecast, rivalry: Rivalry, names: list[str], header: Header
) -> BasisView:
    form, (lead, doubt) = rivalry.form, rivalry.standing
    level = AVERAGE_RATING if form.opposition is None else form.opposition
    moments = form.games_played[-_MOST_MOMENTS:].astype(float)
    own = special.logit(np.c_[form.rates, form.intervals][-_MOST_MOMENTS:])
    other = np.tile(lead + doubt * np.array([0, -REACH, REACH]), (len(moments), 1))
    first, second = (
        _track(name, moments, level + RATING_PER_LOG_ODDS * each)
        for name, each in zip(names, (own, other), strict=True)
    )
    details = _rating_facts(_, [first, second] if doubt else [first])
    if form.opposition is None:
        details.append(_("The recent opponents are taken to be rated {rating}.", rating=level))
    spec = RatingsSpec(header, _("rating, by games played"), (first, second), False)
    return BasisView(_picture(_, spec), [*details, *_side_facts(_, forecast)])


def _records(
    _: Language, estimates: Sequence[Estimate], names: list[str], header: Header
) -> BasisView:
    views = [EstimateView(_, one).of(one.next_game) for one in estimates]
    first, second = (
        Curve(name, one.tally, one.estimate.posterior, one.estimate.region[0])
        for name, one in zip(names, views, strict=True)
    )
    rates = [_("{estimate} ({range})", estimate=one.mean, range=one.region) for one in views]
    rates = [
        _("{estimate}, on current form", estimate=rate) if one.form else rate
        for rate, one in zip(rates, estimates, strict=True)
    ]
    alt_text = _(
        "Two posterior curves of the true win rate. {first}: {first_rate}. "
        "{second}: {second_rate}. {verdict}",
        first=names[0],
        first_rate=rates[0],
        second=names[1],
        second_rate=rates[1],
        verdict=_verdict(_, header),
    )
    spec = OverlaySpec(header, _("true win rate"), (first, second), _("same MAP"))
    return BasisView(Picture(spec, alt_text), [*map(Fact, names, rates)])


def _track(name: str, moments: Floats, ratings: Floats) -> Track:
    known = np.isfinite(ratings).all(axis=1)
    means, lows, highs = map(tuple, ratings[known].T.tolist())
    return Track(name, tuple(moments[known].tolist()), means, lows, highs)


def _rating_now(_: Language, track: Track) -> str:
    return rating_text(_, track.means[-1], Interval(track.lows[-1], track.highs[-1]))


def _rating_facts(_: Language, tracks: Sequence[Track]) -> list[Line]:
    return [Fact(track.name, _rating_now(_, track)) for track in tracks]


def _side_facts(_: Language, forecast: Forecast) -> list[Line]:
    if not forecast.side:
        return []
    points = round(forecast.before.side_worth[0] * RATING_PER_LOG_ODDS)
    return [
        Fact(shortened(forecast.side, LONGEST_NAME), _("{points:+} to the rating", points=points))
    ]


def _picture(_: Language, spec: RatingsSpec) -> Picture:
    first, second = spec.tracks
    alt_text = _(
        "Two ratings over time, with bands. {first} is now {first_rating}, and {second} is "
        "{second_rating}. {verdict}",
        first=first.name,
        first_rating=_rating_now(_, first),
        second=second.name,
        second_rating=_rating_now(_, second),
        verdict=_verdict(_, spec.header),
    )
    return Picture(spec, alt_text)


def _verdict(_: Language, header: Header) -> str:
    return _("{number} {caption}", number=header.number, caption=header.caption)
