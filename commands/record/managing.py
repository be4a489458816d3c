"""Listing, making, renaming and deleting records, and their settings."""

from dataclasses import replace
from typing import Literal

from commands.kit import N_, Context, Topic, command
from commands.kit.buttons import Paging, changed_since, confirm_or_cancel
from commands.kit.reply import Button, Fact, Line, Reply, action
from commands.loading.subjects import view_now
from commands.options import Name, PageNumber, PriorWeight, suggestions
from commands.record.changes import default_offer, default_reply, new_name
from commands.record.wording import DRAW_RULES, WHICH_RECORD, games_text, size_text
from commands.registry import kept_messages
from commands.wording.numbers import plain
from commands.wording.phrases import quoted, record_label, tally_text
from core.models import Change, DrawRule, Record, Tally
from core.parsing.names import mention_of
from core.records import access
from core.store.transaction import Store

_RECORDS_ON_A_PAGE = 12


@command(
    "record list",
    N_("List your records, this server's, and those shared with it"),
    topic=Topic.ORGANISING,
    examples=[{}],
    private_by_default=True,
)
async def list_(ctx: Context, page: PageNumber = 1) -> Reply:
    return await ctx.read(lambda store: _list_page(ctx, store, page))


@action("list")
async def turn_list(ctx: Context, page: int) -> Reply:
    """Turn to a page of the list, which is that of whoever presses."""
    return await ctx.read(lambda store: _list_page(ctx, store, page))


def _list_page(ctx: Context, store: Store, asked: int) -> Reply:
    _ = ctx.language
    visible, default = store.records.visible(), store.records.default()
    page = Paging(asked, len(visible), _RECORDS_ON_A_PAGE)
    lines, listed = [], []
    for record in visible[page.span]:
        tally, own = store.results.tally(record), access.owns(ctx.caller, record)
        servers = store.records.servers_shared_with(record) if own else None
        name = record_label(ctx, record)
        lines.append(Fact(name, _standing(ctx, record, tally, record == default, servers or 0)))
        listed.append(
            {
                "name": name,
                **vars(tally),
                "default": record == default,
                "shared_with": servers,
                "league": record.league,
            }
        )
    how_to_start = _(
        "Start your own with {add}", add=ctx.syntax.example("record add", result=_("win"))
    )
    return Reply(
        headline=_.plural("{count} record", "{count} records", len(visible)),
        lines=lines or [how_to_start],
        notes=page.notes(ctx),
        buttons=page.buttons(turn_list.call, _("Back"), _("Next")),
        data=page.data | {"records": listed},
    )


def _standing(ctx: Context, record: Record, tally: Tally, default: bool, servers: int) -> str:
    _ = ctx.language
    parts = [_("league"), games_text(_, tally.games)] if record.league else [tally_text(_, tally)]
    if default:
        parts.append(_("default"))
    if servers == 1 and record.share:
        parts.append(_("shared here"))
    elif servers:
        parts.append(_.plural("shared with {count} server", "shared with {count} servers", servers))
    return " · ".join(parts)


@command(
    "record create",
    N_("Make an empty record, for yourself or for this server"),
    topic=Topic.ORGANISING,
    describe={
        "name": N_("What to call it"),
        "server": N_("Make it this server's, say for a professional or a team"),
        "league": N_("Make it a league, whose games name both players"),
    },
    examples=[{"name": N_("Fujii"), "server": True}],
)
async def create(ctx: Context, name: Name, *, server: bool = False, league: bool = False) -> Reply:
    _ = ctx.language

    def make(store: Store) -> tuple[Record, list[Button]]:
        record = store.records.create(name, for_server=server, league=league)
        return record, default_offer(ctx, store, record)

    record, buttons = await ctx.write(make)
    label = record_label(ctx, record)
    fill_it = _(
        "Fill it with {add} or {import_}, giving {name} as the {record}.",
        add=ctx.syntax.command("record add"),
        import_=ctx.syntax.command("record import"),
        name=quoted(_, label),
        record=ctx.syntax.option("record"),
    )
    who = _("Everyone here can see it. You and this server's managers can change it.")
    return Reply(
        label=label,
        headline=_("Made the record {name}", name=quoted(_, record.name)),
        lines=[fill_it, who] if server else [fill_it],
        buttons=buttons,
        data={"record": record.name},
    )


