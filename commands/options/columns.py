"""Names for a record's columns and their values, and how a typed name finds its column."""

from collections.abc import Sequence
from datetime import date
from functools import lru_cache

from commands.kit import N_, Language, language_for
from commands.kit.language import LANGUAGE_CODES
from commands.wording.phrases import shortened
from core.analysis.features import ValueRange
from core.analysis.habits import GAME_OF_SESSION, HOUR, PREVIOUS, WEEKDAY
from core.games.details import Field
from core.games.roles import find_detail
from core.parsing.names import find_name

_DAYS_SHOWN = 90  # a longer bin goes by its months, which leaves a picture room for it
_FIELD_WORDS: dict[str, str] = {
    Field.SIDE: N_("side"),
    Field.HALF: N_("half"),
    Field.SEASON: N_("season"),
    Field.MONTH: N_("month"),
    Field.WEEK: N_("week"),
    Field.DAY: N_("day"),
    Field.TAG: N_("tag"),
    Field.OPPONENT: N_("opponent"),
    Field.DATE: N_("date"),
    Field.RATING: N_("rating"),
    Field.OPPONENT_RATING: N_("opponent rating"),
    Field.RATING_GAP: N_("rating gap"),
    Field.RESULT: N_("result"),
    Field.PLAYER: N_("player"),
    Field.OPPONENT_SIDE: N_("opponent side"),
    Field.SCORE: N_("score"),
    Field.OPPONENT_SCORE: N_("opponent score"),
    Field.NEUTRAL: N_("neutral"),
    Field.PARTNER: N_("partner"),
    Field.OPPONENT_PARTNER: N_("opponent partner"),
    PREVIOUS: N_("previous"),
    HOUR: N_("hour"),
    WEEKDAY: N_("weekday"),
    GAME_OF_SESSION: N_("game of session"),
}
_MADE_UP = N_("Round"), N_("Game")  # the details that a table gets by being rewritten
_OTHER_WORDS: dict[str, str] = {
    Field.SIDE: "sides colour color 先後 先手後手 先攻後攻",
    Field.HALF: "halves 前半後半 前後半",
    Field.SEASON: "seasons",
    Field.MONTH: "months 月別",
    Field.WEEK: "weeks 週別",
    Field.DAY: "days 日別",
    Field.OPPONENT_RATING: "相手レート",
    Field.RATING: "レート",
    Field.TAG: "tags",
    Field.OPPONENT: "opponents 相手",
    Field.RESULT: "勝敗",
    PREVIOUS: "previousresult previousgame tilt 直前 前の試合 前の結果 前回 ティルト",
    HOUR: "hours timeofday 時間 時刻 時間帯別",
    WEEKDAY: "weekdays dayofweek 曜日別",
    GAME_OF_SESSION: "gameofsitting gameinsession 何試合目 連戦",
}


def field_word(_: Language, name: str) -> str:
    """What to call a column of a saved record. An imported one keeps its header."""
    word = name if name in _MADE_UP else _FIELD_WORDS.get(name)
    return _(word) if word else name


@lru_cache(maxsize=256)
def find_field(typed: str) -> str | None:
    """The field that has this name in any language."""
    for name, word in _FIELD_WORDS.items():
        words = [language_for(code)(word) for code in LANGUAGE_CODES]
        if find_name(typed, [*words, *_OTHER_WORDS.get(name, "").split()]):
            return str(name)
    return None


def find_column(typed: str, names: Sequence[str]) -> str | None:
    """Among a record's columns. The last try is for a header that a field had taken."""
    made_up = (
        one for one in _MADE_UP for code in LANGUAGE_CODES if language_for(code)(one) == typed
    )
    tries = typed, find_field(typed), typed + "_", *made_up
    return next(filter(None, (find_detail(one, names) for one in tries if one)), None)


def value_text(_: Language, value: str | ValueRange | None, most: int) -> str:
    """A value of a column, a bin of its values, or the lack of one."""
    if value is None:
        return _("(blank)")
    if isinstance(value, str):
        return shortened(value, most)
    first, last = value
    if isinstance(first, date) and isinstance(last, date) and (last - first).days > _DAYS_SHOWN:
        low, high = (end.isoformat().rpartition("-")[0] for end in (first, last))
        return _("{low} to {high}", low=low, high=high)
    for digits in range(3, 13):  # as few as tell the two ends apart
        low, high = (_end_text(end, digits) for end in value)
        if low != high:
            return _("{low} to {high}", low=low, high=high)
    return low


def value_data(value: str | ValueRange | None) -> object:
    if isinstance(value, ValueRange):
        return [end.isoformat() if isinstance(end, date) else end for end in value]
    return value


def _end_text(end: float | date, digits: int) -> str:
    if isinstance(end, date):
        return end.isoformat()
    whole = 10 ** (digits - 1) <= abs(end) < 1e12
    # Without a separator up to 9999, as these are often years or ratings.
    text = f"{end:{',' * (abs(end) >= 10_000)}.0f}" if whole else f"{end:.{digits}g}"
    return text.replace("-", "−")
