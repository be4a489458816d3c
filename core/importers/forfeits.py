"""The words by which a file says that a pairing was settled without a game."""

import re
from dataclasses import replace

from core.games.model import Game
from core.importers.reading import SkipReason
from core.models import Result
from core.parsing.text import fold

WHY_UNPLAYED = "why unplayed"  # a detail of a pairing that was no game, and is never saved
AWARD = "award"  # and the `Result` that such a pairing was given, if its file says

_LONGEST = 60
_BYE = re.compile(
    r"\W*(?:(?:half|full|zero)[- ]point )?"
    r"(?:bye|spielfrei|freilos|exempt|(?:not |un)paired|no opponent"
    r"|不戦勝|休み|抜け番|空き番)[\W\d]*"
)
_NEVER_PLAYED = re.compile(
    r"\b(?:walk[- ]?over|w/o|w\.o|no[- ]?show|kampflos)\b|不戦|^wo$|[-/]wo$"
    r"|^(?:\+ ?[-/:]? ?-|- ?[-/:]? ?\+|- ?/ ?-)$"
)
# Online, these are also how a game that was played ends, but losing on time always is.
_GIVEN_UP = re.compile(
    r"(?<!time )(?<![a-z])(?:forfeit(?:ed)?|ff|dq|dsq|disqualif[a-z]+"
    r"|by default|defaulted)(?![a-z])"
    r"|^[01]f? ?[-:] ?[01] ?f$|^[01]f ?[-:] ?[01]$|(?<!途中)棄権|失格|没収"
)
_AWARDS = {
    Result.DRAW: re.compile(r"^- ?/? ?-$|^0f? ?[-:] ?0 ?f?$|double|両者"),
    Result.WIN: re.compile(r"^\+|^1f? ?[-:] ?0|^0 ?- ?-1|□|勝"),
    Result.LOSS: re.compile(r"\+$|^0f? ?[-:] ?1|^-1|■|[敗負]"),
}


def is_bye(name: str) -> bool:
    return len(name) <= _LONGEST and _BYE.fullmatch(fold(name)) is not None


def why_unplayed(text: str, *, surely: bool = False) -> SkipReason | None:
    """What a result or a status says. `surely` leaves out words that may also end a real game."""
    words = fold(text[:_LONGEST])
    if _NEVER_PLAYED.search(words) or (not surely and _GIVEN_UP.search(words)):
        return SkipReason.FORFEIT
    return SkipReason.BYE if _BYE.fullmatch(words) or "(bye)" in words else None


def awarded(text: str) -> Result | None:
    """How a forfeit went for the first side, if its result says. A draw is a forfeit by both."""
    return next((result for result, words in _AWARDS.items() if words.search(fold(text))), None)


def with_its_award(game: Game) -> Game:
    """For a tournament, which scores a forfeit."""
    return replace(game, result=Result(game[AWARD])) if game[AWARD] else game


def why_no_result(game: Game) -> SkipReason:
    return SkipReason(game[WHY_UNPLAYED] or SkipReason.NO_RESULT)
