from itertools import groupby

from hypothesis import given
from hypothesis import strategies as st

from core.models import History, Tally
from core.stats.progress import running_tallies, spread_evenly
from core.stats.streaks import find_streaks

sequences = st.text("WLD", max_size=200)
tallies = st.builds(Tally, st.integers(0, 10**7), st.integers(0, 10**7))


@given(sequences)
def test_streaks_agree_with_grouping_the_decided_games(sequence):
    decided = [letter for letter in sequence if letter != "D"]
    runs = [len(list(run)) * (1 if letter == "W" else -1) for letter, run in groupby(decided)]
    streaks = find_streaks(sequence)
    assert streaks.current.signed_length == (runs[-1] if runs else 0)
    assert streaks.longest_winning.length == max([0, *runs])
    assert streaks.longest_losing.length == -min([0, *runs])


@given(tallies, sequences, st.integers(2, 40))
def test_thinning_keeps_both_ends_and_only_true_tallies(carried, sequence, most):
    path = running_tallies(History(carried, sequence), most)
    assert len(path) == min(len(sequence) + 1, most)
    assert (path[0], path[-1].games) == (carried, carried.games + len(sequence))
    for tally in path:
        assert tally.wins == carried.wins + sequence[: tally.games - carried.games].count("W")


@given(tallies, st.integers(2, 40))
def test_an_even_spread_only_ever_adds_games(tally, most):
    path = spread_evenly(tally, most)
    assert (path[0], path[-1]) == (Tally(), tally)
    assert len(path) <= most
    for counts in ([step.wins for step in path], [step.losses for step in path]):
        assert counts == sorted(counts)
