import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.models import OPPOSITE
from core.parsing.scores import MAX_SETS, MatchScore, parse_score
from tests.support.refusals import refused


@pytest.mark.parametrize(
    ("typed", "overall", "result"),
    [
        ("3-1", (3, 1), "W"),
        (" ３ー１ ", (3, 1), "W"),
        ("1 : 3", (1, 3), "L"),
        ("11対7", (11, 7), "W"),
        ("½-½", (0.5, 0.5), "D"),
        ("2½–1.5", (2.5, 1.5), "W"),
        ("0-0", (0, 0), "D"),
        ("11-7 9-11 11-5", (2, 1), "W"),
        ("6-7(5), 7-6 (10-8), 4-6", (1, 2), "L"),
        ("0-11、11-9、11-9", (2, 1), "W"),
        ("21-19/15-21", (1, 1), "D"),
    ],
)
def test_scores_as_they_are_typed(typed, overall, result):
    score = parse_score(typed)
    assert (score.overall, score.result) == (overall, result)


@pytest.mark.parametrize(
    "typed", ["3", "3-", "-3-1", "3-1-1", "11-79-11", "3-1 ret", "1-0 " * 16, "9" * 10 + "-1"]
)
def test_what_is_no_score(typed):
    with refused("as a score"):
        parse_score(typed)


POINTS = st.integers(0, 10**9 - 1) | st.integers(0, 10**6).map(lambda cents: cents / 100)


@given(st.lists(st.tuples(POINTS, POINTS), min_size=1, max_size=MAX_SETS))
def test_a_score_reads_back_and_turns(sets):
    score = MatchScore(tuple(sets))
    assert parse_score(str(score)) == score
    assert score.turned().result == OPPOSITE[score.result]
