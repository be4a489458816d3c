"""Takes a match from its report to its end. It decides each step, and the store only keeps it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from core.clock import Clock, unix_now
from core.errors import N_, ShoritsuError
from core.games.details import SEATS
from core.games.matches import DECIDED, OPEN, RULINGS, Match, Report, State, Step
from core.games.model import Act, ActKind
from core.limits import (
    CLAIM_DAYS,
    MAX_CLAIMS,
    MAX_CLAIMS_ON_ONE_PLAYER,
    MAX_PINGS_FOR_LOSSES,
    MAX_REPORTS_A_DAY,
    REPEATED_REPORT_SECONDS,
)
from core.models import Record, Result
from core.parsing.names import members_in, mention_of, person_key
from core.records import access
from core.store.club.matches import claims_since, has_player
from core.store.transaction import Store

_DAY = 86_400
_ONE_EVENING = 6 * 3_600  # which may run past midnight
_STANDING = *OPEN, State.COUNTED
# Each step, with the states that it can be taken from and the one that it leads to.
_STEPS: dict[Step, tuple[tuple[State, ...], State | None]] = {
    Step.REMATCH: ((State.ASKING,), None),  # as a first report would
    Step.MERGE: ((State.ASKING,), State.MERGED),
    Step.CONFIRM: (OPEN, State.COUNTED),
    Step.DISPUTE: ((State.PENDING, State.EXPIRED), State.DISPUTED),
    Step.WITHDRAW: (OPEN, State.WITHDRAWN),
    Step.VOID: (_STANDING, State.VOID),
    Step.CORRECT: ((*_STANDING, State.WITHDRAWN, State.VOID), State.COUNTED),
    Step.CONTEST: (DECIDED, State.DISPUTED),  # unless a manager has ruled on it
    Step.UPHOLD: (DECIDED, None),
}
_ASK_A_MANAGER = N_(
    "If that is wrong, a manager can use {command[club correct]} or {command[club void]}."
)
_TOO_LATE = {
    State.ASKING: N_("Match {number} is waiting for its reporter, so nothing changed."),
    State.PENDING: N_("Match {number} is already waiting to be confirmed, so nothing changed."),
    State.DISPUTED: N_("Match {number} is already disputed, so nothing changed."),
    State.COUNTED: N_("Match {number} already counts, so nothing changed."),
    State.MERGED: N_("Match {number} was a second report of one game, so nothing changed."),
    State.WITHDRAWN: N_("Match {number} has been withdrawn, so nothing changed."),
    State.EXPIRED: N_("Match {number} is waiting for a manager, so nothing changed."),
    State.VOID: N_("Match {number} has been voided, so nothing changed."),
}


def report_match(store: Store, league: Record, report: Report, language: str) -> Match:
    """If it may be a game that has been reported already, its reporter is asked first."""
    access.require_reporter(store.caller, league, report)
    report = _as_linked(store, league, report)
    if store.matches.count(store.matches.own_since(unix_now() - _DAY)) >= MAX_REPORTS_A_DAY:
        raise ShoritsuError(
            "You have reported {limit} matches here in a day, which is the most allowed.",
            "Wait a day. A manager can add many at once with {command[record import]}.",
            limit=MAX_REPORTS_A_DAY,
        )
    twin = _repeated_by(store, league, report) or _twin_of(store, league, report)
    step = Step.ENTER if access.may_write(store.caller, league) else Step.REPORT
    match = store.matches.add(league, report, step, twin, language)
    return match if twin else store.matches.move(match, _once_sent(store, match))


def take_step(store: Store, match: Match, step: Step) -> Match:
    """Returns the match that it changed. A merge answers the first report, if its reporter may."""
    state = _allow(store, match, step)
    if step is Step.UPHOLD and not match.contested:
        raise ShoritsuError(
            "Match {number} is not disputed, so nothing changed.",
            _ASK_A_MANAGER,
            number=match.number,
        )
    store.matches.log([match.id], step)
    if step is Step.UPHOLD or (step is Step.CONTEST and _is_ruled_on(match)):
        return store.matches.set_contested(match, step is Step.CONTEST)
    moved = store.matches.move(replace(match, contested=False), state or _once_sent(store, match))
    if step is not Step.MERGE:
        return moved
    twin = store.matches.find(match.twin_id or 0)
    if twin is None or twin.state not in _STANDING:
        raise ShoritsuError(
            "The other report no longer stands, so nothing changed.",
            "Press Rematch to send yours in its place.",
        )
    answer = Step.CONFIRM if twin.report.agrees_with(match.report) else Step.DISPUTE
    is_theirs = twin.reporter_id == store.caller.user_id  # repeating it does not confirm it
    may_answer = twin.state in _STEPS[answer][0] and access.may_take(store.caller, twin, answer)
    return take_step(store, twin, answer) if may_answer and not is_theirs else moved


def correct_match(store: Store, match: Match, report: Report) -> Match:
    """It counts afterwards, whatever it did before."""
    _allow(store, match, Step.CORRECT)
    report = _as_linked(store, match.league, report, match.report.players)
    old, new = match.report.as_text(), report.as_text()
    # No name goes into the history, where /forget would have to find it.
    was = {name: "" if name in SEATS else old[name] for name in old if old[name] != new[name]}
    store.matches.log([match.id], Step.CORRECT, was)
    store.space.require(match.league.owner)
    if not was and match.state is State.COUNTED:
        raise ShoritsuError(
            "Match {number} already says that.",
            "Give what should change, such as {option[result]} or {option[score]}.",
            number=match.number,
        )
    store.bulletins.address_to({*match.report.players} - {*report.players})
    return store.matches.move(replace(match, report=report, contested=False), State.COUNTED)


def void_together(store: Store, league: Record, standing: Sequence[Match]) -> None:
    access.require_manager(store.caller, league)
    store.matches.void(league, standing)
    store.matches.log([one.id for one in standing], Step.VOID)
    store.bulletins.address_to(name for one in standing for name in one.report.players)


def link_name(store: Store, league: Record, name: str, user_id: int) -> None:
    """Give all of a name's games and matches to a member."""
    store.matches.log(store.members.tie(league, name, user_id), Step.MOVE)
    store.bulletins.address_to([name, mention_of(user_id)])


