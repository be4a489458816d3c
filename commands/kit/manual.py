"""What /help knows of the commands."""

from collections.abc import Mapping, Sequence
from enum import Enum
from typing import Protocol

from discord import app_commands

from commands.kit.language import N_


class Topic(Enum):
    """The page of /help that a command is on."""

    ESTIMATES = N_("Estimates")
    LIVE = N_("Live broadcasts")
    CLUB = N_("Clubs")
    LOGGING = N_("Saving games")
    CORRECTING = N_("Correcting")
    ORGANISING = N_("Organising")
    PRIVACY = N_("Sharing and privacy")


class ManualEntry(Protocol):
    """A command, less the means to run it."""

    @property
    def name(self) -> str: ...

    @property
    def summary(self) -> str: ...

    @property
    def topic(self) -> Topic | None: ...

    @property
    def examples(self) -> Sequence[Mapping[str, object]]: ...

    @property
    def options(self) -> Sequence[app_commands.Parameter]: ...
