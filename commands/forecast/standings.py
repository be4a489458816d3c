"""The standings of a server's forecasters, with the questions that are still to be settled."""

from dataclasses import replace
from statistics import fmean
from typing import Literal

from commands.forecast.calibration import calibration_reply
from commands.forecast.card import copy
from commands.forecast.wording import brier_text, peer_text, score_note
from commands.kit import Context, Language
from commands.kit.buttons import Paging
from commands.kit.reply import Button, Download, Fact, Line, Menu, Reply, Section, action
from commands.options.selecting import Asked, ButtonState, Chosen, choose, packed
from commands.polls import member_name
from commands.wording.numbers import percent
from commands.wording.phrases import shortened
from core.errors import ShoritsuError
from core.games.exports import csv_file, guarded
from core.parsing.periods import Days, LastGames
from core.polls.model import Poll, Stage
from core.polls.scores import COIN, Forecaster, Settled, forecasts_of, lead_between, ranking
from core.store.transaction import Store

_Ranking = list[tuple[int, Forecaster]]
_Wanted = Literal["standings", "export", "calibration"]

_ON_A_PAGE, _QUESTIONS_LISTED, _IN_A_MENU = 10, 5, 25
_LONGEST_LISTED = 70
_BYTES_AN_ANSWER = 300
_COLUMNS = "member", "answered", "brier", "peer_score"


@action("forecast_page")
async def turn_to(ctx: Context, period: ButtonState, page: int) -> Reply:
    return await report(ctx, period, "standings", page)


@action("forecast_calibration")
async def calibrate(ctx: Context, period: ButtonState) -> Reply:
    return await report(ctx, period, "calibration")


async def report(
    ctx: Context, period: Asked | ButtonState, wanted: _Wanted, page: int = 1
) -> Reply:
    size = _BYTES_AN_ANSWER * await ctx.read(lambda store: store.polls.forecasts_held())
    return await ctx.run(_report, period, wanted, page, size=size)


async def _report(ctx: Context, period: Asked | ButtonState, wanted: _Wanted, page: int) -> Reply:
    def read(store: Store) -> Reply:
        chosen, questions = _settled_in(ctx, store, period)
        if wanted == "calibration":
            outcomes, [forecasts] = forecasts_of(questions, ctx.caller.user_id)
            return replace(calibration_reply(ctx.language, forecasts, outcomes), label=chosen.label)
        ranked = ranking(questions)
        reply = _with_unsettled(ctx, store, _standings(ctx, chosen, questions, ranked, page))
        return (
            replace(reply, download=_export(ctx.language, ranked)) if wanted == "export" else reply
        )

    return await ctx.read(read)


def _settled_in(
    ctx: Context, store: Store, asked: Asked | ButtonState
) -> tuple[Chosen, list[Settled]]:
    _ = ctx.language
    try:
        chosen = choose(ctx, store, [], asked)
    except ShoritsuError:
        raise ShoritsuError(
            "I can't read that as a period.",
            "Try today, this month, last 20, or 2025-04-01..2025-09-30.",
        ) from None
    polls, clock = store.polls.settled(), store.users.clock()
    match chosen.selection.period:
        case LastGames(count):
            polls, label = (
                polls[-count:],
                _.plural("last question", "last {count} questions", count),
            )
            chosen = replace(chosen, label=label)
        case Days(first, last):
            days = ((poll, clock.day_of(clock.local(poll.settled_at or 0))) for poll in polls)
            polls = [poll for poll, day in days if (first or day) <= day <= (last or day)]
    return chosen, [one for one in map(Settled, polls, store.guesses.on(*polls)) if one.ballots]


def _standings(
    ctx: Context, chosen: Chosen, questions: list[Settled], ranked: _Ranking, asked: int
) -> Reply:
    _ = ctx.language
    page, period = Paging(asked, len(ranked), _ON_A_PAGE), packed(chosen.selection)
    rows = [{"rank": rank} | dict(zip(_COLUMNS, _row(one), strict=True)) for rank, one in ranked]
    data = {"questions": len(questions), "standings": rows, "lead": None} | page.data
    if not ranked:
        example = ctx.syntax.example("forecast", question=_("Will it rain tomorrow?"))
        hint = _("They appear once a question is settled. Ask one: {example}", example=example)
        return Reply(_("No standings yet"), [hint], label=chosen.label, data=data)
    headline, lines, lead = _verdict(_, questions, ranked)
    rivals, briers = _rivals(_, questions)
    places = [_place(_, rank, one) for rank, one in ranked[page.span]]
    title = _.plural("After {count} question", "After {count} questions", len(questions))
    return Reply(
        headline,
        lines,
        label=chosen.label,
        sections=[Section(title, places), Section(_("To beat"), rivals)],
        notes=[_("Ranked by summed peer score."), score_note(_), *chosen.notes, *page.notes(ctx)],
        buttons=[
            *page.buttons(lambda to: turn_to.call(period, to), _("Back"), _("Next")),
            Button(_("My calibration"), calibrate.call(period), "primary"),
        ],
        data=data | briers | {"lead": lead},
    )


