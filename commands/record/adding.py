"""/record add: saves a game, several, or old totals."""

import datetime
from dataclasses import replace

from commands.kit import N_, Context, Topic, command
from commands.kit.reply import Reply
from commands.options import Name, Notation, Terms, suggestions
from commands.options.columns import field_word
from commands.options.filters import given_twice
from commands.options.game_lines import read_line
from commands.options.selecting import read_past
from commands.options.sheets import sheet_for
from commands.record.changes import added_reply, new_name
from commands.record.wording import GAME_DETAILS, SUGGESTED_DETAILS, read_details, result_words
from core.errors import ShoritsuError
from core.games.details import Field
from core.games.model import changed
from core.logbook.saving import save_games
from core.parsing.text import fold, visible
from core.store.transaction import Store


async def suggest_results(ctx: Context, typed: str) -> list[str]:
    return [word for word in result_words(ctx.language).values() if word.startswith(fold(typed))]


@command(
    "record add",
    N_("Save a game, several games, or your old totals"),
    topic=Topic.LOGGING,
    describe={
        "result": N_(
            "win, loss or draw; a line (win vs Tide first); several (WWL); totals (199-99)"
        ),
        "record": N_("Which record to add to. A new name starts a new record"),
        **GAME_DETAILS,
    },
    suggest={
        "result": suggest_results,
        "record": suggestions.writable_records,
        **SUGGESTED_DETAILS,
    },
    examples=[
        {"result": N_("win")},
        {"result": N_("loss"), "details": N_("deck=Ember, coin=heads")},
        {"result": N_("WWLWD"), "record": N_("chess")},
    ],
)
async def add(
    ctx: Context,
    result: Notation,
    record: Name | None = None,
    opponent: Name | None = None,
    side: Name | None = None,
    tag: Name | None = None,
    date: Name | None = None,
    *,
    details: Terms | None = None,
    player: Name | None = None,
) -> Reply:
    options = {
        Field.OPPONENT.value: opponent,
        Field.SIDE: side,
        Field.TAG: tag,
        Field.PLAYER: player,
    }
    given = {name: visible(text) for name, text in options.items() if text}

    def save(store: Store) -> Reply:
        clock = store.users.clock()
        played: datetime.date | None = read_past(ctx, clock, date) if date else None
        if played == clock.today():  # a bare date would put it before today's other games
            played = None
        target = store.records.to_add_to(record) or store.records.create(new_name(ctx, record))
        # Its columns are those of /log, but nothing that is filled in there is taken.
        columns = replace(sheet_for(ctx.language, store, target), values={})
        results, in_line = read_line(ctx.language, result, store, target, columns)
        if date and not results.sequence:
            raise ShoritsuError(
                "Totals have no date, so nothing was saved.",
                "Give that day's games in order, as in WWL, or leave the date out.",
            )
        noted = changed({}, read_details(ctx, store, target, details, given))
        for name in noted.keys() & in_line.keys():
            raise given_twice(field_word(ctx.language, name))
        noted |= in_line
        if target.league and not results.sequence:
            raise ShoritsuError(
                "A league takes single games, so nothing was saved.",
                "Give the games in order, as in WWL.",
            )
        entry = save_games(store, target, results, noted, played)
        return added_reply(ctx, store, target, entry, played)

    return await ctx.write(save)
