"""The /log command and its options."""

from commands.kit import N_, Context, Topic, command
from commands.kit.reply import Reply
from commands.log.editing import Editor
from commands.log.panel import panel_reply
from commands.options import Name, RunLength, Terms, suggestions
from commands.options.filters import is_blank
from commands.options.game_lines import read_line
from commands.options.goals import GOAL_OPTIONS, needs_a_goal, read_goal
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
        **GOAL_OPTIONS,
        "goal": N_("A goal to keep in view: a rating such as 1800, or +10 net wins. - drops it"),
        "games": N_("How many games to reach the goal within"),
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
    goal: Name | None = None,
    games: RunLength | None = None,
    points: Name | None = None,
) -> Reply:
    _ = ctx.language
    if games and not goal:
        raise needs_a_goal(ctx, "games")
    aim = None if goal and is_blank(goal) else read_goal(ctx, goal, games, points)

    def work(store: Store) -> Reply:
        name = tidy(record or "") or _(DEFAULT_RECORD_NAME)
        target = store.records.to_add_to(record) or store.records.create(name)
        if target.league:
            raise ShoritsuError(
                "The panel logs one player's games, and {name} is a league.",
                "Name a player's own record, or use {command[record add]}.",
                name=target.name,
            )
        sheet = sheet_for(_, store, target)
        if details or goal:
            editor = Editor(_, store, target)
            sheet = editor.with_terms(sheet, details) if details else sheet
            sheet = editor.with_goal(sheet, aim) if goal else sheet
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
