"""Who is to play whom, and what the forecast of that can rest on."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

from commands.kit import LARGE, Context
from commands.loading.leagues import (
    find_team,
    likeliest_league,
    named_league,
    plays_in,
    visible_leagues,
)
from commands.loading.skills import packed_skills
from commands.loading.subjects import Subject, load_games, load_totals, typed_history
from commands.options.selecting import Asked
from commands.wording.phrases import record_label, tally_text
from core.errors import ShoritsuError
from core.games.details import Field
from core.models import DrawRule, Record
from core.parsing.names import Roster, name_key
from core.parsing.numbers import number
from core.ratings.contest import Contest, drawishness_of
from core.ratings.rivalry import RIVALRY_COLUMNS, Rivalry, size_up
from core.ratings.skills import Skills
from core.stats.estimate import Estimate

if TYPE_CHECKING:
    from core.store.transaction import Store

_HIGHEST_RATING = 100_000
_NO_SIDE = frozenset(map(name_key, ["", "neutral", "none", "中立", "中立地", "なし"]))


@dataclass(frozen=True)
class Bout:
    names: tuple[str, str]
    contest: Contest
    basis: Basis
    label: str | None = None
    side: str | None = None  # the first player's, if the forecast allows for it


@dataclass(frozen=True)
class InLeague:
    skills: Skills
    teams: tuple[list[int], list[int]]  # each a player or a pair


@dataclass(frozen=True)
class Records:
    estimates: tuple[Estimate, Estimate]


@dataclass(frozen=True)
class Ratings:
    lead: float


Basis: TypeAlias = InLeague | Records | Ratings | Rivalry


async def bout_between(
    ctx: Context,
    a: str,
    b: str,
    *,
    league: str | None = None,
    side: str = "",
    where: str | None = None,
    strangers: bool = False,
) -> Bout:
    """With `strangers`, `b` may be new to a saved record. `where` is about `a`."""
    own, other = rating_in(a), rating_in(b)
    if not league and own is not None and other is not None:
        return Bout((a, b), Contest.of_ratings(own, other), Ratings(own - other))
    if not league and is_typed(a) and is_typed(b):
        return await _of_records(ctx, a, b, where)

    found = await ctx.read(lambda store: _league_or_records(ctx, store, a, b, league))
    if isinstance(found, Record):
        return await bout_in(ctx, found, a, b, side)
    if found:
        return await _of_records(ctx, a, b, where)
    subject = await load_games(ctx, a, Asked.of(ctx, None, where), lambda _: RIVALRY_COLUMNS)
    return await ctx.run(_on_form, subject, b, side, strangers, size=LARGE)


async def bout_in(ctx: Context, league: Record, a: str, b: str, side: str = "") -> Bout:
    packed, label = await packed_skills(ctx, league), record_label(ctx, league)
    return await ctx.run(_in_packed_league, packed, a, b, side, label)


def in_league(skills: Skills, a: str, b: str, side: str, label: str) -> Bout:
    games = skills.games_by_name()
    first, second = find_team(a, games), find_team(b, games)
    [(name, seats)] = Counter(first + second).most_common(1)
    if seats > 1:
        raise _same_player(name)
    sign = skills.side_sign(side) if names_a_side(side) and skills.sides else 0
    if sign is None:
        raise ShoritsuError(
            "No game in this league was played on the side {side}.",
            "Leave {option[side]} out for level terms, or choose one of: {sides}",
            side=side,
            sides=skills.sides,
        )
    own, other = ([*map(skills.names.index, team)] for team in (first, second))
    names, basis = ("/".join(first), "/".join(second)), InLeague(skills, (own, other))
    return Bout(names, skills.contest(own, other, sign), basis, label, side if sign else None)


def rating_in(typed: str) -> float | None:
    rating = number(typed)
    return rating if rating is not None and abs(rating) <= _HIGHEST_RATING else None


def is_typed(text: str) -> bool:
    return number(text) is None and typed_history(text) is not None


def names_a_side(side: str) -> bool:
    return name_key(side) not in _NO_SIDE


def _league_or_records(
    ctx: Context, store: Store, a: str, b: str, league: str | None
) -> Record | bool:
    """The league that both play in. Failing that, `a` is a record: then whether `b` is one too."""
    if league:
        return named_league(ctx, store, league)
    leagues = visible_leagues(store)
    playing = {one: plays_in(store, one, a) + plays_in(store, one, b) for one in leagues}
    if 2 not in playing.values():
        if saved := _own_record(store, a):
            met = Field.OPPONENT in store.vocabulary(saved).holding(b)
            return not met and (is_typed(b) or _own_record(store, b) is not None)
        if is_typed(a) and _own_record(store, b):
            return True
        if not leagues or any(is_typed(one) or rating_in(one) is not None for one in (a, b)):
            raise _nothing_to_go_by(a, b)
    most = max(playing.values())
    return likeliest_league(ctx, store, [one for one in leagues if playing[one] == most])


def _own_record(store: Store, typed: str) -> Record | None:
    record = store.records.find(typed) if typed and not is_typed(typed) else None
    return record if record and not record.league else None


def _in_packed_league(packed: bytes, a: str, b: str, side: str, label: str) -> Bout:
    return in_league(Skills.unpack(packed), a, b, side, label)


async def _of_records(ctx: Context, a: str, b: str, where: str | None) -> Bout:
    subjects = await load_totals(ctx, a, where=where), await load_totals(ctx, b)
    first, second = (one.name or tally_text(ctx.language, one.history.tally) for one in subjects)
    if subjects[0].is_also(subjects[1]):
        raise _same_player(first)
    own, other = (one.view(ctx, draw_rule=DrawRule.HALF).estimate for one in subjects)
    contest = Contest.of_rates(own.posterior, other.posterior)
    drawishness = drawishness_of(own.tally, other.tally)
    return Bout((first, second), contest.with_draws(drawishness), Records((own, other)))


def _on_form(subject: Subject, typed: str, side: str, strangers: bool) -> Bout:
    games, name = subject.games, subject.name or ""
    met = Counter((opponent, "") for opponent in games.column(Field.OPPONENT) if opponent)
    roster = Roster(met)
    rating = None if typed in roster.person else rating_in(typed)
    opponent: str | float = typed
    if rating is not None and Field.OPPONENT_RATING in games.details:
        opponent = rating
    elif rating is not None:
        raise ShoritsuError(
            "No opponent in {name} has a rating, so I can't tell how strong {rating} is.",
            "Give your own rating in place of the record, or an opponent's name.",
            name=name,
            rating=typed,
        )
    elif not strangers and (person := roster.find(typed)):
        opponent = typed = roster.names[person]
    elif not strangers:
        raise ShoritsuError(
            "No one opponent in {name} is called {opponent}.",
            "Give their rating or their record instead, as in 1800 or 30-12.",
            "Perhaps one of: {candidates}",
            name=name,
            opponent=typed,
            candidates=roster.likeliest(typed),
        )
    rivalry = size_up(games, subject.prior(), opponent, side if names_a_side(side) else "")
    counted = None if rivalry.side_worth is None else side
    return Bout((name, typed), rivalry.contest, rivalry, subject.chosen.label, counted)


def _same_player(name: str) -> ShoritsuError:
    return ShoritsuError("Both names mean {name}.", "Name two different players.", name=name)


def _nothing_to_go_by(a: str, b: str) -> ShoritsuError:
    return ShoritsuError(
        "I have no games to go by for {a} against {b}.",
        "Give two records, as in 168-32 and 30-12, or two ratings, as in 1950 and 1800.",
        "Names need a league, from {command[record import]}, or a saved record against its "
        "opponents.",
        a=a,
        b=b,
    )
