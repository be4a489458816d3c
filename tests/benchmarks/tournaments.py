"""Tries the title odds on real seasons and cups, from earlier games only, and times them.

Elo plays through the same simulation, with its ratings taken as exact.
"""

import time
from collections import defaultdict
from dataclasses import replace
from datetime import date

import numpy as np
from scipy.special import expit

from core.forecasts.lineup import Lineup
from core.games.details import Field
from core.games.model import Games
from core.importers.logs import read_league
from core.importers.tables import read_tables
from core.models import Result
from core.players.model import Player
from core.ratings.fixtures import League
from core.ratings.grading import _Elo
from core.ratings.skills import Skills
from core.stats.scoring import log_losses
from core.tournaments.model import Tournament, TournamentFormat
from core.tournaments.odds import odds_of
from core.tournaments.schedule import Schedule
from core.tournaments.simulation import Simulation
from core.tournaments.standings import rank, shares_of_top
from tests.support.shared import shared_file

DIVISIONS = [
    "BUF MIA NE NYJ", "BAL CIN CLE PIT", "HOU IND JAX TEN", "DEN KC LAC OAK",
    "DAL NYG PHI WSH", "CHI DET GB MIN", "ATL CAR NO TB", "ARI LAR SEA SF",
]  # fmt: skip
MAJORS = "FIFA World Cup", "UEFA Euro"
OTHER_CUPS = "Copa América", "African Cup of Nations", "AFC Asian Cup", "Gold Cup"
# The file has no shoot-outs. These took the finals that it shows as drawn.
ON_PENALTIES = {
    ("FIFA World Cup", 2006): "Italy",
    ("FIFA World Cup", 2022): "Argentina",
    ("UEFA Euro", 2021): "Italy",
    ("AFC Asian Cup", 1996): "Saudi Arabia",
    ("African Cup of Nations", 2000): "Cameroon",
    ("African Cup of Nations", 2002): "Cameroon",
    ("African Cup of Nations", 2006): "Egypt",
    ("African Cup of Nations", 2012): "Zambia",
    ("African Cup of Nations", 2015): "Ivory Coast",
    ("African Cup of Nations", 2022): "Senegal",
    ("Copa América", 2004): "Brazil",
    ("Copa América", 2015): "Chile",
    ("Copa América", 2016): "Chile",
    ("Gold Cup", 2005): "United States",
}


class History:
    """A file's games, and each method's beliefs on the eve of a day."""

    def __init__(self, name, years=100):
        self.years = years
        self.listed = read_league(read_tables(shared_file(name).read_bytes()), None).games

    def lineups(self, names, day):
        since = date(day.year - self.years, 1, 1)
        league = League.of(Games.of([one for one in self.listed if since <= one.played < day]))
        skills, elo = Skills.of(league), _Elo(len(league.names))
        for stage in league.fixtures.stages():
            elo.learn(league.fixtures[stage])
        players = [Player(one, team=(one,) * (one in skills.names)) for one in names]
        ours, best = Lineup.of(players, skills, day), elo._errors.argmin()
        ratings = defaultdict(float, zip(league.names, elo._ratings[:, best], strict=True))
        exact = [[ratings[one]] * 2 for one in names]
        return skills, {
            "Shoritsu": ours,
            "Elo": replace(ours, leads=exact, side_worth=(elo._side[best], 0)),
            "Shoritsu's means alone": replace(
                ours, leads=[[np.median(one)] * 2 for one in ours.leads]
            ),
        }


def beside_elo(losses, elo="Elo"):
    """Each method's mean, and its difference from Elo's with the standard error of that."""
    for method, own in losses.items():
        gaps = np.subtract(own, losses[elo])
        error = gaps.std(ddof=1) / np.sqrt(len(gaps))
        print(f"  {method}: {np.mean(own):.3f} ({gaps.mean():+.3f} ± {error:.3f})")


