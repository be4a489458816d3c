from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.club.logbooks import Directory, join_logbooks
from core.games.model import Game, Games
from core.models import Owner, OwnerKind, Record, Result, Share, Tally
from core.ratings.errors import MAX_PLAYERS

WIN, LOSS, DRAW = Result
UNKNOWN_DAY = 0


def shared(user, username, name="main"):
    return Record(0, Owner(OwnerKind.USER, user), name, share=Share(9, username))


def against(name, result, day=UNKNOWN_DAY):
    return Game(result, date.fromordinal(day) if day else None, {"opponent": name})


def join(ann, bo):
    return join_logbooks([shared(1, "ann"), shared(2, "bo")], [Games.of(ann), Games.of(bo)]).met


def joined(own_days, other_days, results=(WIN, LOSS)):
    own = [against("bo", results[0], day) for day in own_days]
    return join(own, [against("ann", results[1], day) for day in other_days]).games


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
    guests = [against(f"guest {number}", WIN) for number in range(MAX_PLAYERS + 50)] * 3
    met = join([*guests, against("regular", LOSS)], [against("Regular 七段", LOSS)])
    assert len({player for pair in met for player in pair}) == MAX_PLAYERS
    assert met.between(MAX_PLAYERS + 52, 1) == Tally(wins=1)
