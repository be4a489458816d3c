"""What KIF and CSA records have in common."""

import re
from dataclasses import dataclass, field
from enum import IntEnum

from core.games.details import Field
from core.games.model import Game, changed
from core.importers.headers import between, fingerprint, first_date, known, rating_of
from core.models import OPPOSITE, Result
from core.parsing.names import RETYPED, without_honours
from core.parsing.text import fold, tidy

_EVEN_SIDES = ("先手", "後手")
_HANDICAP_SIDES = ("下手", "上手")
_EXTRAS = ("手合割", "持ち時間", "戦型", "場所")
_AFTER_FIRST_DAY = re.compile("[ ・･、,~～〜]")  # a title match takes two days
_SHOGI_WARS_FILE = re.compile(r"(\w+)-(\w+)-(\d{8}_\d{6})(?!\d)", re.ASCII)
_TRAILING_RATING = re.compile(r"(?<=.)[(（]R?(\d{1,4})[)）]$")


class Side(IntEnum):
    SENTE = 0  # also 下手, who receives a handicap and moves second
    GOTE = 1  # also 上手

    def after(self, moves: int) -> "Side":
        """Whose turn it is, so many moves after this side's."""
        return Side((self + moves) % 2)

    def gets(self, result: Result | None) -> Result | None:
        """What this side's result is for sente."""
        return result if self is Side.SENTE or result is None else OPPOSITE[result]


@dataclass
class Kifu:
    """One game's record. Headers go by their KIF names."""

    headers: dict[str, str] = field(default_factory=dict)
    names: dict[Side, str] = field(default_factory=dict)
    ratings: dict[Side, str] = field(default_factory=dict)
    squares: list[str] = field(default_factory=list)  # where each move lands, such as "76"
    handicap: bool = False

    def game(self, place: int, result: Result | None, file_name: str) -> Game:
        if not any(self.names.values()) and (named := _SHOGI_WARS_FILE.search(file_name)):
            self.names = {Side.SENTE: named[1], Side.GOTE: named[2]}
            self.headers.setdefault("開始日時", named[3])
        sides = _HANDICAP_SIDES if self.handicap else _EVEN_SIDES
        (sente, sente_rating), (gote, gote_rating) = map(self._player, Side)
        if not (sente or gote):
            sente, gote = sides
        dates = [self.headers.get(name, "") for name in ("開始日時", "対局日", "終了日時")]
        played = first_date(dates + [_AFTER_FIRST_DAY.split(text)[0] for text in dates])
        # Every format gives the squares, so a game is known again after it is converted.
        facts = _bare(sente), _bare(gote), str(played), str(result), "".join(self.squares)
        details = between((sente, gote), sides, (sente_rating, gote_rating))
        details[Field.TAG] = tidy(self.headers.get("棋戦", ""))
        identity = fingerprint(*facts) if self.squares else None
        return Game(result, played, changed(details, known(self.headers, _EXTRAS)), identity, place)

    def _player(self, side: Side) -> tuple[str, float | None]:
        name = tidy(self.names.get(side, ""))
        if rated := _TRAILING_RATING.search(name):
            return name[: rated.start()].rstrip(), rating_of(rated[1])
        return name, rating_of(self.ratings.get(side, ""))


def _bare(name: str) -> str:
    """A name as it goes into a game's identity, so unlike `person_key` it can never change."""
    return without_honours(fold(name)).translate(RETYPED).removesuffix(".")