def seasons():
    history, names = History("nfl_games.csv"), " ".join(DIVISIONS).split()
    held, widths, losses = (defaultdict(list) for _ in range(3))
    for year in range(2002, 2021):
        games = [g for g in history.listed if (g[Field.SEASON], g["playoff"]) == (str(year), "0")]
        skills, lineups = history.lineups(names, games[0].played)
        regressed = np.multiply(lineups["Elo"].leads, 2 / 3).tolist()  # as FiveThirtyEight's is
        lineups["Elo, a third nearer the mean"] = replace(lineups["Elo"], leads=regressed)
        listed = [
            (*map(names.index, g.players), skills.side_sign(g[Field.SIDE]) or 0) for g in games
        ]
        season = Tournament(
            TournamentFormat.LISTED, tuple(names), tie_breaks=(), listed=tuple(listed)
        )
        wins = np.zeros(len(names))
        for (first, second, _side), game in zip(listed, games, strict=True):
            score = {Result.WIN: 1, Result.DRAW: 0.5, Result.LOSS: 0}[game.result]
            wins[[first, second]] += score, 1 - score
        for method, lineup in lineups.items():
            lows, highs = odds_of(season, lineup).points_intervals.T
            held[method] += list((lows <= wins) & (wins <= highs))
            widths[method] += list(highs - lows)
            schedule = Schedule(season)
            order = rank(schedule, Simulation(schedule, lineup).play_table())[1]
            for simulated, real in zip(order.reshape(8, 4, -1), wins.reshape(8, 4, 1), strict=True):
                chances = shares_of_top(simulated, 1).mean(axis=1).clip(1 / order.shape[1])
                losses[method].append(-shares_of_top(real, 1).ravel() @ np.log(chances))
    print(f"NFL 2002–20, the 80% range of wins, for {len(held['Elo'])} teams' seasons")
    for method in held:
        print(f"  {method}: holds {np.mean(held[method]):.1%}, {np.mean(widths[method]):.2f} wide")
    print(f"Log loss of {len(losses['Elo'])} divisions' winners")
    beside_elo(losses, "Elo, a third nearer the mean")


def editions(listed, cup):
    games = [one for one in listed if one["tournament"] == cup and one.played.year >= 1996]
    starts = [
        at for at in range(1, len(games)) if (games[at].played - games[at - 1].played).days > 60
    ]
    return [games[start:end] for start, end in zip([0, *starts], [*starts, None], strict=True)]


def knockout_games(games, rounds):
    """Round by round from the first, traced back from the final."""

    def before(team, game):
        return [one for one in games if team in one.players and one.played < game.played][-1]

    def winners_meet(game):  # and not the losers, who may play on the same day
        return all(winner_of(before(team, game)) in (team, None) for team in game.players)

    stages = [[[one for one in games[-2:] if winners_meet(one)][-1]]]
    for _ in range(rounds - 1):
        stages.insert(0, [before(team, game) for game in stages[0] for team in game.players])
    return stages


def winner_of(game):
    return {Result.WIN: game.players[0], Result.LOSS: game.players[1]}.get(game.result)


def champions(history, cups):
    titles, games_lost, favourites = (defaultdict(list) for _ in range(3))
    for cup in cups:
        for games in editions(history.listed, cup):
            entrants = len({team for game in games for team in game.players})
            stages = knockout_games(games, 4 if entrants >= 24 else 3)
            names, [final] = [team for game in stages[0] for team in game.players], stages[-1]
            champion = winner_of(final) or ON_PENALTIES.get((cup, final.played.year))
            if not champion or len({*names}) < len(names):
                continue
            bracket = tuple(range(len(names)))
            event = Tournament(TournamentFormat.KNOCKOUT, tuple(names), bracket=bracket)
            _skills, lineups = history.lineups(names, min(game.played for game in stages[0]))
            ours, elo = lineups["Shoritsu"].leads, np.array(lineups["Elo"].leads)[:, :1]
            middles = np.median(ours, axis=1, keepdims=True)
            for name, moves in (("Sharpened", middles / 4), ("Blended", (elo - middles) / 2)):
                lineups[name] = replace(lineups["Shoritsu"], leads=(ours + moves).tolist())
            for method, lineup in lineups.items():
                title = odds_of(event, lineup).title
                titles[method].append(-np.log(title[names.index(champion)]))
                favourites[method].append((title.max(), names[title.argmax()] == champion))
                means = dict(zip(names, map(np.median, lineup.leads), strict=True))
                for game in (game for stage in stages for game in stage if winner_of(game)):
                    chance = expit(means[game.players[0]] - means[game.players[1]])
                    games_lost[method].append(log_losses(chance, game.result is Result.WIN))
    print(f"Log loss of {len(titles['Elo'])} champions: {', '.join(cups)}")
    beside_elo(titles)
    for method, pairs in favourites.items():
        print("  {}: favourites given {:.0%} won {:.0%}".format(method, *np.mean(pairs, axis=0)))
    print(f"Log loss of their {len(games_lost['Elo'])} decided games, by the means")
    beside_elo(games_lost)


def speed():
    for kind, count in (
        ("knockout", 128),
        ("round_robin", 32),
        ("knockout", 256),
        ("round_robin", 71),
    ):
        names = tuple(map(str, range(count)))
        leads = [[mean - 1, mean + 1] for mean in np.linspace(1, -1, count)]
        start = time.process_time()
        odds_of(
            Tournament(TournamentFormat(kind), names, tie_breaks=()), Lineup(leads, drawishness=1)
        )
        print(f"A {kind} of {count} takes {time.process_time() - start:.2f} CPU seconds")


def main():
    speed()
    seasons()
    football = History("football.csv", years=12)  # all of them would take a quarter of an hour
    champions(football, MAJORS)
    champions(football, OTHER_CUPS)


if __name__ == "__main__":
    main()
