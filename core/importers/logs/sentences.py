"""Reads a game that is told in one cell, as tennis sites do: `(1)Aki d. Ben [JPN]`."""

import re
from dataclasses import replace

from core.importers.logs.roles import mostly
from core.importers.tables import Column, Table

_BEAT = re.compile(r"(.+?) (?:d\.|def\.?|defeat(?:s|ed)|beats?|bt\.?) (.+)", re.IGNORECASE)
_SEED_OR_NATION = re.compile(r"^\(\w{1,3}\) ?| ?\[\w{1,3}\]$")


def with_sentences_split(table: Table) -> Table:
    """With a column of winners and one of losers, in place of the sentences."""
    for at, column in enumerate(table.columns):
        if mostly(_BEAT.fullmatch)(column) and not re.search("(?i)note|memo|comment", column.name):
            told = [_BEAT.fullmatch(cell) for cell in column.cells]
            sides = [
                Column(
                    name,
                    column.index,
                    [_SEED_OR_NATION.sub("", one[part]) if one else "" for one in told],
                )
                for part, name in enumerate(("Winner", "Loser"), 1)
            ]
            return replace(table, columns=[*table.columns[:at], *sides, *table.columns[at + 1 :]])
    return table
