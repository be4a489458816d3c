"""A private list of a server's tournament's fixtures, with a manager's rulings on them."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from commands.kit import N_, Context, Language
from commands.kit.buttons import Paging, changed_since, stamp
from commands.kit.reply import Button, Call, Fact, Menu, Reply, action
from commands.loading.cups import progress_of
from commands.wording.phrases import record_label, shortened
from commands.wording.tournaments import entrant_name, fixture_text, round_name
from core.games.cups import Ruling, RulingKind
from core.parsing.names import mention_of
from core.records import access
from core.tournaments.model import NOBODY, Tournament
from core.tournaments.progress import Progress
from core.tournaments.schedule import Fixture, Schedule

if TYPE_CHECKING:
    from core.store.transaction import Store

_ON_A_PAGE = 8  # the three forfeits of each then fill a menu
_IN_A_MENU, _LONGEST_CHOICE = 25, 99
_RULINGS: dict[str, str] = {
    RulingKind.FORFEIT: N_("{a} forfeits to {b}"),
    RulingKind.DOUBLE_FORFEIT: N_("{a} and {b} both forfeit"),
    RulingKind.WITHDRAWAL: N_("{a} withdraws"),
    RulingKind.FRIENDLY: N_("Match {number} is only a friendly: {a} vs {b}"),
    RulingKind.FIXTURE: N_("Match {number} is their fixture: {a} vs {b}"),
}


@action("cup_fixtures")
async def open_fixtures(ctx: Context, cup_id: int) -> Reply:
    return replace(await turn.run(ctx, cup_id, 1), private=True)


@action("cup_page")
async def turn(ctx: Context, cup_id: int, page: int) -> Reply:
    """The caller's own come first, then those that are to be played next."""
    _, (progress, schedule) = ctx.language, await _load(ctx, cup_id)
    cup, tournament, coming = progress.cup, schedule.tournament, set(schedule.next_up())
    own = {at for at, one in enumerate(cup.entrants) if mention_of(ctx.caller.user_id) in one.team}
    known = (one for one in schedule.fixtures if {one.first, one.second} - {None, NOBODY})
    fixtures = sorted(
        known,
        key=lambda one: (
            own.isdisjoint((one.first, one.second)),
            one not in coming,
            bool(one.ending),
        ),
    )
    paging = Paging(page, len(fixtures), _ON_A_PAGE)
    shown = fixtures[paging.span]
    reply = Reply(
        _("Fixtures") + f" {paging.number}/{paging.count}" * (paging.count > 1),
        [Fact(_round_of(_, schedule, one), fixture_text(_, tournament, one)) for one in shown],
        label=record_label(ctx, cup.league),
        buttons=paging.buttons(lambda to: turn.call(cup_id, to), _("Previous"), _("Next")),
    )
    if not access.may_write(ctx.caller, cup.league):
        return reply

    def choice(one: Ruling, place: int | None = None) -> Button:
        call = rule.call(cup_id, paging.number, seen, place, [*one])
        return Button(shortened(_ruling_text(_, tournament, one), _LONGEST_CHOICE), call)

    seen, possible = _stamp(progress), _possible(_, progress, shown)
    choices = {title: [*map(choice, some)] for title, some in possible.items()}
    choices[_("Undo…")] = [choice(one, at) for at, one in enumerate(cup.rulings)][::-1]
    menus = [Menu(title, some[:_IN_A_MENU]) for title, some in choices.items() if some]
    buttons = [  # `hosting` has these, and imports this
        Button(_("Post it here"), Call("cup_post", (cup_id,))),
        Button(_("Call it off"), Call("cup_ask_end", (cup_id,))),
    ]
    return replace(reply, menus=menus, buttons=[*reply.buttons, *buttons])


@action("cup_rule")
async def rule(
    ctx: Context, cup_id: int, page: int, seen: int, undoing: int | None, parts: list[Any]
) -> Reply:
    """`undoing` is the place of a ruling that has been made."""
    from commands.bulletins import announcements  # it loads the store, which typed odds never need

    def work(store: "Store") -> list[Reply] | None:
        cup = store.cups.by_id(cup_id)
        if cup.rulings != progress.cup.rulings or seen != _stamp(progress):
            return None
        if undoing is None:
            store.cups.rule(cup, ruling)
        else:
            store.cups.take_back(cup, undoing)
        names = cup.entrants[ruling.first].team + cup.entrants[ruling.second].team
        store.bulletins.address_to(names)
        return announcements(ctx, store, cup.league, [said])

    _, (progress, schedule) = ctx.language, await _load(ctx, cup_id)
    ruling = Ruling(*parts)
    said = Fact(
        _("In the tournament") if undoing is None else _("Undone in the tournament"),
        _ruling_text(_, schedule.tournament, ruling),
    )
    told = await ctx.write(work)
    reply = await turn.run(ctx, cup_id, page)
    if told is None:
        return changed_since(ctx, reply)
    return replace(reply, lines=[said, *reply.lines], announcements=told)


async def _load(ctx: Context, cup_id: int) -> tuple[Progress, Schedule]:
    progress = await progress_of(ctx, await ctx.read(lambda store: store.cups.by_id(cup_id)))
    return progress, await ctx.run(Schedule, progress.tournament)


def _stamp(progress: Progress) -> int:
    return stamp(progress.tournament.results, progress.cup.rulings)


def _possible(_: Language, progress: Progress, shown: list[Fixture]) -> dict[str, list[Ruling]]:
    """By menu. Each match can be ruled on once, until that is undone."""
    forfeits, matches = [], []
    waiting = [one for one in shown if not one.ending]
    for fixture in shown:
        if fixture.is_ready:
            a, b = fixture.pair
            forfeits += [Ruling(RulingKind.FORFEIT, *pair) for pair in ((a, b), (b, a))]
            forfeits.append(Ruling(RulingKind.DOUBLE_FORFEIT, a, b))
            early = (n for n, one in progress.friendlies.items() if {*one[:2]} == {a, b})
            matches += [Ruling(RulingKind.FIXTURE, a, b, number) for number in early]
        for at in fixture.results:
            matches.append(Ruling(RulingKind.FRIENDLY, *fixture.pair, progress.numbers[at]))
    playing = {one for fixture in waiting for one in (fixture.first, fixture.second)}
    staying = playing - set(progress.tournament.withdrawn)
    ruled = {0, *(one.number for one in progress.cup.rulings)}
    return {
        _("Forfeit…"): [*dict.fromkeys(forfeits)],
        _("Withdrawal…"): [
            Ruling(RulingKind.WITHDRAWAL, one, one)
            for one in range(len(progress.cup.entrants))
            if one in staying
        ],
        _("Friendly or fixture…"): sorted(
            {one for one in matches if one.number not in ruled}, key=lambda one: -one.number
        ),
    }


def _ruling_text(_: Language, tournament: Tournament, ruling: Ruling) -> str:
    a, b = (entrant_name(tournament, one) for one in (ruling.first, ruling.second))
    return _(_RULINGS[ruling.kind], a=a, b=b, number=ruling.number)


def _round_of(_: Language, schedule: Schedule, fixture: Fixture) -> str:
    if schedule.tournament.is_knockout:
        return round_name(_, 2 ** (schedule.rounds - fixture.round))
    return _("Round {number}", number=fixture.round + 1)
