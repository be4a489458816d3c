"""Rewrites a round-robin grid or a 星取表, with a row and a column for each player, as games."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import combinations, permutations, zip_longest

from core.errors import ShoritsuError
from core.importers.forfeits import why_unplayed
from core.importers.logs import pairings
from core.importers.logs.pairings import AS_A_SCORE, DOUBLE_FORFEIT, FORFEIT_LOST, FORFEIT_WON
from core.importers.logs.values import DRAW, LOSS, WIN, is_unplayed, result_word, scores_in
from core.importers.tables.model import Column, Table, unique_names
from core.importers.tables.squares import FEWEST_IN_A_GRID, LABEL_COLUMNS, MOST_GRID_ROWS
from core.parsing.names import person_key
from core.parsing.numbers import number
from core.parsing.scores import MatchScore, parse_score
from core.parsing.text import fold

_Grid = list[list[str]]

_LONGEST_CELL = 60
_SIGNS = {"1": WIN, "0": LOSS} | dict.fromkeys(["½", "=", "0.5", "0,5", "1/2", "▲"], DRAW)
_MARKS = {sign: AS_A_SCORE[result] for sign, result in _SIGNS.items()}
_MARKS |= {"+": FORFEIT_WON, "□": FORFEIT_WON, "■": FORFEIT_LOST}
_TURNED = {FORFEIT_WON: FORFEIT_LOST, FORFEIT_LOST: FORFEIT_WON}
_SCORE = re.compile(r"\d+ ?[-:–−ー] ?\d+")
_SPOILT_HALF = re.compile("-01-02$|-02-01$|^0?2-Jan|^0?1-Feb|^1月2日")  # 1/2, taken for a date
_SET_POINTS = range(6, 31)  # that win a set, in sports that have them
_HOME_FIRST = re.compile(r"(?:home|ホーム|h) ?[\\/＼╲]")


def grid_games(table: Table) -> Table | None:
    """An empty cell gives a blank result: once for a pair, or once each for home and away."""
    if not (len(table.columns) > FEWEST_IN_A_GRID <= len(table.rows) <= MOST_GRID_ROWS):
        return None
    table = pairings.with_a_header(table)
    players = pairings.names_among(table, [*filter(_names_each_row, table.columns[:LABEL_COLUMNS])])
    if players is None:
        return None
    starts = [row for row, name in enumerate(players.cells) if name]
    names = unique_names([players.cells[row] for row in starts])
    spans = [slice(*ends) for ends in zip_longest(starts, starts[1:])]
    others = [*_merged(table.columns[table.columns.index(players) + 1 :])]
    opponents = _opponents(table, others, names, starts) if len(names) >= FEWEST_IN_A_GRID else []
    grid = [[" ".join(filter(None, one.cells[span])) for one in opponents] for span in spans]
    if not (opponents and _holds_games(grid, names, opponents)):
        return None
    scored = any(_SCORE.search(cell) and _games_in(cell) for row in grid for cell in row)
    grid = [["" if _is_a_fixture(cell, scored=scored) else cell for cell in row] for row in grid]
    twice = bool(_HOME_FIRST.match(fold(players.name))) or (scored and _is_home_and_away(grid))
    games = (
        (starts[one], (names[one], names[other], result))
        for one, other in (permutations if twice else combinations)(range(len(names)), 2)
        for result in _between(grid, names, one, other, twice=twice)
    )
    sides = ("Home", "Away") if twice else ("Player 1", "Player 2")
    return pairings.rewritten(table, (*sides, "Result"), games)


def _names_each_row(column: Column) -> bool:
    return column.counts.total() - len(column.counts) <= 1 and not any(
        map(_games_in, column.counts)
    )


def _merged(columns: Sequence[Column]) -> Iterator[Column]:
    """Each headed column, joined with those that its merged header covers."""
    starts = [at for at, column in enumerate(columns) if column.name]
    for start, end in zip_longest(starts, starts[1:]):
        parts = zip(*(one.cells for one in columns[start:end]), strict=True)
        yield replace(columns[start], cells=[" ".join(filter(None, row)) for row in parts])


def _opponents(
    table: Table, columns: Sequence[Column], names: Sequence[str], starts: Sequence[int]
) -> list[Column]:
    """Each player's column, headed by their name, their number or letter, or a short name."""
    headed = {person_key(one.name): one for one in columns}
    labels = ([one.cells[row] for row in starts] for one in table.columns[:LABEL_COLUMNS])
    for keys in (*labels, [str(at + 1) for at in range(len(names))]):
        found = [headed[key] for key in map(person_key, keys) if key in headed]
        if len(set(found)) == len(names):
            return found
    initials = [{word[0] for word in fold(name).split()} for name in names]

    def fit(run: Sequence[Column]) -> int:
        return sum(fold(one.name)[0] in own for one, own in zip(run, initials, strict=True))

    runs = (columns[at : at + len(names)] for at in range(len(columns) - len(names) + 1))
    return [*max((run for run in runs if 3 * fit(run) > 2 * len(names)), key=fit, default=[])]


