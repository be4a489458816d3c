"""/record link: a record that fills in from an account on a game site."""

from dataclasses import replace
from typing import Literal

from commands.kit import N_, Context, Topic, command
from commands.kit.buttons import changed_since, confirm_or_cancel
from commands.kit.reply import Button, KeptMessage, Reply, action
from commands.options import Name, suggestions
from commands.record.changes import default_offer, new_name
from commands.record.link_status import not_linked, problem_of, status_reply
from commands.record.wording import games_text
from commands.wording.phrases import quoted, record_label
from core.accounts.model import Account, GameSite, read_account
from core.errors import ShoritsuError, Verbatim
from core.models import Change, Record
from core.records import access
from core.store.transaction import Store


@command(
    "record link",
    N_("Fill a record from Lichess, lishogi or Chess.com, and keep it current"),
    topic=Topic.LOGGING,
    describe={
        "site": N_("Where you play. Leave it out to sync a linked record now"),
        "username": N_("Your name there, or your profile's address"),
        "record": N_("Which record to add to. A new name starts a new record"),
        "unlink": N_("Stop syncing, and keep the games"),
        "remove": N_("Stop syncing, and remove the synced games after a confirmation"),
    },
    suggest={"record": suggestions.writable_records},
    examples=[{}],
)
async def link(
    ctx: Context,
    site: Literal["lichess", "lishogi", "chess.com"] | None = None,
    username: Name | None = None,
    record: Name | None = None,
    *,
    unlink: bool = False,
    remove: bool = False,
) -> Reply:
    chosen = GameSite(site) if site else None
    if remove:
        return await ctx.read(lambda store: _ask_to_remove(ctx, store, _named(store, record)))
    if unlink:
        return await ctx.write(lambda store: _unlink(ctx, store, _named(store, record), chosen))
    if username:
        return await _link(ctx, *read_account(chosen, username), record)
    account = await ctx.read(lambda store: _linked_to(store, record))
    if account and chosen in (None, account.site):
        return await sync.run(ctx, account.record_id)
    if chosen:
        raise ShoritsuError(
            "I need your username on {site}.",
            "Give it in {option[username]}.",
            site=Verbatim(chosen.label),
        )
    return await ctx.read(lambda store: not_linked(ctx, store, store.records.to_add_to(record)))


@action("sync")
async def sync(ctx: Context, record_id: int) -> Reply:
    ctx.backend.syncing()  # which refuses if the operator has turned it off
    await ctx.write(lambda store: store.accounts.sync_now(store.records.by_id(record_id)))
    return await _follow(ctx, record_id)


@action("sync_status")
async def draw(ctx: Context, record_id: int, moved: bool = False) -> Reply:
    _ = ctx.language
    if moved:
        return Reply(_("This sync's progress has moved to a newer message"))
    return await ctx.read(lambda store: _status(ctx, store, store.records.by_id(record_id)))


@action("unlink")
async def stop(ctx: Context, record_id: int) -> Reply:
    return await ctx.write(lambda store: _unlink(ctx, store, store.records.by_id(record_id)))


@action("unlink_and_remove")
async def remove_games(ctx: Context, record_id: int, games: int) -> Reply:
    _ = ctx.language

    def work(store: Store) -> Reply:
        record = store.records.by_id(record_id)
        access.require_write(ctx.caller, record)
        account = store.accounts.of(record)
        # A sync that is under way would change the count before any press could land.
        if store.synced.tally(record).games != games and not (account and account.awaited):
            return changed_since(ctx, _ask_to_remove(ctx, store, record))
        removed = store.synced.tally(record).games
        store.accounts.unlink(record)
        store.synced.remove_all(record)
        return Reply(
            _("Unlinked, and removed {games}", games=games_text(_, removed)),
            label=record_label(ctx, record),
            data={"record": record.name, "linked": False, "removed": removed},
        )

    return await ctx.write(work)


def kept_messages(changes: set[Change], store: Store) -> list[KeptMessage]:
    changed = {change.id for change in changes if change.of == "account"}
    return (
        [kept for one in store.accounts.among(changed) for kept in _message_of(one)]
        if changed
        else []
    )


async def _link(ctx: Context, site: GameSite, username: str, typed: str | None) -> Reply:
    def existing(store: Store) -> int | None:
        """All that can be refused is, before the site is asked."""
        record = store.records.to_add_to(typed)
        account = store.accounts.of(record) if record else None
        if account and (account.site, account.username.lower()) == (site, username.lower()):
            return account.record_id
        if record:
            store.accounts.require_linkable(record)
        else:
            store.records.free_name(new_name(ctx, typed), access.as_owner(ctx.caller))
        return None

    def save(store: Store) -> int:
        if record_id := existing(store):
            return record_id
        record = store.records.to_add_to(typed) or store.records.create(new_name(ctx, typed))
        store.accounts.link(record, site, profile)
        return record.id

    syncing = ctx.backend.syncing()
    if record_id := await ctx.read(existing):
        return await sync.run(ctx, record_id)
    profile = await syncing.look_up(site, username)
    return await _follow(ctx, await ctx.write(save))


