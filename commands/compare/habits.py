"""Gives a record's games the columns that show tilt, and says what those rest on."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from commands.kit import N_, Context
from commands.loading.subjects import Subject
from commands.options.selecting import clock_note
from core.analysis.habits import (
    GAME_OF_SESSION,
    HOUR,
    PREVIOUS,
    WEEKDAY,
    loosely_timed,
    with_habits,
)
from core.games.details import Field
from core.games.model import Games
from core.games.selection import Selection
from core.limits import SESSION_BREAK_HOURS
from core.models import Record
from core.parsing.terms import Term

NEEDS = {
    PREVIOUS: N_("A game counts if it follows a win or a loss in the same session."),
    HOUR: N_("A game counts if it has a time of its own, and was not saved along with others."),
    WEEKDAY: N_("A game counts if it has a date."),
    GAME_OF_SESSION: N_("A game counts if it has a date."),
}


async def add_habits(
    ctx: Context, record: Record, subject: Subject, habits: Sequence[str], loaded: Collection[str]
) -> tuple[Games, list[str], list[str]]:
    """The games, their notes and their cautions."""
    _, selection = ctx.language, subject.chosen.selection
    if selection:  # the game before may be one that was not chosen
        player = (Term(Field.PLAYER, "=", (selection.player or "",)),) if record.league else ()
        wanted = {*loaded, *(term.name for term in selection.conditions)}
        whole = await ctx.read(
            lambda store: store.games.load(record, Selection(None, player), wanted)
        )
        games = replace(selection.of(with_habits(whole, habits)), totals=subject.games.totals)
    else:
        games = with_habits(subject.games, habits)
    notes, cautions = [_(NEEDS[name]) for name in habits], []
    if {HOUR, WEEKDAY}.intersection(habits):
        notes.append(clock_note(_, games.clock))
    if {PREVIOUS, GAME_OF_SESSION}.intersection(habits):
        notes.append(_("A break of over {hours} hours ends a session.", hours=SESSION_BREAK_HOURS))
        if loose := int(loosely_timed(games).sum()):
            cautions.append(
                _.plural(
                    "{count} game has no time of its own, so I go by the order saved.",
                    "{count} games have no time of their own, so I go by the order saved.",
                    loose,
                )
            )
    return games, notes, cautions
