"""Finds the results in a log that one player keeps from their own view."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from core.errors import N_
from core.games.roles import OWN_PICKS, THEIR_PICKS
from core.importers.logs.asking import TWO_SIDES, agreed, no_results, totals_only, unreadable
from core.importers.logs.mapping import ColumnMap, holds_names, holds_numbers, holds_scores, mostly
from core.importers.logs.outcomes import (
    RESULT_HEADER,
    WON,
    Outcomes,
    by_legend,
    by_scores,
    each_cell,
    fullest,
    makes_sense,
)
from core.importers.logs.values import (
    COLOURS,
    DAY_ZERO,
    DRAW,
    FIRST_SEAT,
    LOSS,
    OPPONENT_HEADER,
    PARTIES,
    PARTNER,
    RATING,
    SCORE,
    SECOND_SEAT,
    SIDE_HEADER,
    SIDES,
    TURNS,
    WIN,
    SideWords,
    is_chess_notation,
    is_unplayed,
    meanings,
    result_word,
    scoreline,
    scorelines,
)
from core.importers.options import Role
from core.importers.questions import ASK, Offer, Question
from core.importers.reading import Remark
from core.importers.tables.model import Column
from core.models import OPPOSITE, Result
from core.parsing.names import other_side
from core.parsing.numbers import number
from core.parsing.text import fold, unpunctuated

_SIDE_FLAG = re.compile(
    "(?:is|went|go(?:ing)?|on(?:the)?|played)?(first|second|play|white|black|home|away|[先後][攻手])"
    "(?:か|flag|フラグ)?"
)
_OWN_RATING = "(?:my|current)?(?:rating|rate|elo|mmr|レート|レーティング)(?:value|points?|after|値)"
_PLAYER = "player(?:name)?|user(?:name)?|fighter|athlete|プレ[イー]ヤー名?|選手名?|棋士名?"
_PERHAPS_PLAYER = "name|team(?:name|id)?|tm|名前|氏名|チーム名?"  # or else a deck or an event
_OPPONENT = "(?:opponents?|opp|(?:対戦)?相手)"
_MATCH = "match|overall|final|マッチ|試合"  # as against the games that make it up
_WINNER = "winner|勝者"
_LOST = r"(?:is|did|i)*(?:loss(?:es)?|loses?|lost|defeat|負け?|敗北?)"
_MARK_HEADERS = (f"w|{WON}|勝[ち利]?数|白星", f"l|{_LOST}|(?:負け?|敗北?)数|黒星")
_DRAW_HEADER = "[dt]|draws?|ties?|分け?|引き?分け?"
_SCORE_HEADERS = [
    (f"(?:{SCORE})*(?:for|scored)|[gpr]f|rs|得点", f"(?:{SCORE})*(?:against|allowed)|[gpr]a|失点"),
    ("tm", "opp"),
    (f"(?!(?:g|games)$){PARTIES.headers(SCORE)[0]}", PARTIES.headers(SCORE)[1]),
]
_ABOUT_RESULTS = ".*(?:result|outcome|勝敗|結果).*"
_NOT_OURS = ".*(?:opp|enemy|相手|coin|toss|dice|コイン|じゃんけん|predict|expect|予想|streak).*"
_UNMARKED = {"", "0", "0.0", "false", "no", "n", "-"}
_UNTOUCHED = {"", "0", "FALSE", *DAY_ZERO}
_CROSSES = {"x", "×", "✕"}


def map_parties(mapping: ColumnMap) -> None:
    """Give their roles to the columns about the player and the opponent."""
    # Beside only one opponent, a partner is a detail like any other.
    seconds = [(f"(?:my|自分の?)?(?:{PARTNER})", _OPPONENT + SECOND_SEAT)]
    if partners := mapping.find_pair((Role.PARTNER, Role.OPPONENT_PARTNER), seconds, holds_names):
        mapping.roles |= partners
        mapping.fill(Role.OPPONENT, _OPPONENT + FIRST_SEAT)
    if not mapping.fill(Role.SIDE, SIDE_HEADER):
        no_side = "|".join([_ABOUT_RESULTS, _WINNER, _NOT_OURS, *OWN_PICKS, *THEIR_PICKS])
        mapping.fill(Role.SIDE, f"(?!{no_side}).*", check=_holds_sides)
    if flags := mapping.fill(Role.SIDE, _SIDE_FLAG.pattern, check=_holds_flags):
        mapping.respelt[Role.SIDE] = _sides(flags)
    mapping.fill(Role.OPPONENT, OPPONENT_HEADER, check=lambda one: not holds_numbers(one))
    rated = f"(?=.*(?:{RATING}))"
    own, other = PARTIES.headers(RATING)
    mapping.fill(Role.OPPONENT_RATING, rated + other, check=holds_numbers)
    mapping.fill(Role.RATING, rated + own, _OWN_RATING, check=holds_numbers)


def map_player(mapping: ColumnMap, outcomes: Outcomes, wanted: bool) -> None:
    """Find the column that says whose view each row takes, in a log that several share."""
    opponents = set(mapping.cells(Role.OPPONENT))
    balanced = outcomes.results.count(WIN) == outcomes.results.count(LOSS)

    def holds_everyone(column: Column) -> bool:
        if Role.OPPONENT in mapping.roles:
            return len(opponents & column.counts.keys()) > 1
        return balanced and len(column.counts) > 2

    mapping.fill(Role.PLAYER, _PLAYER)
    mapping.fill(Role.PLAYER, _PERHAPS_PLAYER, check=None if wanted else holds_everyone)


def own_outcomes(mapping: ColumnMap) -> Outcomes:
    """Read the results from the most telling evidence that the table has."""
    scores = mapping.find_pair((Role.SCORE, Role.OPPONENT_SCORE), _SCORE_HEADERS, holds_scores)
    marks = mapping.find_pair((Role.WINS, Role.LOSSES), [_MARK_HEADERS], check=bool)
    by_score = [by_scores(scores)] if scores else []
    outcomes = _chosen(mapping, by_score, marks) or _guessed(mapping, by_score, marks)
    return _without_future_rows(mapping, outcomes, scores)


def _chosen(
    mapping: ColumnMap, by_score: list[Outcomes], marks: dict[Role, Column]
) -> Outcomes | None:
    if mapping.chose(Role.RESULT, Role.WINNER):
        column = mapping.roles.get(Role.RESULT) or mapping.roles[Role.WINNER]
        return _insisted(mapping, column)
    for pair, found in (
        ((Role.SCORE, Role.OPPONENT_SCORE), by_score),
        ((Role.WINS, Role.LOSSES), marks),
    ):
        if mapping.chose(*pair) and not found:
            mapping.require_both(*pair)
    if mapping.chose(Role.WINS, Role.LOSSES):
        if outcomes := _by_marks(mapping, marks):
            return outcomes
        raise totals_only(mapping, marks.values())
    return by_score[0] if mapping.chose(Role.SCORE, Role.OPPONENT_SCORE) else None


def _guessed(mapping: ColumnMap, by_score: list[Outcomes], marks: dict[Role, Column]) -> Outcomes:
    def labelled(pattern: str) -> list[Outcomes]:
        columns = mapping.candidates(Role.RESULT, f"(?!{_NOT_OURS})(?:{pattern})")
        readings = (
            _labelled(mapping, column) for column in columns if column not in marks.values()
        )
        return [reading for reading in readings if makes_sense(mapping, reading)]

    by_mark = _by_marks(mapping, marks) if marks else None
    readings = (
        labelled(RESULT_HEADER)
        or ([by_mark] if by_mark else [])
        or labelled(f"{WON}|{_LOST}|{_WINNER}|{_ABOUT_RESULTS}")
    )
    if readings:
        # A word for the result is surer than a score, which may put either side first.
        return agreed(mapping, [one for one in readings if one.remark is None] or readings)
    unread = mapping.find(Role.RESULT, f"{RESULT_HEADER}|{_WINNER}")
    if unread and not by_score:
        return _insisted(mapping, unread)
    unlabelled = list(_unlabelled(mapping))
    matches = [one for one in unlabelled if mapping.is_headed(one.columns[Role.RESULT], _MATCH)]
    if readings := matches or [*unlabelled, *by_score]:
        return agreed(mapping, readings)
    scored = mapping.find(Role.RESULT, f"(?:final)?(?:{SCORE})", check=_holds_scores)
    if marks and not scored:
        raise totals_only(mapping, marks.values())
    if column := scored or mapping.find(Role.RESULT, WON):
        return _insisted(mapping, column)
    raise no_results(mapping)


def _insisted(mapping: ColumnMap, column: Column) -> Outcomes:
    """Read a column that must hold the results, and ask about what cannot be read in it."""
    if makes_sense(mapping, outcomes := _labelled(mapping, column)):
        return outcomes
    question = unreadable(mapping, outcomes)
    if isinstance(question, Question) and any(
        mostly(_winners(column, one).get)(column) for one in SIDES
    ):
        doubt = N_("The column {header} says which side won, but not which side was yours.")
        question.args = doubt, question.args[-1]
        question.choices[:0] = Offer({Role.SIDE: ASK}), TWO_SIDES[1]
    raise question


def _labelled(mapping: ColumnMap, column: Column) -> Outcomes:
    legend = meanings(column, mapping.options.words, labelled=True)
    if mapping.is_headed(column, _LOST):  # where a 1 or a yes is a loss
        flags = legend.keys() - meanings(column, mapping.options.words, labelled=False).keys()
        legend |= {value: OPPOSITE[legend[value]] for value in flags}
    readings = [by_legend(Role.RESULT, column, legend), *_by_side(mapping, column)]
    if mapping.is_headed(column, _WINNER):
        readings.append(by_legend(Role.RESULT, column, _winners(column, PARTIES) | legend))
        readings.extend(_by_name(mapping, column))
    if not is_chess_notation(column):
        lines = scorelines(column) | legend
        readings.append(by_legend(Role.RESULT, column, lines, Remark.FIRST_SIDE_ASSUMED))
    return fullest(*readings)


def _unlabelled(mapping: ColumnMap) -> Iterator[Outcomes]:
    """The columns that hold results by the look of their values alone."""
    words = mapping.options.words
    holds_results = mostly(lambda text: words.get(fold(text)) or result_word(text))
    for column in filter(holds_results, mapping.candidates(Role.RESULT, f"(?!{_NOT_OURS}).*")):
        legend = meanings(column, words, labelled=False)
        # A column of nothing but "x" or "L" could be anything.
        spelt_out = any(len(value.encode()) > 1 and legend[value] != DRAW for value in legend)
        if spelt_out or {WIN, LOSS} <= set(legend.values()) or len(mapping.table.columns) == 1:
            yield by_legend(Role.RESULT, column, legend)


def _winners(column: Column, sides: SideWords) -> dict[str, Result]:
    """What each value means for the first side, in a column that says which side won."""
    chess = sides in (COLOURS, TURNS) and is_chess_notation(column, by_colour=sides is COLOURS)
    found = {
        value: (DRAW if result_word(value) is DRAW else sides.result_for_first(value))
        or (scoreline(value) if chess else None)
        for value in column.counts
    }
    return {value: result for value, result in found.items() if result}


def _by_side(mapping: ColumnMap, column: Column) -> Iterator[Outcomes]:
    """Results that name the winning side, turned by the side that the player had."""
    side = Role.SIDE in mapping.roles and replace(
        mapping.roles[Role.SIDE], cells=mapping.cells(Role.SIDE)
    )
    for sides in SIDES:
        if side and mostly(sides.result_for_first)(side):
            for_first = map(_winners(column, sides).get, column.cells)
            seated = each_cell(sides.result_for_first, side.cells)
            results = [
                result and seat and (result if seat is WIN else OPPOSITE[result])
                for result, seat in zip(for_first, seated, strict=True)
            ]
            yield Outcomes({Role.RESULT: column}, results)


def _by_name(mapping: ColumnMap, column: Column) -> Iterator[Outcomes]:
    """Results that name the winner, who is the opponent or else always the same person."""
    winners, opponents = (
        each_cell(fold, one) for one in (column.cells, mapping.cells(Role.OPPONENT))
    )
    others = {won for won, opponent in zip(winners, opponents, strict=True) if won != opponent}
    legend = {word: DRAW for word in others if result_word(word) is DRAW}
    names = [word for word in others - legend.keys() if not is_unplayed(word)]
    if Role.OPPONENT in mapping.roles and len(names) == 1 and names[0] not in opponents:
        legend[names[0]] = WIN
        rows = zip(winners, opponents, strict=True)
        results = [LOSS if won and won == opponent else legend.get(won) for won, opponent in rows]
        yield Outcomes({Role.RESULT: column}, results)


def _by_marks(mapping: ColumnMap, marks: dict[Role, Column]) -> Outcomes | None:
    if draws := mapping.find(Role.DRAWS, _DRAW_HEADER):
        marks = marks | {Role.DRAWS: draws}
    if any((number(value) or 0) > 1 for column in marks.values() for value in column.counts):
        return None
    rows = zip(*map(_marked, marks.values()), strict=True)
    results = [list(Result)[row.index(True)] if sum(row) == 1 else None for row in rows]
    return Outcomes(marks, results)


def _marked(column: Column) -> list[bool]:
    # A cross is the mark in a column that has no other, and means "no" in one that does.
    others = {fold(value) for value in column.counts} - _UNMARKED - _CROSSES
    unmarked = _UNMARKED | _CROSSES if others else _UNMARKED
    return each_cell(lambda cell: fold(cell) not in unmarked, column.cells)


def _without_future_rows(
    mapping: ColumnMap, outcomes: Outcomes, scores: dict[Role, Column]
) -> Outcomes:
    """Leave out the formulas and empty checkboxes that lie ready below the log."""
    numbering = mapping.numbering(1)
    details = [
        column
        for column in mapping.table.columns
        if column not in numbering and column not in outcomes.columns.values()
    ]
    known = [mapping.roles[role] for role in (Role.DATE, Role.OPPONENT) if role in mapping.roles]
    signs = (
        [*known, *scores.values()] if scores and known else [*details, *outcomes.columns.values()]
    )
    end = len(outcomes.results)
    while end and all(column.cells[end - 1] in _UNTOUCHED for column in signs):
        end -= 1
    # A bare 0 or FALSE is a real loss, unless every game above it comes with some detail.
    described = any(_UNTOUCHED.isdisjoint(column.cells[:end]) for column in details)
    future = range(end, len(outcomes.results))
    return outcomes.without(future) if described or (scores and known) else outcomes


def _holds_sides(column: Column) -> bool:
    return len(column.counts) <= 4 and any(
        set(map(sides.result_for_first, column.counts)) == {WIN, LOSS} for sides in SIDES
    )


def _holds_scores(column: Column) -> bool:
    return mostly(scoreline)(column) or 0.5 in map(number, column.counts)


def _holds_flags(column: Column) -> bool:
    return len(column.counts) == len(meanings(column, {}, labelled=True))


def _sides(column: Column) -> Sequence[str]:
    """The side in each row. Under `is_first`, a yes is that side and a no is the other."""
    side = _SIDE_FLAG.fullmatch(unpunctuated(column.name))
    if not (side and _holds_flags(column)):
        return column.cells
    names, flags = {WIN: side[1], LOSS: other_side(side[1])}, meanings(column, {}, labelled=True)
    return [names.get(flags.get(cell, DRAW), "") for cell in column.cells]
