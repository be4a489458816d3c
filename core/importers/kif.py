"""Reads shogi games in KIF and KI2: http://kakinoki.o.oo7.jp/kif_format.html"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from core.games.model import Game
from core.importers.forfeits import WHY_UNPLAYED, why_unplayed
from core.importers.shogi import Kifu, Side
from core.models import Result

_SIDES = {"先手": Side.SENTE, "下手": Side.SENTE, "後手": Side.GOTE, "上手": Side.GOTE}
_MARKS = dict.fromkeys("▲☗▼", Side.SENTE) | dict.fromkeys("△☖▽", Side.GOTE)
# For the side to move. Any other ending, such as 中断, 封じ手 or 不詰, leaves no result.
_ENDINGS = {
    **dict.fromkeys(["投了", "詰み", "詰", "反則負け"], Result.LOSS),
    **dict.fromkeys(["切れ負け", "時間切れ", "時間切れ負け", "Time-up"], Result.LOSS),
    **dict.fromkeys(["反則勝ち", "反則手", "入玉勝ち", "宣言勝ち"], Result.WIN),
    **dict.fromkeys(["千日手", "持将棋", "引き分け", "最大手数"], Result.DRAW),
}
_ENDING_COMMENTS = {"*時間切れにて終局": "時間切れ", "*反則手にて終局": "反則手"}  # 81Dojo's
_ONCE_A_GAME = {"開始日時", *_SIDES}
_OPENERS = {"対局日", "終了日時", "棋戦", "場所", "持ち時間", "手合割", "戦型", *_ONCE_A_GAME}
_DIGITS = str.maketrans("１２３４５６７８９一二三四五六七八九", "123456789" * 2)

_SIDE = "[先後下上]手"
_MARK = f"[{''.join(_MARKS)}]"
_SQUARE = "[1-9１-９][1-9一二三四五六七八九]|同|パス"
_HEADER = re.compile(r"([^\s:：]{1,20})[ 　]?[:：](.*)")
_NUMBERED = re.compile(rf"([0-9]{{1,4}})\s+({_MARK})?(?:({_SQUARE})|([^\s(+]+))")
_MARKED = re.compile(rf"({_MARK})({_SQUARE})")
_TURN = re.compile(rf"({_SIDE})番")
_CLOSING = re.compile(r"まで、?\s*(?:(\d{1,4})手で?、?)?(.*)")
_VERDICT = re.compile(rf"({_SIDE})[^手]{{0,8}}?([勝負敗])")

_FIRST_LINE = re.compile(r"^[^#*\s].*", re.MULTILINE)
_TABLE_ROW = re.compile(r'[^:：]*[,;\t"]')
_MOVES_HEADING = re.compile(r"^手数-+指手", re.MULTILINE)
_NAME_HEADER = re.compile(rf"^{_SIDE}[:：]", re.MULTILINE)
_PLAY = re.compile(
    rf"^ *(?:手合割[:：]|まで\d+手|(?:1 +{_MARK}?|{_MARK})(?:{_SQUARE}))", re.MULTILINE
)


def is_kif(text: str) -> bool:
    first_line = _FIRST_LINE.search(text)
    if first_line is None or _TABLE_ROW.match(first_line[0]):
        return False
    return bool(_MOVES_HEADING.search(text) or (_NAME_HEADER.search(text) and _PLAY.search(text)))


def read_kif(text: str, places: Iterator[int], file_name: str = "") -> Iterator[Game]:
    for kifu in _games(text):
        if not kifu.squares and (why := why_unplayed(kifu.ending + kifu.closing, surely=True)):
            yield kifu.game(next(places), None, file_name).with_details({WHY_UNPLAYED: why})
        elif kifu.names or kifu.squares:
            yield kifu.game(next(places), kifu.result(), file_name)


def _games(text: str) -> Iterator["_KifGame"]:
    game = _KifGame()
    for line in filter(None, map(str.strip, text.split("\n"))):
        header = None if line.startswith(("*", "#", "&")) else _HEADER.match(line)
        if header and game.ends_before(header[1]):
            yield game
            game = _KifGame()
        if game.in_variations:
            continue
        if header:
            game.read_header(header[1], header[2].strip())
        else:
            game.read_line(line)
    yield game


@dataclass
class _KifGame(Kifu):
    set_position: bool = False
    stated_starter: Side | None = None
    stated_length: int | None = None
    ending: str = ""
    closing: str = ""
    in_variations: bool = False

    def ends_before(self, header: str) -> bool:
        if self.squares or self.ending or self.closing:
            return header in _OPENERS
        return header in _ONCE_A_GAME and header in self.headers

    def read_header(self, name: str, value: str) -> None:
        if not value:  # a template's unused 下手 and 上手 do not make a handicap game
            return
        self.headers.setdefault(name, value)
        if name in _SIDES:
            self.names[_SIDES[name]] = value
        elif name == "変化":
            self.in_variations = True
        if name in ("下手", "上手") or (name == "手合割" and "落" in value):
            self.handicap = True

    def read_line(self, line: str) -> None:
        if numbered := _NUMBERED.match(line):
            self._read_numbered(*numbered.groups(""))
        elif _MARKED.match(line):
            for mark, square in _MARKED.findall(line):
                self._move(mark, square)
        elif closing := _CLOSING.match(line):
            self.closing = closing[2].strip()
            if closing[1] and not self.ending:
                self.stated_length = int(closing[1])
        elif turn := _TURN.match(line):
            self.stated_starter = _SIDES[turn[1]]
        elif line.startswith("|"):
            self.set_position = True
        elif line in _ENDING_COMMENTS and self.ending not in _ENDINGS:
            self.ending = _ENDING_COMMENTS[line]

    def _read_numbered(self, number: str, mark: str, square: str, word: str) -> None:
        if square:
            self._move(mark, square)
        else:
            self.ending, self.stated_length = word, int(number) - 1

    def _move(self, mark: str, square: str) -> None:
        if mark and not self.squares:
            self.stated_starter = _MARKS[mark]
        again = square == "同" and self.squares
        self.squares.append(self.squares[-1] if again else square.translate(_DIGITS))
        self.ending, self.stated_length = "", None  # an adjourned game has been resumed

    def result(self) -> Result | None:
        if verdict := _VERDICT.search(self.closing):
            return _SIDES[verdict[1]].gets(Result.WIN if verdict[2] == "勝" else Result.LOSS)
        winner = self.headers.get("勝者", "")  # Shogi Wars archives add it
        if (side := (_MARKS | _SIDES).get(winner)) is not None:
            return side.gets(Result.WIN)
        ending = self.ending or self.closing
        return self._starter().after(self._length()).gets(_ENDINGS.get(ending))

    def _starter(self) -> Side:
        if self.stated_starter is not None:
            return self.stated_starter
        return Side.GOTE if self.handicap and self.headers.get("手合割") != "平手" else Side.SENTE

    def _length(self) -> int:
        """The moves made. After a diagram, their numbers need not start at 1."""
        if self.set_position or self.stated_length is None:
            return len(self.squares)
        return self.stated_length
