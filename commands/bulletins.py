"""Tells members in public of a change to their games in a league, and lets them dispute it."""

from collections.abc import Sequence
from dataclasses import replace

from commands.kit import Context
from commands.kit.reply import Button, Fact, Line, Reply, action
from commands.wording.phrases import listed, shortened, who_text
from core.games.matches import Bulletin
from core.limits import MAX_PINGS, MAX_PINGS_BY_A_MEMBER
from core.models import Record
from core.parsing.names import mention_of
from core.store.transaction import Store

_LONGEST_ABOUT = 400
_PINGS_IN_A_MESSAGE = 80  # their mentions fill its text
_DISPUTERS_SHOWN = 5


def announcements(ctx: Context, store: Store, league: Record, lines: Sequence[Line]) -> list[Reply]:
    """For the members whose games this transaction has changed. `lines` say how."""
    _ = ctx.language
    about = "\n".join(
        _("{term}: {detail}", **vars(line)) if isinstance(line, Fact) else str(line)
        for line in lines
    )
    if not (bulletin := store.bulletins.add(league, shortened(about, _LONGEST_ABOUT))):
        return []
    # Anyone can make a league, and must not be able to ping a whole server through it.
    pings = bulletin.members[: MAX_PINGS if ctx.caller.manages_server else MAX_PINGS_BY_A_MEMBER]
    return [
        replace(bulletin_reply(ctx, bulletin), pings=pings[at : at + _PINGS_IN_A_MESSAGE])
        for at in range(0, len(pings), _PINGS_IN_A_MESSAGE)
    ]


def bulletin_reply(ctx: Context, bulletin: Bulletin) -> Reply:
    _ = ctx.language
    lines: list[Line] = [*bulletin.about.splitlines()]
    buttons = (
        [Button(_("Dispute"), dispute.call(bulletin.id), "danger")] if bulletin.members else []
    )
    if disputers := [*map(mention_of, bulletin.disputers[:_DISPUTERS_SHOWN])]:
        lines.append(
            Fact(
                _("Disputed by {name}", name=listed(_, disputers)),
                _("it stands until a manager answers"),
            )
        )
        buttons.append(Button(_("Mark as settled"), settle.call(bulletin.id)))
    headline = _("{name} changed members' games", name=who_text(_, bulletin.user_id))
    return Reply(headline, lines, label=bulletin.league.name, buttons=buttons)


@action("bulletin")
async def open_bulletin(ctx: Context, bulletin_id: int) -> Reply:
    bulletin = await ctx.read(lambda store: store.bulletins.by_id(bulletin_id))
    return replace(bulletin_reply(ctx, bulletin), private=True)


@action("bulletin_dispute", shared=True)
async def dispute(ctx: Context, bulletin_id: int) -> Reply:
    def work(store: Store) -> Reply:
        return bulletin_reply(ctx, store.bulletins.dispute(store.bulletins.by_id(bulletin_id)))

    return await ctx.write(work)


@action("bulletin_settle", shared=True)
async def settle(ctx: Context, bulletin_id: int) -> Reply:
    _ = ctx.language

    def work(store: Store) -> Reply:
        bulletin = store.bulletins.by_id(bulletin_id)
        reply = bulletin_reply(ctx, store.bulletins.settle(bulletin))
        note = _("Settled by {name}", name=mention_of(ctx.caller.user_id))
        return replace(reply, notes=[note], pings=bulletin.disputers[:_PINGS_IN_A_MESSAGE])

    return await ctx.write(work)
