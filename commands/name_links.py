"""One panel that links a league's names to members, a form's worth at a time."""

from dataclasses import replace

from commands.bulletins import announcements
from commands.kit import Context
from commands.kit.buttons import stamp
from commands.kit.reply import Button, Fact, Form, Input, Reply, action
from commands.options.suggestions import players_of
from commands.wording.phrases import listed, record_label, shortened
from core.club.claims import link_name
from core.errors import ShoritsuError
from core.models import Record
from core.parsing.names import MEMBER, mention_of, name_key
from core.records import access
from core.store.transaction import Store

_IN_A_FORM, _MOST_NAMES = 5, 100
_NAME_ON_A_BUTTON = 13


def link_offer(ctx: Context, store: Store, record: Record) -> list[Button]:
    _ = ctx.language
    has_names = access.is_ladder(ctx.caller, record) and _unlinked(store, record)
    return [Button(_("Link names"), open_panel.call(record.id), "primary")] if has_names else []


@action("link_panel")
async def open_panel(ctx: Context, league_id: int) -> Reply:
    panel = await ctx.read(lambda store: _panel(ctx, store, store.records.by_id(league_id)))
    return replace(panel, private=True)


@action("link_form")
async def open_form(ctx: Context, league_id: int, start: int) -> Reply:
    """Each question's key stands for its name, so the answers hold whatever changes meanwhile."""
    _ = ctx.language
    names = await ctx.read(lambda store: _unlinked(store, store.records.by_id(league_id)))
    questions = [
        Input(str(stamp(name)), name, required=False, members=1)
        for name in names[start : start + _IN_A_FORM]
    ]
    if not questions:
        raise _out_of_date()
    return Reply(_("Who are they?"), form=Form(questions, submit_form.call(league_id)))


@action("link_names")
async def submit_form(ctx: Context, league_id: int) -> Reply:
    def work(store: Store) -> Reply:
        league = store.records.by_id(league_id)
        names, lines = {str(stamp(name)): name for name in _unlinked(store, league)}, []
        for key, user_id in ctx.filled.items():
            if user_id and key not in names:
                raise _out_of_date()
            if user_id:
                link_name(store, league, names[key], int(user_id))
                lines.append(Fact(shortened(names[key]), mention_of(int(user_id))))
        store.bulletins.address_to(line.detail for line in lines)
        public = announcements(ctx, store, league, [f"{one.term} → {one.detail}" for one in lines])
        return replace(_panel(ctx, store, league), lines=lines, announcements=public)

    return await ctx.write(work)


def _panel(ctx: Context, store: Store, league: Record) -> Reply:
    _, names = ctx.language, _unlinked(store, league)
    label, shown = record_label(ctx, league), [shortened(one, _NAME_ON_A_BUTTON) for one in names]
    undo = ctx.syntax.example("record undo", record=label)
    return Reply(
        label=label,
        headline=_("Which members are these?") if names else _("Every name is linked"),
        lines=[_("Press some names, and pick each one's member. Leave guests blank.")]
        if names
        else [],
        notes=[_("To take back the latest link: {undo}", undo=undo)],
        buttons=[
            Button(listed(_, shown[start : start + _IN_A_FORM]), open_form.call(league.id, start))
            for start in range(0, len(names), _IN_A_FORM)
        ],
    )


def _unlinked(store: Store, league: Record) -> list[str]:
    """Those who played most lately. Someone who asked to be forgotten is not offered."""
    access.require_manager(store.caller, league)
    names = [name for name in players_of(store, [league]) if not MEMBER.match(name)]
    return sorted(names[:_MOST_NAMES], key=name_key)


def _out_of_date() -> ShoritsuError:
    return ShoritsuError(
        "The league's names have changed since that panel, so nothing was linked.",
        "Run {command[club link]} by itself for a new one.",
    )
