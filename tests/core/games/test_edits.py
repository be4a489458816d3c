from datetime import date

from hypothesis import given
from hypothesis import strategies as st

from core.games.edits import with_edits
from core.games.identity import row_mark, traced
from core.games.model import Game
from core.games.repeats import Known, Likeness, match_games
from core.models import Result

DAYS = st.dates(date(2025, 1, 1), date(2025, 1, 4))


def logs(days, least):
    row = st.tuples(days, st.sampled_from("WL"), st.sampled_from("xyz"))
    return st.lists(row, min_size=least, max_size=12).map(by_date)


def by_date(rows):
    return sorted(rows, key=lambda row: row[0] or date.min)


def traces(rows):
    games = [
        Game(Result(result), day, {"opponent": name}, row=row_mark([str(day), result, name]))
        for day, result, name in rows
    ]
    return traced(games).traces


def matched(stored, found):
    known = [Known(at, 1, False, trace) for at, trace in enumerate(traces(stored))]
    return with_edits(known, traces(found), match_games(known, traces(found)))


@given(logs(DAYS, 2) | logs(st.none(), 2), st.data())
def test_a_fixed_result_is_found_in_its_place(stored, data):
    at = data.draw(st.integers(0, len(stored) - 1))
    found = [*stored[:at], (stored[at][0], "D", stored[at][2]), *stored[at + 1 :]]
    assert [(one.known.id, one.likeness) for one in matched(stored, found)] == [
        (place, Likeness.EDITED if place == at else Likeness.SAME) for place in range(len(stored))
    ]


@given(logs(DAYS, 1), logs(st.dates(date(2025, 2, 1), date(2025, 2, 3)), 1), st.integers(0, 6))
def test_a_log_that_grows_and_drops_its_first_days_has_no_edit(stored, new, first_day):
    kept = [row for row in stored if row[0].day >= first_day]
    assert matched(stored, kept + new)[len(kept) :] == [None] * len(new)
