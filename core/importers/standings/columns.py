"""Finds which columns of a table hold the names and the totals."""

import re
from dataclasses import dataclass

from core.errors import N_
from core.importers.choices import column_called, columns_for, read_settings, which_column
from core.importers.errors import UnreadableColumnsError
from core.importers.logs.layouts import find_league
from core.importers.logs.options import Options
from core.importers.logs.roles import Cast, holds_numbers, mostly
from core.importers.standings.counts import count_in, tally_in
from core.importers.tables import Column, Table

_COUNT_OF = "(?:total|num|numberof|noof|n|games?|match(?:es)?|通算|総)?"
# For each part, header patterns from the most telling down.
_HEADERS = {
    "wins": [
        f"{_COUNT_OF}(?:wins?|won|w|victories|勝ち?|勝利|白星)(?:count|数)?",
        "success(?:es)?|hits?|安打数?|成功数?",
    ],
    "losses": [
        f"{_COUNT_OF}(?:loss(?:es)?|lost|loses?|l|defeats|負け?|敗北?|敗け|敗戦|黒星)(?:count|数)?",
        "failures|失敗数?",
    ],
    "draws": [f"{_COUNT_OF}(?:draws?|drawn|ties?|tied|[dt]|引き?分け?|分け?|引)(?:count|数)?"],
    "games": [
        f"{_COUNT_OF}(?:games|matches|played|gp|mp|pld?|試合|対局|対戦)(?:played|数)?",
        "atbats?|ab|打数|trials|attempts|試行数?",
        "[gpn]|total|合計|計",
    ],
    "tally": ["record|overall|wl[dt]?|winloss|成績|戦績|勝敗"],
}
_NAMES = [
    "(?:player|team|user|full|display|deck)?name|名前|氏名|(?:選手|チーム|棋士|プレ[イー]ヤー?)名",
    "player|選手|棋士|プレ[イー]ヤー?|user|member|メンバー",
    "team|club|squad|チーム|球団|deck|デッキ名?",
]
_NAME_PARTS = [("(?:first|given)name", "(?:last|family|sur)name"), ("姓|名字|苗字", "名|名前")]
_OPTION_WORDS = {
    "name": "name player team 名前 選手 プレイヤー チーム",
    "wins": "wins win won 勝ち 勝 勝数 勝ち数 勝ち列",
    "losses": "losses loss lost 負け 敗 敗数 負け数 負け列",
    "draws": "draws draw ties 引き分け 分 引き分け列",
    "games": "games played 試合 試合数 対局数",
    "tally": "record 成績 戦績",
    "sheet": "sheet シート",
    "encoding": "encoding 文字コード",
}
_OTHER_SETTING = re.compile(r" \w+ ?=")  # as in `player=A opponent=B`


@dataclass(frozen=True)
class Layout:
    names: list[Column]  # two, if each name is split in two
    counts: dict[str, Column]  # by part


def parse_choices(typed: str | None) -> dict[str, str | None] | None:
    """The header that the `columns` option gives for each part, or None if it is for results."""
    try:
        settings = list(read_settings(typed, _OPTION_WORDS))
    except UnreadableColumnsError:
        return None
    if any(_OTHER_SETTING.search(setting.value) for setting in settings):
        return None
    return {one.key: one.value if one.key == "sheet" else one.column for one in settings}


def find_layout(table: Table, choices: dict[str, str | None]) -> Layout | None:
    """None if the table has no totals. The user's choices come before any guess."""
    cast = Cast(table, Options())
    chosen = {
        part: column_called(header, table, part) if header else None
        for part, header in choices.items()
        if part not in ("sheet", "encoding")
    }
    counts = {part: column for part, column in chosen.items() if column and part != "name"}
    for part, patterns in _HEADERS.items():
        # Wins out of games must not be set against the losses of some other count.
        if part in chosen or (part == "losses" and chosen.get("games")):
            continue
        check = mostly(tally_in if part == "tally" else count_in)
        taken = *chosen.values(), *counts.values()
        fitting = (one for one in cast.headed(*patterns) if one not in taken)
        if found := next(
            (one for one in fitting if part in ("wins", "losses") or check(one)), None
        ):
            counts[part] = found

    if _has_totals(counts) and not chosen.get("tally"):
        counts.pop("tally", None)
    elif "tally" in counts:
        counts = {"tally": counts["tally"]}
    else:
        return None
    if name := chosen.get("name"):
        return Layout([name], counts)
    names, league = _name_columns(cast, list(counts.values())), find_league(cast)
    # Beside two sides, `3-1` is one game's score.
    return None if league and names[0] in league.names.values() else Layout(names, counts)


def _has_totals(counts: dict[str, Column]) -> bool:
    """A faulty cell must not hide standings, but a column of winners' names is no count."""
    enough = "wins" in counts and not counts.keys().isdisjoint(("losses", "games"))
    return enough and any(count_in(cell) is not None for cell in counts["wins"].counts)


def _name_columns(cast: Cast, taken: list[Column]) -> list[Column]:
    spare = [column for column in cast.spare if column not in taken]

    def headed(pattern: str) -> list[Column]:
        return [column for column in spare if cast.is_headed(column, pattern)][:1]

    for first, second in _NAME_PARTS:
        if len(parts := headed(first) + headed(second)) == 2:
            return parts
    if found := next(filter(None, map(headed, _NAMES)), None):
        return found
    if words := [one for one in spare if not (holds_numbers(one) or mostly(count_in)(one))]:
        lettered = mostly(lambda cell: re.search(r"[^\W\d_]", cell))
        return [max(words, key=lambda column: (lettered(column), len(column.counts)))]
    if found := headed(".*id|no|番号"):
        return found
    doubt = N_("I found the totals, but no column of names.")
    raise which_column("name", columns_for("name", cast.table.columns), doubt)
