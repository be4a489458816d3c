"""The `pairings` option: a message on which members check in, and which shows each round.

Its buttons hold only the league. Who is present is changed within one write and then read afresh,
so that presses at the same moment all count.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import astuple, replace
from typing import TYPE_CHECKING

from commands.kit import N_, Context, Language
from commands.kit.reply import Button, Call, Fact, Form, Input, Reply, Section, action
from commands.loading.skills import packed_skills
from commands.wording.numbers import percent
from commands.wording.phrases import listed, record_label, shortened
from core.club.ladders import usual_ladder
from core.club.nights import Night, Pairing, Reason, next_round
from core.errors import ShoritsuError, too_late
from core.limits import MAX_NAME_LENGTH, MAX_PRESENT, MAX_ROUNDS
from core.models import Record
from core.parsing.names import mention_of
from core.parsing.text import visible
from core.players.finding import spelt_for
from core.records import access

if TYPE_CHECKING:
    from core.store.transaction import Store

_REASONS: dict[Reason, str] = {
    "rematch": N_("no way to avoid a rematch"),
    "new": N_("a newcomer, taken as average"),
    "avoids": N_("avoids a rematch"),
    "close": N_("a close game"),
    "left": N_("the closest left"),
    "busiest": N_("sits out, having played most lately"),
    "turn": N_("sits out, as each does in turn"),
}
_LONGEST_NAME, _LONGEST_ROLL, _LONGEST_WAITING = 20, 1_500, 600
_PICKED_AT_ONCE = 25


async def open_night(ctx: Context, record: str | None) -> Reply:
    """It posts the channel's night again, if one is going on."""

    def work(store: Store) -> int:
        league, night = _load(store, usual_ladder(store, record, ctx.language("club")).id)
        _save(store, league, night)
        return league.id

    return await draw.run(ctx, await ctx.write(work))


@action("night")
async def draw(ctx: Context, league_id: int) -> Reply:
    _ = ctx.language
    league, night = await ctx.read(lambda store: _load(store, league_id))
    count, latest = len(night.rounds), night.rounds[-1] if night.rounds else []
    waiting = [name for name in night.present if all(name not in one.players for one in latest)]
    roll = listed(_, (shortened(name, _LONGEST_NAME) for name in waiting))
    roll = shortened(roll, _LONGEST_WAITING if latest else _LONGEST_ROLL)

    def button(label: str, call: Call, row: int) -> Button:
        return Button(label, call.spoken_in(_.code), row=row)

    return Reply(
        label=record_label(ctx, league),
        headline=_("Club night: round {number}", number=count)
        if count
        else _("Club night: who is here?"),
        lines=[Fact(_("Waiting to play"), roll)] if waiting else [],
        sections=[Section(_("Pairings"), [_line(_, one) for one in latest])] if latest else [],
        notes=[
            _(
                "Present: {count}. {host} or a manager pairs them.",
                count=len(night.present),
                host=night.host,
            ),
            _("Report a game with {match}.", match=ctx.syntax.command("match")),
        ],
        buttons=[
            button(_("I'm here"), check_in.call(league_id, True), 0),
            button(_("I've left"), check_in.call(league_id, False), 0),
            button(_("Others…"), ask_who.call(league_id), 0),
            button(_("Pair round {number}", number=count + 1), pair.call(league_id, count), 1),
            *[button(_("Undo this round"), unpair.call(league_id, count), 1)] * bool(count),
        ],
    )


def _line(_: Language, pairing: Pairing) -> Fact:
    names = " – ".join(shortened(name, _LONGEST_NAME) for name in pairing.players)
    chances = "–".join(percent(one, 0) for one in pairing.chances)
    return Fact(names, " · ".join(filter(None, [chances, _(_REASONS[pairing.reason])])))


def _its_message(league_id: int, *_: object) -> Call:
    return draw.call(league_id)


@action("night_here", shared=True, redraw=_its_message)
async def check_in(ctx: Context, league_id: int, here: bool) -> Reply:
    names = [mention_of(ctx.caller.user_id)]
    return await ctx.write(lambda store: _mark(store, *_load(store, league_id), names, here=here))


