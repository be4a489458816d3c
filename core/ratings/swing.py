"""Compares a league's ratings without a match and with it."""

from core.matches.model import Report, Swing
from core.parsing.names import person_key
from core.ratings.skills import NEWCOMER, Skills


def swing_of(report: Report, without: Skills | None, with_it: Skills) -> Swing | None:
    """A match's chances beforehand, and its players' ratings before and after.

    `without` is None for a league's first match. There is no swing if it has since gone.
    """
    after = [one for one in _ratings(with_it, report) if one is not None]
    if len(after) < len(report.players):
        return None
    if without is None:
        return Swing(0.5, 0.5, [None] * len(after), after)
    players, size = _numbers(without, report), len(report.team)
    game = without.contest(players[:size], players[size:]).game()
    return Swing(game.win, game.loss, _ratings(without, report), after)


def _numbers(skills: Skills, report: Report) -> list[int]:
    numbers = {person_key(name): number for number, name in enumerate(skills.names)}
    return [numbers.get(person_key(name), NEWCOMER) for name in report.players]


def _ratings(skills: Skills, report: Report) -> list[float | None]:
    ratings = skills.ratings()[-1, :, 0].tolist()
    return [None if one == NEWCOMER else ratings[one] for one in _numbers(skills, report)]
