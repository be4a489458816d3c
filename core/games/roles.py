"""Tells by its name which detail holds a player's pick, such as a deck, or the opponent's."""

import re
from collections.abc import Sequence

from core.parsing.text import unpunctuated

_PICK = (
    "(?:deck|archetype|char(?:acter)?|hero|champion|class|leader|commander|fighter|faction|race|civ"
    "|デッキ|アーキタイプ|キャラ(?:クター)?|クラス|リーダー|ファイター|ヒーロー|テーマ)"
    "(?:s|name|type|used|played|名|タイプ)?"
)
_OWN = "(?:my|own|our|your|player'?s?|(?:自分?|味方)の?|マイ)?(?:使用|使った)?"
_THEIR = "(?:(?:opp(?:onent|o)?|enemy)'?s?|opposing|their|vs|(?:(?:対戦)?相手|敵|対面)の?|対戦?)"
_OF_THEIRS = f"{_THEIR}(?:使用)?{_PICK}|{_PICK}(?:opp(?:onent)?|against|faced|相手)"

# Each is a list of patterns for a header, the likeliest first.
OWN_PICKS = [f"{_OWN}(?:deck|デッキ)(?:name|名)?", f"{_OWN}{_PICK}|{_PICK}自分"]
THEIR_PICKS = [f"{_THEIR}(?:deck|デッキ)(?:name|名)?", _OF_THEIRS, "matchup|対面|マッチアップ"]
OPENINGS = ["opening(?:name)?|オープニング|戦型|戦法", "eco"]


def first_fitting(names: Sequence[str], patterns: Sequence[str]) -> str | None:
    fitting = (
        name for pattern in patterns for name in names if re.fullmatch(pattern, unpunctuated(name))
    )
    return next(fitting, None)
