"""/record list: the records that the caller can see from here."""

from commands.kit import N_, Context, Topic, command
from commands.kit.buttons import Paging
from commands.kit.reply import Fact, Reply, action
from commands.options import PageNumber
from commands.record.wording import games_text
from commands.wording.phrases import record_label, tally_text
from core.models import Record, Tally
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
    return await ctx.read(lambda store: _page(ctx, store, page))


@action("list")
async def turn_to(ctx: Context, page: int) -> Reply:
    """Whoever presses it sees their own list."""
    return await ctx.read(lambda store: _page(ctx, store, page))


def _page(ctx: Context, store: Store, asked: int) -> Reply:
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
        buttons=page.buttons(turn_to.call, _("Back"), _("Next")),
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
