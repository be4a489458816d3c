"""Takes a match from its report to its end, and keeps its league's game in step with it."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

import sqlalchemy as sa

from core.clock import Clock, unix_now
from core.errors import ShoritsuError
from core.games.details import SEATS
from core.limits import CLAIM_DAYS, MAX_CLAIMS, MAX_CLAIMS_ON_ONE_PLAYER, MAX_REPORTS_A_DAY
from core.matches.errors import too_late
from core.matches.model import OPEN, POSSIBLE_FROM, Match, Report, State, Step
from core.models import Change, Record, Result
from core.records import access
from core.store.club.match_games import MatchGames
from core.store.club.matches import Matches, claims_since, has_player, report_columns
from core.store.owners.users import Users
from core.store.queries import Queries, Scope
from core.store.schema import match_events, matches
from core.store.space import MATCH_STEP, Space

_DAY = 86_400
_ONE_EVENING = 6 * 3_600  # which may run past midnight


class Claims(Queries):
    def __init__(self, scope: Scope) -> None:
        super().__init__(scope)
        self._matches = Matches(scope)

    def report(self, league: Record, report: Report, language: str) -> Match:
        access.require_reporter(self._caller, league, report)
        report.check()
        self._require_a_days_share()
        Space(self._scope).require(league.owner, MATCH_STEP)
        twin, server_id = self._twin_of(league, report), league.owner.id
        last = sa.select(sa.func.max(matches.c.number)).filter_by(server_id=server_id)
        match_id = self._insert(
            matches,
            record_id=league.id,
            server_id=server_id,
            number=(self._connection.scalar(last) or 0) + 1,
            state=State.ASKING,
            **report_columns(report),
            reporter_id=self._caller.user_id,
            reported_at=unix_now(),
            twin_id=twin and twin.id,
            channel_id=self._caller.channel_id,
            language=language,
        )
        self._log(match_id, Step.ENTER if access.may_write(self._caller, league) else Step.REPORT)
        match = self._matches.by_id(match_id)
        return match if twin else self._submit(match)

    def rematch(self, match: Match) -> Match:
        self._take(match, Step.REMATCH)
        return self._submit(match)

    def merge(self, match: Match) -> Match:
        """A second report answers the first, if its reporter may. Returns what that changed."""
        self._take(match, Step.MERGE)
        merged = self._move(match, State.MERGED)
        twin = self._matches.find(match.twin_id or 0)
        if twin is None or twin.state not in (*OPEN, State.COUNTED):
            raise ShoritsuError(
                "The other report no longer stands, so nothing changed.",
                "Press Rematch to send yours in its place.",
            )
        step = Step.CONFIRM if twin.report.agrees_with(match.report) else Step.DISPUTE
        if twin.state not in POSSIBLE_FROM[step] or not access.may_take(self._caller, twin, step):
            return merged
        return self.confirm(twin) if step is Step.CONFIRM else self.dispute(twin)

    def confirm(self, match: Match) -> Match:
        self._take(match, Step.CONFIRM)
        return self._move(match, State.COUNTED)

    def dispute(self, match: Match) -> Match:
        self._take(match, Step.DISPUTE)
        return self._move(match, State.DISPUTED)

    def withdraw(self, match: Match) -> Match:
        self._take(match, Step.WITHDRAW)
        return self._move(match, State.WITHDRAWN)

    def void(self, match: Match) -> Match:
        self._take(match, Step.VOID)
        return self._move(match, State.VOID)

    def correct(self, match: Match, report: Report) -> Match:
        """It counts afterwards, whatever it did before."""
        old, new = report_columns(match.report), report_columns(report)
        # No name goes into the history, where /forget would have to find it.
        was = {name: "" if name in SEATS else old[name] for name in old if old[name] != new[name]}
        self._take(match, Step.CORRECT, was)
        report.check()
        Space(self._scope).require(match.league.owner)
        if not was and match.state is State.COUNTED:
            raise ShoritsuError(
                "Match {number} already says that.",
                "Give what should change, such as {option[result]} or {option[score]}.",
                number=match.number,
            )
        return self._move(replace(match, report=report), State.COUNTED)

    def _submit(self, match: Match) -> Match:
        if match.report.result is Result.LOSS or access.may_write(self._caller, match.league):
            return self._move(match, State.COUNTED)
        self._require_room_to_claim(match.report)
        return self._move(match, State.PENDING)

    def _take(self, match: Match, step: Step, was: Mapping[str, str] | None = None) -> None:
        access.require_step(self._caller, match, step)
        if match.state not in POSSIBLE_FROM[step]:
            raise too_late(match)
        self._log(match.id, step, was)

    def _log(self, match_id: int, step: Step, was: Mapping[str, str] | None = None) -> None:
        who = {"user_id": self._caller.user_id, "at": unix_now()}
        self._insert(match_events, match_id=match_id, step=step, was=was or {}, **who)

    def _move(self, match: Match, state: State) -> Match:
        entry_id = MatchGames(self._scope).settle(match, counts=state is State.COUNTED)
        values = {"state": state, "entry_id": entry_id, "swing": None}
        update = (
            matches.update().filter_by(id=match.id).values(values | report_columns(match.report))
        )
        self._connection.execute(update)
        self._announce(Change("match", match.id))
        return self._matches.by_id(match.id)

    def _twin_of(self, league: Record, report: Report) -> Match | None:
        """Someone else's report that may be of the same game, unless they were asked already."""
        recent = (matches.c.record_id == league.id) & (matches.c.reported_at >= claims_since())
        clock, caller_id = Users(self._scope).clock(), self._caller.user_id
        alike = [
            one
            for one in self._matches.where(recent & has_player(report.team[:1]))
            if one.report.has_the_teams_of(report) and _one_sitting(clock, one.report, report)
        ]
        answered = {
            one.twin_id
            for one in alike
            if one.reporter_id == caller_id and one.state is not State.ASKING
        }
        standing = [one for one in alike if one.state in (*OPEN, State.COUNTED)]
        # One that counts was seen by both sides, unless it is the latest and this repeats it.
        likely = [
            one
            for one in standing
            if one.reporter_id != caller_id and one.id not in answered
            if one.state in OPEN or (one is standing[0] and one.report.agrees_with(report))
        ]
        return max(likely, key=lambda one: one.report.agrees_with(report), default=None)

    def _require_a_days_share(self) -> None:
        today = matches.c.reported_at > unix_now() - _DAY
        if self._matches.count(today & self._own()) >= MAX_REPORTS_A_DAY:
            raise ShoritsuError(
                "You have reported {limit} matches here in a day, which is the most allowed.",
                "Wait a day. A manager can add many at once with {command[record import]}.",
                limit=MAX_REPORTS_A_DAY,
            )

    def _require_room_to_claim(self, report: Report) -> None:
        """Withdrawn claims count too, since each of them pinged someone."""
        unconfirmed = matches.c.state.in_([*OPEN, State.WITHDRAWN, State.VOID])
        claims = self._matches.where(
            self._own() & unconfirmed & (matches.c.reported_at >= claims_since())
        )
        pings = Counter(name for one in claims for name in one.report.opponents)
        most_pinged = max(pings[name] for name in report.opponents)
        if len(claims) >= MAX_CLAIMS or most_pinged >= MAX_CLAIMS_ON_ONE_PLAYER:
            raise ShoritsuError(
                "Too many of your claims are unconfirmed, so this one was not sent.",
                "In {days} days you can have {each} against one player, and {limit} in all. "
                "Your opponent can confirm them, or report the loss with {command[match]}.",
                days=CLAIM_DAYS,
                each=MAX_CLAIMS_ON_ONE_PLAYER,
                limit=MAX_CLAIMS,
            )

    def _own(self) -> sa.ColumnElement[bool]:
        return matches.c.reporter_id == self._caller.user_id


def _one_sitting(clock: Clock, one: Report, other: Report) -> bool:
    apart = abs(clock.instant(one.played) - clock.instant(other.played))
    return apart < _ONE_EVENING or clock.day_of(one.played) == clock.day_of(other.played)
