"""Changes a sheet by what was typed: in the `details` option, or in the panel's forms."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from commands.kit import Language
from commands.kit.buttons import stamp
from commands.kit.reply import Input
from commands.options.columns import field_word, find_column
from commands.options.filters import Lookup, is_blank
from commands.options.goals import require_plausible
from commands.options.sheets import side_word, value_for
from commands.wording.phrases import listed, shortened
from core.errors import ShoritsuError
from core.games.details import RATINGS, Details, Field, number_text
from core.games.sheet import KeptGoal, Sheet
from core.limits import MAX_DETAIL_LENGTH, MAX_SHEET_DETAILS, MAX_TERMS_LENGTH
from core.models import Record
from core.parsing.goals import parse_goal
from core.parsing.numbers import number
from core.parsing.terms import Term, in_quotes_if_needed, parse_terms
from core.parsing.text import fold, tidy
from core.stats.goals import Goal
from core.store.transaction import Store

_MOST_CHOICES = 25
_OTHER_SIDES = ("先手", "後手"), ("white", "black"), ("home", "away"), ()


class Editor:
    def __init__(self, _: Language, store: Store, record: Record) -> None:
        self._language, self._vocabulary = _, store.vocabulary(record)
        self._store, self._record = store, record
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

        questions = [*map(question, sheet.each_game + sheet.standing)]
        for name in sheet.standing[: MAX_SHEET_DETAILS - len(questions)]:  # it may have no menu
            if name not in RATINGS and (known := self._known(name)):
                label = _("{name}, from those you have used", name=field_word(_, name))
                questions.append(Input(_key([name]), label, choices=known, required=False))
        return questions

    def _known(self, name: str) -> dict[str, str]:
        values = self._store.games.recent_values(self._record, name)[:_MOST_CHOICES]
        return {_key(value): value for value in values}

    def with_values(self, sheet: Sheet, answers: Mapping[str, str]) -> Sheet:
        typed = {name: tidy(answers.get(_key(name), "")) for name in sheet.names}
        for name in sheet.standing:
            typed[name] = typed[name] or self._known(name).get(answers.get(_key([name]), ""), "")
        return sheet.filled(
            {name: value_for(self._vocabulary, name, text) for name, text in typed.items() if text}
        )

    def rating_questions(self, sheet: Sheet) -> list[Input]:
        _ = self._language

        def question(name: str) -> Input:
            label, hint = field_word(_, name), None
            if name == Field.RATING:
                label, last = _("Your rating after it"), self._last_rating()
                hint = last and _(
                    "It was {rating}. You can type the change, as in +16", rating=last
                )
            return Input(name, label, hint, sheet.values.get(name, ""), required=False)

        # An older panel's button may outlive the sheet's ratings.
        return [*map(question, sheet.ratings or [Field.RATING])]

    def ratings_in(self, answers: Mapping[str, str]) -> Details:
        typed = {str(name): tidy(answers[name]) for name in RATINGS if name in answers}
        own = fold(typed.get(Field.RATING, "")).replace("ー", "-")
        if own.startswith(("+", "-", "−")) and (change := number(own)) is not None:
            if not (last := self._last_rating()):
                raise ShoritsuError(
                    "The last game has no rating to add {change} to, so nothing was saved.",
                    "Press the result again, and give the whole rating.",
                    change=own,
                )
            typed[Field.RATING] = number_text(float(last) + change)
        return {name: value_for(self._vocabulary, name, text) for name, text in typed.items()}

    def _last_rating(self) -> str:
        return "".join(self._store.games.latest(self._record, 1, RATINGS).column(Field.RATING))

    def with_goal(self, sheet: Sheet, goal: Goal | None) -> Sheet:
        """It counts from now. One that follows the rating has the rating asked for."""
        if goal is None:
            return replace(sheet, goal=None)
        require_plausible(goal, number(self._last_rating()) or 0)
        follows = not (goal.is_gain or (goal.start is not None and goal.points))
        if follows and Field.RATING not in sheet.names:
            sheet = _asking(sheet, [*sheet.standing], [*sheet.each_game, Field.RATING.value])
        return replace(sheet, goal=KeptGoal(goal, self._store.results.mark(self._record)))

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
            Input("goal", _("Goal"), _("Such as 1800 or +10"), _as_typed(sheet), required=False),
        ]

    def with_setup(self, sheet: Sheet, answers: Mapping[str, str]) -> Sheet:
        known = [*sheet.names]

        def names(key: str) -> Iterable[str]:
            for term in parse_terms(answers.get(key, "")):
                known.append(self._name(term.name or term.values[0], known))
                yield known[-1]

        usual = {_key(pair): pair for pair in self._usual_sides}
        sides = usual.get(answers.get("sides", ""), sheet.sides)
        sheet = _asking(replace(sheet, sides=sides), [*names("standing")], [*names("each")])
        typed = answers.get("goal", _as_typed(sheet))
        if typed == _as_typed(sheet):
            return sheet
        return self.with_goal(sheet, None if is_blank(typed) else parse_goal(typed))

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


def _as_typed(sheet: Sheet) -> str:
    goal = sheet.goal and sheet.goal.goal
    return "+" * goal.is_gain + number_text(goal.target) if goal else ""


def _key(named: object) -> str:
    """Short, and the same while a form is open, whatever else changes."""
    return str(stamp(named))