def _place(_: Language, rank: int, one: Forecaster) -> Fact:
    parts = [] if one.peer_score is None else [peer_text(one.peer_score)]
    parts += [brier_text(_, one.brier), _.plural("{count} answer", "{count} answers", one.answered)]
    return Fact(f"#{rank} {member_name(_, one.name)}", " · ".join(parts))


def _verdict(
    _: Language, questions: list[Settled], ranked: _Ranking
) -> tuple[str, list[Line], dict[str, object] | None]:
    """The headline, its reason, and its figures."""
    (_first, leader), *others = ranked
    name = member_name(_, leader.name)
    if not others:
        alone = _("A peer score takes two forecasters on one question.")
        return (
            _("One forecaster so far, with {score}", score=brier_text(_, leader.brier)),
            [alone],
            None,
        )
    rank, second = others[0]
    lead, other = (
        lead_between(questions, leader.user_id, second.user_id),
        member_name(_, second.name),
    )
    is_clear = lead.is_clear and rank > 1
    data: dict[str, object] = {**vars(lead), "more_than_luck": is_clear}
    if rank == 1:
        return _("{name} and {other} are level at the top", name=name, other=other), [], data
    headline = _("{name} leads, but can't tell yet if it is more than luck", name=name)
    if is_clear:
        headline = _("{name} leads by more than luck", name=name)
    reason = _.plural(
        "On the {count} question that both answered, luck alone would do as well against {other} "
        "{chance} of the time.",
        "On the {count} questions that both answered, luck alone would do as well against {other} "
        "{chance} of the time.",
        lead.shared,
        other=other,
        chance=percent(lead.by_luck, 0),
    )
    never_met = _("{name} and {other} have answered no question in common.", name=name, other=other)
    return headline, [reason if lead.shared else never_met], data


def _rivals(_: Language, questions: list[Settled]) -> tuple[list[Fact], dict[str, float]]:
    crowd, coin = fmean(one.brier(one.crowd) for one in questions), questions[0].brier(COIN)
    facts = [Fact(_("The crowd"), brier_text(_, crowd)), Fact(_("A coin"), brier_text(_, coin))]
    briers = {"crowd_brier": crowd, "coin_brier": coin}
    games = [(one, one.poll.rival) for one in questions if one.poll.rival is not None]
    if games:
        briers["bot_brier"] = fmean(one.brier(chance) for one, chance in games)
        beside = _.plural(
            "{score} on {count} question, where the crowd had {crowd:.3f}",
            "{score} on {count} questions, where the crowd had {crowd:.3f}",
            len(games),
            score=brier_text(_, briers["bot_brier"]),
            crowd=fmean(one.brier(one.crowd) for one, _chance in games),
        )
        facts.insert(1, Fact("Shoritsu", beside))
    return facts, briers


def _with_unsettled(ctx: Context, store: Store, reply: Reply) -> Reply:
    _ = ctx.language
    polls = sorted(store.polls.unsettled(), key=lambda one: (one.stage is not Stage.OPEN, -one.id))
    shown = polls[:_QUESTIONS_LISTED] if ctx.has_menus else polls
    lines = [_listed(_, poll) for poll in shown]
    if more := store.polls.unsettled_anywhere() - len(shown):
        lines.append(_("{count:,} more, here or in other channels", count=more))
    choices = [Button(_listed(_, poll), copy.call(poll.id)) for poll in polls[:_IN_A_MENU]]
    unsettled = [{"number": one.number, "question": one.text, "state": one.stage} for one in polls]
    return replace(
        reply,
        sections=[*reply.sections, *([Section(_("Open questions"), lines)] if lines else [])],
        menus=[Menu(_("Open a question"), choices)] if choices else [],
        data={**reply.data, "open": unsettled},
    )


def _listed(_: Language, poll: Poll) -> str:
    line = f"Q{poll.number} {shortened(poll.text, _LONGEST_LISTED)}"
    return line if poll.stage is Stage.OPEN else _("{question} (closed)", question=line)


def _row(one: Forecaster) -> tuple[str, int, float, float | None]:
    return one.name, one.answered, one.brier, one.peer_score


def _export(_: Language, ranked: _Ranking) -> Download:
    rows = (
        [guarded(name or _("You")), answered, *("" if x is None else f"{x:z.6f}" for x in scores)]
        for name, answered, *scores in (_row(one) for _rank, one in ranked)
    )
    return Download("forecasts.csv", csv_file(_COLUMNS, rows))
