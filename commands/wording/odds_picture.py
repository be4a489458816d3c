"""The picture of a tournament's odds, and its alt text."""

from itertools import groupby

from commands.kit import Language
from commands.kit.reply import Picture
from commands.wording.numbers import plain
from commands.wording.phrases import listed
from commands.wording.tournaments import (
    chance_text,
    entrant_name,
    favourites,
    favourites_chance,
    points_range,
    round_name,
    rules_text,
)
from core.plots.specs import MOST_ODDS_ROWS, Header, OddsRow, OddsSpec
from core.tournaments.model import NOBODY
from core.tournaments.odds import Odds

_LEADERS, _MOST_ROUNDS, _MOST_PLACES, _DESCRIBED = 12, 4, 20, 8
_FAINTEST, _ROOM_FOR_PERCENT_SIGNS = 0.01, 5


def odds_picture(_: Language, odds: Odds) -> Picture:
    tournament, leaders = odds.schedule.tournament, favourites(odds)
    name = tournament.entrants[leaders[0]] if len(leaders) == 1 else _("Level at the top")
    rules = " · ".join([_("What if")] * bool(tournament.supposed) + [rules_text(_, tournament)])
    header = Header(name, "", rules, favourites_chance(odds), _("to win the title"))
    chances = listed(
        _,
        (
            f"{entrant_name(tournament, one)} {chance_text(odds.title[one])}"
            for one in odds.order[:_DESCRIBED]
        ),
    )
    if tournament.is_knockout:
        alt_text = _(
            "Each entrant's chance of reaching each round. For the title: {chances}",
            chances=chances,
        )
        return Picture(_bracket(_, odds, header), alt_text)
    alt_text = _(
        "Each entrant's chance of each finishing place. For the title: {chances}", chances=chances
    )
    return Picture(_table(_, odds, header), alt_text)


def _bracket(_: Language, odds: Odds, header: Header) -> OddsSpec:
    """A large one shows its leaders, until few enough are left in it."""
    schedule, rounds = odds.schedule, odds.schedule.rounds
    numbers = range(max(rounds - _MOST_ROUNDS, 0), rounds)
    lines = {one: line for line, one in enumerate(schedule.bracket) if one != NOBODY}
    if numbers.start:
        lines = {one: line for one, line in lines.items() if odds.spread[one, numbers.start - 1]}
    groups = []
    if is_whole := len(lines) <= MOST_ODDS_ROWS:
        for number in numbers:
            parts = [line >> (number + 1) for line in lines.values()]
            spans = ([*rows] for _part, rows in groupby(range(len(parts)), parts.__getitem__))
            groups.append(tuple((rows[0], rows[-1]) for rows in spans))
    rows = tuple(
        OddsRow(
            schedule.tournament.entrants[one],
            chances := tuple(odds.spread[one, numbers.start :].tolist()),
            tuple(chance_text(chance, 0) if chance else "–" for chance in chances),
            is_out=not odds.title[one],
        )
        for one in (lines if is_whole else odds.order[:_LEADERS])
    )
    headings = tuple(round_name(_, 2 ** (rounds - 1 - number)) for number in numbers)
    footer = _footer(_, odds, len(rows), _("Chance of reaching each round"))
    return OddsSpec(header, rows, (), headings, footer, tuple(groups))


def _table(_: Language, odds: Odds, header: Header) -> OddsSpec:
    tournament, points = (
        odds.schedule.tournament,
        {row.entrant: row.points for row in odds.standings},
    )
    order = sorted(odds.order, key=lambda one: -odds.expected_points[one])
    shown = order if len(order) <= MOST_ODDS_ROWS else order[:_LEADERS]
    figures = {_("Title"): [chance_text(odds.title[one], 0) for one in shown]}
    if odds.places > 1:
        figures[_("Top {places}", places=odds.places)] = [
            chance_text(odds.top[one], 0) for one in shown
        ]
    if any(points.values()):
        figures[_("Points")] = [plain(points[one]) for one in shown]
    if len(figures) < 3 and not odds.schedule.is_over:
        figures[_("Ends on")] = [points_range(odds, one) for one in shown]
    rows = tuple(
        OddsRow(
            tournament.entrants[one],
            chances := tuple(odds.spread[one, :_MOST_PLACES].tolist()),
            tuple(_tile_text(chance, len(chances)) for chance in chances),
            tuple(column[at] for column in figures.values()),
            is_out=not odds.top[one],
        )
        for at, one in enumerate(shown)
    )
    headings = tuple(str(place + 1) for place in range(len(rows[0].chances)))
    footer = _footer(_, odds, len(rows), _("Chance of each finishing place"))
    return OddsSpec(header, rows, tuple(figures), headings, footer)


def _tile_text(chance: float, across: int) -> str:
    text = chance_text(chance, 0) if chance > _FAINTEST else ""
    return text if across <= _ROOM_FOR_PERCENT_SIGNS else text.removesuffix("%")


def _footer(_: Language, odds: Odds, shown: int, key: str) -> str:
    count = len(odds.title)
    return (
        key
        if shown == count
        else f"{key} · " + _("{shown} of {count:,} shown", shown=shown, count=count)
    )
