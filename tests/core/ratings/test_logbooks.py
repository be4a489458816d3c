import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.models import Owner, OwnerKind, Record, Result, Share
from core.ratings.entrants import Outcome
from core.ratings.errors import MAX_PLAYERS
from core.ratings.logbooks import UNKNOWN_DAY, Directory, Logbook, join_logbooks

WIN, LOSS, DRAW = Result


def shared(user, username, name="main"):
    return Record(0, Owner(OwnerKind.USER, user), name, share=Share(9, username))


def joined(own_days, other_days, results=(WIN, LOSS)):
    books = Logbook(shared(1, "ann")), Logbook(shared(2, "bo"))
    for book, name, result, days in zip(
        books, ("bo", "ann"), results, (own_days, other_days), strict=True
    ):
        for day in days:
            book.add(name, result, day, 1)
    return join_logbooks(books).outcomes.total()


@pytest.mark.parametrize(
    ("own", "other", "games"),
    [
        ([10, 10], [10, 10], 2),
        ([10], [11], 1),
        ([10], [12], 2),
        ([10, 11], [11, 12], 2),
        ([10, 10, 10], [], 3),
        ([10, 50], [UNKNOWN_DAY], 2),
        ([10, UNKNOWN_DAY], [50, UNKNOWN_DAY], 2),
    ],
)
def test_a_game_in_both_logs_counts_once(own, other, games):
    assert joined(own, other) == joined(own, other, (DRAW, DRAW)) == games
    assert joined(own, other, (WIN, WIN)) == len(own) + len(other)


@given(*[st.lists(st.sampled_from([UNKNOWN_DAY, 5, 6, 7, 8, 20]), max_size=8)] * 2)
def test_joining_is_symmetric_and_bounded(own, other):
    assert max(len(own), len(other)) <= joined(own, other) == joined(other, own) <= len(own + other)


def test_the_ways_to_name_a_record():
    team = Record(0, Owner(OwnerKind.SERVER, 9), "Red Team")
    records = [shared(1, "ann", "chess"), shared(1, "ann", "go"), shared(2, "bo", "go"), team]
    find = Directory(records).find
    assert [find(name, 0) for name in ("ＢＯ", "@bo", "<@2>", "go (@bo)")] == [2] * 4
    assert [find(name, 2) for name in ("ann", "<@1>", "chess (@ann)")] == [1, 1, 0]
    assert [find(name) for name in ("redteam", "Red Team (server)", "ann", "cy")] == [
        3,
        3,
        None,
        None,
    ]


def test_of_too_many_outsiders_those_who_link_members_stay():
    books = Logbook(shared(1, "ann")), Logbook(shared(2, "bo"))
    for number in range(MAX_PLAYERS + 50):
        books[0].add(f"guest {number}", WIN, UNKNOWN_DAY, 3)
    for book in books:
        book.add("regular", LOSS, UNKNOWN_DAY, 1)
    outcomes = join_logbooks(books).outcomes
    assert len({player for outcome in outcomes for player in outcome[:2]}) == MAX_PLAYERS
    assert outcomes[Outcome(MAX_PLAYERS + 52, 1, False)] == 1
