"""Reads results as people type them: `28-3-2`, `28W 3L`, `28勝0敗`, `WWLW`, `○○●△`."""

import re
from collections.abc import Iterable

from core.errors import ShoritsuError, SlashedCountsError, UnreadableResultsError, count_too_large
from core.limits import MAX_COUNT, MAX_GAMES_PER_RECORD, MAX_NAME_LENGTH
from core.models import History, Result, Tally
from core.parsing.text import fold, tidy

_WORDS = {
    Result.WIN: "w win wins won 勝 勝ち 勝利 かち 白星",
    Result.LOSS: "l loss losses lose loses lost 敗 負 負け 敗け 敗北 まけ 黒星",
    Result.DRAW: "d t draw draws drawn drew tie ties tied 分 分け 引 引分 引分け 引き分け ひきわけ",
}
_MARKS = {Result.WIN: "o ○ 〇 ◯ ⚪ ⭕", Result.LOSS: "x ● ⚫ × ✕ ✖ ❌", Result.DRAW: "△"}
_WORD_RESULTS = {word: result for result, words in _WORDS.items() for word in words.split()}
_MARK_RESULTS = {mark: result for result, marks in _MARKS.items() for mark in marks.split()}
_RESULTS = _WORD_RESULTS | _MARK_RESULTS
_CHESS_SIGNS = {"+": Result.WIN, "-": Result.LOSS, "=": Result.DRAW}

# A Japanese keyboard gives ー for the hyphen key, and phones swap in typographic dashes.
_PLAIN = str.maketrans(dict.fromkeys("‐‒–—―−ー─", "-") | {"\ufe0f": "", "\ufe0e": ""})


def _any_of(words: Iterable[str]) -> str:
    return "|".join(sorted(words, key=len, reverse=True))


_NUMBER = r"(?:\d{1,3}(?:,\d{3})+|\d+)(?!\d)"
_WORD = rf"(?:{_any_of(_WORD_RESULTS)})(?![a-z])"
_GAP = r"[-\s,;/|>→、。・\"'「」]*+"
_JOIN = rf"{_GAP}(?:and\b{_GAP})?"
_DASH = r"(?: ?(?:[-:対]|to) ?| )"

_DASHED = re.compile(rf"({_NUMBER}){_DASH}({_NUMBER})(?:{_DASH}({_NUMBER}))?")
_SLASHED = re.compile(rf"({_NUMBER}) ?/ ?({_NUMBER})")
_COUNTER = "(?:回|件|人|名|個|戦|試合|局)?"
_OUT_OF = (
    re.compile(rf"(?P<part>{_NUMBER}) ?(?:wins? )?(?:out )?of ?(?P<whole>{_NUMBER})(?: games)?$"),
    re.compile(
        rf"(?P<whole>{_NUMBER}) ?{_COUNTER}(?:中|のうち) ?(?P<part>{_NUMBER}){_COUNTER}勝?$"
    ),
)
_YEARS = re.compile(r"((?:19|20)\d\d)-((?:19|20)?\d\d)")
_IN_A_ROW = re.compile(rf"({_NUMBER}) ?連(勝|敗)中?")
_STATED_TOTAL = re.compile(rf"({_NUMBER}) ?(?:戦|試合|局|games?:?){_GAP}")
_LABELLED_COUNTS = (
    re.compile(rf"(?P<count>{_NUMBER}) ?(?P<label>{_WORD}){_JOIN}"),
    re.compile(rf"(?P<label>{_WORD}) ?[:=]? ?(?P<count>{_NUMBER}){_JOIN}"),
    re.compile(rf"(?P<label>[-+=])(?P<count>{_NUMBER}) ?"),
)
# Latin letters count only as a whole word or a whole run, so that "wind" and "owl" stay names.
_GAME = re.compile(
    rf"{_GAP}(?:(?P<run>[wldt]+|[ox]+)(?![a-z])"
    rf"|(?P<one>(?:{_any_of(word for word in _RESULTS if word.isascii())})(?![a-z])"
    rf"|{_any_of(word for word in _RESULTS if not word.isascii())})){_GAP}"
)
_HEADS, _TAILS = re.compile("heads?|h|表|おもて"), re.compile("tails?|t|裏|うら")
_TOSS = re.compile(f"{_HEADS.pattern}|{_TAILS.pattern}")


