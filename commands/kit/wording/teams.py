"""Words for a player or a pair, and for who beat whom."""

from collections.abc import Sequence

from commands.kit.language import N_, Language
from commands.kit.wording.phrases import shortened
from core.models import Result
from core.parsing.names import pair_in

_ROOM_FOR_A_TEAM = 30
_OUTCOMES = {
    Result.WIN: N_("{player} beat {opponent}"),
    Result.LOSS: N_("{player} lost to {opponent}"),
    Result.DRAW: N_("{player} drew with {opponent}"),
}


def team_text(names: Sequence[str], room: int = _ROOM_FOR_A_TEAM) -> str:
    return "/".join(shortened(name, room // len(names)) for name in names)


def name_text(name: str, room: int) -> str:
    """Shortened so that both of a pair still show."""
    return name if len(name) <= room else team_text(pair_in(name) or [name], room)


def outcome_text(_: Language, result: Result, team: Sequence[str], others: Sequence[str]) -> str:
    return _(_OUTCOMES[result], player=team_text(team), opponent=team_text(others))