@action("night_ask", shared=True)
async def ask_who(ctx: Context, league_id: int) -> Reply:
    _ = ctx.language
    await ctx.read(lambda store: _load_as_host(store, league_id))
    questions = [
        Input("members", _("Members"), required=False, members=_PICKED_AT_ONCE),
        Input(
            "guests", _("Guests"), _("Names, with commas between"), required=False, longest=1_000
        ),
        Input("have", _("They have"), None, "come", {"come": _("arrived"), "gone": _("gone home")}),
    ]
    form = Form(questions, mark_others.call(league_id).spoken_in(_.code))
    return Reply(_("Who has come or gone?"), form=form)


@action("night_others", shared=True, redraw=_its_message)
async def mark_others(ctx: Context, league_id: int) -> Reply:
    def work(store: Store) -> Reply:
        league, night = _load_as_host(store, league_id)
        names = [mention_of(int(one)) for one in ctx.filled.get("members", "").split()]
        member_for = store.vocabulary(league).member_for(())
        typed = filter(None, map(visible, re.split("[,，、]", ctx.filled.get("guests", ""))))
        names += (
            member_for(spelt_for(store, league, one) or one[:MAX_NAME_LENGTH]) for one in typed
        )
        return _mark(store, league, night, names, here=ctx.filled.get("have") != "gone")

    return await ctx.write(work)


@action("night_pair", shared=True, redraw=_its_message)
async def pair(ctx: Context, league_id: int, rounds: int) -> Reply:
    league, seen = await ctx.read(lambda store: _load_as_host(store, league_id, rounds))
    if len(seen.present) < 2:
        raise ShoritsuError("A round needs two players.", "Each presses I'm here first.")
    games, today = await ctx.read(
        lambda store: (store.results.tally(league).games, store.users.clock().today())
    )
    skills = await packed_skills(ctx, league) if games else None
    paired = await ctx.run(next_round, seen, skills, today)

    def work(store: Store) -> Reply:
        _league, night = _load_as_host(store, league_id, rounds)
        if not {*seen.present} <= {*night.present}:
            raise too_late()
        return _save(store, league, replace(night, rounds=[*night.rounds, paired]))

    return await ctx.write(work)


@action("night_unpair", shared=True, redraw=_its_message)
async def unpair(ctx: Context, league_id: int, rounds: int) -> Reply:
    def work(store: Store) -> Reply:
        league, night = _load_as_host(store, league_id, rounds)
        return _save(store, league, replace(night, rounds=night.rounds[:-1]))

    return await ctx.write(work)


def _mark(store: Store, league: Record, night: Night, names: Sequence[str], *, here: bool) -> Reply:
    who = store.vocabulary(league).who
    present, named = ({who(name): name for name in some} for some in (night.present, names))
    staying = [name for key, name in (present | named).items() if here or key not in named]
    return _save(store, league, replace(night, present=staying))


def _save(store: Store, league: Record, night: Night) -> Reply:
    if len(night.present) > MAX_PRESENT or len(night.rounds) > MAX_ROUNDS:
        raise ShoritsuError(
            "A club night takes {players} players and {rounds} rounds, so nothing changed.",
            "Start another in a second channel.",
            players=MAX_PRESENT,
            rounds=MAX_ROUNDS,
        )
    store.button_states.keep_night(league, astuple(night))
    return Reply("", silent=True)


def _load(store: Store, league_id: int) -> tuple[Record, Night]:
    """The channel's night, or else a new one with the caller as its host."""
    league = store.records.by_id(league_id)
    new = mention_of(store.caller.user_id), list[str](), ()
    host, present, rounds = store.button_states.night(league) or new
    return league, Night(host, present, [[Pairing(*one) for one in each] for each in rounds])


def _load_as_host(store: Store, league_id: int, rounds: int | None = None) -> tuple[Record, Night]:
    """`rounds` is how many the presser saw, so that a double tap pairs one."""
    league, night = _load(store, league_id)
    access.require_organiser(store.caller, league, night.host)
    if rounds not in (None, len(night.rounds)):
        raise too_late()
    return league, night
