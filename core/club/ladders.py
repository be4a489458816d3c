"""Which of a server's own leagues a match or a pinned ladder belongs to."""

from __future__ import annotations

from typing import TYPE_CHECKING

from core.errors import ShoritsuError
from core.models import Record
from core.records import access

if TYPE_CHECKING:
    from core.store.transaction import Store


def ladder_named(store: Store, typed: str | None) -> Record | None:
    """One of the server's own leagues. None if none is named, and the server has none."""
    server = access.server_of(store.caller)
    if not typed:
        return store.ladders.here()
    league = store.records.called(typed, server) or store.records.find(typed)
    if league is None:
        raise ShoritsuError(
            "This server has no league called {name}.",
            "Leave {option[record]} out, or make one with {command[record create]}, "
            "{option[server]} and {option[league]}.",
            "Leagues: {leagues}",
            name=typed,
            leagues=[one.name for one in store.ladders.all()],
        )
    access.require_ladder(store.caller, league)
    return league


def usual_ladder(store: Store, typed: str | None, first_name: str) -> Record:
    """Like `ladder_named`, but it makes a server's first league."""
    return ladder_named(store, typed) or store.records.start_ladder(first_name)


def existing_ladder(store: Store, typed: str | None) -> Record:
    if league := ladder_named(store, typed):
        return league
    raise ShoritsuError(
        "This server has no league yet.", "Report its first game with {command[match]}."
    )
