"""Reads games of Go in Smart Game Format: https://www.red-bean.com/sgf/"""

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile

from sgfmill.sgf_grammar import simpletext_value, tokenise

from core.games.details import Field
from core.games.model import Game, changed
from core.importers.headers import between, fingerprint, first_date, known
from core.models import Result
from core.parsing.text import fold

_SIDES = ("black", "white")
_EXTRAS = {"SZ": "Board size", "HA": "Handicap", "KM": "Komi", "RU": "Rules"}
_RESULTS = {
    Result.WIN: re.compile(r"(?:b|black) ?(?:\+|wins|won)|[黒黑].*[勝胜]"),
    Result.LOSS: re.compile(r"(?:w|white) ?(?:\+|wins|won)|白.*[勝胜]"),
    Result.DRAW: re.compile("0$|draw|jigo|持碁|ジゴ|和棋"),
}
_SIGN = re.compile(r"\s*\(\s*;\s*[A-Za-z]+\s*\[")
_CHARSET = re.compile(rb"(?<![A-Z])CA\[([-\w]+)\]")


def is_sgf(text: str) -> bool:
    return _SIGN.match(text) is not None


def stated_encoding(data: bytes) -> str | None:
    stated = _CHARSET.search(data)
    return stated[1].decode() if stated else None


def read_sgf(text: str, places: Iterator[int]) -> Iterator[Game]:
    """Read games one at a time, since sgfmill's trees for a collection would fill the memory."""
    data = text.encode()  # in Shift_JIS, half of a kanji may look like a bracket
    tokens, end = tokenise(data)
    while tokens:
        properties, moves = dict[str, str](), list[str]()
        main_line = takewhile(("D", b")").__ne__, tokens)
        for (kind, name), (_, value) in pairwise(main_line):
            if kind == "I" and name in (b"B", b"W"):
                moves.append(value.decode())
            elif kind == "I":
                properties.setdefault(name.decode(), simpletext_value(value).decode())
        yield _game(next(places), known(properties, properties), moves)
        tokens, end = tokenise(data, end)


def _game(place: int, properties: dict[str, str], moves: list[str]) -> Game:
    black, white, day, verdict = (properties.get(name, "") for name in ("PB", "PW", "DT", "RE"))
    result = next((one for one, sign in _RESULTS.items() if sign.match(fold(verdict))), None)
    played = first_date([day, day.partition(",")[0]])  # a title game takes two days
    details = between((black, white) if black or white else _SIDES, _SIDES, (None, None))
    details[Field.TAG] = properties.get("EV", "")
    extras = {label: properties.get(name, "") for name, label in _EXTRAS.items()}
    identity = fingerprint(black, white, str(played), str(result), *moves) if moves else None
    return Game(result, played, changed(details, extras), identity, place)
