"""The `where` and `details` options: finds the names and values that were typed."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import Protocol

from commands.kit import Language
from commands.options.columns import field_word, find_column, find_field
from core.errors import ShoritsuError, Verbatim
from core.games.details import (
    BUILT_IN,
    CALENDAR,
    RATINGS,
    RESERVED,
    Details,
    Field,
    for_the_other,
    number_text,
    numbers_of,
    value_key,
)
from core.games.model import RESULT_WORDS, Games
from core.games.roles import find_detail
from core.games.selection import COMPARISONS
from core.limits import MAX_DETAIL_LENGTH, MAX_NAME_LENGTH
from core.parsing.names import Namesakes, find_name, nearest
from core.parsing.notation import parse_results
from core.parsing.numbers import amount, number
from core.parsing.terms import Term, parse_terms
from core.parsing.text import fold, visible

BLANK = "-"
_BLANKS = {"", BLANK, "ー", "−", "(blank)", "(空欄)", "空欄"}
_VALUES_SEARCHED = 2_000
_MOST_VALUES = 30  # in one filter; each is a query for each record


class DetailSource(Protocol):
    """The details of one record or file."""

    @property
    def who(self) -> Namesakes: ...

    def names(self) -> list[str]: ...

    def holding(self, value: str) -> dict[str, str]:
        """The details that have this value, each with its own spelling of it."""

    def values(self, name: str, most: int) -> list[str]: ...


@dataclass(frozen=True)
class InFile:
    games: Games

    @property
    def who(self) -> Namesakes:
        return self.games.who

    def names(self) -> list[str]:
        return list(self.games.details)

    def holding(self, value: str) -> dict[str, str]:
        found = {
            name: find_name(value, cells.texts, partial(value_key, name, who=self.who))
            for name, cells in self.games.details.items()
        }
        return {name: spelling for name, spelling in found.items() if spelling}

    def values(self, name: str, most: int) -> list[str]:
        return [*filter(None, self.games.column(name).texts[:most])]


def is_blank(value: str) -> bool:
    return fold(visible(value)) in _BLANKS


def filter_text(_: Language, terms: Sequence[Term]) -> str:
    """As it could be typed again, in the reader's language."""
    worded = (
        Term(field_word(_, name), sign, tuple(one or BLANK for one in values))
        for name, sign, values, _text in terms
    )
    return _(", ").join(map(str, worded))


