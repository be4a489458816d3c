"""Takes a match from its report to its end. It decides each step, and the store only keeps it."""

from collections import Counter
from dataclasses import replace

from core.clock import Clock, unix_now
from core.errors import N_, ShoritsuError
from core.games.details import SEATS
from core.games.matches import OPEN, Match, Report, State, Step
from core.limits import CLAIM_DAYS, MAX_CLAIMS, MAX_CLAIMS_ON_ONE_PLAYER, MAX_REPORTS_A_DAY
from core.models import Record, Result
from core.records import access
from core.store.club.matches import claims_since
from core.store.transaction import Store

_DAY = 86_400
_ONE_EVENING = 6 * 3_600  # which may run past midnight
_STANDING = *OPEN, State.COUNTED
# Each step, with the states that it can be taken from and the one that it leads to.
_STEPS: dict[Step, tuple[tuple[State, ...], State | None]] = {
    Step.REMATCH: ((State.ASKING,), None),  # as a first report would
    Step.MERGE: ((State.ASKING,), State.MERGED),
    Step.CONFIRM: (OPEN, State.COUNTED),
    Step.DISPUTE: ((State.PENDING,), State.DISPUTED),
    Step.WITHDRAW: (OPEN, State.WITHDRAWN),
    Step.VOID: (_STANDING, State.VOID),
    Step.CORRECT: ((*_STANDING, State.WITHDRAWN, State.EXPIRED, State.VOID), State.COUNTED),
}
_TOO_LATE = {
    State.ASKING: N_("Match {number} is waiting for its reporter, so nothing changed."),
    State.PENDING: N_("Match {number} is already waiting to be confirmed, so nothing changed."),
    State.DISPUTED: N_("Match {number} is already disputed, so nothing changed."),
    State.COUNTED: N_("Match {number} already counts, so nothing changed."),
    State.MERGED: N_("Match {number} was a second report of one game, so nothing changed."),
    State.WITHDRAWN: N_("Match {number} has been withdrawn, so nothing changed."),
    State.EXPIRED: N_("Match {number} has expired, so nothing changed."),
    State.VOID: N_("Match {number} has been voided, so nothing changed."),
}


def report_match(store: Store, league: Record, report: Report, language: str) -> Match:
    """If it may be a game that someone else has reported, its reporter is asked first."""
    access.require_reporter(store.caller, league, report)
    report.check()
    if store.matches.count(store.matches.own_since(unix_now() - _DAY)) >= MAX_REPORTS_A_DAY:
        raise ShoritsuError(
            "You have reported {limit} matches here in a day, which is the most allowed.",
            "Wait a day. A manager can add many at once with {command[record import]}.",
            limit=MAX_REPORTS_A_DAY,
        )
    twin = _twin_of(store, league, report)
    step = Step.ENTER if access.may_write(store.caller, league) else Step.REPORT
    match = store.matches.add(league, report, step, twin, language)
    return match if twin else store.matches.move(match, _once_sent(store, match))


def take_step(store: Store, match: Match, step: Step) -> Match:
    """Returns the match that it changed. A merge answers the first report, if its reporter may."""
    state = _allow(store, match, step)
    store.matches.log(match.id, step)
    moved = store.matches.move(match, state or _once_sent(store, match))
    if step is not Step.MERGE:
        return moved
    twin = store.matches.find(match.twin_id or 0)
    if twin is None or twin.state not in _STANDING:
        raise ShoritsuError(
            "The other report no longer stands, so nothing changed.",
            "Press Rematch to send yours in its place.",
        )
    answer = Step.CONFIRM if twin.report.agrees_with(match.report) else Step.DISPUTE
    may_answer = twin.state in _STEPS[answer][0] and access.may_take(store.caller, twin, answer)
    return take_step(store, twin, answer) if may_answer else moved


def correct_match(store: Store, match: Match, report: Report) -> Match:
    """It counts afterwards, whatever it did before."""
    _allow(store, match, Step.CORRECT)
    report.check()
    old, new = match.report.as_text(), report.as_text()
    # No name goes into the history, where /forget would have to find it.
    was = {name: "" if name in SEATS else old[name] for name in old if old[name] != new[name]}
    store.matches.log(match.id, Step.CORRECT, was)
    store.space.require(match.league.owner)
    if not was and match.state is State.COUNTED:
        raise ShoritsuError(
            "Match {number} already says that.",
            "Give what should change, such as {option[result]} or {option[score]}.",
            number=match.number,
        )
    return store.matches.move(replace(match, report=report), State.COUNTED)


def _allow(store: Store, match: Match, step: Step) -> State | None:
    access.require_step(store.caller, match, step)
    possible_from, state = _STEPS[step]
    if match.state not in possible_from:
        raise ShoritsuError(
            _TOO_LATE[match.state],
            "If that is wrong, a manager can use {command[club correct]} or {command[club void]}.",
            number=match.number,
        )
    return state


def _once_sent(store: Store, match: Match) -> State:
    if match.report.result is Result.LOSS or access.may_write(store.caller, match.league):
        return State.COUNTED
    # Withdrawn claims count too, since each of them pinged someone.
    own = store.matches.where(store.matches.own_since(claims_since()))
    claims = [one for one in own if one.state in (*OPEN, State.WITHDRAWN, State.VOID)]
    pings = Counter(name for one in claims for name in one.report.opponents)
    most_pinged = max(pings[name] for name in match.report.opponents)
    if len(claims) >= MAX_CLAIMS or most_pinged >= MAX_CLAIMS_ON_ONE_PLAYER:
        raise ShoritsuError(
            "Too many of your claims are unconfirmed, so this one was not sent.",
            "In {days} days you can have {each} against one player, and {limit} in all. "
            "Your opponent can confirm them, or report the loss with {command[match]}.",
            days=CLAIM_DAYS,
            each=MAX_CLAIMS_ON_ONE_PLAYER,
            limit=MAX_CLAIMS,
        )
    return State.PENDING


def _twin_of(store: Store, league: Record, report: Report) -> Match | None:
    """Someone else's report that may be of the same game, unless they were asked already."""
    clock, caller_id = store.users.clock(), store.caller.user_id
    alike = [
        one
        for one in store.matches.recent_with(league, report.team[0])
        if one.report.has_the_teams_of(report) and _one_sitting(clock, one.report, report)
    ]
    answered = {
        one.twin_id
        for one in alike
        if one.reporter_id == caller_id and one.state is not State.ASKING
    }
    standing = [one for one in alike if one.state in _STANDING]
    # One that counts was seen by both sides, unless it is the latest and this repeats it.
    likely = [
        one
        for one in standing
        if one.reporter_id != caller_id and one.id not in answered
        if one.state in OPEN or (one is standing[0] and one.report.agrees_with(report))
    ]
    return max(likely, key=lambda one: one.report.agrees_with(report), default=None)


def _one_sitting(clock: Clock, one: Report, other: Report) -> bool:
    apart = abs(clock.instant(one.played) - clock.instant(other.played))
    return apart < _ONE_EVENING or clock.day_of(one.played) == clock.day_of(other.played)
