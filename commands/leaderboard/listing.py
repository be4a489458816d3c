"""The `retire` and `guests` options: a manager says whom the ladder ranks."""

from __future__ import annotations

from typing import TYPE_CHECKING

from commands.kit import Context
from commands.kit.reply import Button, Reply, action
from commands.options.selecting import ButtonState, keep, recall
from commands.wording.phrases import quoted, record_label
from core.club.ladders import existing_ladder
from core.games.model import ActKind
from core.parsing.names import members_in
from core.players.finding import in_league

if TYPE_CHECKING:
    from core.store.transaction import Store


async def retire_player(ctx: Context, record: str | None, typed: str) -> Reply:
    league = await ctx.read(lambda store: existing_ladder(store, record))
    player = await ctx.read(lambda store: in_league(store, league, typed))
    return await set_retired.run(ctx, league.id, await keep(ctx, [*player.team], league), True)


@action("ladder_retire")
async def set_retired(ctx: Context, league_id: int, kept: ButtonState, retired: bool) -> Reply:
    _ = ctx.language

    def work(store: Store) -> Reply:
        league = store.records.by_id(league_id)
        # They may have been linked or forgotten since the button was made.
        team = in_league(store, league, "/".join(recall(store, kept))).team
        kind, name = ActKind.RETIRE if retired else ActKind.RETURN, quoted(_, "/".join(team))
        changed = [one for one in team if store.ladders.set_unranked(league, kind, one)]
        return Reply(
            _("{name} is retired", name=name) if retired else _("{name} is back", name=name),
            [_("They are listed last, and their games still count.")] * retired,
            label=record_label(ctx, league),
            buttons=[Button(_("Bring back"), set_retired.call(league_id, kept, False))] * retired,
            pings=[one for one in members_in(changed) if one != ctx.caller.user_id],
        )

    return await ctx.write(work)


async def list_guests(ctx: Context, record: str | None, *, listed: bool) -> Reply:
    _ = ctx.language

    def work(store: Store) -> Reply:
        league = existing_ladder(store, record)
        store.ladders.set_unranked(league, ActKind.LIST_GUESTS if listed else ActKind.HIDE_GUESTS)
        return Reply(
            _("The ladder lists everyone") if listed else _("The ladder lists only members"),
            [_("Games with guests and anonymous players count either way.")],
            label=record_label(ctx, league),
        )

    return await ctx.write(work)
