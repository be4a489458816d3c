"""The options that several commands share, and how each is read."""

from typing import TypeAlias

from discord.app_commands import Range

from core.limits import (
    MAX_BETA,
    MAX_COUNT,
    MAX_GAMES_PER_RECORD,
    MAX_NAME_LENGTH,
    MAX_NOTATION_LENGTH,
    MAX_RUN,
    MAX_TERMS_LENGTH,
    MIN_BETA,
)

Count: TypeAlias = Range[int, 0, MAX_COUNT]
RunLength: TypeAlias = Range[int, 1, MAX_RUN]
PriorWeight: TypeAlias = Range[float, MIN_BETA, MAX_BETA]
PageNumber: TypeAlias = Range[int, 1, MAX_GAMES_PER_RECORD]
Name: TypeAlias = Range[str, 1, MAX_NAME_LENGTH]
Terms: TypeAlias = Range[str, 1, MAX_TERMS_LENGTH]
Notation: TypeAlias = Range[str, 1, MAX_NOTATION_LENGTH]