def _holds_games(grid: _Grid, names: Sequence[str], opponents: Sequence[Column]) -> bool:
    """Whether nobody meets themselves, and the other cells are results or are still empty."""
    if any(_games_in(row[at]) and row[at][0] not in "xXｘＸ×✕0" for at, row in enumerate(grid)):
        return False
    cells = [(row, at) for row, at in permutations(range(len(grid)), 2) if grid[row][at]]
    unread = [(row, at) for row, at in cells if not _games_in(grid[row][at])]
    figures = [(row, at) for row, at in unread if number(grid[row][at]) is not None]
    if figures and not any(number(row[at]) for at, row in enumerate(grid)):
        row, at = figures[0]
        raise ShoritsuError(
            "In that grid, I can't tell which games {text} stands for ({name}, column {header}).",
            "Write a result in each cell, such as ○, 1, ½ or 0, or a score such as 2-1.",
            text=grid[row][at],
            name=names[row],
            header=opponents[at].header,
        )
    words = [cell for row, at in unread if not is_unplayed(cell := grid[row][at])]
    return not figures and 2 * sum(not re.search(r"\d", one) for one in words) <= len(cells)


def _is_a_fixture(cell: str, *, scored: bool) -> bool:
    """Whether it is the day of a game to come. Among scores, `1-Feb` may have been 2-1."""
    dated = re.match(r"\d\d?/\d\d?(?![\d/])" if scored else r".*\d", cell)
    return bool(dated) and not (_games_in(cell) or _SPOILT_HALF.search(cell))


def _is_home_and_away(grid: _Grid) -> bool:
    """Whether the cells across the diagonal are scores of other games, and not of the same."""
    cells = [
        (grid[one][other], grid[other][one]) for one, other in combinations(range(len(grid)), 2)
    ]
    filled = [sum(not is_unplayed(cell) for cell in half) for half in zip(*cells, strict=True)]
    pairs = [(_games_in(own), _games_in(other)) for own, other in cells]
    mirrored = sum(
        bool(own) and [*map(scores_in, own)] == [scores_in(_turned(one)) for one in other]
        for own, other in pairs
    )
    mirrored += sum(
        own == other and not (is_unplayed(own) or _games_in(own)) for own, other in cells
    )
    return all(filled) and 4 * mirrored <= sum(filled)


def _between(grid: _Grid, names: Sequence[str], one: int, other: int, *, twice: bool) -> list[str]:
    cells = grid[one][other], "" if twice else grid[other][one]
    own, theirs = _games_in(cells[0]), [*map(_turned, _games_in(cells[1]))]
    if cells == ("0", "0"):
        return [DOUBLE_FORFEIT]
    if own and theirs and [*map(_outcome, own)] != [*map(_outcome, theirs)]:
        raise pairings.cells_disagree(names[one], names[other], cells)
    return own or theirs or [next((cell for cell in cells if not is_unplayed(cell)), "")]


@lru_cache(maxsize=1024)
def _games_in(cell: str) -> list[str]:
    """The cell's games as scores, with the row's first. It has none unless all can be read."""
    if cell in _MARKS or len(cell) > _LONGEST_CELL:
        return [_MARKS[cell]] if cell in _MARKS else []
    result, lines = result_word(cell), _SCORE.findall(fold(cell))
    if why_unplayed(cell):
        return [FORFEIT_LOST if result is LOSS or re.search("敗|^-", cell) else FORFEIT_WON]
    if result and len(lines) <= 1:
        agrees = lines and parse_score(lines[0].replace("−", "-")).result is result
        return [lines[0] if agrees else AS_A_SCORE[result]]
    if scores_in(cell):
        return [cell]
    with suppress(ShoritsuError):
        if (score := parse_score(cell)) and all(max(one) in _SET_POINTS for one in score.sets):
            return [str(MatchScore((score.overall,)))]
        return [str(MatchScore((one,))) for one in score.sets]
    parts = re.split("[ ,/、・]+", cell)
    parts = parts if len(parts) > 1 else [*cell] if re.fullmatch(r"[\W10½WLD]{2,4}", cell) else []
    games = [_games_in(part) for part in parts if not is_unplayed(part)]
    return [game for one in games for game in one] if all(games) else []


def _turned(game: str) -> str:
    scores = scores_in(game)
    return str(MatchScore((scores,)).turned()) if scores else _TURNED.get(game, game)


def _outcome(game: str) -> object:
    scores = scores_in(game)
    return MatchScore((scores,)).result if scores else None
