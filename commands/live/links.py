"""/live overlay: gives a host their links."""

import dataclasses

from commands.kit import N_, Context, Topic, command
from commands.kit.reply import Address, Code, Line, Reply, Section
from core.errors import ShoritsuError
from core.live.links import Hotkey, Layout, Secret, panel_secret
from core.store.transaction import Store


@command(
    "live overlay",
    N_("Get your links for an OBS overlay, a score panel and hotkeys"),
    topic=Topic.LIVE,
    describe={
        "replace": N_("Make new links, and stop the old ones working"),
        "layout": N_("What the overlay shows. “title” is the odds in this server's tournament"),
    },
    examples=[{}],
    private_by_default=True,
)
async def overlay(ctx: Context, *, replace: bool = False, layout: Layout | None = None) -> Reply:
    _ = ctx.language
    site = ctx.site()
    if site is None:
        raise ShoritsuError(
            "This bot's web server is off, so it has no overlay.",
            "Ask whoever runs it to set SHORITSU_WEB_PORT, or run “shoritsu serve” on your own PC.",
        )

    def work(store: Store) -> Secret:
        held = store.overlays.own()
        if replace or held is None:
            panel = store.overlays.issue(site)
        elif (panel := panel_secret(site, held.seed)).digest != held.panel_digest:
            raise ShoritsuError(
                "Your links still work, but I can't show them, as the bot's token has changed.",
                "Your panel lists them. For new ones, use {option[replace]}.",
            )
        store.overlays.follow_this_server()
        if layout:
            look = store.overlays.opened_by(panel).look
            store.overlays.set_look(dataclasses.replace(look, layout=layout))
        return panel

    links = (await ctx.write(work)).links(site)
    lines: list[Line] = [
        _("They follow whichever card you are running, unless it is private."),
        Address(_("Open the panel"), links["panel"]),
    ]
    if ctx.caller.server_id:
        lines.insert(1, _("The layout “Title odds” now shows this server's tournament."))
    if site.address.startswith("http://127."):
        lines.insert(1, _("They work only on the PC where Shoritsu is running."))
    return Reply(
        _("Your new links. The old ones no longer work") if replace else _("Your overlay's links"),
        lines,
        sections=[
            Section(_("Overlay, for a browser source in OBS"), [Code(links["view"])]),
            Section(_("Panel, for an OBS dock or a phone"), [Code(links["panel"])]),
            Section(_("Hotkeys, for a Stream Deck"), [Code(links[key]) for key in Hotkey]),
            Section(_("The figures as JSON"), [Code(links["state"])]),
        ],
        notes=[
            _(
                "Keep the panel's and the hotkeys' links off the stream: anyone who has one can "
                "score. If one gets out, use {replace}.",
                replace=ctx.syntax.option("replace"),
            )
        ],
        data=links,
        private=True,
    )
