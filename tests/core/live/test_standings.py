from hypothesis import given
from hypothesis import strategies as st

from core.live.standings import Guesser, Hits, SettledGame, standings
from core.models import Result, Tally


def ranking(*records):
    guessers = [Guesser(n, f"viewer {n}", right, tries) for n, (right, tries) in enumerate(records)]
    return [(rank, one.right, one.tries) for rank, one in standings(guessers, []).guessers]


def test_one_lucky_guess_does_not_lead():
    assert ranking((1, 1), (6, 10), (8, 10)) == [(1, 8, 10), (2, 6, 10), (3, 1, 1)]


def test_equals_share_a_rank():
    assert [rank for rank, *_ in ranking((0, 2), (2, 2), (2, 2))] == [1, 1, 3]


@given(st.integers(1, 500), st.integers(0, 500))
def test_one_more_right_guess_never_ranks_lower(right, wrong):
    better = (right + 1, right + wrong + 1)
    assert ranking((right, right + wrong), better)[0][1:] == better


def test_the_majority_is_judged_only_where_someone_guessed():
    games = [
        SettledGame(Result.WIN, Result.WIN, Tally(3, 1)),
        SettledGame(Result.LOSS, Result.WIN, Tally(2, 2)),
        SettledGame(Result.LOSS, None, Tally(1, 0)),
        SettledGame(Result.WIN, Result.WIN, Tally()),
    ]
    found = standings([], games)
    assert (found.majority, found.favourite) == (Hits(1.5, 3), Hits(2.5, 4))
