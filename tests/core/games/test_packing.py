from datetime import UTC, date, datetime

from hypothesis import given
from hypothesis import strategies as st

from core.games import packing
from core.games.packing import GameRows, note_in, pack, unpack, with_note
from core.models import Result

PLAYED = (
    st.none()
    | st.dates(date(1900, 1, 1))
    | st.datetimes(datetime.fromisoformat("1900-01-01"), timezones=st.sampled_from([None, UTC]))
)
CELL = st.sampled_from(["", "Aki", "ＡＫＩ", "1.50"])
ROWS = st.lists(st.tuples(st.sampled_from(Result), PLAYED, CELL, CELL, CELL), min_size=1)


def rows_of(rows):
    results, played, *columns = zip(*rows, strict=True)
    details = dict(zip(("opponent", "side", "deck"), columns, strict=True))
    return GameRows(results, played, details, range(len(rows)), range(len(rows)))


def stored(packed):
    return [(list(part.details), list(part), part.traces) for part in unpack(packed)]


@given(ROWS.map(rows_of))
def test_games_pack_alike_by_column_and_one_by_one(rows):
    assert stored(pack(rows)) == stored(pack(list(rows)))


def test_wordy_rows_come_in_smaller_parts(monkeypatch):
    monkeypatch.setattr(packing, "_CHARACTERS_AT_ONCE", 1_000)
    sizes = list(map(len, unpack(pack(rows_of([(Result.WIN, None, "", "", "x" * 100)] * 95)))))
    assert (sum(sizes), max(sizes) <= 10) == (95, True)


def test_a_note_leaves_the_games_as_they_were():
    packed = pack(rows_of([(Result.WIN, None, "Aki", "", "")]))
    noted = with_note(packed, {"new": 1})
    assert (note_in(packed), note_in(noted), stored(noted)) == (None, {"new": 1}, stored(packed))
