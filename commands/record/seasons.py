"""/record season: start, list and remove a record's seasons."""

from dataclasses import replace

from commands.kit import N_, Context, Topic, command
from commands.kit.buttons import Paging
from commands.kit.reply import Fact, Reply, action
from commands.loading.subjects import saved_record
from commands.options import Name, PageNumber, suggestions
from commands.options.selecting import read_past
from commands.record.changes import new_name
from commands.record.wording import WHICH_RECORD, games_text
from commands.wording.phrases import quoted, record_label, tally_text
from core.errors import ShoritsuError
from core.models import Record
from core.parsing.text import tidy
from core.records import access
from core.store.transaction import Store

_SEASONS_ON_A_PAGE = 12


@command(
    "record season",
    N_("Start a new season, or with no name list the seasons"),
    topic=Topic.ORGANISING,
    describe={
        "name": N_("What to call it"),
        **WHICH_RECORD,
        "date": N_("When it began, if that was before now"),
        "remove": N_("Remove this season instead. Its games stay"),
    },
    suggest={"name": suggestions.seasons, "record": suggestions.readable_records},
    examples=[{"name": N_("spring")}],
    private_by_default=True,
)
async def season(
    ctx: Context,
    name: Name | None = None,
    record: Name | None = None,
    *,
    date: Name | None = None,
    remove: bool = False,
    page: PageNumber = 1,
) -> Reply:
    _ = ctx.language
    season_name = tidy(name or "")
    if not season_name:
        if date or remove:
            raise ShoritsuError("You did not say which season.", "Give its name in {option[name]}.")
        return await ctx.read(
            lambda store: _list(ctx, store, saved_record(ctx, store, record), page)
        )

    def start(store: Store) -> Reply:
        if not record and not store.records.default():
            store.records.create(new_name(ctx, record))
        target = store.records.named(record)
        since = read_past(ctx, store.users.clock(), date) if date else None
        store.seasons.start(target, season_name, since)
        reply = _list(ctx, store, target, 1, _("Started {name}", name=quoted(_, season_name)))
        fresh = [_("The ladder starts a fresh table, and ratings carry on.")]
        return replace(reply, notes=fresh) if access.is_ladder(ctx.caller, target) else reply

    def take_away(store: Store) -> Reply:
        target = saved_record(ctx, store, record)
        removed = quoted(_, store.seasons.remove(target, season_name))
        return _list(ctx, store, target, 1, _("Removed {name}, and kept its games", name=removed))

    return await ctx.write(take_away if remove else start)


@action("seasons")
async def turn_to(ctx: Context, record_id: int, page: int) -> Reply:
    return await ctx.read(lambda store: _list(ctx, store, store.records.by_id(record_id), page))


def _list(ctx: Context, store: Store, record: Record, asked: int, news: str | None = None) -> Reply:
    _ = ctx.language
    newest_first = list(reversed(store.seasons.tallies(record).items()))
    page = Paging(asked, len(newest_first), _SEASONS_ON_A_PAGE)
    shown = newest_first[page.span]
    hint = (
        _("To look at one season, give its name in {period}.", period=ctx.syntax.option("period"))
        if shown
        else _("To start one, give it a {name}.", name=ctx.syntax.option("name"))
    )
    return Reply(
        label=record_label(ctx, record),
        headline=news or _.plural("{count} season", "{count} seasons", len(newest_first)),
        lines=[
            Fact(name, games_text(_, tally.games) if record.league else tally_text(_, tally))
            for name, tally in shown
        ],
        notes=[*page.notes(ctx), hint],
        buttons=page.buttons(lambda to: turn_to.call(record.id, to), _("Newer"), _("Older")),
        data=page.data
        | {
            "record": record.name,
            "seasons": [{"name": name, **vars(tally)} for name, tally in shown],
        },
    )
