from datetime import date

from hypothesis import given
from hypothesis import strategies as st

from core.games.identity import find_repeats, fingerprint
from core.models import Game, Result

DATED = st.builds(Game, st.sampled_from(Result), st.dates(date(2025, 1, 1), date(2025, 1, 3)))
SEQUENCES = st.text("WL", min_size=1, max_size=40)


def marks(sequence):
    return [fingerprint(Game(Result(letter))) for letter in sequence]


@given(st.lists(DATED), st.lists(DATED), st.randoms())
def test_a_longer_export_adds_exactly_its_new_games(old, new, random):
    found = [*map(fingerprint, old + new)]
    random.shuffle(found)
    repeats = find_repeats([[*map(fingerprint, old)]], found)
    added = [mark for mark, repeat in zip(found, repeats, strict=True) if not repeat]
    assert sorted(added) == sorted(map(fingerprint, new))


@given(SEQUENCES, st.text("WL", max_size=10))
def test_an_undated_list_that_has_grown_adds_only_its_new_rows(old, new):
    assert find_repeats([marks(old)], marks(old + new)) == [True] * len(old) + [False] * len(new)


def test_an_undated_list_may_grow_at_the_top():
    assert find_repeats([marks("WWLWLLW")], marks("LLWWLWLLW")) == [False] * 2 + [True] * 7


def test_another_undated_list_is_all_new():
    assert not any(find_repeats([marks("WWLWLLWWWL")], marks("LWWLWWLLWW")))


def test_fingerprints_never_change():
    """They are stored, so another recipe would let every old game be imported twice."""
    assert (
        fingerprint(Game(Result.WIN, date(2025, 3, 4), "Aki", "first", "blitz"))
        == "g1f3a274caf6fe8e6"
    )
    assert fingerprint(Game(Result.LOSS)) == "u933ad11a9b5007c1"
