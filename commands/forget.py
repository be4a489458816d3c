"""/forget: erases everything that is stored about the caller."""

from typing import TYPE_CHECKING

from commands.kit.command import Topic, command
from commands.kit.confirming import confirm_or_cancel
from commands.kit.context import Context
from commands.kit.language import N_
from commands.kit.reply import Fact, Line, Reply, action
from core.errors import ShoritsuError

if TYPE_CHECKING:
    from core.store.transaction import Store


@command(
    "forget",
    N_("Erase all of your data, after a confirmation"),
    topic=Topic.PRIVACY,
    examples=[{}],
    private_by_default=True,
)
async def forget(ctx: Context) -> Reply:
    _ = ctx.language

    def take_stock(store: "Store") -> tuple[int, int, int]:
        own = store.records.own()
        games = sum(store.results.tally(record).games for record in own)
        return len(own), games, store.users.made_for_servers()

    records, games, made_for_servers = await ctx.read(take_stock)
    lines: list[Line] = [
        Fact(_("Records"), f"{records:,}"),
        Fact(_("Games"), f"{games:,}"),
        _("Your shares, settings, live cards and guesses go too. This can't be undone."),
    ]
    notes = [_("To keep a copy, first use {export}.", export=ctx.syntax.command("record export"))]
    notes.append(_("Replies that were already posted stay in their channels."))
    if made_for_servers:
        notes.append(
            _.plural(
                "The record that you made for a server stays there, no longer linked to you.",
                "The {count} records that you made for servers stay there, "
                "no longer linked to you.",
                made_for_servers,
            )
        )
    return Reply(
        headline=_("Erase all of your data?"),
        lines=lines,
        notes=notes,
        buttons=confirm_or_cancel(ctx, _("Erase everything"), erase.call(ctx.caller.user_id)),
        data={"erased": False, "records": records, "games": games},
        private=True,
    )


@action("forget")
async def erase(ctx: Context, user_id: int) -> Reply:
    _ = ctx.language
    if user_id != ctx.caller.user_id:
        raise ShoritsuError(
            "That confirmation is someone else's.", "To erase your own data, use {command[forget]}."
        )
    await ctx.write(lambda store: store.users.forget())
    return Reply(_("Erased. Nothing about you is stored now"), data={"erased": True})
