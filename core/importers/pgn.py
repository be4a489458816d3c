"""Reads chess games in Portable Game Notation. Moves tell games apart, and are never played."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, date, datetime

from core.games.details import Field
from core.games.model import Game, changed
from core.importers.forfeits import AWARD, WHY_UNPLAYED, awarded, is_bye, why_unplayed
from core.importers.headers import between, fingerprint, first_date, known, rating_of
from core.importers.reading import SkipReason
from core.models import Result
from core.parsing.dates import YEARS

_Tags = dict[str, str]

_SIDES = ("white", "black")
_RESULTS = {
    **dict.fromkeys(["1-0", "1:0", "+/-", "+--", "+:-"], Result.WIN),
    **dict.fromkeys(["0-1", "0:1", "-/+", "--+", "-:+"], Result.LOSS),
    **dict.fromkeys(["1/2-1/2", "1/2", "½-½", "½:½", "0.5-0.5"], Result.DRAW),
}
_EXTRAS = ("Event", "TimeControl", "Opening", "ECO", "Termination", "Variant")
# Tags that tell two games apart, and that no export option or annotator changes.
_IDENTIFYING = (
    *("Event", "Site", "Date", "Round", "White", "Black", "WhiteElo", "BlackElo", "FEN", "Link"),
    *("UTCDate", "UTCTime", "Time", "StartTime", "EndTime"),
)
# Each site's classes, by the seconds that 40 moves must reach.
_TIME_CLASSES = {
    "lichess.org": {1500: "Classical", 480: "Rapid", 180: "Blitz", 30: "Bullet", 0: "UltraBullet"},
    "chess.com": {600: "Rapid", 180: "Blitz", 0: "Bullet"},
}

# In a table's cell, a game's quotes are doubled or its tags do not have lines of their own.
_PLAIN_TAG = r'\[(?:Event|White|Black|Result) +"[^"\n]*" *\]'
_SIGN = re.compile(rf"\A\s*{_PLAIN_TAG}|^[ \t]*{_PLAIN_TAG}[ \t]*$", re.MULTILINE)
_TOKEN = re.compile(
    r"""
      \[[ ]*(\w+)[ \t]*"(.*?)(?:(?<!\\)"[ ]*\]|"\]$  # a tag; not all escape their quotes
      |$(?:([^"\[]{1,500})"\])?)\s*  # or close them in the same line
    | \{[^{}]*\}
    | \{(?s:.*?)(?:\}|^(?=\[\w+[ ]")|\Z)  # a comment left open must not swallow the next game
    | (?:;|^%).*
    | ([^\[{;%]+)  # movetext
    """,
    re.MULTILINE | re.VERBOSE,
)
_ESCAPE = re.compile(r"\\(.)")
_BRACKET = re.compile(r"([()])")
_MARKER = re.compile(r"(1-0|0-1|1/2-1/2|½-½|\*)")
_MOVE = re.compile(r"[A-Za-z][a-hx@1-8]{0,4}[1-8]|O-O(?:-O)?")
_CLOCK = re.compile(r"(\d{1,6})(?:\+(\d{1,4}))?")
# Only addresses known to name one game: a Site is as often a home page or a tournament's.
_GAME_ADDRESS = re.compile(
    r"(lichess)\.org/(?:game/)?(?!analysis|training|practice)(\w{8})(?:\w{4})?(?:/white|/black|#|$)"
    r"|(chess)\.com/(?:analysis/)?(?:game/live|live/game|game)/(\d+)"
    r"|(chess)\.com/(?:analysis/)?(?:game/)?(daily)/(?:game/)?(\d+)"
)


def is_pgn(text: str) -> bool:
    return _SIGN.search(text) is not None


def read_pgn(text: str, places: Iterator[int]) -> Iterator[Game]:
    for tags, movetext in _sections(text):
        (moves, marker), *further = _main_lines(movetext)
        yield _game(next(places), tags, moves, marker)
        for more_moves, more_marker in further:
            if more_moves == moves:
                yield _game(next(places), tags, moves, marker)
            else:  # a game that has lost its tags, so nobody can claim it
                yield Game(_RESULTS.get(more_marker), place=next(places))


def _sections(text: str) -> Iterator[tuple[_Tags, str]]:
    """Each block of tags, and the movetext after it without its comments."""
    tags: _Tags = {}
    movetext: list[str] = []
    for token in _TOKEN.finditer(text):
        name, value, further_lines, moves = token.groups()
        if name:
            if movetext or (name in ("Event", "White") and name in tags and "White" in tags):
                yield tags, " ".join(movetext)
                tags, movetext = {}, []
            value += further_lines or ""
            tags[name] = _ESCAPE.sub(r"\1", value) if "\\" in value else value
        elif moves and tags and not moves.isspace():
            movetext.append(moves)
    if tags:
        yield tags, " ".join(movetext)


def _main_lines(movetext: str) -> list[tuple[str, str]]:
    """The bare moves up to each result marker, with the marker. There is rarely a second."""
    depth, outside = 0, []
    for part in _BRACKET.split(movetext.replace("0-0-0", "O-O-O").replace("0-0", "O-O")):
        if part in ("(", ")"):
            depth = max(depth + (1 if part == "(" else -1), 0)
        elif not depth:
            outside.append(part)
    first, *rest = _MARKER.split(" ".join(outside))
    lines = [(" ".join(_MOVE.findall(first)), rest[0] if rest else "")]
    for text, marker in zip(rest[1::2], rest[2::2], strict=False):
        if moves := _MOVE.findall(text):
            lines.append((" ".join(moves), marker))
    return lines


def _game(place: int, tags: _Tags, moves: str, marker: str) -> Game:
    names = known(tags, ("White", "Black"))
    white, black = (names.get("White", ""), names.get("Black", "")) if names else _SIDES
    result = _RESULTS.get(tags.get("Result", "").replace(" ", "")) or _RESULTS.get(marker)
    if moves in ("", "O-O") and (reason := _why_unplayed(tags)):  # 0-0 looks like castling
        white, black = ("" if is_bye(name) else name for name in (white, black))
        details = {Field.PLAYER: white, Field.OPPONENT: black, WHY_UNPLAYED: reason.value}
        if reason is SkipReason.FORFEIT and (award := awarded(tags.get("Result", marker))):
            details[AWARD] = award.value
        return Game(None, _played(tags), details, place=place)
    extras = known(tags, _EXTRAS)
    if "Termination" in extras:  # chess.com's "alice won on time" would give the result away
        extras["Termination"] = extras["Termination"].rpartition(" won ")[2].lstrip("- ")
    ratings = rating_of(tags.get("WhiteElo", "")), rating_of(tags.get("BlackElo", ""))
    details = between((white, black), _SIDES, ratings)
    details[Field.TAG] = _time_class(tags) or extras.get("Event", "")
    identity = _identity(tags, moves, result)
    return Game(result, _played(tags), changed(details, extras), identity, place)


def _why_unplayed(tags: _Tags) -> SkipReason | None:
    """For a game without moves, which may also be one whose moves nobody kept."""
    if is_bye(tags.get("White", "")) or is_bye(tags.get("Black", "")):
        return SkipReason.BYE
    result, ending = tags.get("Result", "").replace(" ", ""), tags.get("Termination", "")
    if result == "0-0" or ending.lower() == "unplayed":
        return SkipReason.FORFEIT
    return why_unplayed(ending) or why_unplayed(result)


def _played(tags: _Tags) -> date | None:
    utc_day, utc_time = tags.get("UTCDate", ""), tags.get("UTCTime", "")
    if utc_time:
        with suppress(ValueError):  # the usual case, and many times faster than `first_date`
            moment = datetime.fromisoformat(f"{utc_day.replace('.', '-')} {utc_time}")
            if moment.year in YEARS:
                return moment.replace(tzinfo=UTC)

    day, zone = tags.get("Date", ""), tags.get("Timezone", "")
    end_day = tags.get("EndDate", day)
    moments = [
        (utc_day or day, utc_time, "UTC"),
        (day, tags.get("StartTime") or tags.get("Time", ""), zone),
        (end_day, tags.get("EndTime", ""), zone),
    ]
    timed = [" ".join(moment) for moment in moments if moment[1]]
    return first_date([*timed, day, utc_day, end_day])


def _time_class(tags: _Tags) -> str | None:
    site, control = tags.get("Site", "").lower(), tags.get("TimeControl", "")
    classes = next((classes for name, classes in _TIME_CLASSES.items() if name in site), None)
    if classes is None:
        return None
    if clock := _CLOCK.fullmatch(control):
        seconds = int(clock[1]) + 40 * int(clock[2] or 0)
        return next(name for least, name in classes.items() if seconds >= least)
    return "Daily" if control.startswith("1/") else None


def _identity(tags: _Tags, moves: str, result: Result | None) -> str | None:
    if address := _GAME_ADDRESS.search(tags.get("Link") or tags.get("Site", "")):
        return ":".join(filter(None, address.groups()))
    if not moves:  # two forfeits may look alike and both be real
        return None
    return fingerprint(moves, result or "", *[tags.get(name, "") for name in _IDENTIFYING])
