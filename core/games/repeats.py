"""Tells which games in a file a record already has, and whether they now read differently.

Two real games may look exactly alike, so each stored game answers for only one in the file.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from enum import Enum, auto
from itertools import groupby, islice
from typing import NamedTuple

from core.games.details import RATED, Field, value_key
from core.games.identity import IN_A_FINGERPRINT, UNDATED, facts_of, name_mark
from core.games.model import CarriedTotals, Trace

_SAME_LIST = 0.9  # of its rows; the rest may have been corrected since
_LOOKALIKES_TRIED = 50
ESSENTIALS = frozenset(map(name_mark, (Field.RESULT, Field.DATE, Field.PLAYER, *IN_A_FINGERPRINT)))
_MAY_DIFFER = ESSENTIALS | {name_mark(Field.SEASON)}


class Known(NamedTuple):
    """A game that the record has, or had."""

    id: int
    entry_id: int
    removed: bool
    trace: Trace
    lone: bool = False  # it is all that an earlier file of the same name added


class Likeness(Enum):
    SAME = auto()
    REREAD = auto()  # the same row, read with other columns or with more of them
    REVISED = auto()  # it has the same id or fingerprint, but something else has changed
    LOOKALIKE = auto()  # only a detail differs: it is another game, or else a corrected one
    EDITED = auto()  # its result, date, opponent or side differs, in an otherwise known sheet


class Repeat(NamedTuple):
    known: Known
    likeness: Likeness


_Comparison = Callable[[Sequence[Known], Sequence[Trace]], Sequence[Repeat | None]]


def match_games(known: Sequence[Known], found: Sequence[Trace]) -> list[Repeat | None]:
    """For each game found, the known one that it stands for. Those come in order of entry."""
    matches: list[Repeat | None] = [None] * len(found)
    for at, match in match_undated(known, found, _row_for_row).items():
        matches[at] = match

    rows = {one.trace.row for one in known} - {None}
    marks = {trace.row for trace in found} - {None}
    # A few equal rows may be chance, as in the logs of two years whose dates have no year.
    same_file = len(rows & marks) >= _SAME_LIST * min(len(rows), len(marks))
    certain, any_ = {Likeness.SAME, Likeness.REREAD}, set(Likeness)
    steps: list[tuple[Callable[[Trace], Hashable], set[Likeness]]] = [
        (lambda trace: (trace.fingerprint, trace.facts), certain),
        (lambda trace: trace.facts, certain),
        (lambda trace: trace.row if same_file else None, certain),
        (lambda trace: trace.fingerprint, certain),
        (_essentials, certain),
        (_values, certain),
        (lambda trace: trace.fingerprint, any_),
        (_essentials, any_),
    ]
    for key, enough in steps:
        _pair(known, found, matches, key, enough)
    return matches


def read_differently(was: Trace, trace: Trace) -> set[int]:
    """The `name_mark` of each thing to take from the file. The user's other corrections stand."""
    before, now = facts_of(was), facts_of(trace)
    differing = {mark for mark, _ in before.items() ^ now.items()}
    if not _same_row(was, trace):  # a column that the file has lost takes nothing away
        differing &= now.keys() | (set() if was.fingerprint == trace.fingerprint else ESSENTIALS)
    return differing


def totals_key(totals: CarriedTotals) -> int:
    """A key that totals which repeat each other share, within one process."""
    details = frozenset((name_mark(n), value_key(n, v)) for n, v in totals.details.items())
    return hash((totals.tally, details))


def new_among(known: Iterable[int], found: Iterable[int]) -> Iterator[bool]:
    unmatched = Counter(known)
    for key in found:
        unmatched[key] -= 1
        yield unmatched[key] < 0


