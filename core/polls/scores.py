"""Scores a group's forecasts, always afresh from their answers."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import fsum
from statistics import fmean

import numpy as np

from core.polls.model import Ballot, Poll
from core.stats.arrays import Floats
from core.stats.scoring import chance_of_such_a_lead

COIN = 0.5
_RARE = 0.025  # on one side, as a 95% interval leaves out
_SAME_SCORE = 9  # decimals


@dataclass(frozen=True)
class Mark:
    """What one answer scored."""

    ballot: Ballot
    brier: float
    peer_score: float | None  # the others' mean Brier score less this one, if there are others


@dataclass(frozen=True)
class Settled:
    poll: Poll
    ballots: Sequence[Ballot]

    @property
    def crowd(self) -> float:
        return fmean(one.chance for one in self.ballots)

    def brier(self, chance: float) -> float:
        assert self.poll.outcome is not None
        return (chance - self.poll.outcome) ** 2

    def marks(self) -> list[Mark]:
        """Best first."""
        briers = [self.brier(one.chance) for one in self.ballots]
        total, others = fsum(briers), len(briers) - 1
        marks = (
            Mark(ballot, own, (total - own) / others - own if others else None)
            for ballot, own in zip(self.ballots, briers, strict=True)
        )
        return sorted(marks, key=lambda mark: (mark.brier, mark.ballot.name))


@dataclass(frozen=True)
class Forecaster:
    user_id: int
    name: str
    answered: int
    brier: float  # the mean
    peer_score: float | None  # the sum, which a few lucky answers cannot top

    @property
    def points(self) -> float:
        return round(self.peer_score or 0, _SAME_SCORE)


@dataclass(frozen=True)
class Lead:
    """How the leader did against the runner-up, on the questions that both answered."""

    shared: int
    by_luck: float  # the chance of doing as well, if neither is the better forecaster

    @property
    def is_clear(self) -> bool:
        return self.by_luck < _RARE


def ranking(questions: Sequence[Settled]) -> list[tuple[int, Forecaster]]:
    """Best first, each with a rank that equals share. The latest question gives their name."""
    by_member = defaultdict(list)
    for question in questions:
        for mark in question.marks():
            by_member[mark.ballot.user_id].append(mark)
    members = sorted(
        map(_forecaster, by_member.values()), key=lambda one: (-one.points, one.brier, one.name)
    )
    ranks: dict[float, int] = {}
    return [(ranks.setdefault(one.points, place), one) for place, one in enumerate(members, 1)]


def _forecaster(marks: Sequence[Mark]) -> Forecaster:
    peers = [mark.peer_score for mark in marks if mark.peer_score is not None]
    latest, brier = marks[-1].ballot, fmean(mark.brier for mark in marks)
    return Forecaster(
        latest.user_id, latest.name, len(marks), brier, fsum(peers) if peers else None
    )


def lead_between(questions: Sequence[Settled], leader_id: int, runner_up_id: int) -> Lead:
    outcomes, (first, second) = forecasts_of(questions, leader_id, runner_up_id)
    return Lead(len(outcomes), chance_of_such_a_lead(first, second, outcomes))


def forecasts_of(questions: Sequence[Settled], *user_ids: int) -> tuple[Floats, Floats]:
    """The outcomes of the questions that they all answered, and a row of chances for each."""
    rows = []
    for question in questions:
        said = {one.user_id: one.chance for one in question.ballots if one.user_id in user_ids}
        if len(said) == len(user_ids):
            rows.append([question.poll.outcome, *map(said.get, user_ids)])
    table = np.array(rows, np.float64).reshape(-1, 1 + len(user_ids)).T
    return table[0], table[1:]
