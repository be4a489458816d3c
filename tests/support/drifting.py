"""Simulated leagues whose players drift, and whose true skills are known."""

from collections import deque
from dataclasses import dataclass
from datetime import date, timedelta

import numpy as np
from scipy.special import expit

from core.games.details import TEAMS
from core.games.model import Game, Games
from core.models import Result
from core.ratings.fixtures import League

START = date(2020, 1, 4)


@dataclass(frozen=True)
class Season:
    listed: list[Game]
    chances: np.ndarray  # each game's true expected score
    skills: dict[str, float]  # at the end, in log-odds from the average

    @property
    def league(self):
        return league_of(self.listed)

    @property
    def csv(self):
        rows = (
            f"{game.played},{game['player']},{game['opponent']},{game.result.name.lower()}"
            for game in self.listed
        )
        return "\n".join(["date,home,away,home_result", *rows]).encode()


def season(players, weeks, seed, *, walk=0.5, home=0.0, drawn=0.0, scored=False, each_week=None):
    """Skills start N(0, 1), and wander by `walk` a year. `drawn` is the share between equals."""
    random = np.random.default_rng(seed)
    skills, listed, chances = random.normal(size=players), [], []
    for week in range(weeks):
        skills += random.normal(0, walk * (7 / 365) ** 0.5, players)
        for one, other in random.permutation(players).reshape(-1, 2)[:each_week]:
            chance, luck = expit(gap := skills[one] - skills[other] + home), random.random()
            is_draw = abs(luck - chance) < 2 * drawn * chance * (1 - chance)
            details = {"player": f"p{one:04}", "opponent": f"p{other:04}"}
            if home:
                details |= {"side": "home", "opponent_side": "away"}
            if scored:
                lead = np.ceil(3 * abs(gap - np.log(luck / (1 - luck))))
                details |= {"score": f"{lead * (luck < chance)}"}
                details |= {"opponent_score": f"{lead * (luck > chance)}"}
            result = Result.DRAW if is_draw else Result.WIN if luck < chance else Result.LOSS
            listed.append(Game(result, START + timedelta(weeks=week), details))
            chances.append(chance)
    return Season(listed, np.array(chances), _by_name(skills))


def league_of(listed):
    return League.of(Games.of(listed))


def game(player, opponent, result="W", day=0, **details):
    played = None if day is None else START + timedelta(day)
    return Game(Result(result), played, {"player": player, "opponent": opponent, **details})


def doubles(players, games, seed, *, singles=0.0, spread=1.0, each_week=20):
    """Steady skills, and a pair that is as good as its average member. `singles` is a share."""
    random = np.random.default_rng(seed)
    skills, listed, chances = random.normal(0, spread, players), [], []
    for number in range(games):
        teams = random.choice(players, (2, 1 if random.random() < singles else 2), replace=False)
        chances.append(expit(skills[teams[0]].mean() - skills[teams[1]].mean()))
        details = {
            seat: f"p{one:04}"
            for seats, team in zip(TEAMS, teams, strict=True)
            for seat, one in zip(seats, team, strict=False)
        }
        result = Result.WIN if random.random() < chances[-1] else Result.LOSS
        listed.append(Game(result, START + timedelta(weeks=number // each_week), details))
    return Season(listed, np.array(chances), _by_name(skills))


def knockouts(players, entrants, weeks, seed):
    """A tour of steady players, in the order of play. All of an event's games share one date."""
    random = np.random.default_rng(seed)
    skills, listed, chances = random.normal(0, 0.8, players), [], []
    for week in range(weeks):
        waiting = deque(random.permutation(players)[:entrants])
        while len(waiting) > 1:
            winner, loser = waiting.popleft(), waiting.popleft()
            if random.random() > expit(skills[winner] - skills[loser]):
                winner, loser = loser, winner
            listed.append(game(f"p{winner:04}", f"p{loser:04}", day=7 * week))
            chances.append(expit(skills[winner] - skills[loser]))
            waiting.append(winner)
    return Season(listed, np.array(chances), _by_name(skills))


def overstated(forecasts, chances):
    """The mean forecast for the favourite, less its mean true chance."""
    return np.mean(np.sign((forecasts - 0.5).round(9)) * (forecasts - chances))


def _by_name(skills):
    return {f"p{one:04}": skill for one, skill in enumerate(skills - skills.mean())}