async def _follow(ctx: Context, record_id: int) -> Reply:
    """Wait a moment for the sync. If it takes longer, the reply is kept in step with it."""

    def report(store: Store) -> Reply:
        record = store.records.by_id(record_id)
        account = store.accounts.of(record)
        goes_on = bool(account and account.awaited and account.syncing and syncing.goes_on_alone)
        if account and not goes_on and (problem := problem_of(account)):
            raise problem
        return replace(_status(ctx, store, record), on_posted=on_posted if goes_on else None)

    def take_over(store: Store, message_id: int) -> list[KeptMessage]:
        record = store.records.by_id(record_id)
        earlier = _message_of(store.accounts.of(record), moved=True)
        store.accounts.watch(record, message_id, ctx.language.code)
        return [kept for kept in earlier if kept.message_id != message_id]

    async def on_posted(message_id: int, _private: bool) -> list[KeptMessage]:
        return await ctx.write(lambda store: take_over(store, message_id))

    syncing = ctx.backend.syncing()
    for account in await ctx.read(lambda store: store.accounts.among({record_id})):
        await syncing.sync(account)
    return await ctx.read(report)


def _status(ctx: Context, store: Store, record: Record) -> Reply:
    _ = ctx.language
    account = store.accounts.of(record)
    if account is None:
        return replace(not_linked(ctx, store, record), private=False)
    buttons = [
        Button(_("Check progress") if account.awaited else _("Sync now"), sync.call(record.id)),
        Button(_("Unlink"), stop.call(record.id)),
        *([] if account.awaited else default_offer(ctx, store, record)),
    ]
    return replace(status_reply(ctx, store, record, account), buttons=buttons)


def _unlink(ctx: Context, store: Store, record: Record, site: GameSite | None = None) -> Reply:
    _ = ctx.language
    account = store.accounts.of(record)
    access.require_write(ctx.caller, record)
    if account is None or site not in (None, account.site):
        raise ShoritsuError(
            "{name} has no such link, so nothing changed.",
            "For another record, name it in {option[record]}.",
            name=record.name,
        )
    store.accounts.unlink(record)
    options = {} if record == store.records.default() else {"record": record.name}
    removal = ctx.syntax.example("record link", **options, remove=True)

    async def on_posted(message_id: int, _private: bool) -> list[KeptMessage]:
        return [kept for kept in _message_of(account) if kept.message_id != message_id]

    return Reply(
        _("Unlinked from {name} on {site}", name=account.username, site=account.site.label),
        [_("Its games stay. To remove them, use {command}", command=removal)],
        label=record_label(ctx, record),
        data={"record": record.name, "linked": False},
        on_posted=on_posted if account.awaited and account.watcher else None,
    )


def _ask_to_remove(ctx: Context, store: Store, record: Record) -> Reply:
    _ = ctx.language
    access.require_write(ctx.caller, record)
    games = store.synced.tally(record).games
    if not (games or store.accounts.of(record)):
        raise ShoritsuError(
            "{name} has no synced games, so nothing changed.",
            "For another record, name it in {option[record]}.",
            name=record.name,
        )
    return Reply(
        _(
            "Unlink {name}, and remove {games}?",
            name=quoted(_, record.name),
            games=games_text(_, games),
        ),
        [_("Only synced games go, with your corrections to them. Linking again brings them back.")],
        buttons=confirm_or_cancel(ctx, _("Remove"), remove_games.call(record.id, games)),
        data={"record": record.name, "synced": games, "removed": 0},
        private=True,
    )


def _linked_to(store: Store, typed: str | None) -> Account | None:
    """With no record named, the default one's account, or else the only one that they have."""
    record = store.records.to_add_to(typed)
    if account := store.accounts.of(record) if record else None:
        return account
    own = [] if typed else store.accounts.among({one.id for one in store.records.own()})
    return own[0] if len(own) == 1 else None


def _named(store: Store, typed: str | None) -> Record:
    account = _linked_to(store, typed)
    return store.records.by_id(account.record_id) if account else store.records.named(typed)


def _message_of(account: Account | None, *, moved: bool = False) -> list[KeptMessage]:
    if not (account and account.watcher):
        return []
    message_id, viewer, language = account.watcher
    return [
        KeptMessage(message_id, draw.call(account.record_id, moved).spoken_in(language), viewer)
    ]
