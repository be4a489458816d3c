"""What each kind of forecast rests on, in words and in a picture."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import assert_never

import numpy as np
from scipy import special

from commands.kit import Language
from commands.kit.reply import Fact, Line, Picture
from commands.loading.forecasts import Bout, InLeague, Ratings, Records
from commands.wording.estimates import EstimateView
from commands.wording.forecasts import as_of_text, rating_text
from commands.wording.phrases import name_text, shortened, tally_text
from core.plots.specs import Curve, EloCurveSpec, Header, OverlaySpec, RatingsSpec, Track
from core.ratings.results import RATING_PER_LOG_ODDS, REACH
from core.ratings.rivalry import Rivalry
from core.ratings.skills import AVERAGE_RATING
from core.stats.arrays import Floats
from core.stats.intervals import Interval

LONGEST_NAME = 18

_SHORTEST_SPAN_OF_DAYS = 7
_MOST_MOMENTS = 500


@dataclass(frozen=True)
class Grounds:
    note: str
    picture: Picture
    details: Sequence[Line] = ()
    warnings: Sequence[str] = ()
    data: Mapping[str, object] = field(default_factory=dict)


def grounds_for(_: Language, bout: Bout, header: Header) -> Grounds:
    names = [name_text(name, LONGEST_NAME) for name in bout.names]
    match bout.basis:
        case InLeague():
            return _league(_, bout, bout.basis, names, header)
        case Rivalry():
            return _form(_, bout, bout.basis, names, header)
        case Records():
            return _records(_, bout.basis, names, header)
        case Ratings(lead):
            spec = EloCurveSpec(header, _("lead in rating"), lead)
            alt_text = _(
                "The Elo curve, which gives {chance} for a lead of {lead:,.0f} points.",
                chance=header.number,
                lead=lead,
            )
            note = _("By Elo, with a draw as half a win.")
            return Grounds(note, Picture(spec, alt_text), data={"basis": "ratings"})
        case _:
            assert_never(bout.basis)


def _league(_: Language, bout: Bout, basis: InLeague, names: list[str], header: Header) -> Grounds:
    skills, teams, players = basis.skills, basis.teams, [*basis.teams[0], *basis.teams[1]]
    by_date = skills.dated and skills.days[-1] - skills.days[0] >= _SHORTEST_SPAN_OF_DAYS
    moments = skills.days if by_date else skills.games_played.astype(float)
    ratings = [skills.ratings_of(team) for team in teams]
    tracks = [_track(name, moments, each) for name, each in zip(names, ratings, strict=True)]
    axis_label = _("rating over time") if by_date else _("rating, by games played")

    warnings = []
    if len(set(skills.groups[players])) > 1:
        warnings.append(_("No games link these two, so it is a guess."))
    warnings += (
        _("{name} is long idle.", name=shortened(skills.names[player], LONGEST_NAME))
        for player in players
        if player not in skills.active
    )
    met = skills.head_to_head(*teams)
    details = [*_rating_facts(_, tracks), Fact(_("Head to head"), tally_text(_, met))]
    if skills.sides and not bout.side:
        details.append(_("No side was given, so this is on level terms."))
    return Grounds(
        as_of_text(_, skills.as_of),
        _picture(_, RatingsSpec(header, axis_label, (tracks[0], tracks[1]), by_date)),
        [*details, *_side_facts(_, bout)],
        warnings,
        {
            "basis": "league",
            "as_of": skills.as_of and skills.as_of.isoformat(),
            "ratings": [float(each[-1, 0]) for each in ratings],
            "head_to_head": vars(met),
        },
    )


def _form(_: Language, bout: Bout, rivalry: Rivalry, names: list[str], header: Header) -> Grounds:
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
    if met := rivalry.head_to_head.games:
        details.append(Fact(_("Head to head"), tally_text(_, rivalry.head_to_head)))
    return Grounds(
        _("By current form and the head-to-head.") if met else _("By current form."),
        _picture(_, RatingsSpec(header, _("rating, by games played"), (first, second), False)),
        [*details, *_side_facts(_, bout)],
        data={"basis": "form", "head_to_head": vars(rivalry.head_to_head)},
    )


def _records(_: Language, basis: Records, names: list[str], header: Header) -> Grounds:
    views = [EstimateView(_, estimate) for estimate in basis.estimates]
    first, second = (
        Curve(
            name.removeprefix(view.tally),
            view.tally,
            view.estimate.posterior,
            view.estimate.region[0],
        )
        for name, view in zip(names, views, strict=True)
    )
    rates = [_("{estimate} ({range})", estimate=one.next_win, range=one.region) for one in views]
    alt_text = _(
        "Two posterior curves of the true win rate. {first}: {first_rate}. "
        "{second}: {second_rate}. {verdict}",
        first=names[0],
        first_rate=rates[0],
        second=names[1],
        second_rate=rates[1],
        verdict=_("{chance} to win the next game", chance=header.number),
    )
    spec = OverlaySpec(header, _("true win rate"), (first, second), _("same MAP"))
    return Grounds(
        _("This assumes similar opposition."),
        Picture(spec, alt_text),
        [*map(Fact, names, rates)],
        data={"basis": "records"},
    )


def _track(name: str, moments: Floats, ratings: Floats) -> Track:
    known = np.isfinite(ratings).all(axis=1)
    means, lows, highs = map(tuple, ratings[known].T.tolist())
    return Track(name, tuple(moments[known].tolist()), means, lows, highs)


def _rating_now(_: Language, track: Track) -> str:
    return rating_text(_, track.means[-1], Interval(track.lows[-1], track.highs[-1]))


def _rating_facts(_: Language, tracks: Sequence[Track]) -> list[Line]:
    return [Fact(track.name, _rating_now(_, track)) for track in tracks]


def _side_facts(_: Language, bout: Bout) -> list[Line]:
    if not bout.side:
        return []
    worth = float(np.mean(bout.contest.sides)) * RATING_PER_LOG_ODDS
    return [
        Fact(shortened(bout.side, LONGEST_NAME), _("{points:+} to the rating", points=round(worth)))
    ]


def _picture(_: Language, spec: RatingsSpec) -> Picture:
    first, second = spec.tracks
    alt_text = _(
        "Two ratings over time, with bands. {first} is now {first_rating}, and {second} is "
        "{second_rating}. The chance of a win is {chance}.",
        first=first.name,
        first_rating=_rating_now(_, first),
        second=second.name,
        second_rating=_rating_now(_, second),
        chance=spec.header.number,
    )
    return Picture(spec, alt_text)
