"""What the words in a cell or a header mean: a result, a score, or a side."""

import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from core.errors import ShoritsuError
from core.importers.forfeits import why_unplayed
from core.importers.tables.model import UNCALCULATED, Column
from core.models import Result
from core.parsing import names
from core.parsing.cells import is_missing
from core.parsing.notation import parse_results
from core.parsing.numbers import number
from core.parsing.text import fold

WIN, LOSS, DRAW = Result.WIN, Result.LOSS, Result.DRAW
# A blank date, once a formula has copied it.
DAY_ZERO = (
    "00:00:00",
    "1899-12-30",
    "1899/12/30",
    "12/30/1899",
    "1900/1/0",
    "1/0/1900",
    "00/01/1900",
)
NAME = "team|player|user|name|fighter|side|neutral|tie|p|チーム|プレ[イー]ヤー?|選手|対局者|名前?"
SCORE = "score|goals?|points?|pts|runs|sets|games|ft|g|punkte|tore|得点|点数?|スコア"
RATING = "rating|rate|elo|mmr|pre|before|レート|レーティング"
PARTNER = "partner|teammate|パートナー|ペア|相方"
FIRST_SEAT = f"(?:1|a|one|offen[cs]e|前衛)?(?:{NAME})?"  # what follows the side, in doubles
SECOND_SEAT = f"の?(?:2|b|two|defen[cs]e|後衛|{PARTNER})(?:{NAME})?"

_WON = r"(?: ?(?:team|player|side))?(?:[ _]?(?:wins?|won|victory)|の?勝[ち利]?|\+.*)?"


def _vocabulary(wins: str, losses: str, draws: str = "") -> dict[str, Result]:
    lists = {WIN: wins, LOSS: losses, DRAW: draws}
    return {word: result for result, words in lists.items() for word in words.split()}


# Besides those of `core.parsing.notation`.
_WORDS = _vocabulary(
    "victory beat beats defeats def otw sow ◎ □ ウィン",
    "defeat defeated loose otl sol ☓ ✗ ■ ルーズ",
    "stalemate ドロー 引き分 あいこ 千日手 持将棋",
)
# These mean a result only under a header that says so. A column has just one kind of flag.
_SYMBOLS = _vocabulary("✓ ✔ ✅ ☆", "★")
_FLAGS = _vocabulary("true t", "false f"), _vocabulary("yes y はい", "no n いいえ")
_POINTS: dict[float | None, Result] = {1: WIN, 0: LOSS, 0.5: DRAW}
_SIGNS: dict[float | None, Result] = {1: WIN, -1: LOSS, 0: DRAW}
# chess.com writes "win" for the winner, and otherwise only how the game ended.
_ENDINGS = _vocabulary(
    "", "checkmated resigned timeout", "agreed repetition insufficient 50move timevsinsufficient"
)
_ABANDONED = "abandoned"
_TALLY_LABELS = {"wins", "losses", "draws", "ties"}
_KEY_ENTRY = re.compile(r"(-?\d|[^\W\d]+) ?[:=→] ?(-?\d(?![\d.])|[^\W\d]+)")

_UNPLAYED = re.compile(
    r"[-*?.ー—–]*|#na|none|vs\.?|対|p-p|ppd|未消化|tb[ad]|bye"
    r"|nc|no (?:result|contest)|pending|unfinished|cancell?ed|postponed|aborted|scheduled|unknown"
    r"|(?:un|not )played"
    r"|未定?|中止|延期|中断|無効|不明|予定"
)
_DASH = " ?[-:ー−–—対] ?"
_MANNER = (
    "不戦|逆転|判定|反則|時間切れ?|切れ|切断|投了|中押し?|延長|サヨナラ|コールド|[完圧辛快大惜惨]"
    "|ノックアウト|タイムアップ|時間|詰み|降参|サレンダー"
)
# One word or mark, perhaps with a score or a remark: "W 3-1", "2-1○", "逆転負け", "Won on time".
_RESULT = re.compile(
    rf"(?:\d+{_DASH}\d+\W*?|[^\w\s] ?(?=\w\w\w))?"
    rf"(?:{_MANNER}|(?:pk|ko)(?![a-z]))?(?P<word>[^\W\d_]+|[^\w\s])"
    r"(?: ?(?:[(\[!.。]|[-,:]? ?\d).*| (?:by|on|in|to|with|vs|ot|so)\b.*|[-/](?:wo|ot|so)| &\w)?"
)
_SCORE = r"(\d+(?:\.5)?|1/2|½)"
# A shoot-out is written in brackets, and the game counts as the draw that it was until then.
_SCORELINE = re.compile(rf"(?:\(\d+\) ?)?{_SCORE}{_DASH}{_SCORE}(?: ?\(.*\)| ?(?:aet|ot))?")
_MATCH_SCORE = re.compile(r"([0-3])-([0-3])-[0-3]")  # games won, lost and drawn
_CLOCK = re.compile(r"\d\d?:\d\d")
_LONGEST, _SAMPLED = 60, 50


