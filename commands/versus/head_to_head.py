"""What right-clicking a member shows: your games against them, and the chances in the next."""

from dataclasses import replace
from typing import TYPE_CHECKING

from commands.kit.bouts import InLeague, bout_in
from commands.kit.command import Member, MemberCommand
from commands.kit.context import Context
from commands.kit.language import N_
from commands.kit.reply import Reply
from commands.kit.wording.phrases import tally_text
from commands.versus.report import versus_reply
from core.errors import ShoritsuError
from core.models import Record
from core.parsing.names import mention_of

if TYPE_CHECKING:
    from core.store.transaction import Store


async def _show(ctx: Context, member: Member) -> Reply:
    def common_leagues(store: "Store") -> list[Record]:
        seats = store.ladders.seats
        return [one for one in store.ladders.all() if seats(one, own) and seats(one, other)]

    _, own, other = ctx.language, mention_of(ctx.caller.user_id), mention_of(member.id)
    if own == other:
        raise ShoritsuError("That is you.", "Choose your opponent instead.")
    never_met = _("You have not played {name} yet", name=other)
    if not (leagues := await ctx.read(common_leagues)):
        return Reply(
            never_met, [_("Report a game with {match}.", match=ctx.syntax.command("match"))]
        )
    bout = await bout_in(ctx, leagues[0], own, other)
    assert isinstance(bout.basis, InLeague)
    met = bout.basis.skills.head_to_head(*bout.basis.teams)
    forecast = versus_reply(_, bout, None, side_asked=False)
    so_far = _("You are {tally} against {name}", tally=tally_text(_, met), name=other)
    lines = [forecast.headline, *forecast.lines]
    return replace(forecast, headline=so_far if met.games else never_met, lines=lines)


HEAD_TO_HEAD = MemberCommand(N_("Head to head"), _show)
