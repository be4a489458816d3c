"""The one function that says who wins. It picks the best basis that the two players allow."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from core.errors import ShoritsuError
from core.forecasts.model import (
    Basis,
    Conditions,
    Doubt,
    Forecast,
    HeadToHead,
    InLeague,
    OnForm,
    TwoRatings,
    TwoRecords,
)
from core.forecasts.series import unsaved_in, unsaved_part
from core.games.details import Field
from core.models import DrawRule, Tally
from core.parsing.names import name_key, shows_shogi
from core.players.model import Player, find_team, same_player
from core.ratings.contest import Contest, drawishness_of
from core.ratings.form import RecentGames, in_form
from core.ratings.rivalry import size_up
from core.ratings.skills import Skills
from core.stats.beta import Prior
from core.stats.estimate import Estimate, estimate

_NO_SIDE = frozenset(map(name_key, ["", "neutral", "none", "中立", "中立地", "なし"]))


@dataclass(frozen=True)
class _Evidence:
    names: tuple[str, str]
    basis: Basis
    contest: Contest
    unsaved: Tally
    doubts: Sequence[tuple[Doubt, int]] = field(default_factory=list)
    has_side: bool = False


def forecast(
    first: Player, second: Player, conditions: Conditions, skills: Skills | None = None
) -> Forecast:
    """With `skills`, both are that league's. Otherwise a saved player must have their `games`.

    A series' score is evidence of skill, except for its games that are already saved.
    """
    side, series = conditions.side if names_a_side(conditions.side) else "", conditions.series
    conditions, score = replace(conditions, side=side), conditions.score
    if skills:
        found = in_league(skills, (first.name, second.name), conditions, score)
    elif first.rating is not None and second.rating is not None:
        ratings = first.rating, second.rating
        names = first.name, second.name
        found = _Evidence(names, TwoRatings(ratings), Contest.of_ratings(*ratings), score)
    elif is_on_form(first, second):
        found = _on_form(first, second, conditions, score)
    elif first.rating is None and second.rating is None:
        found = _of_records(first, second, conditions, score)
    else:
        raise nothing_to_go_by(first.name, second.name)
    contest = found.contest.after(found.unsaved)
    sides = skills.sides if skills else first.games.column(Field.SIDE).texts
    league = first.record.name if first.record else None
    return Forecast(
        found.names,
        found.basis,
        found.contest,
        found.unsaved,
        found.doubts,
        side if found.has_side else None,
        contest.game(),
        series,
        contest.series(series.first_to, score) if series else None,
        shows_shogi(side, *sides, *found.names, first.name, second.name, league),
    )


def is_on_form(first: Player, second: Player) -> bool:
    """Whether it is a saved record against a name or a rating, which takes all of its games."""
    return bool(first.record and not second.record and not second.typed)


def names_a_side(side: str) -> bool:
    return name_key(side) not in _NO_SIDE


def nothing_to_go_by(a: str, b: str) -> ShoritsuError:
    return ShoritsuError(
        "I have no games to go by for {a} against {b}.",
        "Give both a record, as in Aki 168-32 and Ben 30-12, or both a rating, as in Aki 1950 and "
        "Ben 1800.",
        "Names alone need a league, from {command[record import]}, or a saved record against its "
        "opponents.",
        a=a,
        b=b,
    )


def in_league(
    skills: Skills, typed: Sequence[str], conditions: Conditions, score: Tally
) -> _Evidence:
    games, side = skills.games_by_name(), conditions.side
    first, second = (find_team(name, games, skills.who) for name in typed)
    [(name, seats)] = Counter(first + second).most_common(1)
    if seats > 1:
        raise same_player(name)
    sign = skills.side_sign(side) if side and skills.sides else 0
    if sign is None:
        raise ShoritsuError(
            "No game in this league was played on the side {side}.",
            "Leave {option[side]} out for level terms, or choose one of: {sides}",
            side=side,
            sides=skills.sides,
        )
    own, other = ([*map(skills.names.index, team)] for team in (first, second))
    doubts = [(Doubt.UNLINKED, 0)] if len(set(skills.groups[own + other])) > 1 else []
    idle = (any(skills.is_idle(one, conditions.day) for one in team) for team in (own, other))
    doubts += ((Doubt.IDLE, seat) for seat, is_idle in enumerate(idle) if is_idle)
    is_current = (conditions.day - (skills.as_of or date.min)).days <= 1
    return _Evidence(
        ("/".join(first), "/".join(second)),
        InLeague(skills, (own, other)),
        skills.contest(own, other, sign),
        unsaved_part(score, *skills.meetings(own, other), met=is_current),
        doubts,
        has_side=bool(sign),
    )


def _on_form(first: Player, second: Player, conditions: Conditions, score: Tally) -> _Evidence:
    games, name = first.games, second.name
    if second.rating is not None and Field.OPPONENT_RATING not in games.details:
        raise ShoritsuError(
            "No opponent in {name} has a rating, so I can't tell how strong {rating} is.",
            "Give your own rating in place of the record, or an opponent's name.",
            name=first.name,
            rating=name,
        )
    opponent = name if second.rating is None else second.rating
    rivalry = size_up(
        games,
        Prior.of(first.record, conditions.beta, conditions.prior_mean),
        opponent,
        conditions.side,
    )
    known = games.history.tally.games, second.rating is not None or rivalry.head_to_head.games
    return _Evidence(
        (first.name, name),
        OnForm(rivalry),
        rivalry.contest,
        unsaved_in(games, score, conditions.day, name if second.rating is None else ""),
        _unknown(known),
        has_side=rivalry.side_worth is not None,
    )


def _of_records(first: Player, second: Player, conditions: Conditions, score: Tally) -> _Evidence:
    names = first.name, second.name
    if first.record and (first.record, first.team) == (second.record, second.team):
        raise same_player(first.name)
    own = estimate_of(first, Prior.of(first.record, conditions.beta, conditions.prior_mean))
    other = estimate_of(second, Prior.of(second.record, conditions.beta))
    is_mirrored = own.tally == other.tally.turned != other.tally
    if first.typed and second.typed and is_mirrored:
        contest = Contest.of_rate(own.posterior).with_draws(drawishness_of(own.tally))
        return _Evidence(names, HeadToHead(own), contest, score)
    unsaved = (
        unsaved_in(first.games, score, conditions.day),
        unsaved_in(second.games, score.turned, conditions.day).turned,
    )
    contest = Contest.of_rates(own.next_game, other.next_game)
    return _Evidence(
        names,
        TwoRecords((own, other)),
        contest.with_draws(drawishness_of(own.tally, other.tally)),
        min(unsaved, key=lambda tally: tally.games),
        _unknown([own.tally.games, other.tally.games]),
    )


def estimate_of(player: Player, prior: Prior) -> Estimate:
    games = player.games
    tally = (player.typed or games.history).tally
    return in_form(estimate(tally, prior, draw_rule=DrawRule.HALF), RecentGames.of(games))


def _unknown(known: Sequence[object]) -> list[tuple[Doubt, int]]:
    return [(Doubt.UNKNOWN, seat) for seat, is_known in enumerate(known) if not is_known]