@lru_cache(maxsize=4096)
def result_word(text: str) -> Result | None:
    match = _RESULT.fullmatch(fold(text[:_LONGEST]).replace("\ufe0f", ""))
    if match is None:
        return None
    with suppress(ShoritsuError):
        if len(games := parse_results(match["word"]).sequence) == 1:
            return Result(games)
    return _WORDS.get(match["word"])


def meanings(
    column: Column, own_words: Mapping[str, Result | None], labelled: bool
) -> dict[str, Result]:
    """The result for each value that has one. A `labelled` column is known to hold results."""
    words = {value: fold(value) for value in column.counts}
    known = {
        word: result_word(word) for value, word in words.items() if not is_aside(column, value)
    }
    if any(
        word[0].isalpha() and word not in "ox" and known[word] in (WIN, LOSS)
        for word in known
        if word
    ):
        known |= dict.fromkeys("ox")  # beside W and L, an X may be anything
    present = set(words.values())
    if "win" in present and not present.isdisjoint(_ENDINGS):
        known |= _ENDINGS | {_ABANDONED: LOSS}
    if labelled and "v" in present and present.isdisjoint("wl"):
        known |= {"v": WIN, "d": LOSS}  # D is otherwise a draw
    if labelled:
        known |= _SYMBOLS | _flags(column, words, known)
    known |= {**_stated_in(column.name), **own_words}
    words |= {"": ""} if labelled else {}
    return {value: result for value, word in words.items() if (result := known.get(word))}


def _flags(
    column: Column, words: dict[str, str], known: dict[str, Result | None]
) -> dict[str, Result]:
    """The meanings of a column's one kind of flag. `N` or `0` has none beside W and L."""
    numbers = {word: figure for word in words.values() if (figure := number(word)) is not None}
    # Any other number, as in 3/1/0 or 0/1/2, leaves the meaning of 1 and 0 in doubt.
    scale = next((one for one in (_POINTS, _SIGNS) if {*numbers.values()} <= one.keys()), None)
    figures = {word: scale[figure] for word, figure in numbers.items() if scale}
    rows = [(word, column.counts[value]) for value, word in words.items() if not is_unplayed(word)]
    kind = max((*_FLAGS, figures), key=lambda kind: sum(n for word, n in rows if word in kind))
    own = {word: kind[word] for word, _ in rows if word in kind}
    others = {
        word: count for word, count in rows if word not in own and known.get(word) is not DRAW
    }
    if "t" in own and "f" not in own:  # it is a tie
        del own["t"]
    outnumber = sum(n for word, n in rows if word in own) > sum(
        n for word, n in others.items() if known.get(word)
    )
    return own if not others or (outnumber and {WIN, LOSS} <= {*own.values()}) else {}


def is_a_code(text: str) -> bool:
    """Whether it is surely some result, like `N`, `E` or `0`, and not a note."""
    word = fold(text)
    flag = any(word in kind for kind in _FLAGS) or number(word) in {*_POINTS, *_SIGNS}
    return flag or (len(word) == 1 and word.isascii() and word.isalpha())


def is_aside(column: Column, value: str) -> bool:
    """Whether it is no result: a summary's lone `Wins`, or a fixture's `19:00` beside `2-1`."""
    if _CLOCK.fullmatch(value):
        return any(":" not in one and scoreline(one) for one in islice(column.counts, _SAMPLED))
    return column.counts[value] == 1 and value.lower() in _TALLY_LABELS


def _stated_in(header: str) -> dict[str, Result]:
    """The key that a header such as `Result (0=win, 1=loss)` gives to its own numbers."""
    pairs = [sorted(match.groups()) for match in _KEY_ENTRY.finditer(fold(header))]
    return {
        code: result for code, word in pairs if code[-1].isdigit() and (result := result_word(word))
    }


@lru_cache(maxsize=4096)
def is_unplayed(text: str) -> bool:
    """Whether the cell is blank, or says in some way that there is no result."""
    return (
        text in (UNCALCULATED, *DAY_ZERO)
        or is_missing(text)
        or bool(_UNPLAYED.fullmatch(fold(text)))
        or (why_unplayed(text) is not None and result_word(text) is None)
    )


