"""The `pin` option: a ladder's message, kept up to date after each match."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from commands.kit import Context
from commands.kit.buttons import Paging
from commands.kit.reply import Button, Call, KeptMessage, Reply, action
from commands.leaderboard.pages import from_league, of_league
from commands.leaderboard.ranking import Ranking, Request
from commands.leaderboard.report import ranking_reply
from commands.options.selecting import Asked
from commands.wording.phrases import record_label
from core.club.ladders import existing_ladder, usual_ladder
from core.errors import NotYourRecordError, ShoritsuError
from core.models import NOBODY, Change, DrawRule, Record
from core.parsing.names import mention_of
from core.players.finding import plays_in
from core.plots.specs import MOST_INTERVAL_ROWS
from core.records import access

if TYPE_CHECKING:
    from core.store.club.ladders import Pin
    from core.store.transaction import Store

_BY_RATING = Request("form", DrawRule.IGNORE)


async def pin_ladder(ctx: Context, typed: str | None) -> Reply:
    def find(store: Store) -> Record:
        league = usual_ladder(store, typed, ctx.language("club"))
        access.require_pinner(ctx.caller, league)
        return league

    if ctx.private:
        raise ShoritsuError("A private message can't be pinned.", "Leave {option[private]} out.")
    league = await ctx.write(find)

    async def on_posted(message_id: int, private: bool) -> list[KeptMessage]:
        def take_over(store: Store) -> list[KeptMessage]:
            earlier = store.ladders.pin(league, message_id, ctx.language.code)
            # A match may have been confirmed since it was drawn.
            return [*map(_retired, earlier), *kept_messages({Change("record", league.id)}, store)]

        return [] if private else await ctx.write(take_over)

    return replace(await draw.run(ctx, league.id), on_posted=on_posted)


async def unpin_ladder(ctx: Context, typed: str | None) -> Reply:
    _ = ctx.language
    earlier = await ctx.write(lambda store: store.ladders.unpin(existing_ladder(store, typed)))
    headline = _("The ladder is no longer pinned") if earlier else _("That ladder was not pinned")
    return Reply(headline, private=True, outdates=list(map(_retired, earlier)))


@action("ladder")
async def draw(ctx: Context, league_id: int) -> Reply:
    def read(store: Store) -> tuple[Record, int]:
        league = store.records.by_id(league_id)
        return league, store.results.tally(league).games

    _ = ctx.language
    try:
        league, games = await ctx.read(read)
    except NotYourRecordError:
        return Reply(_("This league has been deleted"))
    promise = _("Updated after each match.")
    if not games:
        hint = _("Report a game with {match}.", match=ctx.syntax.command("match"))
        return Reply(_("No matches yet"), [hint], notes=[promise], label=record_label(ctx, league))
    source = await from_league(ctx, league, Asked.of(ctx, None, None), _BY_RATING)
    ranking = source.found
    assert isinstance(ranking, Ranking)
    top = Paging(1, min(len(ranking.board.places), MOST_INTERVAL_ROWS), MOST_INTERVAL_ROWS)
    reply = ranking_reply(ctx, source, ranking, _BY_RATING, top)
    return replace(
        reply,
        notes=[*reply.notes, promise],
        buttons=[Button(_("My place"), own_place.call(league.id))],
        replay=draw.call(league.id),
    )


@action("ladder_place")
async def own_place(ctx: Context, league_id: int) -> Reply:
    """In private, so that turning its pages leaves the pinned message alone."""

    def read(store: Store) -> tuple[Record, bool]:
        league = store.records.by_id(league_id)
        return league, plays_in(store, league, member)

    member = mention_of(ctx.caller.user_id)
    league, plays = await ctx.read(read)
    request = replace(_BY_RATING, named=(member,) if plays else ())
    return replace(await of_league(ctx, league, Asked.of(ctx, None, None), request), private=True)


@action("ladder_retired")
async def retire(ctx: Context) -> Reply:
    _ = ctx.language
    hint = _("{leaderboard} has the latest.", leaderboard=ctx.syntax.command("leaderboard"))
    return Reply(_("This ladder is no longer updated here"), [hint])


def kept_messages(changes: set[Change], store: Store) -> list[KeptMessage]:
    return [
        replace(_kept(pin, draw.call(pin.record_id)), if_stuck=_stuck() if pin.user_id else None)
        for pin in store.ladders.pins_of(changes)
    ]


def _retired(pin: Pin) -> KeptMessage:
    return _kept(pin, retire.call())


def _kept(pin: Pin, call: Call) -> KeptMessage:
    place = replace(NOBODY, server_id=pin.server_id, channel_id=pin.channel_id)
    viewer = replace(place, user_id=pin.user_id or NOBODY.user_id)
    return KeptMessage(pin.message_id, call.spoken_in(pin.language), viewer)


def _stuck() -> ShoritsuError:
    return ShoritsuError(
        "I could not update the ladder that you pinned. No match was lost.",
        "I must be in that server, with View Channel, Embed Links and Attach Files in its channel. "
        "Then pin it again with {command[leaderboard]}.",
        "In a thread I also need Send Messages, and the thread must not be locked.",
        "If it was deleted on purpose, set {option[pin]} to False.",
    )
