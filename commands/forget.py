"""/forget: erases everything that is stored about the caller."""

from commands.kit import LARGE, N_, Context, Topic, command
from commands.kit.buttons import changed_since, confirm_or_cancel
from commands.kit.reply import Line, Reply, action
from commands.wording.phrases import holding_facts
from core.errors import ShoritsuError
from core.store.anonymising import Sightings
from core.store.transaction import Store


@command(
    "forget",
    N_("Erase all of your data, after a confirmation"),
    topic=Topic.PRIVACY,
    examples=[{}],
    private_by_default=True,
)
async def forget(ctx: Context) -> Reply:
    return await ctx.read(lambda store: _question(ctx, store))


def _question(ctx: Context, store: Store) -> Reply:
    _ = ctx.language
    held, made_for_servers = store.users.holdings(), store.users.made_for_servers()
    records, games = held["records"], held["games"]
    lines: list[Line] = [
        *holding_facts(_, {"records": records, "games": games}),
        _(
            "Your shares, settings, live cards, links, questions and guesses go too. "
            "This can't be undone."
        ),
    ]
    notes = [_("To keep a copy, first use {export}.", export=ctx.syntax.command("record export"))]
    notes.append(_("Replies that were already posted stay in their channels."))
    if store.members.plays_in_a_league():
        lines.append(_("Your games in servers' leagues stay, under an anonymous name."))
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
        buttons=confirm_or_cancel(
            ctx, _("Erase everything"), erase.call(ctx.caller.user_id, records, games)
        ),
        data={"erased": False, "records": records, "games": games},
        private=True,
    )


@action("forget")
async def erase(ctx: Context, user_id: int, records: int | None = None, games: int = 0) -> Reply:
    _ = ctx.language
    if user_id != ctx.caller.user_id:
        raise ShoritsuError(
            "That confirmation is someone else's.", "To erase your own data, use {command[forget]}."
        )

    found = await ctx.run(_search, size=LARGE)

    def work(store: Store) -> Reply:
        held = store.users.holdings()
        if records is not None and (records, games) != (held["records"], held["games"]):
            return changed_since(ctx, _question(ctx, store))
        store.forget(found)
        return Reply(_("Erased. Nothing about you is stored now"), data={"erased": True})

    return await ctx.write(work)


async def _search(ctx: Context) -> Sightings:
    return await ctx.read(lambda store: store.anonymiser.search())
