"""Makes a tournament the server's, lets members join it, and keeps its message."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean
from typing import TYPE_CHECKING, Any

from commands.kit import Context
from commands.kit.buttons import confirm_or_cancel
from commands.kit.reply import Button, Call, KeptMessage, Reply, action
from commands.loading.cups import lineup_now, odds_for, progress_of, title_history
from commands.tournament.card import history_picture, joining_reply, running_reply
from commands.tournament.fixtures import open_fixtures
from core.club.ladders import usual_ladder
from core.errors import ShoritsuError
from core.games.cups import Cup, Entrant
from core.games.details import named_twice
from core.models import NOBODY, Change, Record, Tally
from core.parsing.names import pair_in
from core.players.finding import spelt_for, typed_name
from core.players.model import same_player
from core.records import access
from core.tournaments.progress import unplayed
from core.tournaments.schedule import Schedule

if TYPE_CHECKING:
    from core.store.transaction import Store

Roll = Sequence[tuple[str, float | None, Tally | None]]  # each name, and what was typed with it


async def host(
    ctx: Context, league: str | None, rules: Sequence[Any], roll: Roll, *, joining: bool
) -> Reply:
    """It takes the place of one that is over."""

    def find(store: "Store") -> Record:
        found = usual_ladder(store, league, ctx.language("club"))
        access.require_manager(ctx.caller, found)
        return found

    def add(store: "Store") -> Cup:
        entered = _entrants(store, ladder, roll, joining=joining)
        if earlier := store.cups.of(ladder):
            if earlier.id != over:
                raise ShoritsuError(
                    "{name} has a tournament under way.",
                    "{command[tournament]} shows it, and a manager can call it off from there.",
                    name=ladder.name,
                )
            store.cups.erase(earlier)
        cup = store.cups.add(ladder, rules, entered)
        if not joining:
            store.cups.begin(cup)
        return cup

    ladder, over = await ctx.write(find), None
    if (last := await ctx.read(lambda store: store.cups.of(ladder))) and last.since is not None:
        tournament = (await progress_of(ctx, last)).tournament
        over = last.id if (await ctx.run(Schedule, tournament)).is_over else None
    return await post.run(ctx, (await ctx.write(add)).id)


def _entrants(store: "Store", league: Record, roll: Roll, *, joining: bool) -> list[Entrant]:
    member_for, entered = store.vocabulary(league).member_for(()), []
    for name, rating, tally in roll:
        team = (None if spelt_for(store, league, name) else pair_in(name)) or [name]
        seats = tuple(member_for(typed_name(store, league, one)) for one in team)
        entered.append(Entrant(seats, rating, tally))
    who = store.vocabulary(league).who
    names = {name: who(name) for one in entered for name in one.team}
    if twice := named_twice([names[name] for one in entered for name in one.team]):
        raise same_player(next(name for name in names if names[name] == twice))
    if len({len(one.team) for one in entered} | ({1} if joining else set())) > 1:
        raise ShoritsuError(
            "A pair can't play one person.",
            "List only pairs, such as Aki/Ben, or none. Members who join by the button play alone.",
        )
    return entered


@action("cup")
async def draw(ctx: Context, cup_id: int) -> Reply:
    _, cup = ctx.language, await ctx.read(lambda store: store.cups.find(cup_id))
    if cup is None:
        return await retire.run(ctx)
    if cup.since is None:
        buttons = [
            Button(_("Join"), join.call(cup_id, True).spoken_in(_.code), "success"),
            Button(_("Leave"), join.call(cup_id, False).spoken_in(_.code)),
            Button(_("Start"), begin.call(cup_id).spoken_in(_.code), "primary"),
            Button(_("Call it off"), ask_to_end.call(cup_id)),
        ]
        return replace(joining_reply(ctx, cup), buttons=buttons)
    progress, lineup = await progress_of(ctx, cup), await lineup_now(ctx, cup)
    odds = await odds_for(ctx, progress.tournament, lineup)
    reply = running_reply(ctx, progress, odds, lineup)
    if odds.schedule.is_over and odds.title.any():
        moved = history_picture(_, odds, await title_history(ctx, progress))
        reply = replace(reply, picture=moved or reply.picture)
    buttons = [Button(_("Fixtures and forfeits"), open_fixtures.call(cup_id))]
    return replace(reply, buttons=buttons, replay=draw.call(cup_id))


@action("cup_post", posts=True)
async def post(ctx: Context, cup_id: int) -> Reply:
    """As a new message, which takes over from any earlier one."""

    def take_over(store: "Store", message_id: int) -> list[KeptMessage]:
        earlier = _retired(store, cup)
        store.cups.post(cup, message_id, ctx.language.code)
        return earlier

    async def on_posted(message_id: int, private: bool) -> list[KeptMessage]:
        return [] if private else await ctx.write(lambda store: take_over(store, message_id))

    cup = await ctx.read(lambda store: store.cups.by_id(cup_id))
    access.require_manager(ctx.caller, cup.league)
    return replace(await draw.run(ctx, cup_id), on_posted=on_posted)


def _its_card(cup_id: int, *_others: object) -> Call:
    return draw.call(cup_id)


@action("cup_join", shared=True, redraw=_its_card)
async def join(ctx: Context, cup_id: int, joins: bool) -> Reply:
    def work(store: "Store") -> None:
        store.cups.join(store.cups.by_id(cup_id), joins=joins)
        try:
            if len((cup := store.cups.by_id(cup_id)).entrants) > 1:
                unplayed(cup)
        except ShoritsuError as error:
            raise ShoritsuError("That tournament is full.", "Ask a manager for another.") from error

    await ctx.write(work)
    return Reply("", silent=True)


@action("cup_begin", shared=True, redraw=_its_card)
async def begin(ctx: Context, cup_id: int) -> Reply:
    """A newcomer is seeded as average. Those who are level keep the order in which they joined."""

    def work(store: "Store") -> None:
        now = store.cups.by_id(cup_id)
        store.cups.begin(now, lambda one: -fmean(leads.get(one, [0])))
        if len(now.entrants) < 2:
            raise ShoritsuError(
                "A tournament needs at least two entrants.", "Wait for more to join."
            )

    cup = await ctx.read(lambda store: store.cups.by_id(cup_id))
    beliefs = (await lineup_now(ctx, cup)).leads if cup.entrants else []
    leads = dict(zip(cup.entrants, beliefs, strict=True))
    await ctx.write(work)
    return Reply("", silent=True)


@action("cup_ask_end")
async def ask_to_end(ctx: Context, cup_id: int) -> Reply:
    _, cup = ctx.language, await ctx.read(lambda store: store.cups.by_id(cup_id))
    access.require_manager(ctx.caller, cup.league)
    warning = _("Its matches stay in the league. The rest is erased, which can't be undone.")
    buttons = confirm_or_cancel(ctx, _("Call it off"), end.call(cup_id))
    return Reply(_("Call this tournament off?"), [warning], buttons=buttons, private=True)


@action("cup_end")
async def end(ctx: Context, cup_id: int) -> Reply:
    def work(store: "Store") -> Reply:
        _, cup = ctx.language, store.cups.by_id(cup_id)
        earlier = _retired(store, cup)
        store.cups.erase(cup)
        return Reply(_("The tournament is called off"), outdates=earlier)

    return await ctx.write(work)


@action("cup_retired")
async def retire(ctx: Context) -> Reply:
    _ = ctx.language
    hint = _("If it goes on, {tournament} shows it.", tournament=ctx.syntax.command("tournament"))
    return Reply(_("This tournament is no longer updated here"), [hint])


def kept_messages(changes: set[Change], store: "Store") -> list[KeptMessage]:
    return [
        KeptMessage(
            row.message_id,
            draw.call(row.id).spoken_in(row.language),
            replace(NOBODY, server_id=row.owner_id, channel_id=row.channel_id),
        )
        for row in store.cups.messages_of(changes)
    ]


def _retired(store: "Store", cup: Cup) -> list[KeptMessage]:
    kept = kept_messages({Change("record", cup.league.id)}, store)
    return [replace(one, draw=replace(retire.call(), language=one.draw.language)) for one in kept]
