"""The questions about a table's results: where they are, and what a value means."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations, permutations

from core.errors import N_, ShoritsuError
from core.importers.errors import uncalculated_formulas
from core.importers.logs.mapping import ColumnMap
from core.importers.logs.outcomes import RESULT_HEADER, WON, Outcomes, fullest
from core.importers.logs.values import DRAW, meanings, scoreline
from core.importers.options import Role, columns_for, which_column
from core.importers.questions import ASK, NONE, Offer, Question, WhichColumn
from core.importers.tables.model import UNCALCULATED, Column
from core.parsing.names import name_key, nearest
from core.parsing.numbers import number

TWO_SIDES = [
    Offer({Role.WINNER: ASK, Role.LOSER: ASK}),
    Offer({Role.FIRST: ASK, Role.SECOND: ASK}),
]
_SCORES = (Role.SCORE, Role.OPPONENT_SCORE), (Role.FIRST_SCORE, Role.SECOND_SCORE)
_SOURCES = Role.RESULT, Role.FIRST_RESULT, Role.SECOND_RESULT, *_SCORES[0], *_SCORES[1]
_MEANINGS = "win", "loss", "draw", "skip"
_MOST_RESULTS = 3


def which_results(
    mapping: ColumnMap, *doubt: str, first: Sequence[Column] = (), **facts: object
) -> Question:
    """Ask where the results are: in the likeliest columns, or in a layout that takes two."""

    def unlikeliness(column: Column) -> tuple[bool, ...]:
        few, headed = (
            len(column.counts) <= _MOST_RESULTS,
            mapping.is_headed(column, f"{RESULT_HEADER}|{WON}"),
        )
        return column not in first, not headed, not (few and meanings(column, {}, True)), not few

    in_use = [mapping.roles[role] for role in _SOURCES if role in mapping.roles]
    columns = sorted(dict.fromkeys([*in_use, *mapping.spare]), key=unlikeliness)
    in_league = Role.FIRST in mapping.roles
    pairs = [Offer(dict.fromkeys(_SCORES[in_league], ASK)), *([] if in_league else TWO_SIDES)]
    choices = [
        Offer(
            {
                **settings,
                **{one: NONE for one in _SOURCES if mapping.chose(one) and one not in settings},
            },
            sample,
        )
        for settings, sample in (*columns_for(Role.RESULT, columns), *pairs)
    ]
    return WhichColumn(*doubt, N_("Which column has the results?"), choices=choices, **facts)


def no_results(mapping: ColumnMap) -> ShoritsuError:
    for column in mapping.table.columns:
        if UNCALCULATED in column.counts:
            return uncalculated_formulas(column.header)
    return which_results(mapping, N_("I found no column of wins and losses."))


def totals_only(mapping: ColumnMap, columns: Iterable[Column]) -> Question:
    doubt = N_(
        "The columns {headers} hold totals, and I need one row for each game. "
        "To carry totals over, give a tally such as 199-99 to {command[record add]}."
    )
    return which_results(mapping, doubt, headers=[column.header for column in columns])


def agreed(mapping: ColumnMap, readings: Sequence[Outcomes]) -> Outcomes:
    """The fullest of equally good readings, as long as none contradicts another."""
    for one, other in combinations(readings, 2):
        # Level scores leave room for a win on penalties.
        harmless = (None, DRAW) if Role.SCORE in other.columns else (None,)
        for row, this, that in zip(mapping.table.rows, one.results, other.results, strict=True):
            if this and that not in harmless and this != that:
                doubt = N_(
                    "{one} and {other} both look like results, and they disagree in row {row:,}."
                )
                first = [*one.columns.values(), *other.columns.values()]
                asked = which_results(
                    mapping, doubt, first=first, one=one.header, other=other.header, row=row
                )
                raise Question(*asked.args, choices=asked.choices, **asked.facts)  # it is a log
    return fullest(*readings)


def unreadable(mapping: ColumnMap, outcomes: Outcomes) -> ShoritsuError:
    rows = [*filter(outcomes.is_unread, range(len(outcomes.results)))]
    return what_is_unread(mapping, outcomes, rows) if rows else no_results(mapping)


def what_is_unread(mapping: ColumnMap, outcomes: Outcomes, rows: Sequence[int]) -> Question:
    """Ask what the commonest of these rows' values means."""
    values = [value for value, _ in Counter(map(outcomes.text, rows)).most_common()]
    doubt = N_("I don't know what these results in the column {header} mean: {values}")
    row = next(row for row in rows if outcomes.text(row) == values[0])
    question = what_it_means(outcomes, values[0], doubt, values=values)
    question.choices[:0] = (
        Offer({"same": (values[0], one)}) for one in meant(mapping, outcomes, row)
    )
    if not outcomes.count and 1 < len(values) <= _MOST_RESULTS:  # one answer can settle them all
        ranked = (
            sorted(values, key=lambda value: -(number(value) or 0))
            if len(values) > 2
            else sorted(values)
        )
        keys = ("win", "draw", "loss") if len(values) > 2 else ("win", "loss")
        keyed = (Offer(dict(zip(keys, order, strict=True))) for order in permutations(ranked))
        question.choices[:] = *keyed, *question.choices[-2:]
        question.args = (
            doubt,
            N_("What do they mean for {whose}?") if outcomes.whose else N_("What do they mean?"),
        )
    question.choices.append(Offer({Role.RESULT: ASK}))
    return question


