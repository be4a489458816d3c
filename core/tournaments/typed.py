"""Reads a tournament as people type it: its entrants, format, points and supposed results."""

import re
from collections.abc import Sequence

from core.errors import ShoritsuError
from core.limits import MAX_SUPPOSED
from core.models import Result
from core.parsing.names import MENTION, NO_NAMESAKES
from core.parsing.notation import plain_dashes
from core.parsing.text import fold, tidy, unpunctuated, visible
from core.players.model import find_among
from core.tournaments.model import NOBODY, Ending, Played, Points, Tournament, TournamentFormat
from core.tournaments.schedule import Schedule

_FORMATS = {
    TournamentFormat.DOUBLE_ROUND_ROBIN: (
        "double(?:roundrobin|rr)|drr|homeandaway|ホームアンドアウェ[イー]|"
        "(?:ダブル|[2二][回重]戦?)(?:総当た?り戦?|リーグ戦?|ラウンドロビン)"
    ),
    TournamentFormat.ROUND_ROBIN: (
        "(?:single)?roundrobin|rr|league|allplayall|(?:1回戦?)?総当た?り戦?|リーグ戦?|ラウンドロビン"
    ),
    TournamentFormat.KNOCKOUT: (
        "knockout|ko|cup|bracket|(?:single)?elim(?:ination)?|"
        "トーナメント戦?|勝ち抜き戦?|ノックアウト|シングルエリミネーション"
    ),
}
_UNSUPPORTED = re.compile(
    "swiss|fide|dutch|(?:double|2)(?:elim|ko|knock)|^de$|スイス|すいす|ダブル?[エイ]リ|敗者復活"
)
_BYES = {"bye", "-", "不戦勝", "不戦", "シード"}
_THOUSANDS = r"(?<=(?<![-–\d])\d)[,，]\d{3}(?!\d)"  # as in 1,950, but not in 28-0,100-50
_SEPARATOR = rf"(?!{_THOUSANDS})[,，、､;；\r\n]| vs\.? "
_ITEM = re.compile(rf'\s*+(?:"([^"]+)" *|((?:(?!{_SEPARATOR}).)*))(?:{_SEPARATOR}|$)')
_AFTER_A_FIGURE = re.compile(r"(?<=[\d)）敗分>]) (?=<@|(?![Rr]\d)[^\W\d])|(?<=\d{3}) (?=\d)")
_SUPPOSITION = re.compile(
    rf"((?:{MENTION.pattern}|[^>＞=＝])+?)(?P<how>[>＞=＝]| beats )(?P<other>.+)"
)
_FIGURE = r"(\d{1,2}(?:\.\d{1,2})?|100)"


def read_list(typed: str) -> list[str]:
    """Quotation marks keep a comma in a name. Spaces part a list that has nothing else to.

    That is how a pasted column arrives, as Discord turns its line breaks into spaces.
    """
    items = [visible(quoted or bare) for quoted, bare in _ITEM.findall(typed)]
    if len(items := [*filter(None, items)]) != 1:
        return items
    return _AFTER_A_FIGURE.split(items[0]) if re.search(r"\d", items[0]) else items[0].split()


def without_byes(items: Sequence[str]) -> tuple[list[str], tuple[int, ...]]:
    """The entrants, and their bracket if it was typed in full."""
    names = [item for item in items if fold(item) not in _BYES]
    if len(names) == len(items):
        return names, ()
    if len(items).bit_count() > 1 or len(items) > 2 * len(names):
        raise ShoritsuError(
            "With its byes, that bracket has {count:,} lines.",
            "Fill it to 4, 8, 16 or so on, with at most half as byes, or leave the byes to me.",
            count=len(items),
        )
    numbers = iter(range(len(names)))
    return names, tuple(NOBODY if fold(item) in _BYES else next(numbers) for item in items)


def read_format(typed: str) -> TournamentFormat:
    word = unpunctuated(typed)
    if _UNSUPPORTED.search(word):
        raise ShoritsuError(
            "Swiss pairing under FIDE's rules and double elimination are not supported.",
            "Set {option[format]} to knockout, round_robin or double_round_robin.",
        )
    for kind, words in _FORMATS.items():
        if re.fullmatch(f"(?:{words})(?:方?式)?", word):
            return kind
    raise ShoritsuError(
        "I don't know the format {text}.",
        "Set {option[format]} to knockout, round_robin or double_round_robin.",
        text=tidy(typed),
    )


def read_points(typed: str) -> Points:
    text = re.sub(
        r"(?<!\d)\.5", "0.5", plain_dashes(typed.replace("½", ".5").replace("1/2-", ".5-"))
    )
    if match := re.fullmatch("[-/,、:・ ]+".join([_FIGURE] * 3), text):
        points = Points(*map(float, match.groups()))
        if points.win >= points.draw >= points.loss != points.win:
            return points
    raise ShoritsuError(
        "I can't read {text} as points.",
        "Give those for a win, a draw and a loss, from most to least, as in 3-1-0 or 1-0.5-0.",
        text=tidy(typed),
    )


def read_suppositions(tournament: Tournament, typed: str) -> Tournament:
    """Add results such as `Aki>Ben, Cy=Di`."""
    names = tournament.entrants
    for item in (visible(quoted or bare) for quoted, bare in _ITEM.findall(typed)):
        if match := _SUPPOSITION.fullmatch(item):
            pair = (
                find_among(tidy(one), dict.fromkeys(names, 1), NO_NAMESAKES)
                for one in match.group(1, "other")
            )
            result = Result.DRAW if fold(match["how"]) == "=" else Result.WIN
            first, second = map(names.index, pair)
            tournament = supposing(tournament, first, second, result)
        elif item:
            raise ShoritsuError(
                "I can't read {text} as a result.",
                "Write Aki>Ben for a win, or Aki=Ben for a draw, with commas between results.",
                text=item,
            )
    return tournament


def supposing(tournament: Tournament, first: int, second: int, result: Result) -> Tournament:
    if len(tournament.supposed) >= MAX_SUPPOSED:
        raise ShoritsuError(
            "I can suppose up to {limit} results at once.",
            "Put those that have been played in a table, and attach it in {option[file]}.",
            limit=MAX_SUPPOSED,
        )
    if result is Result.DRAW and not tournament.has_draws:
        raise ShoritsuError("A draw is replayed here, so it settles nothing.", "Name a winner.")
    supposed = tournament.plus(Played(first, second, result, Ending.SUPPOSED))
    if len(tournament.results) in Schedule(supposed).unused:
        raise ShoritsuError(
            "{a} and {b} have no game to come.",
            "In a knockout, first give the results by which they would meet.",
            a=tournament.entrants[first],
            b=tournament.entrants[second],
        )
    return supposed
