"""The framework: how a command is declared, and what it is given. `reply` has what it returns."""

from commands.kit.context import LARGE, SMALL, Backend, Context
from commands.kit.declarations import Command, Topic, command
from commands.kit.language import Language, language_for
from core.errors import N_

__all__ = [
    "LARGE",
    "N_",
    "SMALL",
    "Backend",
    "Command",
    "Context",
    "Language",
    "Topic",
    "command",
    "language_for",
]
