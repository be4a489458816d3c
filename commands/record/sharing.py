"""/record share and /record unshare."""

from commands.kit import N_, Context, Topic, command
from commands.kit.reply import Reply
from commands.loading.subjects import saved_record
from commands.options import Name, suggestions
from commands.record.wording import WHICH_RECORD
from commands.wording.phrases import quoted
from core.limits import SHARE_DAYS
from core.models import Record
from core.records import access
from core.records.references import name_for_others
from core.store.transaction import Store


@command(
    "record share",
    N_("Let this server see one of your records, but not change it"),
    topic=Topic.PRIVACY,
    describe=WHICH_RECORD,
    suggest={"record": suggestions.own_records},
    examples=[{}],
)
async def share(ctx: Context, record: Name | None = None) -> Reply:
    _ = ctx.language
    access.server_of(ctx.caller)
    shared = await ctx.write(lambda store: store.records.share(saved_record(ctx, store, record)))
    return Reply(
        headline=_("Shared {name} with this server", name=quoted(_, shared.name)),
        lines=[
            _(
                "Members can see its games, with their dates, opponents and notes, by choosing "
                "{name} in {record} or by mentioning you there. Only you can change it.",
                name=_("“{text}”", text=name_for_others(shared)),
                record=ctx.syntax.option("record"),
            )
        ],
        notes=[
            _("Take it back with {unshare}.", unshare=ctx.syntax.command("record unshare")),
            _("It ends by itself if you don't use me here for {days} days.", days=SHARE_DAYS),
        ],
        data={"record": shared.name},
    )


@command(
    "record unshare",
    N_("Stop sharing a record"),
    topic=Topic.PRIVACY,
    describe={**WHICH_RECORD, "everywhere": N_("With every server, and not only this one")},
    suggest={"record": suggestions.readable_records},
    examples=[{}],
    private_by_default=True,
)
async def unshare(ctx: Context, record: Name | None = None, *, everywhere: bool = False) -> Reply:
    _ = ctx.language
    everywhere = everywhere or ctx.caller.server_id is None

    def work(store: Store) -> tuple[Record, int, int]:
        target = saved_record(ctx, store, record)
        ended = store.records.unshare(target, everywhere=everywhere)
        own = access.owns(ctx.caller, target)
        return target, ended, store.records.servers_shared_with(target) if own else 0

    target, ended, remaining = await ctx.write(work)
    name = quoted(_, target.name)
    if everywhere:
        headline = _("No server can see {name} now", name=name)
    elif ended:
        headline = _("This server can no longer see {name}", name=name)
    else:
        headline = _("{name} was not shared with this server", name=name)
    notes = [_("Replies that were already posted stay in their channels.")] if ended else []
    if remaining:
        notes.append(
            _.plural(
                "{count} other server still can. {everywhere} ends that too.",
                "{count} other servers still can. {everywhere} ends that too.",
                remaining,
                everywhere=ctx.syntax.option("everywhere"),
            )
        )
    return Reply(headline, notes=notes, data={"record": target.name, "shared_with": remaining})
