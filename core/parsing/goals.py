"""Reads a goal, such as `1800` or `+10`, and a game's points, such as `16-12`."""

import re

from core.errors import ShoritsuError
from core.parsing.numbers import number
from core.parsing.text import fold
from core.stats.goals import LARGEST_RATING, Goal, Points

_FROM_TO = re.compile(r"(\d[\d,.]*?) ?(?:->|→|\.{2,3}|to|から|[-~〜–−ー]) ?(\d[\d,.]*)")
_POINTS = re.compile(r"\+?([\d.]+)(?:(?: ?[/,、:] ?| )?[-–−ー]? ?(?<![\d.])([\d.]+))?")


def parse_goal(typed: str) -> Goal:
    text = fold(typed)
    ends = match.groups() if (match := _FROM_TO.fullmatch(text)) else (text,)
    figures = [one for one in map(number, ends) if one is not None and 0 <= one < LARGEST_RATING]
    if len(figures) < len(ends) or not figures[-1]:
        raise ShoritsuError(
            "I can't read {text} as a goal.",
            "Give a rating, as in 1800 or 1650→1800, or more wins than losses, as in +10.",
            text=typed,
        )
    return Goal(figures[-1], is_gain=text.startswith("+"), start=figures[0] if match else None)


def parse_points(typed: str) -> Points:
    """One number is for both."""
    if match := _POINTS.fullmatch(fold(typed)):
        win, loss = number(match[1]), number(match[2] or match[1])
        if win and loss is not None and max(win, loss) < LARGEST_RATING:
            return Points(win, loss)
    raise ShoritsuError(
        "I can't read {text} as the points for a win and a loss.",
        "Write what a win gives, a hyphen, then what a loss takes, as in 16-12.",
        text=typed,
    )
