"""However presses race or fail, a match ends in one state, with a game only if it counts."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import date
from threading import Barrier

import pytest

from core.club import claims
from core.club.claims import report_match, take_step
from core.errors import ShoritsuError
from core.games.matches import Report, State, Step
from core.limits import USUAL_BYTES_PER_OWNER
from core.models import Caller, Result
from core.parsing.scores import MatchScore
from core.store import space
from tests.support.refusals import refused

pytestmark = pytest.mark.each_database

REPORTER, OPPONENT = (Caller(user, server_id=42) for user in (1, 2))
CLAIM = Report(("<@1>",), ("<@2>",), Result.WIN, MatchScore(), date(2025, 3, 4))


def claim(database, report=CLAIM):
    def work(store):
        league = store.ladders.here() or store.records.start_ladder("club")
        return report_match(store, league, report, "en")

    return database.write(REPORTER, work)


def press(database, caller, step, match):
    return database.write(caller, lambda s: take_step(s, s.matches.by_id(match.id), Step(step)))


def outcome(database, match):
    def read(store):
        return store.matches.by_id(match.id), len(store.games.load(match.league))

    return database.read(REPORTER, read)


@pytest.mark.parametrize("second", [(OPPONENT, "confirm"), (REPORTER, "withdraw")])
def test_of_two_presses_at_once_only_one_counts(database, second):
    counted, start = 0, Barrier(2)

    def race(caller, step, match):
        start.wait()
        return press(database, caller, step, match)

    for _ in range(5):
        match = claim(database)
        with ThreadPoolExecutor(2) as pool:
            presses = [pool.submit(race, *one, match) for one in [(OPPONENT, "confirm"), second]]
        [winner] = [one.result() for one in presses if not one.exception()]
        assert any(isinstance(one.exception(), ShoritsuError) for one in presses)
        counted += winner.state is State.COUNTED
        assert outcome(database, match) == (winner, counted)
        assert len(winner.events) == 2


def test_a_confirmation_that_dies_after_writing_its_game_leaves_the_claim(database, monkeypatch):
    match = claim(database)
    with monkeypatch.context() as patch:
        patch.setattr(Report, "as_text", lambda _: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            press(database, OPPONENT, "confirm", match)
    assert outcome(database, match) == (match, 0)
    press(database, OPPONENT, "confirm", match)
    assert outcome(database, match)[1] == 1


def test_a_claim_lapses_without_waiting_for_upkeep(database, monkeypatch):
    match = claim(database)
    monkeypatch.setattr("core.store.club.matches.CLAIM_DAYS", -1)
    assert outcome(database, match)[0].state is State.EXPIRED


def test_the_same_loss_sent_twice_at_once_is_one_game(database):
    start = Barrier(2)

    def race(_):
        start.wait()
        return claim(database, replace(CLAIM, result=Result.LOSS))

    with ThreadPoolExecutor(2) as pool:
        one, other = pool.map(race, range(2))
    assert {one.state, other.state} == {State.COUNTED, State.ASKING}
    assert outcome(database, one)[1] == 1


def test_one_members_reports_are_bounded(database, monkeypatch):
    monkeypatch.setattr(claims, "MAX_CLAIMS", 2)
    monkeypatch.setattr(claims, "MAX_REPORTS_A_DAY", 3)
    reports = [
        Report(("<@1>",), (f"<@{n}>",), Result.WIN, MatchScore(), CLAIM.played) for n in (2, 3, 4)
    ]
    for report in reports[:2]:
        claim(database, report)
    with refused("unconfirmed"):
        claim(database, reports[2])
    loss = Report(("<@1>",), ("<@2>",), Result.LOSS, MatchScore(), CLAIM.played)
    claim(database, loss)
    with refused("in a day"):
        claim(database, loss)


def test_uncounted_matches_take_the_servers_room_too(database, monkeypatch):
    monkeypatch.setattr(space, "MATCH_STEP", USUAL_BYTES_PER_OWNER // 2)
    press(database, OPPONENT, "dispute", claim(database))
    with refused("this server's records past"):
        claim(database)
