"""Reads the `columns` option, which overrules guesses, and finds the columns that it names."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import islice
from typing import NamedTuple, Self
from urllib.parse import unquote

from core.errors import N_
from core.importers.errors import UnreadableColumnsError
from core.importers.questions import AFRESH, ASK, NONE, OF_MANY_VALUES, Offer, Question, WhichColumn
from core.importers.tables.model import Column, Table
from core.models import Result
from core.parsing.dates import YEARS, DateOrder
from core.parsing.names import Aliases, find_name
from core.parsing.text import fold, unpunctuated

WHICH_SHEET = N_("Which sheet has the games?")
_TABLES_TRIED = 100  # they come largest first
_COLUMNS_OFFERED, _VALUES_SHOWN = 40, 3
_NONE = {"", NONE, "なし", "無し"}


class Setting(NamedTuple):
    key: str
    value: str
    text: str  # as it was typed

    @property
    def column(self) -> str | None:
        """The column that it names, or None if the user wants none."""
        return None if fold(self.value) in _NONE else unquote(self.value)


def read_settings(typed: str | None, spellings: Mapping[str, str]) -> Iterator[Setting]:
    """Split text such as `result=Outcome, dates=dmy` into its settings.

    `spellings` lists each key's names. Knowing them lets a header hold anything without quotation
    marks, as in `result=Won, lost (1=win)`, which `parse_terms` could not read.
    """
    keys = {name: key for key, names in spellings.items() for name in names.split()}
    names = "|".join(name.replace("_", "[-_ ]") for name in sorted(keys, key=len, reverse=True))
    setting = re.compile(
        rf"(?P<text>(?P<name>{names}) ?[=:] ?+(?P<value>.*?))"
        rf"(?: ?[,、;] ?(?=[^,、;=]+=)|[,、; ]+(?=(?:{names}) ?[=:])|$)",
        re.IGNORECASE,
    )
    text = " ".join(unicodedata.normalize("NFKC", typed or "").split()).strip(",、; ")
    while fold(text) not in _NONE:
        found = setting.match(text)
        key = found and keys.get(re.sub("[- ]", "_", fold(found["name"])))
        if not (found and key):
            raise UnreadableColumnsError(fragment=text)
        yield Setting(key, found["value"].strip("\"'“”「」 "), found["text"])
        text = text[found.end() :]


def on_sheet(tables: Sequence[Table], typed: str | None) -> Sequence[Table]:
    """The tables that are worth trying, on the named sheet or on any."""
    if typed:
        sheet = find_name(unquote(typed), filter(None, (table.sheet for table in tables)))
        if sheet is None:
            choices = sheets_of(tables) or [Offer({AFRESH: ""})]
            raise Question(
                "The file has no sheet called {name}.", WHICH_SHEET, choices=choices, name=typed
            )
        tables = [table for table in tables if table.sheet == sheet]
    return tables[:_TABLES_TRIED]


def find_column(typed: str, table: Table) -> Column | None:
    """The column with this header, letter or number, or else this header without punctuation."""
    headed = {column.name: column for column in table.columns if column.name}
    if name := find_name(typed, headed):
        return headed[name]
    bare = unpunctuated(typed)
    placed = (one for one in table.columns if bare in (one.letter.lower(), str(one.index + 1)))
    alike = (column for name, column in headed.items() if bare and unpunctuated(name) == bare)
    return next(placed, None) or next(alike, None)


def column_called(typed: str, table: Table, role: str) -> Column:
    if typed != ASK and (column := find_column(typed, table)):
        return column
    missing = [] if typed == ASK else [N_("The table has no column called {name}.")]
    raise which_column(role, columns_for(role, table.columns), *missing, name=typed)


def which_column(role: str, choices: Iterable[Offer], *doubt: str, **facts: object) -> Question:
    return WhichColumn(*doubt, N_("{role}: which column?"), choices=choices, role=role, **facts)


def columns_for(role: str, columns: Iterable[Column]) -> list[Offer]:
    return [
        Offer({role: one.header}, ", ".join(islice(one.counts, _VALUES_SHOWN)))
        for one in islice(columns, _COLUMNS_OFFERED)
    ]


def sheets_of(tables: Iterable[Table]) -> list[Offer]:
    return [Offer({"sheet": name}) for name in dict.fromkeys(one.sheet for one in tables) if name]


class Role(StrEnum):
    """What a column may be for. Its first spelling is its value."""

    spellings: str

    def __new__(cls, spellings: str) -> Self:
        role = str.__new__(cls, spellings.split()[0])
        role._value_, role.spellings = spellings.split()[0], spellings
        return role

    RESULT = "result 結果 勝敗 outcome"
    WINS = "wins 勝ち列"  # with the next two, columns in which a mark stands for the result
    LOSSES = "losses 負け列"
    DRAWS = "draws 引き分け列"
    SCORE = "score 得点"
    OPPONENT_SCORE = "opponent_score 失点 相手得点"
    DATE = "date 日付 日時"
    TIME = "time 時刻"
    YEAR = "year 年"
    MONTH = "month 月"
    DAY = "day 日"
    PLAYER = "player プレイヤー 選手"
    OPPONENT = "opponent 相手 対戦相手"
    SIDE = "side 手番 先後 color colour"
    TAG = "tag タグ"
    SEASON = "season シーズン"
    RATING = "rating レート"
    OPPONENT_RATING = "opponent_rating 相手レート"
    # In a league table:
    WINNER = "winner 勝者"
    LOSER = "loser 敗者"
    FIRST = "first 先手 white home"
    SECOND = "second 後手 black away"
    FIRST_RESULT = "first_result 先手結果"
    SECOND_RESULT = "second_result 後手結果"
    FIRST_SCORE = "first_score 先手得点"
    SECOND_SCORE = "second_score 後手得点"
    FIRST_RATING = "first_rating 先手レート"
    SECOND_RATING = "second_rating 後手レート"
    # In doubles, beside the player, the winner or the first, and beside the other:
    PARTNER = "partner パートナー winner_partner first_partner"
    OPPONENT_PARTNER = "opponent_partner 相手パートナー loser_partner second_partner"


@dataclass
class Options:
    columns: dict[Role, str | None] = field(default_factory=dict)  # None leaves a role unfilled
    words: dict[str, Result | None] = field(default_factory=dict)  # by folded text. None skips
    undated: set[str] = field(default_factory=set)  # folded texts that are no date
    aliases: Aliases = field(default_factory=Aliases)
    sheet: str | None = None
    date_order: DateOrder | None = None
    year: int | None = None  # of the first row, for dates that have none
    season_starts: int | None = None  # the month, for dates that take their year from a season
    newest_first: bool | None = None
    turned: bool = False  # the results are written from the other side


_SPELLINGS = {role.value: role.spellings for role in Role} | {
    names.split()[0]: names
    for names in (
        *("sheet シート", "encoding 文字コード", "order 順序 並び", "view 視点"),
        *("dates 日付順", "undated 日付なし", "season_starts 年度開始月"),
        *(
            "win 勝ち",
            "loss 負け lose",
            "draw 引き分け",
            "skip 除外",
            "same 同一",
            "different 別人",
        ),
    )
}
_BLANK = {"blank", "空欄"}
_NEWEST_FIRST = {"newest": True, "新しい順": True, "oldest": False, "古い順": False}
_TURNED = {"opponent": True, "相手": True, "own": False, "自分": False}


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
        case "view":
            options.turned = _TURNED[fold(value)]
        case "year" if value.isdecimal() and int(value) in YEARS:
            options.year = int(value)
        case "season_starts" if 1 <= int(value) <= 12:
            options.season_starts = int(value)
        case _ if key in OF_MANY_VALUES:
            _explain(options, key, [unquote(one).strip() for one in value.split("|") if one])
        case _ if key != "encoding":  # which `Answers` has read
            options.columns[Role(key)] = setting.column


def _explain(options: Options, key: str, values: list[str]) -> None:
    words = {*map(fold, values)}
    if key in ("same", "different"):
        *others, name = values
        options.aliases.settle(others, name, same=key == "same")
    elif key == "undated":
        options.undated |= words
    else:
        words |= {""} if words & _BLANK else set()
        options.words |= dict.fromkeys(words, Result.__members__.get(key.upper()))
