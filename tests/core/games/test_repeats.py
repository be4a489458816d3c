from datetime import date

from hypothesis import given
from hypothesis import strategies as st

from core.games.identity import row_mark, traced
from core.games.model import Game
from core.games.repeats import Known, Likeness, match_games
from core.models import Result

DAY = date(2025, 1, 1)
DATED = st.tuples(st.sampled_from("WLD"), st.dates(DAY, date(2025, 1, 3)), st.sampled_from("xy"))
SEQUENCES = st.text("WL", min_size=1, max_size=40)


def row(letter, played=None, deck="", **details):
    details = {"deck": deck, **details} if deck else details
    return Game(
        Result(letter), played, details, row=row_mark([letter, str(played), *details.values()])
    )


def likenesses(stored, found):
    known = [Known(at, 1, False, trace) for at, trace in enumerate(traced(stored).traces)]
    return [match and match.likeness for match in match_games(known, traced(found).traces)]


def repeats(stored, found):
    return [one is Likeness.SAME for one in likenesses([*map(row, stored)], [*map(row, found)])]


@given(st.lists(DATED), st.lists(DATED), st.randoms())
def test_a_longer_export_adds_exactly_its_new_games(old, new, random):
    found = old + new
    random.shuffle(found)
    seen = likenesses([row(*one) for one in old], [row(*one) for one in found])
    assert Likeness.REREAD not in seen
    added = [
        one for one, likeness in zip(found, seen, strict=True) if likeness is not Likeness.SAME
    ]
    assert sorted(added) == sorted(new)


@given(SEQUENCES, st.text("WL", max_size=10))
def test_an_undated_list_that_has_grown_adds_only_its_new_rows(old, new):
    assert repeats(old, old + new) == [True] * len(old) + [False] * len(new)


def test_an_undated_list_may_grow_at_the_top():
    assert repeats("WWLWLLW", "LLWWLWLLW") == [False] * 2 + [True] * 7


def test_another_undated_list_is_all_new():
    assert not any(repeats("WWLWLLWWWL", "LWWLWWLLWW"))


def test_the_mirror_of_a_matchup_is_another_game():
    stored, found = row("W", DAY, "Ember", against="Tide"), row("W", DAY, "Tide", against="Ember")
    assert likenesses([stored], [found]) == [Likeness.LOOKALIKE]


def test_numbers_and_dates_that_a_spreadsheet_respelt_are_the_same():
    stored = row("W", DAY, kda="1.50", logged="2025-01-02 09:05:30", turn="007")
    found = row("W", DAY, kda="1.5", logged="2025/1/2 9:05", turn="7")
    assert likenesses([stored], [found]) == [Likeness.SAME]


def test_a_few_equal_rows_in_another_years_log_are_other_games():
    def log(year, opponents):
        return [
            Game(
                Result.WIN, date(year, 1, day), {"opponent": name}, row=row_mark([f"1/{day}", name])
            )
            for day, name in enumerate(opponents, 1)
        ]

    assert likenesses(log(2024, "abcd"), log(2025, "axyz")) == [None] * 4
    assert likenesses(log(2024, "abcd"), log(2025, "abcd")) == [Likeness.REREAD] * 4
