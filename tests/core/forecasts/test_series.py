import math

import pytest

from core.forecasts.series import unsaved_part
from core.models import Tally


@pytest.mark.parametrize(
    ("results", "days_ago", "met", "unsaved"),
    [
        ("WWLWL", [90, 80, 28, 14, 3], False, Tally()),
        ("LWDL", [0, 0, 0, 0], False, Tally()),  # a drawn game was played again
        ("LWL", [math.nan] * 3, False, Tally()),
        ("LWL", [400, 399, 398], True, Tally(1, 2)),  # last year's series
        ("LWW", [0, 0, 0], False, Tally(1, 2)),
        ("WWL", [9, 0, 0], True, Tally(0, 1)),  # the latest game is yet to be saved
        ("WWL", [9, 8, 8], True, Tally(1, 2)),
        ("", [], True, Tally(1, 2)),
    ],
)
def test_which_games_of_a_1_2_score_are_new(results, days_ago, met, unsaved):
    assert unsaved_part(Tally(1, 2), results, days_ago, met=met) == unsaved
