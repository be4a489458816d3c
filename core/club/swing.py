"""Compares a league's ratings without a match and with it."""

from core.games.matches import Report, Swing
from core.parsing.names import person_key
from core.ratings.skills import NEWCOMER, Skills


def swing_of(report: Report, packed_without: bytes | None, packed_with: bytes) -> Swing | None:
    """A league's first match has no ratings without it. There is no swing if it has since gone."""
    after = [one for one in _ratings(Skills.unpack(packed_with), report) if one is not None]
    if len(after) < len(report.players):
        return None
    if packed_without is None:
        return Swing(0.5, 0.5, [None] * len(after), after)
    without = Skills.unpack(packed_without)
    players, size = _numbers(without, report), len(report.team)
    game = without.contest(players[:size], players[size:]).game()
    return Swing(game.win, game.loss, _ratings(without, report), after)


def _numbers(skills: Skills, report: Report) -> list[int]:
    numbers = {person_key(name): number for number, name in enumerate(skills.names)}
    return [numbers.get(person_key(name), NEWCOMER) for name in report.players]


def _ratings(skills: Skills, report: Report) -> list[float | None]:
    ratings = skills.ratings()[-1, :, 0].tolist()
    return [None if one == NEWCOMER else ratings[one] for one in _numbers(skills, report)]
