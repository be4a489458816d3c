from hypothesis import given
from hypothesis import strategies as st

from core.clock import Clock
from core.games.model import Games
from core.games.sittings import sitting_numbers, sitting_start

HOUR = 3_600


def test_a_sitting_goes_past_midnight_and_a_date_alone_is_one():
    played = ["2025-03-03T22:30", None, "2025-03-04T04:30", "2025-03-04T10:31", "2025-03-01"]
    games = Games("WWWWWW", played=[*played, "2025-03-01"], clock=Clock("Asia/Tokyo"))
    assert sitting_numbers(games).tolist() == [1, -1, 1, 2, 0, 0]
    assert sitting_numbers(Games("WL")).tolist() == [-1, -1]
    assert sitting_numbers(Games()).tolist() == []


@given(st.lists(st.integers(0, 60).map(lambda hours: hours * HOUR), min_size=1, max_size=12))
def test_both_ways_find_the_same_latest_sitting(times):
    numbers = sitting_numbers(Games("W" * len(times), played=times)).tolist()
    latest = [time for time, number in zip(times, numbers, strict=True) if number == max(numbers)]
    assert sitting_start(sorted(times, reverse=True)) == min(latest)
