"""Tells a detail's role from its name: `deck`, `My deck` and `使用デッキ` all hold the player's."""

import re
from collections.abc import Collection, Sequence
from functools import lru_cache

from core.parsing.names import find_name
from core.parsing.text import unpunctuated

_KINDS = (
    "deck|デッキ",
    "archetype|アーキタイプ",
    "char(?:acter)?|キャラ(?:クター)?",
    "hero|ヒーロー",
    "class|クラス",
    "leader|リーダー",
    "fighter|ファイター",
    *("champion", "commander", "faction", "race", "civ", "テーマ"),
)
_ENDING = "s|name|used|played|名"
_PICK = f"(?:{'|'.join(_KINDS)})(?:{_ENDING}|type|タイプ)?"
_OWN = "(?:my|own|our|your|player'?s?|(?:自分?|味方)の?|マイ)?(?:使用|使った)?"
_THEIR = "(?:(?:opp(?:onent|o)?|enemy)'?s?|opposing|their|vs|(?:(?:対戦)?相手|敵|対面)の?|対戦?)"
_OWN_OF = f"{_OWN}{{0}}|{{0}}自分"
_THEIRS_OF = f"{_THEIR}(?:使用)?{{0}}|{{0}}(?:opp(?:onent)?|against|faced|相手)"

# Each is a list of patterns for a header, the likeliest first.
OWN_PICKS = [f"{_OWN}(?:deck|デッキ)(?:name|名)?", _OWN_OF.format(_PICK)]
THEIR_PICKS = [
    f"{_THEIR}(?:deck|デッキ)(?:name|名)?",
    _THEIRS_OF.format(_PICK),
    "matchup|対面|マッチアップ",
]
OPENINGS = ["opening(?:name)?|オープニング|戦型|戦法", "eco"]
COINS = ["coin(?:toss|flip)?|toss|コイン(?:トス)?"]
# One for each role. A deck's type is not its name, and a class is not a deck.
_ROLES = [
    whose.format(f"(?:{kind})(?:{_ENDING})?") for kind in _KINDS for whose in (_OWN_OF, _THEIRS_OF)
] + COINS


def find_detail(typed: str, names: Collection[str]) -> str | None:
    """The detail that has this name in any spelling, or else the one that has its role."""
    return find_name(typed, names) or find_name(typed, names, _role)


def first_fitting(names: Sequence[str], patterns: Sequence[str]) -> str | None:
    fitting = (
        name for pattern in patterns for name in names if re.fullmatch(pattern, unpunctuated(name))
    )
    return next(fitting, None)


@lru_cache(maxsize=1_024)
def _role(name: str) -> str:
    return next((role for role in _ROLES if re.fullmatch(role, unpunctuated(name))), name)
