"""Reads one game as Lichess or lishogi lists it. Both run the server called lila."""

import re
from dataclasses import replace
from datetime import UTC, datetime
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

from core.accounts.finished import (
    PGN_RESULTS,
    Finished,
    from_pgn,
    pgn_tags,
    seat_of,
    seen_by,
    utc_tags,
)
from core.accounts.model import GameSite
from core.games.model import Game
from core.importers.shogi import Kifu, Side
from core.limits import MAX_NAME_LENGTH
from core.models import Result

_Text = Annotated[str, Field(max_length=MAX_NAME_LENGTH)]
_Milliseconds = Annotated[int, Field(gt=10**12, lt=10**13)]
_Side = Literal["white", "black", "sente", "gote"]

_SIDES: dict[GameSite, tuple[_Side, _Side]] = {
    GameSite.LICHESS: ("white", "black"),
    GameSite.LISHOGI: ("sente", "gote"),
}
_UNFINISHED = {"created", "started", "paused"}
_NEVER_PLAYED = {"aborted", "noStart"}  # a tournament gives the second a winner
_MAY_BE_DRAWN = {
    *("draw", "stalemate", "timeout", "outoftime", "cheat", "unknownFinish", "variantEnd"),
    *("insufficientMaterialClaim", "repetition", "impasse27", "specialVariantEnd"),
}
_TERMINATIONS = {
    "outoftime": "Time forfeit",
    "timeout": "Abandoned",
    "cheat": "Rules infraction",
    "unknownFinish": "Unknown",
}
_NAMES = {
    "kingOfTheHill": "King of the Hill",
    "threeCheck": "Three-check",
    "racingKings": "Racing Kings",
    "fromPosition": "From Position",
    "ultraBullet": "UltraBullet",
    "realTime": "Real-time",
}
_USI_DESTINATION = re.compile(r"(\d+)([a-l])[+=]?(?!\S)")
_PIECES_A_SIDE = 20


class _Json(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel)


class _User(_Json):
    id: _Text
    name: _Text | None = None
    title: str | None = None


class _Player(_Json):
    user: _User | None = None  # a computer has none, and nor has a guest
    rating: int | None = None
    ai_level: int | None = None

    @property
    def called(self) -> str:
        return (self.user.name or self.user.id) if self.user else "Anonymous"

    @property
    def has_a_bot_account(self) -> bool:
        return bool(self.user and self.user.title == "BOT")


class _Clock(_Json):
    initial: int
    increment: int = 0
    byoyomi: int = 0


class _Opening(_Json):
    eco: str | None = None
    name: str | None = None


class Placed(_Json):
    """All that paging needs of a game."""

    created_at: _Milliseconds
    status: str = ""

    @property
    def unfinished(self) -> bool:
        return self.status in _UNFINISHED


class Listed(Placed):
    id: _Text
    last_move_at: _Milliseconds | None = None
    players: dict[_Side, _Player]
    winner: _Side | None = None
    rated: bool = False
    variant: _Text = "standard"
    perf: _Text = "standard"
    clock: _Clock | None = None
    opening: _Opening = _Opening()
    moves: str = ""
    initial_sfen: str = ""

    def finished(self, site: GameSite, username: str) -> Finished | None:
        """None if it does not count. It raises rather than guess whose it is, or how it ended."""
        if self.unfinished or self.status in _NEVER_PLAYED:
            return None
        sides = _SIDES[site]
        if self.players.keys() != set(sides):
            raise ValueError("the sides have other names")
        first, second = players = [self.players[side] for side in sides]
        seat = seat_of(username, [player.user.id if player.user else "" for player in players])
        own, other = players[seat], players[1 - seat]
        # A bot's own history is mostly of other bots.
        if other.ai_level or (other.has_a_bot_account and not own.has_a_bot_account):
            return None
        if self.winner is None and self.status not in _MAY_BE_DRAWN:
            raise ValueError("it should have a winner")
        result = (Result.WIN, Result.LOSS)[sides.index(self.winner)] if self.winner else Result.DRAW
        read = self._as_pgn if site is GameSite.LICHESS else self._as_kif
        game = seen_by(
            read(first, second, result),
            first_player=seat == 0,
            address=f"{site}:{self.id}",
            rated=self.rated,
        )
        return Finished(game, (self.last_move_at or self.created_at) // 1000)

    @property
    def _began(self) -> datetime:
        return datetime.fromtimestamp(self.created_at // 1000, UTC)

    @property
    def _event(self) -> str:
        return f"{'Rated' if self.rated else 'Casual'} {_name_of(self.perf)} game"

    def _as_pgn(self, white: _Player, black: _Player, result: Result) -> Game:
        tags = {
            "Event": self._event,
            "Site": f"https://lichess.org/{self.id}",
            "White": white.called,
            "Black": black.called,
            "Result": PGN_RESULTS[result],
            "WhiteElo": white.rating,
            "BlackElo": black.rating,
            "Variant": _name_of(self.variant),
            "TimeControl": self.clock and f"{self.clock.initial}+{self.clock.increment}",
            "ECO": self.opening.eco,
            "Opening": self.opening.name,
            "Termination": _TERMINATIONS.get(self.status, "Normal"),
        }
        return from_pgn(pgn_tags(tags | utc_tags(self._began)))

    def _as_kif(self, sente: _Player, gote: _Player, result: Result) -> Game:
        """A KIF has no id, and is known by its players, its time and where its moves land."""
        headers = {
            "開始日時": f"{self._began:%Y/%m/%d %H:%M:%S}",
            "棋戦": self._event,
            "場所": f"https://lishogi.org/{self.id}",
        }
        if clock := self.clock:
            headers["持ち時間"] = f"{clock.initial / 60:g}分+{clock.byoyomi or clock.increment}秒"
        board, _, rest = self.initial_sfen.partition(" ")
        if not board and self.variant == "standard":
            headers["手合割"] = "平手"
        sentes, gotes = (sum(map(case, board)) for case in (str.isupper, str.islower))
        players = dict(zip(Side, (sente, gote), strict=True))
        kifu = Kifu(
            headers,
            {side: player.called for side, player in players.items()},
            {side: str(player.rating or "") for side, player in players.items()},
            [f"{file}{ord(rank) - 96}" for file, rank in _USI_DESTINATION.findall(self.moves)],
            handicap=rest.startswith("w -") and gotes < sentes == _PIECES_A_SIDE,
        )
        return replace(kifu.game(0, result, ""), played=self._began)  # a KIF does not say it is UTC


def _name_of(key: str) -> str:
    return _NAMES.get(key) or key.capitalize()
