"""Opens, finds, closes and settles polls. `Guesses` has their answers."""

from collections.abc import Callable
from dataclasses import fields, replace
from typing import Any

import sqlalchemy as sa

from core import limits
from core.clock import unix_now
from core.errors import ShoritsuError
from core.models import Change
from core.parsing.names import mention_of
from core.polls.model import Poll, PollKind, Stage
from core.records import access
from core.store.expressions import among
from core.store.queries import Condition, Queries
from core.store.schema import guesses, polls

_DAY = 86_400
_COUNTS = (polls.c.kind == PollKind.FORECAST) & (polls.c.stage != Stage.VOID)
_IS_TIMED = polls.c.closes_at.is_not(None)
_UNSETTLED = polls.c.stage.in_([Stage.OPEN, Stage.CLOSED])


class Polls(Queries):
    def ask(self, kind: PollKind, language: str, text: str = "", **values: Any) -> Poll:
        """A new poll, unless the same words are still open in this channel: then that one."""
        same = (polls.c.kind == kind) & (polls.c.text == text) & (polls.c.stage == Stage.OPEN)
        seen = polls.c.message_id.is_not(None) | (polls.c.asker_id == self._caller.user_id)
        if text and (found := self._in_channel(same & seen & ~_due())):
            return found[0]
        self._require_room(kind)
        last = sa.select(sa.func.max(polls.c.number)).where(self._in_place, polls.c.kind == kind)
        poll_id = self._insert(
            polls,
            kind=kind,
            number=(self._connection.scalar(last) or 0) + 1,
            asker_id=self._caller.user_id,
            server_id=self._caller.server_id,
            channel_id=self._caller.channel_id,
            language=language,
            text=text,
            stage=Stage.OPEN,
            asked_at=unix_now(),
            touched_at=unix_now(),
            **{"details": {}} | values,
        )
        return self.by_id(poll_id)

    def find(self, poll_id: int) -> Poll | None:
        return next(iter(self._in_channel(polls.c.id == poll_id)), None)

    def by_id(self, poll_id: int) -> Poll:
        if poll := self.find(poll_id):
            return poll
        raise ShoritsuError("This card has been erased.", "Post a new one.")

    def still_open(self, poll_id: int) -> Poll:
        """Inside a write, so that nothing is taken late, whatever the card still shows."""
        poll = self.by_id(poll_id)
        if poll.stage is not Stage.OPEN:
            raise ShoritsuError(
                "This has closed, so that was not counted.", "Any earlier answer of yours stands."
            )
        return poll

    def question(self, number: int) -> Poll:
        which = (polls.c.kind == PollKind.FORECAST) & (polls.c.number == number)
        if found := self._in_channel(which):
            return found[0]
        raise ShoritsuError(
            "There is no question {number} in this channel.",
            "Use the channel where it was asked. {command[forecast]} lists the open ones here.",
            number=number,
        )

    def unsettled(self) -> list[Poll]:
        """This channel's questions, oldest first."""
        return self._in_channel(_COUNTS & _UNSETTLED)

    def unsettled_anywhere(self) -> int:
        """Other channels' are only counted, since the caller may not be allowed in them."""
        return self._count(polls, self._in_place, _COUNTS, _UNSETTLED)

    def settled(self) -> list[Poll]:
        """The whole server's questions, as they were settled, for their scores alone."""
        found = self._where(self._in_place & _COUNTS & (polls.c.stage == Stage.SETTLED))
        return sorted((replace(one, text="") for one in found), key=lambda one: one.settled_at or 0)

    def forecasts_held(self) -> int:
        questions = sa.select(polls.c.id).where(self._in_place, _COUNTS)
        return self._count(guesses, guesses.c.poll_id.in_(questions))

    def close(self, poll: Poll) -> Poll:
        access.require_settler(self._caller, poll)
        return self.change(poll, stage=Stage.CLOSED) if poll.stage is Stage.OPEN else poll

    def settle(self, poll: Poll, outcome: float | None, stage: Stage = Stage.SETTLED) -> Poll:
        access.require_settler(self._caller, poll)
        settled_at = poll.settled_at or unix_now()
        return self.change(poll, stage=stage, outcome=outcome, settled_at=settled_at)

    def change(self, poll: Poll, **values: Any) -> Poll:
        self._update(polls.c.id == poll.id, touched_at=unix_now(), **values)
        return replace(poll, **values)

    def affected_by(self, changes: set[Change]) -> list[Poll]:
        """Anyone's."""
        changed = [one.id for one in changes if one.of == "poll"]
        return self._where(among(polls.c.id, changed)) if changed else []

    def due(self, is_ours: Callable[[int], bool]) -> list[int]:
        """Anyone's whose time has come, in the servers of this process, which redraws them."""
        rows = self._connection.execute(sa.select(polls.c.id, polls.c.server_id).where(_due()))
        return [row.id for row in rows if is_ours(row.server_id or 0)]

    def close_due(self, poll_ids: list[int]) -> None:
        self._update(
            among(polls.c.id, poll_ids) & _due(), stage=Stage.CLOSED, touched_at=unix_now()
        )

    def drop_expired(self) -> None:
        """Anyone's."""
        days = sa.case((_COUNTS, limits.QUESTION_DAYS), else_=limits.POLL_DAYS)
        self._erase(polls, polls.c.touched_at + days * _DAY < unix_now())

    def forget(self) -> None:
        """The caller's questions in a server lose their words, and are void unless settled."""
        own, mention = polls.c.asker_id == self._caller.user_id, mention_of(self._caller.user_id)
        self._erase(
            polls, own & (polls.c.server_id.is_(None) | (polls.c.kind != PollKind.FORECAST))
        )
        self._update(own & _UNSETTLED, stage=Stage.VOID, touched_at=unix_now())
        self._update(own, asker_id=None, text="", details={})
        for spelling in (mention, mention.replace("@", "@!")):
            unnamed = sa.func.replace(polls.c.text, spelling, "…")
            self._update(polls.c.text.contains(spelling), text=unnamed)
        self._scope.effects.erased = True

    def _require_room(self, kind: PollKind) -> None:
        own = polls.c.asker_id == self._caller.user_id
        if self._count(polls, own, polls.c.asked_at > unix_now() - _DAY) >= limits.MAX_POLLS_A_DAY:
            raise ShoritsuError(
                "One member can post {limit} questions, experiments and votes a day.",
                "Let someone else post this one, or wait until tomorrow.",
                limit=limits.MAX_POLLS_A_DAY,
            )
        if kind is not PollKind.FORECAST:
            return
        if len(self._in_channel(own & _COUNTS & _UNSETTLED)) >= limits.MAX_UNSETTLED:
            raise ShoritsuError(
                "You already have {limit} unsettled questions in this channel.",
                "Settle or void one first. {command[forecast]} lists them.",
                limit=limits.MAX_UNSETTLED,
            )
        questions = self._count(polls, self._in_place, _COUNTS)
        if questions >= limits.MAX_QUESTIONS or self.forecasts_held() >= limits.MAX_FORECASTS:
            raise ShoritsuError(
                "The contest here is full, at {questions:,} questions or {answers:,} answers.",
                "Keep the standings with {option[export]}, then void some old questions.",
                questions=limits.MAX_QUESTIONS,
                answers=limits.MAX_FORECASTS,
            )

    @property
    def _in_place(self) -> Condition:
        """The caller's server, or their channel outside one."""
        here = polls.c.server_id == self._caller.server_id
        if self._caller.server_id is None:
            here &= polls.c.channel_id == self._caller.channel_id
        return here

    def _in_channel(self, which: Condition) -> list[Poll]:
        found = self._where(self._in_place & which)
        return [poll for poll in found if access.may_answer(self._caller, poll)]

    def _where(self, which: Condition) -> list[Poll]:
        stage = sa.case((_due(), Stage.CLOSED.value), else_=polls.c.stage)
        columns = (stage if one.name == "stage" else polls.c[one.name] for one in fields(Poll))
        rows = self._connection.execute(sa.select(*columns).where(which).order_by(polls.c.id))
        found = (Poll(*row) for row in rows)
        return [replace(one, kind=PollKind(one.kind), stage=Stage(one.stage)) for one in found]

    def _update(self, which: Condition, **values: Any) -> None:
        update = polls.update().where(which).values(values).returning(polls.c.id)
        for poll_id in self._connection.scalars(update).all():
            self._announce(Change("poll", poll_id))


def _due() -> Condition:
    return (polls.c.stage == Stage.OPEN) & (polls.c.closes_at <= unix_now()) & _IS_TIMED
