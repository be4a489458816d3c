"""How well the filter and OpenSkill each recover the players' order from the same games."""

from collections import defaultdict

from openskill.models import PlackettLuce
from scipy import stats

from core.models import Result
from core.ratings.skills import Skills


def by_openskill(listed):
    """Its default model and settings."""
    model = PlackettLuce()
    ratings = defaultdict(model.rating)
    for game in listed:
        teams = [[ratings[name] for name in team] for team in game.teams]
        rated = model.rate(teams, ranks=[0, 1] if game.result is Result.WIN else [1, 0])
        for names, team in zip(game.teams, rated, strict=True):
            ratings.update(zip(names, team, strict=True))
    return {name: rating.mu for name, rating in ratings.items()}


def agreements(season):
    """Spearman's correlation with the true skills: ours, then OpenSkill's."""
    skills, theirs = Skills.of(season.league), by_openskill(season.listed)
    truth = [season.skills[name] for name in skills.names]
    estimates = skills.means[-1], [theirs[name] for name in skills.names]
    return [stats.spearmanr(truth, each).statistic for each in estimates]
