"""The questions about a table's results: where they are, and what a value means."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations, permutations

from core.errors import N_, ShoritsuError
from core.importers.errors import NoLayoutError, uncalculated_formulas
from core.importers.logs.mapping import ColumnMap, holds_names, holds_scores, mostly
from core.importers.logs.outcomes import RESULT_HEADER, WON, Outcomes, fullest
from core.importers.logs.values import DRAW, RATING, meanings, result_word, scoreline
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
_COLUMNS_COMPARED, _LOW_SCORE = 40, 30
_NO_SCORE = f"no|id|rank|rk|round|board|順位|番号|.*(?:{RATING}|rtg).*"
_MONTH = "(?:jan|f[eé][bv]|m[aä]r|a[pv]r|ma[iy]|ju[inl]|aug|sep|o[ck]t|nov|d[eé][cz])[a-z.]{0,2}"
# 2-1 or 3-0, as a spreadsheet saves it after taking it for a date or a time.
_SPOILT_SCORE = re.compile(
    rf"\d\d?[-.] ?{_MONTH}|{_MONTH}[- ]\d\d?|\d+月\d+日"
    r"|\d{4}[-/]\d\d?[-/]\d\d?|\d\d?[/.]\d\d?[/.]\d{4}|0?\d:0\d:00",
    re.IGNORECASE,
)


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
    return _likely_results(mapping, N_("I found no column of wins and losses.")) or NoLayoutError()


def _likely_results(mapping: ColumnMap, doubt: str, **facts: object) -> Question | None:
    """As `which_results`, with only the choices that the table's values allow, if there are any."""
    if _is_a_broken_grid(mapping):
        return None
    spare = mapping.spare
    names = [one.counts.keys() for one in spare[:_COLUMNS_COMPARED] if holds_names(one)]
    figures = [
        [figure for cell in one.counts if (figure := number(cell)) is not None]
        for one in spare[:_COLUMNS_COMPARED]
        if holds_scores(one) and not mapping.is_headed(one, _NO_SCORE)
    ]
    spans = [(min(one), max(*one, _LOW_SCORE)) for one in figures]
    scores = any(one[0] <= other[1] and other[0] <= one[1] for one, other in combinations(spans, 2))
    sides = any(one & other for one, other in combinations(names, 2))
    results = {one.header for one in spare if _may_be_results(one)}

    def is_possible(choice: Offer) -> bool:
        role, header = next(iter(choice.settings.items()))
        if role == Role.RESULT:
            return header in results
        return scores if role.endswith("score") else sides

    question = which_results(mapping, doubt, first=(), sided=Role.FIRST in mapping.roles, **facts)
    question.choices = [*filter(is_possible, question.choices)]
    return question if question.choices else None


def _is_a_broken_grid(mapping: ColumnMap) -> bool:
    """Whether there is a column of results for nearly every row, so that no one has them all."""
    results = mostly(lambda cell: result_word(cell) or scoreline(cell), 0.5)
    return sum(map(results, mapping.spare)) >= max(_MOST_RESULTS, len(mapping.table.rows) - 1)


def _may_be_results(column: Column) -> bool:
    few = len(column.counts) <= _MOST_RESULTS < column.counts.total()
    legend = meanings(column, {}, labelled=True) if len(column.counts) <= _MOST_RESULTS else {}
    read = mostly(lambda cell: legend.get(cell) or result_word(cell) or scoreline(cell), 0.5)
    return (few and len(column.counts) > 1) or read(column)


def totals_only(mapping: ColumnMap, columns: Iterable[Column]) -> ShoritsuError:
    doubt = N_(
        "The columns {headers} hold totals, and I need one row for each game. "
        "To carry totals over, give a tally such as 199-99 to {command[record add]}."
    )
    headers = [column.header for column in columns]
    standings = mapping.headed("[gm]?p|pld|played|pts|points|勝ち?点|試合数?|勝率|rank|順位")
    asked = None if standings else _likely_results(mapping, doubt, headers=headers)
    return asked or NoLayoutError(
        "The columns {headers} hold totals, and not games.",
        "To rank standings, give the file to {command[leaderboard]}. "
        "To carry totals over, give a tally such as 199-99 to {command[record add]}.",
        headers=headers,
    )


def agreed(mapping: ColumnMap, readings: Sequence[Outcomes]) -> Outcomes:
    """The fullest of equally good readings, as long as none contradicts another."""
    for one, other in combinations(readings, 2):
        # Level scores leave room for a win on penalties.
        harmless = (None, DRAW) if Role.SCORE in other.columns else (None,)
        for row, this, that in zip(mapping.table.rows, one.results, other.results, strict=True):
            if this and that not in harmless and this != that:
                if _is_a_broken_grid(mapping):
                    raise NoLayoutError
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
    _require_intact_scores(outcomes, values)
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


def _require_intact_scores(outcomes: Outcomes, unread: Sequence[str]) -> None:
    """1-Feb was 2-1 in one country and 1-2 in another. Beside a 2-1, it is a fixture's day."""
    spoilt = next(filter(_SPOILT_SCORE.fullmatch, unread), None)
    values = (value for column in outcomes.columns.values() for value in column.counts)
    if spoilt and not any(
        re.fullmatch("[1-9][-:][1-9]", one) or result_word(one) for one in values
    ):
        raise ShoritsuError(
            "A spreadsheet turned the scores in the column {header} into dates, such as {text}.",
            "Attach the original file. Or format that column as text, and enter the scores again.",
            header=outcomes.header,
            text=spoilt,
        )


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
    if sum(any(name_key(player) == name_key(cell) for cell in one.counts) for one in naming) > 1:
        choices = []  # the player is on both sides, so one column has only some of their games
    return Question(
        "I found no column of players, so I can't pick out the games of {name}.",
        "Whose games are in the table?",
        choices=[*choices, *TWO_SIDES] if naming else choices,
        name=player,
    )


def guesses(mapping: ColumnMap, outcomes: Outcomes) -> Iterable[Question]:
    made_up = mapping.table.made_up  # nobody would know these columns, or need to change them
    settled = {role for role, column in mapping.roles.items() if column.name in made_up}
    columns = [one for one in mapping.table.columns if one.name not in made_up]
    if Role.RESULT not in settled:
        yield which_results(mapping)
    words = [value for value in outcomes.legend if value and not scoreline(value)]
    yield from (what_it_means(outcomes, value) for value in words[: 2 * _MOST_RESULTS])
    views = Offer({"view": "own"}), Offer({"view": "opponent"})
    yield Question("Are wins and losses the right way round?", choices=views)
    usual = [Role.DATE, Role.TIME, Role.TAG, Role.SEASON]
    if mapping.roles.keys().isdisjoint((Role.FIRST, Role.LOSER)):
        usual += Role.PLAYER, Role.OPPONENT, Role.SIDE, Role.RATING, Role.OPPONENT_RATING
    for role in dict.fromkeys([*mapping.roles, *usual]):
        if columns and role not in (Role.RESULT, *settled):
            yield which_column(role, [*columns_for(role, columns), Offer({role: NONE})])
