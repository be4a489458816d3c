"""Words for a tournament's odds: who leads, what is settled, and what hangs on the next game."""

from collections.abc import Sequence

import numpy as np

from commands.kit import N_, Language
from commands.kit.reply import Fact, Line
from commands.wording.forecasts import LONGEST_NAME, series_term
from commands.wording.numbers import percent, plain
from commands.wording.phrases import listed, name_text
from core.models import Result
from core.parsing.names import MENTION
from core.tournaments.model import NOBODY, Ending, Played, TieBreak, Tournament, TournamentFormat
from core.tournaments.odds import Odds, Stake
from core.tournaments.schedule import Fixture

FORMATS = {
    TournamentFormat.KNOCKOUT: N_("Knockout"),
    TournamentFormat.ROUND_ROBIN: N_("Round robin"),
    TournamentFormat.DOUBLE_ROUND_ROBIN: N_("Double round robin"),
    TournamentFormat.LISTED: N_("Fixtures as listed"),
}
TIE_BREAKS = {TieBreak.HEAD_TO_HEAD: N_("head-to-head points"), TieBreak.WINS: N_("number of wins")}

_UNPLAYED = {
    Ending.BYE: N_("{winner} has a bye"),
    Ending.FORFEIT: N_("{winner} beat {loser} by forfeit"),
    Ending.WITHDRAWAL: N_("{winner} beat {loser}, who withdrew"),
}
_NAMES_SHOWN, _CHASERS, _END_KEPT = 4, 3, 6
_TOO_CLOSE = 3  # standard errors, within which a lead may be only the luck of the simulation
_LEAST_MOVE, _LEAST_ROUNDED = 0.01, 0.05


def chance_text(chance: float, decimals: int = 1) -> str:
    """A simulation can't tell the smallest chances apart, and 0% and 100% are only for the sure."""
    step = 10**-decimals / 100
    if 0 < chance < step:
        return f"<{step:.{decimals}%}"
    if 1 - step < chance < 1:
        return f">{1 - step:.{decimals}%}"
    return percent(chance, decimals, exact=True)


def entrant_name(tournament: Tournament, entrant: int) -> str:
    """If it starts as another does, as one club's teams may, it keeps its end."""
    name, start = tournament.entrants[entrant], tournament.entrants[entrant][:LONGEST_NAME]
    is_alike = sum(one.startswith(start) for one in tournament.entrants) > 1
    if is_alike and len(name) > LONGEST_NAME and not MENTION.search(name):
        return f"{start[:-_END_KEPT]}…{name[-_END_KEPT:]}"
    return name_text(name, LONGEST_NAME)


def entrant_names(_: Language, tournament: Tournament, entrants: Sequence[int]) -> str:
    names = listed(_, (entrant_name(tournament, one) for one in entrants[:_NAMES_SHOWN]))
    more = len(entrants) - _NAMES_SHOWN
    return _("{names} and {count:,} more", names=names, count=more) if more > 0 else names


def rules_text(_: Language, tournament: Tournament) -> str:
    parts = [_(FORMATS[tournament.format])]
    if tournament.first_to:
        parts.append(series_term(_, tournament.first_to))
    if not tournament.is_knockout:
        parts.append("-".join(map(plain, tournament.points)))
    return " · ".join(parts)


def round_name(_: Language, left: int) -> str:
    """The stage at which this many are left."""
    return {1: _("Title"), 2: _("Final")}.get(left) or _("Last {count}", count=left)


def result_text(_: Language, tournament: Tournament, played: Played) -> str:
    a, b = (entrant_name(tournament, one) for one in played[:2])
    if played.result is Result.DRAW:
        return _("{a} and {b} draw", a=a, b=b)
    winner, loser = (a, b) if played.result is Result.WIN else (b, a)
    return _("{winner} beats {loser}", winner=winner, loser=loser)


def fixture_text(_: Language, tournament: Tournament, fixture: Fixture) -> str:
    a, b = (
        "?" if one in (None, NOBODY) else entrant_name(tournament, one or 0)
        for one in (fixture.first, fixture.second)
    )
    score = [fixture.score.wins, fixture.score.losses]
    if fixture.result is Result.LOSS:
        a, b, score = b, a, score[::-1]
    series = " ({}–{})".format(*score) if tournament.first_to and any(score) else ""
    if not fixture.ending:
        return _("{a} vs {b}", a=a, b=b) + series
    if fixture.winner == NOBODY:
        return _("{a} and {b} both forfeit", a=a, b=b) if fixture.results else _("Nobody is left")
    if fixture.ending in _UNPLAYED:
        return _(_UNPLAYED[fixture.ending], winner=a, loser=b)
    if fixture.result is Result.DRAW:
        return _("{player} drew with {opponent}", player=a, opponent=b)
    return _("{player} beat {opponent}", player=a, opponent=b) + series


