"""/club history: a server's matches, and who reported, confirmed and changed each."""

from dataclasses import replace
from functools import partial

from commands.bulletins import open_bulletin
from commands.club import options, wording
from commands.club.card import card_reply
from commands.club.options import MatchNumber
from commands.kit import N_, Context, Language, Topic, command
from commands.kit.buttons import Paging
from commands.kit.declarations import MemberOption
from commands.kit.reply import Button, Fact, Line, Menu, Reply, action
from commands.options import Name, PageNumber
from commands.options.selecting import when_text
from commands.wording.phrases import shortened
from core.clock import Clock
from core.club.ladders import ladder_named
from core.games.matches import Bulletin, Match, State, Step
from core.parsing.names import mention_of
from core.store.transaction import Store

_PAGE_SIZE, _MOST_BULLETINS = 8, 25
_LONGEST_CHOICE = 75  # a mention that begins within it is kept whole


@command(
    "club history",
    N_("List this server's matches, with who reported, confirmed and changed each"),
    topic=Topic.CLUB,
    describe={
        **options.WHICH_MATCH,
        "member": N_("Only this member's matches"),
        "unsettled": N_("Only those that are unconfirmed, unanswered or disputed"),
        **options.WHICH_LEAGUE,
    },
    suggest=options.LEAGUES,
    examples=[{}, {"unsettled": True}],
    private_by_default=True,
)
async def history(
    ctx: Context,
    number: MatchNumber | None = None,
    *,
    member: MemberOption | None = None,
    unsettled: bool = False,
    record: Name | None = None,
    page: PageNumber = 1,
) -> Reply:
    if number:
        return await ctx.read(lambda store: _whole(ctx, store, store.matches.numbered(number)))
    league = await ctx.read(lambda store: ladder_named(store, record)) if record else None
    return await turn.run(
        ctx, league.id if league else 0, member.id if member else 0, unsettled, page
    )


@action("club_history")
async def turn(ctx: Context, league_id: int, user_id: int, unsettled: bool, number: int) -> Reply:
    _ = ctx.language

    def read(store: Store) -> tuple[Paging, list[Match], list[Button]]:
        league = store.records.by_id(league_id) if league_id else None
        player = mention_of(user_id) if user_id else None
        chosen = store.matches.listed(league, player, only_open=unsettled)
        page = Paging(number, store.matches.count(chosen), _PAGE_SIZE)
        bulletins = store.bulletins.listed(league, player, _MOST_BULLETINS, only_disputed=unsettled)
        clock = store.users.clock()
        return (
            page,
            store.matches.where(chosen, page.span),
            [_choice(clock, one) for one in bulletins],
        )

    page, matches, changes = await ctx.read(read)
    others = _.plural(
        "{count} other change to games", "{count} other changes to games", len(changes)
    )
    menus = [Menu(_("Open a change"), changes)] if changes else []
    if changes and not matches:
        return Reply(others, [one.label for one in changes[:_PAGE_SIZE]], menus=menus)
    if not matches:
        hint = _("Report a game with {match}.", match=ctx.syntax.command("match"))
        return Reply(_("Nothing is unsettled")) if unsettled else Reply(_("No matches yet"), [hint])
    choices = [
        Button(
            shortened(f"{one.number}. {wording.report_text(_, one.report)}", _LONGEST_CHOICE),
            open_.call(one.id),
        )
        for one in matches
    ]
    return Reply(
        headline=_.plural("{count} match", "{count} matches", page.items),
        lines=[line for match in matches for line in _row(_, match)],
        notes=[others] * bool(changes) + page.notes(ctx),
        buttons=page.buttons(
            partial(turn.call, league_id, user_id, unsettled), _("Newer"), _("Older")
        ),
        menus=[Menu(_("Open a match"), choices), *menus],
        data={"matches": list(map(wording.match_data, matches)), **page.data},
    )


@action("club_match")
async def open_(ctx: Context, match_id: int) -> Reply:
    reply = await ctx.read(lambda store: _whole(ctx, store, store.matches.by_id(match_id)))
    return replace(reply, private=True)


def _whole(ctx: Context, store: Store, match: Match) -> Reply:
    """With its buttons, for when its own message is buried."""
    reply = card_reply(ctx.language, store, match)
    return replace(reply, sections=reply.unfolded().sections, notes=(), details=())


def _choice(clock: Clock, bulletin: Bulletin) -> Button:
    text = " ".join([when_text(clock.local(bulletin.at)), *bulletin.about.split()])
    return Button(shortened(text, _LONGEST_CHOICE), open_bulletin.call(bulletin.id))


def _row(_: Language, match: Match) -> list[Line]:
    standing = wording.event_text(_, match.events[-1])
    if match.state in (State.PENDING, State.EXPIRED):
        standing = _(wording.STATES[match.state])
    elif match.contested and match.events[-1].step is not Step.CONTEST:
        standing = _(wording.STATES[State.DISPUTED])
    return [Fact(str(match.number), wording.report_text(_, match.report)), standing]
