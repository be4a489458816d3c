"""Reads a line such as `勝ち ユベル 先攻`: a result, with sides or values that a record has."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from commands.kit import Language
from commands.options.columns import field_word
from commands.options.filters import checked_value, given_twice
from core.errors import ShoritsuError, UnreadableResultsError
from core.games.details import RATINGS, Details, Field
from core.games.roles import OWN_PICKS, THEIR_PICKS, first_fitting
from core.games.sheet import Sheet
from core.limits import MAX_TERMS_LENGTH
from core.models import History, Record
from core.parsing.names import SIDES, nearest, side_key
from core.parsing.notation import parse_results, tosses_in
from core.parsing.text import tidy

if TYPE_CHECKING:
    from core.store.transaction import Store

_BREAK = re.compile(r"[ ,，、]+|(?<=[先後][攻手行])(?=[勝負敗引])")  # as in 先攻勝ち
_VERSUS = re.compile(r"(?:vs[. ] ?|vs(?![a-z])|against |対 ?)(.+)", re.IGNORECASE)
_MOST_WORDS = 12
_NAMES_SEARCHED, _VALUES_SEARCHED = 10, 200


def read_line(
    _: Language, typed: str, store: Store, record: Record, sheet: Sheet
) -> tuple[History, Details]:
    """Results alone, in any notation, have no details."""
    try:
        return parse_results(typed), {}
    except UnreadableResultsError:
        if tosses := tosses_in(typed):
            return tosses, {}
        words = [*filter(None, _BREAK.split(tidy(typed)))]
        if record.league or len(typed) > MAX_TERMS_LENGTH or len(words) > _MOST_WORDS:
            raise
        places = [at for at, word in enumerate(words) if _is_results(word)]
        if not places:
            raise
    # A name may hold a result's word, as Mono W does, so one at either end comes first.
    at = min(places, key=lambda place: min(place, len(words) - 1 - place))
    line = _Line(_, store, record, sheet)
    values = [*line.read(words[:at]), *line.read(words[at + 1 :])]
    return parse_results(words[at]), line.details(values)


class _Line:
    def __init__(self, _: Language, store: Store, record: Record, sheet: Sheet) -> None:
        self._language, self._sheet = _, sheet
        self._vocabulary = store.vocabulary(record)
        names = [*sheet.names, *self._vocabulary.names()]
        self._own, self._theirs = first_fitting(names, OWN_PICKS), first_fitting(names, THEIR_PICKS)
        self._opponent = self._theirs or Field.OPPONENT.value

    def read(self, words: list[str]) -> Iterator[Details]:
        """What each value could be. The longest run of words that is a value is taken first."""
        while words:
            runs = ((end, self._known(" ".join(words[:end]))) for end in range(len(words), 0, -1))
            end, readings = next((run for run in runs if run[1]), (0, {}))
            if not readings:  # it runs up to the next side
                sides = (at for at in range(1, len(words)) if Field.SIDE in self._known(words[at]))
                end = next(sides, len(words))
                readings = self._new_opponent(" ".join(words[:end]))
            yield readings
            words = words[end:]

    def details(self, values: list[Details]) -> Details:
        details: Details = {}
        picks = [one for one in values if one.keys() <= {self._own, self._theirs}]
        for readings in values:
            name = self._whose(readings, picks) if readings in picks else self._only(readings)
            if name in details:
                raise given_twice(field_word(self._language, name))
            details[name] = readings.get(name) or _spelling(readings)
        return details

    def _whose(self, readings: Details, picks: list[Details]) -> str:
        """Of two decks, the player's comes first. One that could be either is the opponent's."""
        if not (self._own and self._theirs):
            return self._only(readings)
        if picks[1:]:
            second_is_own = self._own in picks[1] and self._own not in picks[0]
            return self._own if readings is picks[second_is_own] else self._theirs
        is_theirs = self._theirs in readings or self._own in self._sheet.values
        return self._theirs if is_theirs else self._own

    def _only(self, readings: Details) -> str:
        if len(readings) > 1:
            raise ShoritsuError(
                "More than one detail has the value {value}.",
                "Say which in {option[details]}, as in one of: {choices}",
                value=_spelling(readings),
                choices=[f"{field_word(self._language, n)}={one}" for n, one in readings.items()],
            )
        return next(iter(readings))

    def _known(self, text: str) -> Details:
        """Each detail that has this value, with its spelling of it."""
        if _is_results(text):  # such as `draw`, which is a side too, but may be a second game
            return {}
        holders = self._vocabulary.holding(text)
        if holders := {name: one for name, one in holders.items() if name not in RATINGS}:
            return {Field.SIDE.value: holders[Field.SIDE]} if Field.SIDE in holders else holders
        if versus := _VERSUS.fullmatch(text):
            holders = self._vocabulary.holding(versus[1])
            name = Field.OPPONENT.value if Field.OPPONENT in holders else self._opponent
            return {name: holders.get(name) or _spelling(holders)} if holders else {}
        is_a_letter = len(text) == 1 and text.isascii()
        return {Field.SIDE.value: text} if side_key(text) in SIDES and not is_a_letter else {}

    def _new_opponent(self, text: str) -> Details:
        if versus := _VERSUS.fullmatch(text):
            return {self._opponent: checked_value(self._opponent, versus[1])}
        names = self._vocabulary.names()[:_NAMES_SEARCHED]
        values = [one for name in names for one in self._vocabulary.values(name, _VALUES_SEARCHED)]
        raise ShoritsuError(
            "I can't read {fragment} as a result, a side or a value that this record has.",
            "Perhaps one of: {candidates}",
            "Write vs before a new opponent, and give anything else in {option[details]}.",
            fragment=text,
            candidates=nearest(text, values),
        )


def _is_results(word: str) -> bool:
    with suppress(ShoritsuError):
        return parse_results(word).tally.games > 0
    return False


def _spelling(readings: Details) -> str:
    return next(iter(readings.values()))