@contextmanager
def keeping_matches_true(
    store: Store, league: Record, act: Act, *, undoing: bool
) -> Iterator[None]:
    """Around an undo or a redo, so that histories and games follow the rows that it rewrites.

    A match that has since been corrected stays as it is.
    """
    if act.kind not in (ActKind.LINK, ActKind.VOID):
        yield
        return
    is_link = act.kind is ActKind.LINK
    done, undone = (Step.MOVE, Step.MOVE_BACK) if is_link else (Step.VOID, Step.UNVOID)
    before = store.matches.having_had(league, done)
    yield
    names, changed = act.about.rsplit(" → ", 1), []
    for old, new in zip(before, store.matches.having_had(league, done), strict=True):
        if (old.report, old.state) == (new.report, new.state):
            continue
        if is_link:
            swapped = {*old.report.players} ^ {*new.report.players}
            follows = {*map(person_key, swapped)} == {*map(person_key, names)}
        else:
            follows = (old if undoing else new).state is State.VOID
        if not follows:
            store.matches.move(old, old.state)
            continue
        changed.append(new)
        if not (is_link and old.events[-1].step in (done, undone)):  # or its game has moved too
            store.matches.move(replace(new, contested=is_link and new.contested), new.state)
    store.matches.log([one.id for one in changed], undone if undoing else done)
    store.bulletins.address_to(names if is_link else (n for m in changed for n in m.report.players))


def members_to_tell(store: Store, match: Match) -> list[int]:
    """Who is to hear of its latest step. Nobody can ping someone all day by losing to them."""
    latest, names = match.events[-1], match.report.players
    is_expected = latest.step is Step.CONFIRM and not _is_ruled_on(match)
    is_quiet = latest.step in (Step.MERGE, Step.DISPUTE, Step.WITHDRAW)
    if is_expected or is_quiet or match.state is State.ASKING:
        return []
    if (
        match.state is State.COUNTED
        and latest.step is not Step.CONTEST
        and not access.may_write(store.caller, match.league)
    ):
        own = store.matches.own_since(unix_now() - _DAY)
        if store.matches.count(own & has_player(match.report.opponents)) > MAX_PINGS_FOR_LOSSES:
            return []
    return [one for one in members_in(names) if one != store.caller.user_id]


def _is_ruled_on(match: Match) -> bool:
    """Whether it rests on a manager's word. A dispute must not be a loser's way out of that."""
    confirmers = members_in(match.report.confirmers)
    return any(
        one.step in RULINGS or (one.step is Step.CONFIRM and one.user_id not in confirmers)
        for one in match.events
    )


def _as_linked(store: Store, league: Record, report: Report, kept: Sequence[str] = ()) -> Report:
    """Checked, and with members in place of the names that are linked to them."""
    seats = report.seats
    linked = dict(
        zip(seats.values(), store.vocabulary(league).as_linked(seats).values(), strict=True)
    )
    team, opponents = (
        tuple(name if name in kept else linked[name] for name in side)
        for side in (report.team, report.opponents)
    )
    report = replace(report, team=team, opponents=opponents)
    report.check()
    return report


def _allow(store: Store, match: Match, step: Step) -> State | None:
    access.require_step(store.caller, match, step)
    possible_from, state = _STEPS[step]
    if match.state not in possible_from:
        raise ShoritsuError(
            _TOO_LATE[match.state],
            _ASK_A_MANAGER,
            number=match.number,
        )
    return state


def _once_sent(store: Store, match: Match) -> State:
    is_theirs_alone = match.report.result is Result.LOSS and len(match.report.team) == 1
    if is_theirs_alone or access.may_write(store.caller, match.league):
        return State.COUNTED
    # Withdrawn claims count too, since each of them pinged someone.
    own = store.matches.where(store.matches.own_since(claims_since()))
    claims = [one for one in own if one.state in (*OPEN, State.WITHDRAWN, State.VOID)]
    pings = Counter(name for one in claims for name in one.report.players[1:])
    most_pinged = max(pings[name] for name in match.report.players[1:])
    if len(claims) >= MAX_CLAIMS or most_pinged >= MAX_CLAIMS_ON_ONE_PLAYER:
        raise ShoritsuError(
            "Too many of your claims are unconfirmed, so this one was not sent.",
            "In {days} days you can have {each} against one player, and {limit} in all. "
            "The other players can confirm them, or report them with {command[match]}.",
            days=CLAIM_DAYS,
            each=MAX_CLAIMS_ON_ONE_PLAYER,
            limit=MAX_CLAIMS,
        )
    return State.PENDING


def _repeated_by(store: Store, league: Record, report: Report) -> Match | None:
    """The caller's own report of a moment ago, if this says the same and no opponent checks it."""
    if not (report.result is Result.LOSS or access.may_write(store.caller, league)):
        return None
    clock = store.users.clock()
    for one in store.matches.where(store.matches.own_since(unix_now() - REPEATED_REPORT_SECONDS)):
        apart = abs(clock.instant(one.report.played) - clock.instant(report.played))
        is_alike = one.report.has_the_teams_of(report) and one.report.agrees_with(report)
        if (
            one.league == league
            and one.state in _STANDING
            and is_alike
            and apart <= REPEATED_REPORT_SECONDS
        ):
            return one
    return None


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
