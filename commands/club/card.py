"""A match as a message: what it shows in each state, and what each of its buttons does."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Literal, TypeVar

from commands.club import wording
from commands.kit import Context, Language, language_for
from commands.kit.reply import Button, Call, Fact, KeptMessage, Line, Reply, action
from commands.loading.skills import packed_skills, skills_without
from commands.wording.phrases import team_text
from core.club import claims
from core.club.ladders import swing_of
from core.errors import ShoritsuError
from core.games.matches import Match, State, Step
from core.limits import CLAIM_DAYS
from core.models import NOBODY, Change, Record
from core.ratings.skills import EDITION
from core.store.transaction import Store

_STYLES: dict[Step, Literal["success", "danger", "secondary"]] = {
    Step.CONFIRM: "success",
    Step.DISPUTE: "danger",
    Step.CONTEST: "danger",
    Step.VOID: "danger",
}
T = TypeVar("T", Match, Record)


@action("match")
async def draw(ctx: Context, match_id: int) -> Reply:
    def read(store: Store) -> Reply:
        _ = ctx.language
        match = store.matches.find(match_id)
        if match is None:
            return Reply(_("This match has been erased"))
        return card_reply(language_for(match.language), store, match)

    return await ctx.read(read)


def _its_card(match_id: int, *_others: object) -> Call:
    return draw.call(match_id)


@action("match_step", shared=True, redraw=_its_card)
async def take_step(ctx: Context, match_id: int, step: str) -> Reply:
    match = await change_and_rate(
        ctx, lambda store: store.matches.by_id(match_id), partial(claims.take_step, step=Step(step))
    )
    reply = await told(ctx, match, await draw.run(ctx, match_id))
    if not reply.pings:
        return Reply("", silent=True)
    return reply if match.id == match_id else replace(reply, on_posted=None)


async def told(ctx: Context, match: Match, card: Reply) -> Reply:
    """Its card, for its other players to see. The first public one is kept in step with it."""

    async def on_posted(message_id: int, private: bool) -> list[KeptMessage]:
        if not private:
            await ctx.write(lambda store: store.matches.post(match, message_id))
        return []

    pings = await ctx.read(lambda store: claims.members_to_tell(store, match))
    return replace(card, pings=pings, on_posted=None if match.message_id else on_posted)


def kept_messages(changes: set[Change], store: Store) -> list[KeptMessage]:
    return [
        KeptMessage(
            row.message_id,
            draw.call(row.id),
            replace(NOBODY, server_id=row.server_id, channel_id=row.channel_id),
        )
        for row in store.matches.messages_of(changes)
    ]


def card_reply(_: Language, store: Store, match: Match) -> Reply:
    twin = store.matches.find(match.twin_id) if match.twin_id else None
    headline, lines, note = _wording(_, match, twin)
    if match.contested:
        lines.append(Fact(_("Disputed"), _("it stands until a manager answers")))
    return Reply(
        label=wording.label_text(_, match),
        headline=headline,
        lines=lines,
        notes=[note],
        details=[wording.history_section(_, match, store.users.clock())],
        replay=draw.call(match.id),
        buttons=_buttons(_, match),
        data=wording.match_data(match),
        language=_,
    )


def _wording(_: Language, match: Match, twin: Match | None) -> tuple[str, list[Line], str]:
    """The headline, the lines and the small print."""
    report, state = match.report, _(wording.STATES[match.state])
    outcome, sets = wording.report_text(_, report), wording.sets_lines(report)
    latest = wording.event_text(_, match.events[-1])
    match match.state:
        case State.COUNTED:
            swing = wording.swing_lines(_, report, match.swing) if match.swing else []
            return outcome, [*sets, *swing], latest
        case State.PENDING:
            waiting = _("waiting for {name}", name=team_text(report.confirmers))
            note = _("With no answer in {days} days, it goes to the managers.", days=CLAIM_DAYS)
            return outcome, [*sets, Fact(state, waiting)], note
        case State.DISPUTED | State.EXPIRED:
            return outcome, [*sets, Fact(state, _("held for a manager"))], latest
        case State.ASKING:
            lines: list[Line] = [Fact(_("This report"), outcome), *_twin_facts(_, twin)]
            is_own = twin and twin.reporter_id == match.reporter_id
            why = (
                _("You have just reported one.") if is_own else _("Someone else has reported one.")
            )
            return _("The same game, or a rematch?"), lines, why
        case State.MERGED:
            return state, [*_twin_facts(_, twin)], latest
        case _:
            return _("{state}, so it does not count", state=state), [outcome], latest


def _twin_facts(_: Language, twin: Match | None) -> list[Fact]:
    if twin is None:
        return []
    name = _("Match {number}", number=twin.number)
    return [Fact(name, wording.report_text(_, twin.report))]


def _buttons(_: Language, match: Match) -> list[Button]:
    def button(label: str, step: Step) -> Button:
        return Button(label, take_step.call(match.id, step), _STYLES.get(step, "secondary"))

    confirm, withdraw = button(_("Confirm"), Step.CONFIRM), button(_("Withdraw"), Step.WITHDRAW)
    dispute, void = button(_("Dispute"), Step.DISPUTE), button(_("Void"), Step.VOID)
    match match.state:
        case State.ASKING:
            return [button(_("Same game"), Step.MERGE), button(_("Rematch"), Step.REMATCH)]
        case State.PENDING:
            return [confirm, dispute, withdraw]
        case State.DISPUTED:
            return [confirm, void, withdraw]
        case State.EXPIRED:
            return [confirm, dispute, void, withdraw]
        case State.COUNTED | State.VOID:
            contest = [button(_("Dispute"), Step.CONTEST)] if match.unheard else []
            answers = [
                button(_("Let it stand"), Step.UPHOLD),
                *[void] * (match.state is State.COUNTED),
            ]
            return contest + answers if match.contested else contest
        case _:
            return []


async def change_and_rate(
    ctx: Context, find: Callable[[Store], T], change: Callable[[Store, T], Match]
) -> Match:
    """`find` gives the match to change, or the league for a new one.

    The change is on disk first. If the ratings then fail, the match does without them.
    """

    def work(store: Store) -> tuple[Match, bytes | None]:
        found = find(store)
        league = found.league if isinstance(found, Match) else found
        is_in_it = isinstance(found, Match) and found.state is State.COUNTED
        without = None if is_in_it else store.fits.of(league, EDITION)  # the change drops them
        return change(store, found), without

    match, without = await ctx.write(work)
    if match.state is State.COUNTED and match.swing is None:
        with suppress(ShoritsuError):
            with_it = await packed_skills(ctx, match.league)
            without = without or await skills_without(ctx, match.league, match.entry_id)
            if swing := await ctx.run(swing_of, match.report, without, with_it):
                await ctx.write(lambda store: store.matches.note_swing(match, swing))
    return match