def points_range(odds: Odds, entrant: int) -> str:
    return "–".join(dict.fromkeys(map(plain, odds.points_intervals[entrant])))


def favourites(odds: Odds) -> list[int]:
    best = odds.title.max()
    close = 0 if odds.is_decided else _TOO_CLOSE * np.sqrt(2 * best / odds.simulations)
    return sorted(one for one in odds.order if odds.title[one] >= best - close)


def favourites_chance(odds: Odds) -> str:
    chances = odds.title[favourites(odds)]
    is_rough = len(chances) > 1 and chances.mean() > _LEAST_ROUNDED
    return chance_text(float(chances.mean()), 0 if is_rough else 1)


def odds_headline(_: Language, odds: Odds) -> str:
    leaders, best = favourites(odds), float(odds.title.max())
    names = entrant_names(_, odds.schedule.tournament, leaders)
    if best == 0:
        return _("Nobody won the tournament")
    if odds.schedule.is_over and len(leaders) > 1:
        return _("First place is shared: {names}", names=names)
    if odds.schedule.is_over:
        return _("{name} has won the tournament", name=names)
    if best == 1:
        return _("{name} has clinched the title", name=names)
    chance = favourites_chance(odds)
    if len(leaders) > 1:
        return _("No clear favourite: about {chance} each for {names}", chance=chance, names=names)
    return _("{name} is {chance} likely to win the tournament", name=names, chance=chance)


def odds_lines(_: Language, odds: Odds) -> list[Line]:
    tournament, leaders = odds.schedule.tournament, favourites(odds)

    def chances(entrants: Sequence[int], of: Sequence[float]) -> str:
        shown = (one for one in entrants if 0 < of[one] < 1)
        parts = [f"{entrant_name(tournament, one)} {chance_text(of[one], 0)}" for one in shown]
        return listed(_, parts[:_CHASERS])

    chasers = [one for one in odds.order if one not in leaders]
    facts, places = {_("Behind"): chances(chasers, odds.title.tolist())}, odds.places
    out = [one for one in odds.order if odds.top[one] == 0 and not odds.schedule.is_over]
    if places == 1:
        facts[_("Out of the running")] = entrant_names(
            _, tournament, [] if odds.is_decided else out
        )
    else:
        order, top = np.argsort(-odds.top, kind="stable").tolist(), odds.top.tolist()
        through = entrant_names(_, tournament, [one for one in order if top[one] == 1])
        facts[_("Top {places} clinched", places=places)] = through
        facts[_("For the top {places}", places=places)] = chances(order, top)
        facts[_("Out of the top {places}", places=places)] = entrant_names(_, tournament, out)
    lines: list[Line] = [Fact(term, text) for term, text in facts.items() if text]
    is_last = sum(not fixture.ending for fixture in odds.schedule.fixtures) == 1
    if odds.stakes and not (is_last and tournament.is_knockout):
        lines += _key_game(_, odds, odds.stakes[0])
    return lines


def _key_game(_: Language, odds: Odds, stake: Stake) -> list[Line]:
    tournament, after = odds.schedule.tournament, stake.chances
    if not after.keys() >= {Result.WIN, Result.LOSS} or np.ptp([*after.values()]) < _LEAST_MOVE:
        return []
    a, b = (entrant_name(tournament, one) for one in stake.fixture.pair)
    won, lost = (chance_text(after[one], 0) for one in (Result.WIN, Result.LOSS))
    if stake.entrant == stake.fixture.second:
        a, b, won, lost = b, a, lost, won
    if tournament.is_knockout and stake.entrant in stake.fixture.pair:
        text = _("{a} vs {b}. A win takes {a} to {won}", a=a, b=b, won=won)
    else:
        text = _(
            "{a} vs {b}. {name} goes to {won} if {a} wins, or {lost} if {b} does",
            a=a,
            b=b,
            name=entrant_name(tournament, stake.entrant),
            won=won,
            lost=lost,
        )
    term = (
        _("Key game for the top {places}", places=odds.places) if odds.is_decided else _("Key game")
    )
    return [Fact(term, text)]
