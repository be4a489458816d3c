"""A poll: a card that a channel answers together, and that whoever asked then settles."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any


class PollKind(StrEnum):
    FORECAST = auto()
    EXPERIMENT = auto()
    QUIZ = auto()


class Stage(StrEnum):
    OPEN = auto()
    CLOSED = auto()
    SETTLED = auto()
    VOID = auto()


@dataclass(frozen=True)
class Poll:
    id: int
    kind: PollKind
    number: int  # among those of its kind in its server, or in its channel outside one
    asker_id: int | None  # until they ask to be forgotten
    server_id: int | None
    channel_id: int
    message_id: int | None
    language: str
    text: str
    details: Mapping[str, Any]  # whatever else its kind shows
    rival: float | None  # the bot's own forecast
    stage: Stage
    closes_at: int | None
    outcome: float | None  # 1 for yes and 0 for no, or a coin's true chance of heads
    settled_at: int | None  # the first time, so that a correction leaves it in its period


@dataclass(frozen=True)
class Ballot:
    """One member's answer: a forecast's chance, a prior's chance and β, or a quiz's letter."""

    user_id: int
    name: str
    chance: float
    beta: float
    pick: str
