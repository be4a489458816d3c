"""Changes a match, and then notes what that did to its players' ratings."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from commands.kit import Context
from commands.loading.skills import packed_skills, skills_without
from core.club.swing import swing_of
from core.errors import ShoritsuError
from core.games.matches import Match, State
from core.models import Record
from core.ratings.skills import EDITION
from core.store.transaction import Store

T = TypeVar("T", Match, Record)


async def change_and_rate(
    ctx: Context, find: Callable[[Store], T], change: Callable[[Store, T], Match]
) -> Match:
    """`find` gives the match to change, or the league for a new one.

    The change is on disk first. If the ratings then fail, the match does without them.
    """

    def work(store: Store) -> tuple[Match, bytes | None]:
        found = find(store)
        league = found.league if isinstance(found, Match) else found
        is_in_it = isinstance(found, Match) and found.state is State.COUNTED
        without = None if is_in_it else store.fits.of(league, EDITION)  # the change drops them
        return change(store, found), without

    match, without = await ctx.write(work)
    if match.state is State.COUNTED and match.swing is None:
        with suppress(ShoritsuError):
            with_it = await packed_skills(ctx, match.league)
            without = without or await skills_without(ctx, match.league, match.entry_id)
            if swing := await ctx.run(swing_of, match.report, without, with_it):
                await ctx.write(lambda store: store.matches.note_swing(match, swing))
    return match
