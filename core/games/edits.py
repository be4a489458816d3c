"""Tells which rows of a sheet are saved games whose result, date, opponent or side was fixed.

A row is taken for one only if that game has left the sheet, most of the rest is as it was, and
nothing else that tells games apart has changed.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import partial

from core.games.details import PLAYERS, Field
from core.games.identity import facts_of, name_mark
from core.games.model import Trace
from core.games.repeats import ESSENTIALS, Known, Likeness, Repeat, likeness_of, match_undated

_DATE, _SEASON = name_mark(Field.DATE), name_mark(Field.SEASON)
_PLAYERS = frozenset(map(name_mark, PLAYERS))
_ON_ONE_DATE = _PLAYERS, *(frozenset([mark]) for mark in ESSENTIALS - {_DATE})  # what may be fixed
_TRIED = 50  # of the saved games that are alike, for each row

_Matches = list[Repeat | None]


def with_edits(
    known: Sequence[Known], found: Sequence[Trace], matches: _Matches, lines: Sequence[int] = ()
) -> _Matches:
    """The `matches` of `match_games`, as they would be if the user has been correcting rows.

    `lines` are the rows' numbers in the sheet, if sorting them by date has changed their order.
    """
    if all(matches) or not _missing(known, matches):
        return matches
    edited = list(matches)
    # The more that rows vary, the less likely it is that another list is like this one by chance.
    most = max(1, len(found) // 10, len({trace.facts for trace in found}) // 2)
    undated = match_undated(known, found, partial(_row_for_row, most=most))
    elsewhere = {one.known.id for at, one in enumerate(matches) if one and at not in undated}
    if sum(map(bool, undated.values())) > sum(bool(matches[at]) for at in undated):
        for at, match in undated.items():
            edited[at] = None if match and match.known.id in elsewhere else match

    sizes = Counter(one.entry_id for one in known)
    kept = Counter(one.known.entry_id for one in edited if one and not _is_edited(one))
    sheet = [one for one in known if 2 * kept[one.entry_id] >= sizes[one.entry_id] or one.lone]
    ids = {one.id for one in sheet}
    edited = [
        None if one and _is_edited(one) and one.known.id not in ids else one for one in edited
    ]
    _line_up_each_date(sheet, found, edited)
    _pair_the_rest(sheet, found, edited, lines or range(len(found)))
    edits = sum(map(_is_edited, edited))
    return edited if 0 < edits <= kept.total() else matches


def _row_for_row(rows: Sequence[Known], found: Sequence[Trace], most: int) -> _Matches:
    """Nothing, unless every row is its game's, with at most this many edited."""
    matches: _Matches = []
    for one, trace in zip(rows, found, strict=False):
        if (likeness := likeness_of(one.trace, trace)) is None:
            if not (most and _is_a_fix(one.trace, trace)):
                return []
            likeness, most = Likeness.EDITED, most - 1
        matches.append(Repeat(one, likeness))
    return matches


def _line_up_each_date(sheet: Sequence[Known], found: Sequence[Trace], matches: _Matches) -> None:
    """Games of one date may look alike, so only its place tells which of them was edited."""
    missing = Counter(facts_of(one.trace).get(_DATE) for one in _missing(sheet, matches))
    saved, places = defaultdict(list), defaultdict(list)
    for one in sheet:
        saved[facts_of(one.trace).get(_DATE)].append(one)
    for at, trace in enumerate(found):
        places[facts_of(trace).get(_DATE)].append(at)
    for day in missing.keys() - {None}:
        rows, here = saved[day], places[day]
        held = {match.known.id for at in here if (match := matches[at])}
        if len(here) < len(rows) or len(held) + missing[day] != len(rows):
            continue
        if lined_up := _row_for_row(rows, [found[at] for at in here], missing[day]):
            for at, match in zip(here, [*lined_up, *[None] * len(here)], strict=False):
                matches[at] = match


def _pair_the_rest(
    sheet: Sequence[Known], found: Sequence[Trace], matches: _Matches, lines: Sequence[int]
) -> None:
    """Rows whose edit moved them, or whose neighbours have come or gone."""
    order = {one.id: place for place, one in enumerate(sheet)}
    anchors = {at: order[m.known.id] for at, m in enumerate(matches) if m and m.known.id in order}
    waiting = defaultdict(list)
    for one in _missing(sheet, matches):
        for key in _near_keys(one.trace):
            waiting[key].append(one)
    if not (anchors and waiting):
        return
    saved, rows = (min(anchors.values()), max(anchors.values())), (min(anchors), max(anchors))
    new = [at for at, match in enumerate(matches) if match is None]
    near = [(at, key) for at in new for key in _near_keys(found[at]) if key in waiting]
    alike, taken = Counter(key for _, key in near), set()
    for at, key in near:
        # Whether it is at an end by its date and in the sheet too, where a new game would be.
        end = _end(at, *rows)
        end *= end == _end(lines[at], lines[rows[0]], lines[rows[1]])
        for one in waiting[key][:_TRIED]:
            was = _end(order[one.id], *saved)
            moved_on = end and was == -end  # a list that drops its oldest rows as it gains others
            one_of_many = end and not was and alike[key] + len(waiting[key]) > 2
            if matches[at] or one.id in taken or moved_on or one_of_many:
                continue
            if _is_a_fix(one.trace, found[at]):
                matches[at] = Repeat(one, Likeness.EDITED)
                taken.add(one.id)


def _end(place: int, first: int, last: int) -> int:
    """-1 beyond the first and 1 beyond the last, whichever way they run. Between them, 0."""
    side = (place > max(first, last)) - (place < min(first, last))
    return side if first <= last else -side


def _is_a_fix(was: Trace, trace: Trace) -> bool:
    """One essential differs, or the players have changed places. A score may change with it."""
    before, now = facts_of(was), facts_of(trace)
    differing = {mark for mark, _ in before.items() ^ now.items()} - {_SEASON}
    differing &= ESSENTIALS | (before.keys() & now.keys())
    essentials = differing & ESSENTIALS
    if was.row is None or trace.row is None:  # it was typed, or has an id of its own
        return False
    if essentials == _PLAYERS:
        return {before.get(one) for one in _PLAYERS} == {now.get(one) for one in _PLAYERS}
    most = 1 if _DATE in differing else (len(now) + 1) // 2
    return len(essentials) == 1 and len(differing) <= most


def _near_keys(trace: Trace) -> Iterator[int]:
    """Two rows share one of these if they differ only in the date, or on one date may be a fix."""
    facts = facts_of(trace)
    yield hash(tuple(fact for fact in facts.items() if fact[0] not in (_DATE, _SEASON)))
    for left_out in _ON_ONE_DATE if _DATE in facts else ():
        yield hash((left_out, *(facts.get(mark) for mark in sorted(ESSENTIALS - left_out))))


def _missing(known: Sequence[Known], matches: _Matches) -> list[Known]:
    taken = {match.known.id for match in matches if match}
    return [one for one in known if one.id not in taken and one.trace.row is not None]


def _is_edited(match: Repeat | None) -> bool:
    return match is not None and match.likeness is Likeness.EDITED
