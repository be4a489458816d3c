"""Reads the `columns` option, in which the user overrules guesses: `result=Outcome, dates=dmy`."""

from dataclasses import dataclass, field
from enum import StrEnum, auto

from core.importers.choices import Setting, read_settings
from core.importers.errors import UnreadableColumnsError
from core.models import Result
from core.parsing.dates import YEARS, DateOrder
from core.parsing.text import fold


class Role(StrEnum):
    """What a column may be for."""

    RESULT = auto()
    WINS = auto()  # with the next two, columns in which a mark stands for the result
    LOSSES = auto()
    DRAWS = auto()
    SCORE = auto()
    OPPONENT_SCORE = auto()
    DATE = auto()
    TIME = auto()
    YEAR = auto()
    MONTH = auto()
    DAY = auto()
    PLAYER = auto()
    OPPONENT = auto()
    SIDE = auto()
    TAG = auto()
    SEASON = auto()
    RATING = auto()
    OPPONENT_RATING = auto()
    # In a league table:
    WINNER = auto()
    LOSER = auto()
    FIRST = auto()
    SECOND = auto()
    FIRST_RESULT = auto()
    SECOND_RESULT = auto()
    FIRST_SCORE = auto()
    SECOND_SCORE = auto()
    FIRST_RATING = auto()
    SECOND_RATING = auto()
    # In doubles, beside the player, the winner or the first, and beside the other:
    PARTNER = auto()
    OPPONENT_PARTNER = auto()


@dataclass
class Options:
    columns: dict[Role, str | None] = field(default_factory=dict)  # None leaves a role unfilled
    words: dict[str, Result] = field(default_factory=dict)  # by folded text
    sheet: str | None = None
    date_order: DateOrder | None = None
    year: int | None = None  # of the first row, for dates that have none
    newest_first: bool | None = None


_OTHER_NAMES = {
    "result": "結果 勝敗 outcome",
    "wins": "勝ち列",
    "losses": "負け列",
    "draws": "引き分け列",
    "score": "得点",
    "opponent_score": "失点 相手得点",
    "date": "日付 日時",
    "time": "時刻",
    "year": "年",
    "month": "月",
    "day": "日",
    "player": "プレイヤー 選手",
    "opponent": "相手 対戦相手",
    "side": "手番 先後 color colour",
    "tag": "タグ",
    "season": "シーズン",
    "rating": "レート",
    "opponent_rating": "相手レート",
    "winner": "勝者",
    "loser": "敗者",
    "first": "先手 white home",
    "second": "後手 black away",
    "first_result": "先手結果",
    "second_result": "後手結果",
    "first_score": "先手得点",
    "second_score": "後手得点",
    "first_rating": "先手レート",
    "second_rating": "後手レート",
    "partner": "パートナー winner_partner first_partner",
    "opponent_partner": "相手パートナー loser_partner second_partner",
    "sheet": "シート",
    "dates": "日付順",
    "order": "順序 並び",
    "win": "勝ち",
    "loss": "負け lose",
    "draw": "引き分け",
}
_SPELLINGS = {key: f"{key} {names}" for key, names in _OTHER_NAMES.items()}
_BLANK = {"blank", "空欄"}
_NEWEST_FIRST = {"newest": True, "新しい順": True, "oldest": False, "古い順": False}


def parse_options(typed: str | None) -> Options:
    options = Options()
    for setting in read_settings(typed, _SPELLINGS):
        try:
            _apply(options, setting)
        except (KeyError, ValueError):
            raise UnreadableColumnsError(fragment=setting.text) from None
    return options


def _apply(options: Options, setting: Setting) -> None:
    key, value, text = setting
    if not value and text.endswith(("=", ":")):
        raise ValueError(text)
    match key:
        case "sheet":
            options.sheet = value
        case "dates":
            options.date_order = DateOrder(fold(value))
        case "order":
            options.newest_first = _NEWEST_FIRST[fold(value).removesuffix(" first")]
        case "year" if value.isdecimal() and int(value) in YEARS:
            options.year = int(value)
        case "win" | "loss" | "draw":
            words = ("" if word in _BLANK else word for word in map(fold, value.split("|")) if word)
            options.words |= dict.fromkeys(words, Result[key.upper()])
        case _:
            options.columns[Role(key)] = setting.column
