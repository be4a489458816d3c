"""Pairs those who are at a club night, a round at a time."""

import math
from collections import Counter
from dataclasses import dataclass, field
from datetime import date
from itertools import combinations, product
from typing import Literal, NamedTuple

from core.forecasts.forecasting import forecast
from core.forecasts.model import Conditions
from core.parsing.names import NO_NAMESAKES
from core.players.model import Player
from core.ratings.skills import Skills

Reason = Literal["rematch", "new", "avoids", "close", "left", "busiest", "turn"]

_LATELY_DAYS = 30
_CLOSE = 0.2  # between the two players' chances
# What a pairing costs. An uneven game costs up to 1, so each of the first two outweighs all below.
_REMATCH, _BYE_FOR_A_GAME_FEWER, _LAST_OPPONENT = 10**9, 10**3, 0.25
_DEAREST, _PRECISION = 10**12, 1_000


class Pairing(NamedTuple):
    players: list[str]  # one, for a bye
    reason: Reason
    chances: list[float]  # of each one's winning, if both have a rating


@dataclass(frozen=True)
class Night:
    host: str
    present: list[str] = field(default_factory=list)
    rounds: list[list[Pairing]] = field(default_factory=list)


class _Room:
    """What a round goes by. A player is their place in `Night.present`."""

    def __init__(self, night: Night, skills: Skills | None, today: date) -> None:
        who = skills.who if skills else NO_NAMESAKES
        places = {who(name): at for at, name in enumerate(night.present)}
        self.met, self.rounds = Counter[frozenset[int | None]](), Counter[int | None]()
        for pairing in (one for each in night.rounds for one in each if len(one.players) == 2):
            self.met[frozenset(pair := [places.get(who(one)) for one in pairing.players])] += 1
            self.rounds.update(pair)
        self.means = [0.0] * len(night.present)
        self.rated: dict[int, Player] = {}
        self.lately = Counter[int | None]()
        self.last_opponent: dict[int | None, int | None] = {}
        if skills is None:
            return
        seats = [places.get(who(name)) for name in skills.names]
        for number, at in enumerate(seats):
            if at is not None:
                self.means[at] = skills.skill_of(number)[0]
                self.rated[at] = Player(skills.names[number])
        recent = skills.game_days > today.toordinal() - _LATELY_DAYS
        for teams, day in zip(skills.teams[recent].tolist(), skills.game_days[recent], strict=True):
            own, others = ({seats[number] for number in team} for team in teams)
            self.lately.update(own | others)
            for one, other in product(own, others):
                self.last_opponent |= {one: other, other: one}
                if day >= today.toordinal():
                    self.met[frozenset((one, other))] = self.met[frozenset((one, other))] or 1

    def unevenness(self, one: int, other: int) -> float:
        """The square of the gap between their expected scores."""
        return math.tanh((self.means[one] - self.means[other]) / 2) ** 2

    def staleness(self, one: int, other: int) -> float:
        just_met = self.last_opponent.get(one) == other or self.last_opponent.get(other) == one
        return _REMATCH * self.met[frozenset((one, other))] + _LAST_OPPONENT * just_met

    def reason(self, pair: list[int], chances: list[float]) -> Reason:
        if self.met[frozenset(pair)]:
            return "rematch"
        if not chances:
            return "new"
        if not self.staleness(*pair) and any(
            self.staleness(*other) and self.unevenness(*other) < self.unevenness(*pair)
            for other in product(pair, range(len(self.means)))
        ):
            return "avoids"
        return "close" if abs(chances[0] - chances[1]) <= _CLOSE else "left"


def next_round(night: Night, packed: bytes | None, today: date) -> list[Pairing]:
    """The cheapest perfect matching, by Edmonds' blossom algorithm. Someone new counts as average.

    A bye is a game against nobody, open only to those who have played the most rounds.
    """
    import rustworkx  # only a club night needs it

    skills = Skills.unpack(packed) if packed else None
    room, nobody = _Room(night, skills, today), len(night.present)
    costs = {
        pair: room.unevenness(*pair) + room.staleness(*pair)
        for pair in combinations(range(nobody), 2)
    }
    most = max(room.rounds[one] for one in range(nobody))
    due = {one: room.lately[one] for one in range(nobody) if room.rounds[one] == most}
    if nobody % 2:
        costs |= {(one, nobody): -_BYE_FOR_A_GAME_FEWER * games for one, games in due.items()}
    graph = rustworkx.PyGraph[None, int]()
    graph.extend_from_weighted_edge_list(
        [(*pair, _DEAREST * _PRECISION - round(cost * _PRECISION)) for pair, cost in costs.items()]
    )
    games, byes = list[Pairing](), list[Pairing]()
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    for pair in sorted(map(sorted, matching)):
        if pair[1] == nobody:
            is_busiest = due[pair[0]] == max(due.values()) > min(due.values())
            byes.append(Pairing([night.present[pair[0]]], "busiest" if is_busiest else "turn", []))
            continue
        chances = []
        if room.rated.keys() >= {*pair}:
            game = forecast(room.rated[pair[0]], room.rated[pair[1]], Conditions(), skills).game
            chances = [game.win, game.loss]
        names = [night.present[one] for one in pair]
        games.append(Pairing(names, room.reason(pair, chances), chances))
    return games + byes
