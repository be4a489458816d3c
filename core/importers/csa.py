"""Reads shogi games in CSA format: http://www2.computer-shogi.org/protocol/record_v3.html"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from core.games.model import Game
from core.importers.shogi import Kifu, Side
from core.models import Result

_SIDES = {"+": Side.SENTE, "-": Side.GOTE}
# For the side to move. Any other ending, such as %CHUDAN, %MATTA or %ERROR, leaves no result.
_ENDINGS = {
    **dict.fromkeys(["%TORYO", "%TIME_UP", "%ILLEGAL_MOVE", "%TSUMI"], Result.LOSS),
    **dict.fromkeys(["%SENNICHITE", "%JISHOGI", "%HIKIWAKE", "%MAX_MOVES"], Result.DRAW),
    "%KACHI": Result.WIN,
}
_FOR_SENTE = {"%+ILLEGAL_ACTION": Result.LOSS, "%-ILLEGAL_ACTION": Result.WIN}
_FOR_SENTE |= {"SENTE_WIN": Result.WIN, "GOTE_WIN": Result.LOSS, "DRAW": Result.DRAW}
_VERDICTS = {"win": Result.WIN, "lose": Result.LOSS, "draw": Result.DRAW}
_RATINGS = {"'black_rate": Side.SENTE, "'white_rate": Side.GOTE}
_HEADERS = {
    "$EVENT": "棋戦",
    "$SITE": "場所",
    "$START_TIME": "開始日時",
    "$END_TIME": "終了日時",
    "$TIME_LIMIT": "持ち時間",
    "$TIME": "持ち時間",
    "$OPENING": "戦型",
}
_PIECES_A_SIDE = 20

_MOVE = re.compile(r"([+-])\d\d(\d\d)[A-Z]{2}")
# A comma in a name or an event is not followed by the start of a statement.
_SEPARATOR = re.compile(r",(?=[-+%$'/]|T\d|N[-+]|P[-+I1-9])")
_SUMMARY = re.compile(r"'summary:[^:]*:([^:]*) (win|lose|draw):([^:]*) (win|lose|draw)")
_SHOGI_WARS_ENDING = re.compile(r"[%']?(SENTE_WIN|GOTE_WIN|DRAW)_[A-Z_]+")
_FLOODGATE_EVENT = re.compile(r"wdoor\+([^+]+)\+")

_FIRST_LINE = re.compile(r"^[^'\s].*", re.MULTILINE)
_OPENING = re.compile(r"V\d|N[-+]|\$[A-Z_]+:|P[-+I1]")
_PLAY = re.compile(r"(?:^|,)(?:[-+]\d{4}[A-Z]{2}|%[-+]?[A-Z_]{5}|P1[-+ ][A-Z*])|^PI$", re.MULTILINE)


def is_csa(text: str) -> bool:
    first_line = _FIRST_LINE.search(text)
    return bool(first_line and _OPENING.match(first_line[0]) and _PLAY.search(text))


def read_csa(text: str, places: Iterator[int], file_name: str = "") -> Iterator[Game]:
    for kifu in _games(text):
        if kifu.names or kifu.squares:
            yield kifu.game(next(places), kifu.result(), file_name)


def _games(text: str) -> Iterator["_CsaGame"]:
    game = _CsaGame()
    for statement in _statements(text):
        # Files that were simply joined together have no slash between them.
        opens = statement.startswith(("V", "N+", "N-")) and (game.squares or game.ending)
        if opens or statement == "/":
            yield game
            game = _CsaGame()
        game.read(statement)
    yield game


def _statements(text: str) -> Iterator[str]:
    for line in text.split("\n"):
        for statement in _SEPARATOR.split(line) if "," in line else [line]:
            yield statement.strip()
            if statement.startswith("'"):  # a comment runs to the end of its line
                break


@dataclass
class _CsaGame(Kifu):
    to_move: Side = Side.SENTE
    ending: str = ""
    summary: re.Match[str] | None = None
    sente_pieces: int = 0
    gote_pieces: int = 0

    def read(self, statement: str) -> None:
        if move := _MOVE.match(statement):
            self.squares.append(move[2])
            self.to_move, self.ending = _SIDES[move[1]].after(1), ""
        elif statement in _SIDES:
            self.to_move = _SIDES[statement]
        elif statement.startswith(("N+", "N-")):
            self.names[_SIDES[statement[1]]] = statement[2:]
        elif stated := _SHOGI_WARS_ENDING.fullmatch(statement):
            self.ending = stated[1]
        elif statement.startswith("%") and self.ending not in _FOR_SENTE:
            self.ending = statement.split()[0]
        elif statement.startswith("P"):
            self._read_position(statement)
        elif statement.startswith(("$", "'")):
            self._read_note(statement)

    def _read_position(self, statement: str) -> None:
        if statement.startswith("PI"):  # the even position, less any pieces listed
            self.handicap = statement != "PI"
        elif statement[1:2].isdigit():
            self.sente_pieces += statement.count("+")
            self.gote_pieces += statement.count("-")
            self.handicap = self.gote_pieces < self.sente_pieces == _PIECES_A_SIDE

    def _read_note(self, statement: str) -> None:
        """A header, or one of the comments in which floodgate gives ratings and the result."""
        name, _, value = statement.partition(":")
        if name in _HEADERS:
            event = _FLOODGATE_EVENT.match(value)  # the rest is unique to the game
            self.headers[_HEADERS[name]] = event[1] if event else value
        elif name in _RATINGS:
            self.ratings[_RATINGS[name]] = value.rpartition(":")[2]
        elif name == "'summary":
            self.summary = _SUMMARY.match(statement)

    def result(self) -> Result | None:
        if self.summary:
            _, verdict, other_name, other_verdict = self.summary.groups()
            return _VERDICTS[other_verdict if other_name == self.names.get(Side.SENTE) else verdict]
        return _FOR_SENTE.get(self.ending) or self.to_move.gets(_ENDINGS.get(self.ending))
