"""The two sides of a game, and the words that headers and cells use for them."""

import re
from dataclasses import dataclass

from core.importers.logs.values import LOSS, WIN
from core.models import Result
from core.parsing import names
from core.parsing.text import fold

NAME = "team|player|user|name|fighter|side|neutral|tie|p|チーム|プレ[イー]ヤー?|選手|対局者|名前?"
SCORE = "score|goals?|points?|pts|runs|sets|games|ft|g|得点|点数?|スコア"
RATING = "rating|rate|elo|mmr|pre|before|レート|レーティング"
PARTNER = "partner|teammate|パートナー|ペア|相方"
FIRST_SEAT = f"(?:1|a|one|offen[cs]e|前衛)?(?:{NAME})?"  # what follows the side, in doubles
SECOND_SEAT = f"の?(?:2|b|two|defen[cs]e|後衛|{PARTNER})(?:{NAME})?"

_WON = r"(?: ?(?:team|player|side))?(?:[ _]?(?:wins?|won|victory)|の?勝[ち利]?|\+.*)?"


@dataclass(frozen=True)
class Seats:
    """Each side is a regular expression, whose first choice is the side's usual name."""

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


COLOURS = Seats(_any_spelling("white"), _any_spelling("black"))
TURNS = Seats(_any_spelling("first", "下手"), _any_spelling("second", "上手"))
GROUNDS = Seats(_any_spelling("home"), _any_spelling("away"))
NUMBERED = Seats("1|one|a|left", "2|two|b|right", meaningful=False)
REPEATED = Seats("", "2", meaningful=False)  # the same header twice
DECIDED = Seats("winner|winning|win|w|勝者|勝ち|勝利", "loser|losing|lose|l|敗者|負け|敗戦", False)
SIDES = (COLOURS, TURNS, GROUNDS, Seats("blue|青|b", "red|赤|r"), Seats("east|東", "west|西"))
PARTIES = Seats(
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