def likeness_of(was: Trace, trace: Trace) -> Likeness | None:
    if trace.row is None:  # it has an id of its own, and nothing else counts
        if was.fingerprint != trace.fingerprint:
            return None
        return Likeness.SAME if _agree(was, trace) else Likeness.REVISED
    if was.facts == trace.facts:
        return Likeness.SAME
    if _same_row(was, trace):
        return Likeness.REREAD
    if was.fingerprint != trace.fingerprint and _essentials(was) != _essentials(trace):
        return None
    before, now = facts_of(was), facts_of(trace)
    differing = {mark for mark in before.keys() & now.keys() if before[mark] != now[mark]}
    if differing & ESSENTIALS:  # it is the row as it stood before a correction
        return Likeness.REVISED
    if differing - _MAY_DIFFER:
        return Likeness.LOOKALIKE
    return Likeness.REREAD if now.keys() - before.keys() - ESSENTIALS else Likeness.SAME


def _agree(was: Trace, trace: Trace) -> bool:
    """A synced game is the same as its PGN or KIF, which does not say whether it was rated."""
    if was.facts == trace.facts:
        return True
    before, now = facts_of(was), facts_of(trace)
    rated = before.pop(name_mark(RATED), None), now.pop(name_mark(RATED), None)
    return None in rated and before == now


def _same_row(was: Trace, trace: Trace) -> bool:
    """Whether both came from one row: by its cells, or by the same values under other names."""
    if trace.row is None:
        return False
    if was.row == trace.row:
        return True
    return _values(was) == _values(trace) and facts_of(was).keys() != facts_of(trace).keys()


def _pair(
    known: Sequence[Known],
    found: Sequence[Trace],
    matches: list[Repeat | None],
    key: Callable[[Trace], Hashable],
    enough: set[Likeness],
) -> None:
    """Match what is left on each side, where the keys agree."""
    if all(matches):
        return
    taken = {match.known.id for match in matches if match}
    waiting: dict[Hashable, list[Known]] = defaultdict(list)
    for one in reversed(known):  # the earliest goes last, where it is quick to remove
        if one.id not in taken:
            waiting[key(one.trace)].append(one)
    waiting.pop(None, None)
    for at, trace in enumerate(found if waiting else ()):
        queue = [] if matches[at] else waiting.get(key(trace), [])
        for back, one in enumerate(islice(reversed(queue), _LOOKALIKES_TRIED), 1):
            if _undated(trace) and _undated(one.trace):
                break
            if (likeness := likeness_of(one.trace, trace)) in enough and likeness:
                matches[at] = Repeat(one, likeness)
                del queue[-back]
                break


def match_undated(
    known: Sequence[Known], found: Sequence[Trace], compare: _Comparison
) -> dict[int, Repeat | None]:
    """Match undated games, which look alike, with an earlier list that they follow row for row."""
    places = [at for at, trace in enumerate(found) if _undated(trace)]
    known, found = [one for one in known if _undated(one.trace)], [found[at] for at in places]
    best: list[Repeat | None] = [None] * len(found)
    best_score, start = (0, 0), 0
    for _, entry in groupby(known, lambda one: one.entry_id):
        rows = known[start : start + len(found)]
        start += len(list(entry))
        for added_above in dict.fromkeys([0, len(found) - len(rows)]):
            matches = compare(rows, found[added_above:])
            kinds = Counter(match.likeness for match in matches if match)
            score = kinds[Likeness.SAME] + kinds[Likeness.REREAD], kinds.total()
            if score > best_score:
                best_score, best = score, [None] * len(found)
                best[added_above : added_above + len(matches)] = matches
    return dict(zip(places, best, strict=True))


def _row_for_row(rows: Sequence[Known], found: Sequence[Trace]) -> list[Repeat | None]:
    matches, misses = [], 0
    for one, trace in zip(rows, found, strict=False):
        likeness = likeness_of(one.trace, trace)
        matches.append(likeness and Repeat(one, likeness))
        misses += likeness is None
        if len(rows) - misses < _SAME_LIST * len(rows):
            return []
    return matches


def _undated(trace: Trace) -> bool:
    return trace.fingerprint[0] == UNDATED


def _essentials(trace: Trace) -> Hashable:
    return tuple(fact for fact in facts_of(trace).items() if fact[0] in ESSENTIALS)


def _values(trace: Trace) -> Hashable:
    return hash(tuple(sorted(facts_of(trace).values())))  # far smaller, for a row of many cells