class Lookup:
    """Reads terms against the details of some records, and words what it cannot find."""

    def __init__(self, _: Language, sources: Sequence[DetailSource]) -> None:
        self._language, self._sources = _, sources
        self._names: list[str] = []
        for source in sources:
            self._names += [one for one in source.names() if not find_detail(one, self._names)]
        self._league = Field.PLAYER in self._names
        if self._league:  # either player of a game may be the one who is meant
            self._names = list(dict.fromkeys([*self._names, *map(for_the_other, self._names)]))

    def filter(self, typed: str) -> tuple[Term, ...]:
        """Two values of one detail mean either, since no game can have both."""
        terms = parse_terms(typed)
        if sum(len(term.values) for term in terms) > _MOST_VALUES:
            raise ShoritsuError(
                "{option[where]} takes up to {limit} values.",
                "Give fewer, or say what to leave out, as in deck!=Ember.",
                limit=_MOST_VALUES,
            )
        merged: dict[tuple[str, str, object], tuple[str, ...]] = {}
        for name, sign, values, _text in map(self._condition, self._rejoined(terms)):
            key = name, sign, values if sign in COMPARISONS else None
            merged[key] = tuple(dict.fromkeys([*merged.get(key, ()), *values]))
        if self._league and (left_out := merged.get((Field.PLAYER, "!=", None))):
            merged[Field.OPPONENT, "!=", None] = left_out
        return tuple(Term(name, sign, values) for (name, sign, _), values in merged.items())

    def details(self, typed: str) -> Details:
        """A blank value stays, for an edit to clear."""
        details: Details = {}
        for term in parse_terms(typed):
            value, holders = (
                "|".join(term.values),
                {} if term.name else self._holding(term.values[0]),
            )
            if term.name and term.operator == "=":
                name = self.detail_called(term.name, details)
            elif len(holders) == len(term.values) == 1:
                [name] = holders
            elif details and not term.name:  # the comma was part of a value
                name, start = details.popitem()
                value = f"{start}, {value}"
            else:
                raise ShoritsuError(
                    "I can't read {fragment} in {option[details]}.",
                    "Write a name, =, then its value, as in deck=Ember, coin=heads.",
                    fragment=term.text,
                )
            if name in details:
                raise given_twice(field_word(self._language, name))
            details[name] = "" if is_blank(value) else checked_value(name, value)
        return details

    def detail_called(self, typed: str, so_far: Iterable[str]) -> str:
        if name := find_column(typed, [*self._names, *map(str, BUILT_IN), *so_far]):
            return name
        if find_field(typed) in RESERVED or len(typed) > MAX_NAME_LENGTH or not visible(typed):
            raise ShoritsuError(
                "A detail can't be called {name}.",
                "Choose a short name of your own. {option[result]} and {option[date]} are options.",
                name=typed,
            )
        return typed

    def _rejoined(self, terms: list[Term]) -> Iterator[Term]:
        """`Carlsen, Magnus` and `Re:Zero` are each one value, if a detail has them."""
        while terms:
            term = terms.pop(0)
            if term.name and not self._column(term.name) and self._holding(term.text):
                term = Term("", "=", (term.text,), term.text)
            if terms and not terms[0].name:
                joined = f"{term.values[-1]}, {terms[0].values[0]}"
                if self._holding(joined):
                    values = (*term.values[:-1], joined, *terms.pop(0).values[1:])
                    term = term._replace(values=values)
            yield term

    def _condition(self, term: Term) -> Term:
        name = self._column(term.name) if term.name else self._only_holder(term.values[0])
        if name is None:
            raise self._no_such_detail(term.name)
        if term.operator in COMPARISONS:
            return Term(name, term.operator, (self._bound(name, term),))
        return Term(name, term.operator, tuple(self._value(name, one) for one in term.values))

    def _column(self, typed: str) -> str | None:
        return find_column(typed, [*self._names, Field.RESULT.value])

    def _only_holder(self, value: str) -> str:
        holders = self._holding(value)
        if self._league:
            holders = {
                name: one for name, one in holders.items() if not name.startswith(Field.OPPONENT)
            }
        if len(holders) > 1:
            raise ShoritsuError(
                "More than one detail has the value {value}.",
                "Say which, as in one of: {choices}",
                value=value,
                choices=[f"{self._word(name)}={spelt}" for name, spelt in holders.items()],
            )
        if not holders:
            most = _VALUES_SEARCHED // max(len(self._names), 1)
            values = [one for name in self._names for one in self._values(name, most)]
            raise ShoritsuError(
                "No game has the value {value}.",
                "Perhaps one of: {candidates}",
                "Write a name, =, then its value, as in deck=Ember. The details are: {names}",
                "Note a game's details with {command[record add]}, or leave {option[where]} out.",
                value=value,
                candidates=nearest(value, values),
                names=list(map(self._word, self._names)),
            )
        return next(iter(holders))

    def _value(self, name: str, typed: str) -> str:
        if name == Field.RESULT:
            with suppress(ShoritsuError, KeyError):
                return RESULT_WORDS[parse_results(typed).sequence]
        elif name in RATINGS and (rating := number(typed)) is not None:
            typed = number_text(rating)
        if spelling := self._holding(typed).get(name):
            return spelling
        if is_blank(typed) and name != Field.RESULT:
            return ""
        values = [*RESULT_WORDS.values()] if name == Field.RESULT else self._values(name)
        raise ShoritsuError(
            "No game's {name} is {value}.",
            "Perhaps one of: {candidates}",
            name=self._word(name),
            value=typed,
            candidates=nearest(typed, values) or values,
        )

    def _bound(self, name: str, term: Term) -> str:
        bound = amount(term.values[0]) if len(term.values) == 1 else None
        if bound is None or all(one is None for one in numbers_of(name, self._values(name))):
            raise ShoritsuError(
                "I can't read {fragment}, as {sign} compares a detail's numbers with one number.",
                "Write it like opponent rating>=1500. For words, use = or !=.",
                fragment=term.text,
                sign=Verbatim(term.operator),
            )
        return number_text(bound)

    def _no_such_detail(self, typed: str) -> ShoritsuError:
        if find_field(typed) in (*CALENDAR, Field.HALF):
            return ShoritsuError(
                "{option[where]} does not take {name}.",
                "Give days in {option[period]}, as in 2025-04-01..2025-09-30.",
                name=typed,
            )
        words = list(map(self._word, self._names))
        return ShoritsuError(
            "No game has a detail called {name}.",
            "Perhaps one of: {candidates}",
            "Note a game's details with {command[record add]}, or leave {option[where]} out.",
            name=typed,
            candidates=list(dict.fromkeys([*nearest(typed, words), *words])),
        )

    def _holding(self, value: str) -> dict[str, str]:
        found = (pair for one in reversed(self._sources) for pair in one.holding(value).items())
        holders = {find_detail(name, self._names) or name: spelling for name, spelling in found}
        return {for_the_other(name): holders[name] for name in holders if self._league} | holders

    def _values(self, name: str, most: int = _VALUES_SEARCHED) -> list[str]:
        values: dict[str, str] = {}
        for source, one in product(
            self._sources, dict.fromkeys([name, for_the_other(name)][: 1 + self._league])
        ):
            for value in source.values(find_detail(one, source.names()) or one, most - len(values)):
                values.setdefault(value_key(name, value, source.who), value)
        return list(values.values())

    def _word(self, name: str) -> str:
        return field_word(self._language, name)


def given_twice(name: str) -> ShoritsuError:
    return ShoritsuError(
        "You gave {name} twice.", "A game has one value for each detail.", name=name
    )


def checked_value(name: str, value: str) -> str:
    limit = MAX_NAME_LENGTH if name in BUILT_IN else MAX_DETAIL_LENGTH
    if len(value) > limit:
        raise ShoritsuError(
            "{value} is too long for a detail.",
            "Keep it to {limit} characters.",
            value=value,
            limit=limit,
        )
    if name not in RATINGS:
        return value
    if (rating := number(value)) is None:
        raise ShoritsuError(
            "I can't read {value} as a rating.", "Give a number, as in 1500.", value=value
        )
    return number_text(rating)
