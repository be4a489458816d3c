"""What /record link says about a sync."""

from dataclasses import replace

from commands.kit import Context, Language
from commands.kit.reply import Fact, Line, Reply
from commands.loading.subjects import view_now
from commands.record.wording import games_text
from commands.wording.numbers import percent
from commands.wording.phrases import record_label, some_of
from commands.wording.problems import explain
from core.accounts.model import Account, site_problem
from core.clock import unix_now
from core.errors import ShoritsuError
from core.models import Record
from core.store.transaction import Store


def status_reply(ctx: Context, store: Store, record: Record, account: Account) -> Reply:
    _ = ctx.language
    site = account.site.label
    view = view_now(ctx, store, record)
    whose = Fact(_("Account"), _("{name} on {site}", name=account.username, site=site))
    data = view.data | {
        "record": record.name,
        "linked": True,
        "site": account.site.value,
        "username": account.username,
        "added": account.added,
        "skipped": account.skipped,
    }
    if account.awaited or account.fault:
        reply = _under_way(ctx, account, whose)
        return replace(reply, label=view.label, data=data)

    if not view.estimate.tally.games:
        headline = _("Linked. No games there yet")
    elif account.added:
        games = games_text(_, account.added)
        headline = _("Synced {games}. Now {estimate}", games=games, estimate=view.headline)
    else:
        headline = _("Up to date: {estimate}", estimate=view.headline)
    upkeep = (
        _("New games come in when the record is used, and score its live card.")
        if account.site.is_live
        else _("New games come in when the record is used. Chess.com can be 12 hours behind.")
    )
    lines: list[Line] = [*([view.summary] if view.estimate.tally.games else []), whose]
    if account.skipped:
        lines.append(
            _.plural(
                "Skipped {count} game whose players or result I could not make out.",
                "Skipped {count} games whose players or result I could not make out.",
                account.skipped,
            )
        )
    limits = _("Games against bots are left out. A link does not show who owns the account.")
    return Reply(
        headline,
        lines,
        notes=[*view.notes, upkeep, limits],
        label=view.label,
        data=data,
    )


def not_linked(ctx: Context, store: Store, record: Record | None) -> Reply:
    _ = ctx.language
    own = store.records.own()
    example = ctx.syntax.example("record link", site="lichess", username="YourName")
    lines = [_("To bring in your games by themselves, use {example}", example=example)]
    linked = {one.record_id for one in store.accounts.among({each.id for each in own})}
    if names := [one.name for one in own if one.id in linked]:
        option = ctx.syntax.option("record")
        lines.append(
            _(
                "To sync, name one of these in {option}: {names}",
                option=option,
                names=some_of(_, names),
            )
        )
    return Reply(
        _("This record is not linked to a game site"),
        lines,
        label=record_label(ctx, record) if record else None,
        data={"record": record and record.name, "linked": False},
        private=True,
    )


def problem_of(account: Account) -> ShoritsuError | None:
    if account.fault is None:
        return None
    wait = account.retry_at - unix_now()
    return site_problem(account.fault, account.site, account.username, wait)


def _under_way(ctx: Context, account: Account, whose: Fact) -> Reply:
    _ = ctx.language
    site = account.site.label
    lines: list[Line] = [whose]
    headline = _("Syncing: {progress}", progress=progress_text(_, account))
    if error := problem_of(account):
        problem = explain(ctx, error)
        headline = _("Sync paused: {progress}", progress=progress_text(_, account))
        again = _("Nothing is lost. I will try {site} again by myself.", site=site)
        lines += [problem.cause, *([again] if account.syncing else problem.advice)]
        return Reply(headline, lines)
    note = _("The newest come first, and you can use the record meanwhile.")
    return Reply(headline, lines, notes=[note])


def progress_text(_: Language, account: Account) -> str:
    so_far = _.plural("{count} game so far", "{count} games so far", account.added)
    if not account.progress:
        return so_far
    share = _("about {share} done", share=percent(min(max(account.progress, 0.01), 0.99), 0))
    return _("{chance} ({remark})", chance=so_far, remark=share)
