"""Gathers chess openings into families, since most variations are met only once."""

import re
from bisect import bisect_right
from dataclasses import replace

from core.errors import N_
from core.games.model import Games
from core.parsing.names import header_key

_CODE = re.compile(r"[A-E]\d\d")
_VARIATION = re.compile(r"[:,#].*| (?:Accepted|Declined)\b.*")

# Each family runs from its ECO code up to the next one here. They are spelt as Lichess does.
_FAMILIES = {
    "A00": N_("Irregular openings"),
    "A01": N_("Nimzo-Larsen Attack"),
    "A02": N_("Bird Opening"),
    "A04": N_("Réti Opening"),
    "A10": N_("English Opening"),
    "A40": N_("Queen's Pawn Game"),
    "A51": N_("Indian Defense"),
    "A56": N_("Benoni Defense"),
    "A80": N_("Dutch Defense"),
    "B00": N_("King's Pawn Game"),
    "B01": N_("Scandinavian Defense"),
    "B02": N_("Alekhine Defense"),
    "B06": N_("Modern Defense"),
    "B07": N_("Pirc Defense"),
    "B10": N_("Caro-Kann Defense"),
    "B20": N_("Sicilian Defense"),
    "C00": N_("French Defense"),
    "C20": N_("King's Pawn Game"),
    "C21": N_("Center Game"),
    "C23": N_("Bishop's Opening"),
    "C25": N_("Vienna Game"),
    "C30": N_("King's Gambit"),
    "C40": N_("King's Pawn Game"),
    "C41": N_("Philidor Defense"),
    "C42": N_("Petrov's Defense"),
    "C44": N_("King's Pawn Game"),
    "C45": N_("Scotch Game"),
    "C46": N_("Four Knights Game"),
    "C50": N_("Italian Game"),
    "C60": N_("Ruy Lopez"),
    "D00": N_("Queen's Pawn Game"),
    "D06": N_("Queen's Gambit"),
    "D10": N_("Slav Defense"),
    "D20": N_("Queen's Gambit"),
    "D70": N_("Grünfeld Defense"),
    "E00": N_("Catalan Opening"),
    "E10": N_("Indian Defense"),
    "E12": N_("Queen's Indian Defense"),
    "E20": N_("Nimzo-Indian Defense"),
    "E60": N_("King's Indian Defense"),
}
_FIRST_CODES = list(_FAMILIES)

FAMILY_NAMES = frozenset(_FAMILIES.values())


def holds_openings(name: str) -> bool:
    return header_key(name) in ("opening", "openingname", "eco")


def by_family(games: Games, name: str) -> Games:
    totals = [
        replace(each, details=each.details | {name: family_of(each.details.get(name, ""))})
        for each in games.totals
    ]
    families = games.column(name).map(family_of)
    return replace(games, details={**games.details, name: families}, totals=totals)


def family_of(opening: str) -> str:
    """`B50` and `Sicilian Defense: Modern Variations` are both `Sicilian Defense`."""
    if _CODE.fullmatch(opening):
        return _FAMILIES[_FIRST_CODES[bisect_right(_FIRST_CODES, opening) - 1]]
    return _VARIATION.sub("", opening).strip() or opening
