"""The /log command and its options."""

from commands.kit import N_, Context, Topic, command
from commands.kit.reply import Reply
from commands.log.editing import Editor
from commands.log.panel import panel_reply
from commands.options import Name, Terms, suggestions
from commands.options.game_lines import read_line
from commands.options.sheets import sheet_for
from core.errors import ShoritsuError
from core.logbook.saving import save_games
from core.parsing.text import tidy
from core.records.references import DEFAULT_RECORD_NAME
from core.store.transaction import Store


@command(
    "log",
    N_("Open a private panel that logs each game in two taps"),
    topic=Topic.LOGGING,
    describe={
        "record": N_("Which record to add to. A new name starts a new record"),
        "details": N_("deck=Ember is remembered. A name alone, such as coin, is asked each game"),
        "result": N_("Log a game straight away, as in: win vs Tide first"),
    },
    suggest={"record": suggestions.writable_records, "details": suggestions.details},
    examples=[{}, {"details": N_("deck=Ember, coin")}],
    private_by_default=True,
)
async def log(
    ctx: Context,
    record: Name | None = None,
    details: Terms | None = None,
    *,
    result: Terms | None = None,
) -> Reply:
    _ = ctx.language

    def work(store: Store) -> Reply:
        name = tidy(record or "") or DEFAULT_RECORD_NAME
        target = store.records.to_add_to(record) or store.records.create(name)
        if target.league:
            raise ShoritsuError(
                "The panel logs one player's games, and {name} is a league.",
                "Name a player's own record, or use {command[record add]}.",
                name=target.name,
            )
        sheet = sheet_for(_, store, target)
        if details:
            sheet = Editor(_, store, target).with_terms(sheet, details)
            store.sheets.keep(target, sheet)
        if result:
            results, more = read_line(_, result, store, target, sheet)
            if len(results.sequence) != 1:
                raise ShoritsuError(
                    "The panel logs one game at a time, so nothing was saved.",
                    "Give several games, or totals, to {command[record add]}.",
                )
            save_games(store, target, results, more, sheet=sheet)
        return panel_reply(ctx, store, target)

    return await ctx.write(work)