@command(
    "record rename",
    N_("Rename a record"),
    topic=Topic.ORGANISING,
    describe={"record": N_("Which record"), "name": N_("What to call it")},
    suggest={"record": suggestions.writable_records},
    examples=[{"record": N_("chess"), "name": N_("blitz")}],
    private_by_default=True,
)
async def rename(ctx: Context, record: Name, name: Name) -> Reply:
    _ = ctx.language

    def work(store: Store) -> tuple[Record, Record]:
        before = store.records.named(record)
        return before, store.records.rename(before, name)

    before, after = await ctx.write(work)
    return Reply(
        _("Renamed {old} to {new}", old=quoted(_, before.name), new=quoted(_, after.name)),
        data={"record": after.name},
    )


@command(
    "record delete",
    N_("Delete a record and all of its games, after a confirmation"),
    topic=Topic.CORRECTING,
    describe={"record": N_("Which record")},
    suggest={"record": suggestions.writable_records},
    examples=[{"record": N_("chess")}],
    private_by_default=True,
)
async def delete(ctx: Context, record: Name) -> Reply:
    return await ctx.read(lambda store: _ask_to_delete(ctx, store, store.records.named(record)))


@action("delete")
async def delete_record(ctx: Context, record_id: int, revision: int = 0) -> Reply:
    """Delete it unless it has changed. A button that holds no revision stands for the first."""
    _ = ctx.language

    def work(store: Store) -> Reply:
        record = store.records.by_id(record_id)
        if record.revision != revision:
            return changed_since(ctx, _ask_to_delete(ctx, store, record))
        showing_it = kept_messages({Change("record", record.id)}, store)  # none are known later
        had_a_ladder = access.is_ladder(ctx.caller, record) and store.results.tally(record).games
        store.records.delete(record)
        data = {"record": record.name, "deleted": True}
        name, who = quoted(_, record.name), mention_of(ctx.caller.user_id)
        reply = Reply(_("Deleted {name}", name=name), data=data, outdates=showing_it)
        if not had_a_ladder:
            return reply
        public = Reply(_("{who} deleted the league {name}, with its ratings", who=who, name=name))
        return replace(reply, announcements=[public])

    return await ctx.write(work)


def _ask_to_delete(ctx: Context, store: Store, record: Record) -> Reply:
    _ = ctx.language
    access.require_write(ctx.caller, record)
    games = size_text(_, store.results.tally(record), league=record.league)
    return Reply(
        label=record_label(ctx, record),
        headline=_("Delete {name} for good?", name=quoted(_, record.name)),
        lines=[_("It holds {games}. This can't be undone.", games=games)],
        notes=[
            _("To keep a copy, first use {export}.", export=ctx.syntax.command("record export"))
        ],
        buttons=confirm_or_cancel(ctx, _("Delete"), delete_record.call(record.id, record.revision)),
        data={"record": record.name, "deleted": False},
    )


@command(
    "record default",
    N_("Choose the record that commands use when you name none"),
    topic=Topic.ORGANISING,
    describe={"record": N_("Which record")},
    suggest={"record": suggestions.possible_defaults},
    examples=[{"record": N_("chess")}],
    private_by_default=True,
)
async def default(ctx: Context, record: Name) -> Reply:
    return await ctx.write(lambda store: default_reply(ctx, store, store.records.named(record)))


@command(
    "record settings",
    N_("Set a record's usual β, and how its draws count"),
    topic=Topic.ORGANISING,
    describe={
        **WHICH_RECORD,
        "beta": N_("The prior's strength, whenever a command is given none"),
        "draws": N_("Leave draws out (ignore), or count each as half a win or as a loss"),
    },
    suggest={"record": suggestions.writable_records},
    examples=[{"beta": 10, "draws": "half"}],
    private_by_default=True,
)
async def settings(
    ctx: Context,
    record: Name | None = None,
    *,
    beta: PriorWeight | None = None,
    draws: Literal["ignore", "half", "loss"] | None = None,
) -> Reply:
    _ = ctx.language
    changing = bool(beta or draws)

    def work(store: Store) -> Reply:
        if changing and not record and not store.records.default():
            store.records.create(new_name(ctx, record))
        target = store.records.named(record)
        if changing:
            rule = DrawRule(draws) if draws else target.draw_rule
            target = store.records.configure(target, beta or target.beta, rule)
        view = view_now(ctx, store, target)
        used_beta = view.estimate.prior.beta
        lines: list[Line] = [
            Fact("β", plain(used_beta)),
            Fact(_("Draws"), _(DRAW_RULES[target.draw_rule])),
            view.summary,
        ]
        return Reply(
            label=view.label,
            headline=_("Saved. Now {estimate}", estimate=view.headline)
            if changing
            else view.headline,
            lines=lines,
            data=view.data
            | {"record": target.name, "beta": used_beta, "draw_rule": target.draw_rule},
        )

    return await (ctx.write if changing else ctx.read)(work)
