"""Changes a sheet by what was typed: in the `details` option, or in the panel's two forms."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from commands.kit import Language
from commands.kit.buttons import stamp
from commands.kit.reply import Input
from commands.options.columns import field_word, find_column
from commands.options.filters import Lookup
from commands.options.sheets import side_word, value_for
from commands.wording.phrases import listed, shortened
from core.errors import ShoritsuError
from core.games.details import Field
from core.games.sheet import Sheet
from core.limits import MAX_DETAIL_LENGTH, MAX_SHEET_DETAILS, MAX_TERMS_LENGTH
from core.models import Record
from core.parsing.terms import Term, in_quotes_if_needed, parse_terms
from core.parsing.text import tidy
from core.store.transaction import Store

_OTHER_SIDES = ("先手", "後手"), ("white", "black"), ("home", "away"), ()


class Editor:
    def __init__(self, _: Language, store: Store, record: Record) -> None:
        self._language, self._vocabulary = _, store.vocabulary(record)
        self._lookup = Lookup(_, [self._vocabulary])
        self._usual_sides = (_("first"), _("second")), *_OTHER_SIDES

    def with_terms(self, sheet: Sheet, typed: str) -> Sheet:
        """`deck=Ember` stands, `coin` is asked each game, and `coin=-` is no longer asked."""
        for term in parse_terms(typed):
            name, value = self._name_and_value(sheet, term)
            standing = [one for one in sheet.standing if one != name]
            each_game = [one for one in sheet.each_game if one != name]
            if value is None:
                sheet = _asking(sheet, standing, [*each_game, name])
            elif not value:
                sheet = _asking(sheet, standing, each_game)
            elif name not in sheet.names:
                sheet = _asking(sheet, [*standing, name], each_game)
            sheet = sheet.filled({name: value or ""})
        return sheet

    def value_questions(self, sheet: Sheet) -> list[Input]:
        _ = self._language

        def question(name: str) -> Input:
            value, label = sheet.values.get(name), field_word(_, name)
            hint = value and _("Leave it empty to keep {value}", value=shortened(value))
            return Input(_key(name), label, hint, required=False, longest=MAX_DETAIL_LENGTH)

        return [*map(question, sheet.each_game + sheet.standing)]

    def with_values(self, sheet: Sheet, answers: Mapping[str, str]) -> Sheet:
        typed = {name: tidy(answers.get(_key(name), "")) for name in sheet.names}
        return sheet.filled(
            {name: value_for(self._vocabulary, name, text) for name, text in typed.items() if text}
        )

    def setup_questions(self, sheet: Sheet) -> list[Input]:
        _ = self._language

        def names(key: str, label: str, hint: str, asked: Iterable[str]) -> Input:
            typed = listed(_, (in_quotes_if_needed(field_word(_, name)) for name in asked))
            return Input(key, label, hint, typed, required=False, longest=MAX_TERMS_LENGTH)

        pairs = {
            " / ".join(side_word(_, side) for side in pair) or _("none"): _key(pair)
            for pair in (*self._usual_sides, sheet.sides)  # so its own spelling wins
        }
        sides = {key: label for label, key in pairs.items()}
        return [
            names("standing", _("Remember between games"), _("Such as deck, rank"), sheet.standing),
            names("each", _("Ask each game"), _("Such as opponent, coin, map"), sheet.each_game),
            Input("sides", _("Sides"), answer=_key(sheet.sides), choices=sides),
        ]

    def with_setup(self, sheet: Sheet, answers: Mapping[str, str]) -> Sheet:
        known = [*sheet.names]

        def names(key: str) -> Iterable[str]:
            for term in parse_terms(answers.get(key, "")):
                known.append(self._name(term.name or term.values[0], known))
                yield known[-1]

        usual = {_key(pair): pair for pair in self._usual_sides}
        sides = usual.get(answers.get("sides", ""), sheet.sides)
        return _asking(replace(sheet, sides=sides), [*names("standing")], [*names("each")])

    def _name_and_value(self, sheet: Sheet, term: Term) -> tuple[str, str | None]:
        """A word alone is a name, unless it is a value of one of the sheet's details."""
        if term.name:
            name = self._name(term.name, sheet.names)
            return name, value_for(self._vocabulary, name, "|".join(term.values))
        word = term.values[0]
        if not find_column(word, [*sheet.names, *self._vocabulary.names()]):
            holders = self._vocabulary.holding(word)
            for name in sheet.names:
                if name in holders:
                    return name, holders[name]
        return self._name(word, sheet.names), None

    def _name(self, typed: str, known: Iterable[str]) -> str:
        name = self._lookup.detail_called(typed, known)
        if name == Field.SIDE:
            raise ShoritsuError(
                "The side goes with each result, so it can't be asked for as well.",
                "Leave it out. The panel's Set up button chooses which sides there are.",
            )
        return name


def _asking(sheet: Sheet, standing: list[str], each_game: list[str]) -> Sheet:
    sheet = replace(
        sheet,
        standing=tuple(name for name in dict.fromkeys(standing) if name not in each_game),
        each_game=tuple(dict.fromkeys(each_game)),
    )
    if len(sheet.names) > MAX_SHEET_DETAILS:
        raise ShoritsuError(
            "The panel holds up to {limit} details, so nothing was changed.",
            "Ask for fewer. In {option[details]}, coin=- drops the coin.",
            limit=MAX_SHEET_DETAILS,
        )
    return sheet.filled({})


def _key(named: object) -> str:
    """Short, and the same while a form is open, whatever else changes."""
    return str(stamp(named))
