"""Reads tables as games: one player's log, or a league's results."""

from dataclasses import dataclass, replace

from core.errors import ShoritsuError
from core.importers.errors import EmptyFileError
