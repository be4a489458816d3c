"""Reads a JSON array of games as a sheet, with a column for each key."""

import re
from collections.abc import Iterator
from itertools import chain

import orjson

from core.errors import ShoritsuError
from core.importers.errors import NoLayoutError, too_many_cells, too_many_columns
from core.importers.tables.model import Gatherer, Worksheet
from core.limits import MAX_COLUMNS

_START = re.compile(r'\s*+(?:```\w*\s*+)?(?:\[\s*+)?(?:\{\s*["}]|(?<=[\[\s])\[\s*")')
_LINE_OF_ITS_OWN = re.compile(r"\}[ \t\r]*\n\s*\{")  # as in JSON Lines, and never in JSON
_MAX_CONTAINERS = 500_000  # counted before each is built
_DEEPEST, _LONGEST_LIST = 5, 4


def is_json(text: str) -> bool:
    return _START.match(text) is not None


def read_json(text: str, gatherer: Gatherer) -> list[Worksheet]:
    """A sheet for each array of objects or of rows. An inner array's sheet is named by its key."""
    if text.count("{") + text.count("[") > _MAX_CONTAINERS:
        raise too_many_cells()
    text = text.strip().strip("`").removeprefix("json")  # as pasted from a chat
    if text.lstrip().startswith("{") and _LINE_OF_ITS_OWN.search(text):
        text = "[" + _LINE_OF_ITS_OWN.sub("},\n{", text) + "]"
    try:
        arrays = list(_arrays(orjson.loads(text), "", _DEEPEST))
    except orjson.JSONDecodeError as error:
        raise ShoritsuError(
            "That JSON is broken in line {line:,}.",
            "Correct it, or export it again.",
            line=error.lineno,
        ) from None
    if not arrays:
        raise NoLayoutError
    return [Worksheet(gatherer.rows(_records(one)), gatherer[key] or None) for key, one in arrays]


def _arrays(value: object, key: str, depth: int) -> Iterator[tuple[str, list[object]]]:
    if isinstance(value, dict) and depth:
        for name, inner in value.items():
            yield from _arrays(inner, name, depth - 1)
    elif isinstance(value, list) and value and isinstance(value[0], dict | list):
        yield key, value


def _records(array: list[object]) -> Iterator[tuple[int, list[str]]]:
    """The header is row 0, so that a game's row is its place in the array."""
    if isinstance(array[0], list):
        rows = (row if isinstance(row, list) else [row] for row in array)
        return enumerate(([*map(_text, row)] for row in rows), 1)
    # Some sites wrap each game, as in {"match": {...}}.
    if all(isinstance(one, dict) and [*map(type, one.values())] == [dict] for one in array):
        array = [inner for one in array if isinstance(one, dict) for inner in one.values()]
    keys = [*dict.fromkeys(key for one in array for key, _ in _flat(one, "", _DEEPEST))]
    if len(keys) > MAX_COLUMNS:
        raise too_many_columns()
    games = (dict(_flat(one, "", _DEEPEST)) for one in array)
    return enumerate(chain([keys], ([_text(one.get(key)) for key in keys] for one in games)))


def _flat(value: object, path: str, depth: int) -> Iterator[tuple[str, object]]:
    """`{"players": [{"name": "Aki"}]}` has the column `player 1 name`."""
    if not isinstance(value, dict | list):
        yield path, value
    elif depth and (isinstance(value, dict) or len(value) <= _LONGEST_LIST):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value, 1):
            yield from _flat(inner, f"{path.removesuffix('s')} {key}".lstrip(), depth - 1)


def _text(value: object) -> str:
    if value is None or isinstance(value, dict | list):
        return ""
    return str(value).upper() if isinstance(value, bool) else str(value)