def what_it_means(outcomes: Outcomes, value: str, *doubt: str, **facts: object) -> Question:
    asking = (
        N_("What does {value} mean for {whose}?")
        if outcomes.whose
        else N_("What does {value} mean?")
    )
    facts |= {"header": outcomes.header, "value": value, "whose": outcomes.whose}
    return Question(*doubt, asking, choices=(Offer({one: value}) for one in _MEANINGS), **facts)


def meant(mapping: ColumnMap, outcomes: Outcomes, row: int) -> list[str]:
    """Those of the row's players whom its winner may be a slip for."""
    seats = [mapping.roles[role] for role in (Role.FIRST, Role.SECOND) if role in mapping.roles]
    if any(outcomes.text(row) in seat.counts for seat in seats):
        return []  # it is a third player's name
    return nearest(outcomes.text(row), [seat.cells[row] for seat in seats])


def where_is(player: str, columns: Iterable[Column]) -> Question:
    naming = [
        one for one in columns if any(name_key(player) in name_key(cell) for cell in one.counts)
    ]
    choices = [*columns_for(Role.PLAYER, naming), Offer({Role.PLAYER: NONE})]
    return Question(
        "I found no column of players, so I can't pick out the games of {name}.",
        "Whose games are in the table?",
        choices=[*choices, *TWO_SIDES] if naming else choices,
        name=player,
    )


def guesses(mapping: ColumnMap, outcomes: Outcomes) -> Iterable[Question]:
    yield which_results(mapping)
    words = [value for value in outcomes.legend if value and not scoreline(value)]
    yield from (what_it_means(outcomes, value) for value in words[: 2 * _MOST_RESULTS])
    views = Offer({"view": "own"}), Offer({"view": "opponent"})
    yield Question("Are wins and losses the right way round?", choices=views)
    usual = [Role.DATE, Role.TIME, Role.TAG, Role.SEASON]
    if mapping.roles.keys().isdisjoint((Role.FIRST, Role.LOSER)):
        usual += Role.PLAYER, Role.OPPONENT, Role.SIDE, Role.RATING, Role.OPPONENT_RATING
    for role in dict.fromkeys([*mapping.roles, *usual]):
        if role is not Role.RESULT:
            yield which_column(
                role, [*columns_for(role, mapping.table.columns), Offer({role: NONE})]
            )
