"""Joins the games of a server's records, however each one names its details."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from commands.kit import Context
from commands.loading.subjects import Subject
from commands.options.selecting import Asked, ButtonState, choose
from core.errors import ShoritsuError
from core.games.details import Field
from core.games.model import CarriedTotals, Games
from core.games.roles import THEIR_PICKS, find_detail, first_fitting
from core.limits import MAX_POOLED_GAMES, MAX_POOLED_RECORDS
from core.parsing.cells import Cells
from core.records import access
from core.store.transaction import Store


def load_pool(
    ctx: Context, asked: Asked | ButtonState, pick: Callable[[list[str]], list[str]], store: Store
) -> Subject:
    """As `load_games` does for one record, with each game's pilot in `Field.PLAYER`."""
    access.server_of(ctx.caller)
    records = [record for record in store.records.of_server() if not record.league]
    if not records:
        raise ShoritsuError(
            "Nobody has shared a record with this server yet.",
            "Each member joins with {command[record share]}.",
        )
    if len(records) > MAX_POOLED_RECORDS:
        raise _too_many()
    chosen, columns = choose(ctx, store, records, asked), [*map(store.games.columns, records)]
    names = list[str]()
    for name in dict.fromkeys(name for own in columns for name in own if name != Field.PLAYER):
        if not find_detail(name, names):
            names.append(name)
    wanted, parts = pick(names), list[Games]()
    for record, own in zip(records, columns, strict=True):
        called = {name: _called(name, own) for name in wanted}
        terms = (term._replace(name=_called(term.name, own)) for term in chosen.selection.terms)
        selection = replace(chosen.selection, terms=tuple(terms))
        games = store.games.load(record, selection, [*called.values(), Field.DATE])
        # A member is one pilot in all of their records. Each of the server's own is another.
        pilot = f"member {record.owner.id}" if record.share else f"record {record.id}"
        parts.append(_renamed(games, called, pilot))
        if sum(len(part) + len(part.totals) for part in parts) > MAX_POOLED_GAMES:
            raise _too_many()
    games = _joined(parts)
    if not games.history.tally.games:
        raise ShoritsuError(
            "This server's records have no such games.",
            "Ask for less in {option[where]} or {option[period]}.",
        )
    return Subject(games.history, name=ctx.language("This server"), chosen=chosen, games=games)


def _called(name: str, own: Sequence[str]) -> str:
    """`matchup` and `対面` stand for whatever the opponent picks."""
    vague = THEIR_PICKS[-1:]
    fitting = THEIR_PICKS if first_fitting([name], vague) else vague
    faced = first_fitting([name], THEIR_PICKS) and first_fitting(own, fitting)
    return find_detail(name, own) or faced or name


def _renamed(games: Games, called: dict[str, str], pilot: str) -> Games:
    totals = [
        CarriedTotals(
            each.tally,
            {name: each.details.get(own, "") for name, own in called.items()}
            | {Field.PLAYER: pilot},
        )
        for each in games.totals
    ]
    details = {name: games.column(own) for name, own in called.items()}
    details[Field.PLAYER] = Cells.of([pilot] * len(games))
    return replace(games, details=details, totals=totals)


def _joined(parts: Sequence[Games]) -> Games:
    """In order of time. Undated games come first, with each record's last ones together."""
    joined = Games(
        "".join(part.results for part in parts),
        {
            name: Cells.of([value for part in parts for value in part.details[name]])
            for name in parts[0].details
        },
    )
    instants = np.nan_to_num(np.concatenate([part.instants() for part in parts]), nan=-np.inf)
    from_the_end = np.concatenate([np.arange(-len(part), 0) for part in parts])
    totals = [each for part in parts for each in part.totals]
    return replace(joined.take(np.lexsort((from_the_end, instants))), totals=totals)


def _too_many() -> ShoritsuError:
    return ShoritsuError(
        "I can pool up to {records:,} records and {games:,} games.",
        "Choose a shorter {option[period]}, or have a manager use {command[record unshare]}.",
        records=MAX_POOLED_RECORDS,
        games=MAX_POOLED_GAMES,
    )