def scoreline(text: str) -> Result | None:
    """The result of `3-1` or `1/2-1/2`, for the side whose score comes first."""
    scores = scores_in(text)
    return compare(*scores) if scores else None


def scorelines(column: Column) -> dict[str, Result]:
    lines = (value for value in column.counts if not is_aside(column, value))
    return {value: result for value in lines if (result := scoreline(value))}


def scores_in(text: str) -> tuple[float, float] | None:
    match = _SCORELINE.fullmatch(fold(text).replace("⁄", "/")) or _MATCH_SCORE.fullmatch(text)
    if match is None:
        return None
    own, other = (0.5 if one == "1/2" else number(one) or 0 for one in match.groups())
    return own, other


def is_chess_notation(column: Column, *, by_colour: bool = False) -> bool:
    return are_chess_scores({*filter(None, map(scores_in, column.counts))}, by_colour=by_colour)


def are_chess_scores(scores: Collection[object], *, by_colour: bool) -> bool:
    """Whether each is of one game that is worth one point.

    0-0 is a draw in football. It is a double forfeit only beside a ½, or between White and Black.
    """
    void = {(0, 0)} if by_colour or (0.5, 0.5) in scores else set()
    return bool(played := {*scores} - void) and played <= {(1, 0), (0, 1), (0.5, 0.5)}


def compare(own: float | None, other: float | None) -> Result | None:
    if own is None or other is None:
        return None
    return DRAW if own == other else WIN if own > other else LOSS


@dataclass(frozen=True)
class SideWords:
    """The words for two opposite sides, as patterns that each start with the usual name."""

    first: str
    second: str
    meaningful: bool = True  # whether it can matter which side a player had

    def headers(self, subject: str) -> tuple[str, str]:
        """Patterns for the two headers about a subject, such as `home_score` and `score2`."""
        around = f"(?:{subject}|{NAME}|の){{0,4}}"
        first, second = (f"(?=.){around}(?:{side}){around}" for side in (self.first, self.second))
        return first, second

    def result_for_first(self, winner: str) -> Result | None:
        """What a cell such as `black`, `B+R` or `先手勝ち` means for the first side."""
        for side, result in ((self.first, WIN), (self.second, LOSS)):
            if re.fullmatch(f"(?:(?:{NAME})[ _]?)?(?:{side}){_WON}", fold(winner)):
                return result
        return None

    def names(self, first_header: str, second_header: str) -> tuple[str | None, str | None]:
        """What to call each side, in the headers' own words where they spell it out."""
        if not self.meaningful:
            return None, None
        return _name(self.first, first_header), _name(self.second, second_header)


def _any_spelling(side: str, *others: str) -> str:
    return "|".join([side, *names.SIDES[side], *others])


COLOURS = SideWords(_any_spelling("white"), _any_spelling("black"))
TURNS = SideWords(_any_spelling("first", "下手"), _any_spelling("second", "上手"))
HOME_AND_AWAY = SideWords(_any_spelling("home"), _any_spelling("away"))
NUMBERED = SideWords("1|one|a|left", "2|two|b|right", meaningful=False)
REPEATED = SideWords("", "2", meaningful=False)  # the same header twice
DECIDED = SideWords(
    "winner|winning|win|w|勝者|勝ち|勝利", "loser|losing|lose|l|敗者|負け|敗戦", False
)
SIDES = (
    COLOURS,
    TURNS,
    HOME_AND_AWAY,
    SideWords("blue|青|b", "red|赤|r"),
    SideWords("east|東", "west|西"),
)
PARTIES = SideWords(
    "me|my|our|us|own|self|you|tm|自分?|味方|",
    "opponents?|opp|enemy|their|them|vs|(?:対戦|対局)?相手|敵",
)
OPPONENT_HEADER = PARTIES.headers("against|id")[1] + "|against"
SIDE_HEADER = (
    r"(?:my|player|user|自分の?)?(?:side|colou?r|手番|色|先後|先[攻手行](?:or)?後[攻手])"
    r"|first(?:or)?second|home(?:or)?away|ha|play(?:or)?draw|playedas|攻守"
)


def _name(side: str, header: str) -> str:
    spelt_out = [word for word in re.findall(side, fold(header)) if len(word.encode()) > 1]
    return str(spelt_out[0]) if spelt_out else side.partition("|")[0]
