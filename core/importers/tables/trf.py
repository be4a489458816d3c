"""Reads a FIDE tournament report as the cross-table that it is, with a column for each round."""

import re
from collections.abc import Iterator
from contextlib import suppress

from core.errors import ShoritsuError
from core.importers.headers import first_date
from core.importers.tables.model import Gatherer, Worksheet
from core.parsing.dates import DateOrder, parse_date

_PLAYER = re.compile(r"^001 ([ \d]{3}\d) .{5}(.{33}) ([ \d]{4}) .{32}[ \d]{4}(.*)", re.MULTILINE)
_ABOUT = re.compile(r"^(012|042|132)(.*)", re.MULTILINE)  # the name, first day and rounds' days
_NO_COLOUR = re.compile(r"^([1-9]\d*) [- ] ")
_FIRST_ROUND, _ROUND_WIDTH = 89, 10  # in a line
_CHARACTERS_SNIFFED = 2**16
# Letters are for games that ended before each side had moved.
_AS_FORFEITS = str.maketrans("WLD", "+--")


def is_trf(text: str) -> bool:
    return _PLAYER.search(text[:_CHARACTERS_SNIFFED].replace("\r", "\n")) is not None


def read_trf(text: str, gatherer: Gatherer) -> Worksheet:
    text = text.replace("\r", "\n")
    about = dict(_ABOUT.findall(text))
    records = enumerate(_records(text, about))  # so that a player's row is their number
    return Worksheet(gatherer.rows(records), gatherer[about.get("012", "")] or None)


def _records(text: str, about: dict[str, str]) -> Iterator[list[str]]:
    players = _PLAYER.findall(text)
    count = max(len(_rounds(player[-1])) for player in players)
    day = first_date([about.get("042", "").strip()])
    days, headers = _rounds(about.get("132", "")[_FIRST_ROUND - len("132") :]), []
    for at, stated in enumerate([*days, *[""] * count][:count], 1):
        with suppress(ShoritsuError):
            day = parse_date(stated, DateOrder.YEAR_FIRST)
        headers.append(f"Round {at} ({day})" if day else f"Round {at}")
    yield ["No", "Name", "Rating", *headers]
    for number, name, rating, games in players:
        cells = (one[:-1] + one[-1:].translate(_AS_FORFEITS) for one in _rounds(games))
        yield [number, name, rating.lstrip(" 0"), *(_NO_COLOUR.sub(r"\1 ? ", one) for one in cells)]


def _rounds(line: str) -> list[str]:
    starts = range(0, len(line.rstrip()), _ROUND_WIDTH)
    return [line[at : at + _ROUND_WIDTH].strip() for at in starts]