def parse_results(typed: str) -> History:
    """Read a tally or a sequence of games.

    Raises `UnreadableResultsError` for text in no notation, and a more specific error for
    text that is plainly meant as results but has no single reading.
    """
    text = plain_dashes(typed).replace("無敗", "0敗")
    if match := _DASHED.fullmatch(text):
        return History(Tally(*(_count(digits) for digits in match.groups("0"))))
    if match := _SLASHED.fullmatch(text):
        raise SlashedCountsError(first=_count(match[1]), second=_count(match[2]))
    if match := _OUT_OF[0].match(text) or _OUT_OF[1].match(text):
        return History(_out_of(_count(match["part"]), _count(match["whole"])))
    if (match := _IN_A_ROW.fullmatch(text)) and 0 < _count(match[1]) <= MAX_GAMES_PER_RECORD:
        return History(sequence=_RESULTS[match[2]].value * _count(match[1]))
    if tally := _labelled_tally(text):
        return History(tally)
    return History(sequence=_sequence(text))


def is_out_of(typed: str) -> bool:
    """Whether it ends as `120 of 2400` does, which is how rates outside games are written."""
    return any(pattern.search(fold(typed)) for pattern in _OUT_OF)


def is_a_season(typed: str) -> bool:
    """Whether it is a year and the next, as `2024-25` is, which also reads as a score."""
    years = _YEARS.fullmatch(plain_dashes(typed))
    return years is not None and str(int(years[1]) + 1).endswith(years[2])


def may_name_a_record(typed: str) -> bool:
    """Whether these results must give way to a saved record that has them as its name."""
    return is_out_of(typed) or is_a_season(typed)


def split_slashed(typed: str) -> tuple[str, int, int] | None:
    """The name, which may be blank, and the two counts of `old page 120/2400`."""
    text = tidy(typed)
    for start in (0, *(space.end() for space in re.finditer(" ", text[:MAX_NAME_LENGTH]))):
        if match := _SLASHED.fullmatch(fold(text[start:])):
            return text[:start], _count(match[1]), _count(match[2])
    return None


def tosses_in(typed: str) -> History | None:
    """`HHTH`, `表表裏` or `7H 3T`, with heads as wins. None for any other text.

    It is not part of `parse_results`, where T is a tie, and a file's H is more often home.
    """
    text = fold(typed).replace("回", "")
    rest, tosses = _TOSS.subn("", text)
    if not tosses or any(map(str.isalpha, rest)):
        return None
    try:
        return parse_results(_TAILS.sub("l", _HEADS.sub("w", text)))
    except ShoritsuError:
        return None


def plain_dashes(typed: str) -> str:
    """Folded, with a hyphen for every kind of dash."""
    return fold(typed).translate(_PLAIN)


def _count(digits: str) -> int:
    count = float(digits.replace(",", ""))  # int() refuses very long numbers
    if count > MAX_COUNT:
        raise count_too_large()
    return int(count)


def _out_of(part: int, whole: int) -> Tally:
    if part > whole:
        raise ShoritsuError(
            "{part:,} is more than the total of {whole:,}.",
            "Write the count and its total as in 120 of 2400.",
            part=part,
            whole=whole,
        )
    return Tally(part, whole - part)


def _scan(pattern: re.Pattern[str], text: str) -> tuple[list[re.Match[str]], str]:
    """Match back to back from the start. Returns the matches and what is left."""
    matches, position = [], 0
    while match := pattern.match(text, position):
        matches.append(match)
        position = match.end()
    return matches, text[position:]


def _labelled_tally(text: str) -> Tally | None:
    total = _STATED_TOTAL.match(text)
    for pattern in _LABELLED_COUNTS:
        parts, rest = _scan(pattern, text[total.end() :] if total else text)
        # A lone "-3" is a mistake rather than chess notation for three losses.
        if parts and not rest and parts[0]["label"] not in "-=":
            break
    else:
        return None

    counts: dict[Result, int] = {}
    for part in parts:
        result = _CHESS_SIGNS.get(part["label"]) or _RESULTS[part["label"]]
        if result in counts:
            raise ShoritsuError(
                "{fragment} counts the same result a second time.",
                "Give each total once, as in 28W 3L, or the games in order, as in WWLW.",
                fragment=part[0].strip(),
            )
        counts[result] = _count(part["count"])
    if total and Result.LOSS not in counts:  # 30戦28勝 leaves the losses implied
        counts[Result.LOSS] = max(_count(total[1]) - sum(counts.values()), 0)
    tally = Tally(*(counts.get(result, 0) for result in Result))
    if total and tally.games != _count(total[1]):
        raise ShoritsuError(
            "The results add up to {counted:,}, but the total given is {stated:,}.",
            "Check the numbers, or leave the total out.",
            stated=_count(total[1]),
            counted=tally.games,
        )
    return tally


def _sequence(text: str) -> str:
    games, rest = _scan(_GAME, text)
    if rest or not games:
        raise UnreadableResultsError(fragment=rest)
    return "".join(_RESULTS[word] for game in games for word in game["run"] or [game["one"]])
