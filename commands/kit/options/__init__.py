"""The options that several commands share: their ranges and their descriptions."""

from typing import TypeAlias

from discord.app_commands import Range

from commands.kit.language import N_
from core.limits import (
    MAX_COUNT,
    MAX_GAMES_PER_RECORD,
    MAX_NAME_LENGTH,
    MAX_NOTATION_LENGTH,
    MAX_RUN,
    MAX_TERMS_LENGTH,
)

Count: TypeAlias = Range[int, 0, MAX_COUNT]
RunLength: TypeAlias = Range[int, 1, MAX_RUN]
PriorWeight: TypeAlias = Range[float, 0.1, 100_000.0]
PageNumber: TypeAlias = Range[int, 1, MAX_GAMES_PER_RECORD]
Name: TypeAlias = Range[str, 1, MAX_NAME_LENGTH]
Terms: TypeAlias = Range[str, 1, MAX_TERMS_LENGTH]
Notation: TypeAlias = Range[str, 1, MAX_NOTATION_LENGTH]

SHARED_DESCRIPTIONS = {
    "record": N_("A saved record's name, or a typed one such as 28-0 or WWLW"),
    "beta": N_("How strong the prior is: it counts as β wins and β losses (usually 2)"),
    "period": N_("Only some games: today, last 20, a season, or 2025-04-01..2025-09-30"),
    "where": N_("Only games with these details: deck=Ember, side=first, opponent rating>=1500"),
    "page": N_("Which page to show"),
    "prior_mean": N_("The win rate you expected beforehand, from 1% to 99% (default 50%)"),
    "first_to": N_("The wins that take a series: 4 for a best of seven"),
    "score": N_("Where the series stands, own wins first, such as 1-2"),
    "private": N_("Show the reply only to you"),
}
