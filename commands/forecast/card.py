"""A question as a message: what it shows at each stage, and what each of its buttons does."""

from dataclasses import replace
from statistics import fmean

import numpy as np

from commands.forecast.wording import brier_text, score_note, scores_text
from commands.kit import N_, Context, Language
from commands.kit.buttons import Paging
from commands.kit.reply import (
    Button,
    Deadline,
    Fact,
    Form,
    Input,
    Line,
    Picture,
    Reply,
    Section,
    action,
)
from commands.options.selecting import ButtonState, recall
from commands.polls import PollCard, change, member_name, read_percentage, receipt, stated
from commands.wording.numbers import percent
from commands.wording.phrases import listed
from core.plots.specs import Header, Marker, SpreadSpec
from core.polls.model import Ballot, Poll, PollKind, Stage
from core.polls.scores import COIN, Mark, Settled
from core.store.transaction import Store

_PERCENTAGES = 10, 30, 50, 70, 90
_OUTCOMES = {"yes": 1.0, "no": 0.0, "void": None}
_RESULTS = {"yes": N_("Yes"), "no": N_("No"), "void": N_("Void")}
_LONGEST_HEADLINE = 120  # escaped, it still fits a title
_ON_THE_CARD, _ON_A_PAGE = 12, 20
_STEPS = 20  # between the bars of the spread


def _show(_: Language, store: Store, poll: Poll) -> Reply:
    reply = _open(_, store, poll) if poll.stage is Stage.OPEN else _closed(_, store, poll)
    label = _("Question {number}", number=poll.number)
    fits = len(poll.text) <= _LONGEST_HEADLINE
    data = {"number": poll.number, "question": poll.text, "state": poll.stage}
    return replace(
        reply,
        label=label,
        headline=poll.text if poll.text and fits else label,
        lines=reply.lines if fits else [poll.text, *reply.lines],
        data=data | {"closes_at": poll.closes_at, "bot": poll.rival} | dict(reply.data),
    )


CARD = PollCard(PollKind.FORECAST, _show)


@CARD.action("forecast_answer")
async def answer(ctx: Context, poll_id: int, percentage: int | None) -> Reply:
    """With no percentage, the form has it."""
    chance = read_percentage(ctx.filled["chance"]) if percentage is None else percentage / 100
    return await ctx.write(lambda store: answered(ctx.language, store, poll_id, chance))


@action("forecast_other")
async def open_form(ctx: Context, poll_id: int) -> Reply:
    _ = ctx.language
    chance = Input("chance", _("The chance of Yes, in percent"), _("From 0 to 100"), longest=20)
    return Reply(_("Your forecast"), form=Form([chance], answer.call(poll_id, None)))


@action("forecast_own")
async def show_own(ctx: Context, poll_id: int) -> Reply:
    return await ctx.read(lambda store: _own(ctx.language, store, store.polls.by_id(poll_id)))


@CARD.action("forecast_settle")
async def settle(ctx: Context, poll_id: int, result: str) -> Reply:
    return await change(ctx, poll_id, lambda store, poll: settled(store, poll, result))


@action("forecast_copy")
async def copy(ctx: Context, poll_id: int) -> Reply:
    card = await ctx.read(lambda store: CARD.posted(ctx, store, store.polls.by_id(poll_id)))
    return replace(card, private=True)


@action("forecast_game", posts=True)
async def ask_about_a_game(ctx: Context, state: ButtonState) -> Reply:
    """The button on a /versus reply."""
    _ = ctx.language

    def work(store: Store) -> Reply:
        name, other, chance, is_a_series = recall(store, state)
        text = _("Will {name} beat {other}?", name=name, other=other)
        if is_a_series:
            text = _("Will {name} take the series from {other}?", name=name, other=other)
        return CARD.posted(
            ctx, store, store.polls.ask(PollKind.FORECAST, _.code, text, rival=chance)
        )

    return await ctx.write(work)


@action("forecast_scores")
async def all_scores(ctx: Context, poll_id: int, asked: int, private: bool) -> Reply:
    _ = ctx.language

    def read(store: Store) -> Reply:
        poll = store.polls.by_id(poll_id)
        marks = Settled(poll, *store.guesses.on(poll)).marks() if poll.outcome is not None else []
        page = Paging(asked, len(marks), _ON_A_PAGE)
        return replace(
            _own(_, store, poll),
            sections=[Section(_("Scores"), _scores(_, marks[page.span]))] if marks else [],
            buttons=page.buttons(
                lambda to: all_scores.call(poll_id, to, False), _("Back"), _("Next")
            ),
            private=private,
        )

    return await ctx.read(read)


def answered(_: Language, store: Store, poll_id: int, chance: float) -> Reply:
    return _own(_, store, store.guesses.cast(poll_id, chance=chance))


def settled(store: Store, poll: Poll, result: str) -> Poll:
    if result == "close":
        return store.polls.close(poll)
    outcome = _OUTCOMES[result]
    return store.polls.settle(poll, outcome, Stage.VOID if outcome is None else Stage.SETTLED)


def _own(_: Language, store: Store, poll: Poll) -> Reply:
    own, lines = store.guesses.own(poll), [poll.text]
    headline = _("You have not answered this question")
    if own:
        headline = _("You said {chance}", chance=stated(own.chance))
    if own and poll.stage is Stage.OPEN:
        lines.append(_("You can change it until the question closes."))
    return replace(
        receipt(_, headline, *lines),
        label=_("Question {number}", number=poll.number),
        data={"number": poll.number, "answer": own.chance if own else None},
    )


def _open(_: Language, store: Store, poll: Poll) -> Reply:
    count = store.guesses.count(poll)
    lines: list[Line] = [
        _("How likely is Yes?"),
        _.plural("{count} answer so far", "{count} answers so far", count),
    ]
    if poll.rival is not None:
        lines.append(Fact(_("Shoritsu's forecast"), percent(poll.rival)))
    if poll.closes_at:
        lines.append(Deadline(_("Closes at {time}", time=poll.details["closes"]), poll.closes_at))
    buttons = [
        *(Button(f"{one}%", answer.call(poll.id, one), "primary", row=0) for one in _PERCENTAGES),
        Button(_("Other…"), open_form.call(poll.id), "primary", row=1),
        Button(_("My answer"), show_own.call(poll.id), row=1),
        Button(_("Close"), settle.call(poll.id, "close"), row=1),
    ]
    notes = [_("Answers stay hidden until it closes. An honest one scores best.")]
    return Reply("", lines, notes=notes, buttons=buttons, data={"answers": count})


def _closed(_: Language, store: Store, poll: Poll) -> Reply:
    [ballots] = store.guesses.on(poll)
    waiting = poll.stage is Stage.CLOSED
    result = None if waiting else next(key for key, one in _OUTCOMES.items() if one == poll.outcome)
    crowd = fmean(one.chance for one in ballots) if ballots else None
    lines: list[Line] = [_("Closed, and waiting for the result")]
    if result:
        lines = [Fact(_("Result"), _("Voided") if result == "void" else _(_RESULTS[result]))]
    buttons = [
        Button(_(label), settle.call(poll.id, key), "primary" if key == result else "secondary")
        for key, label in _RESULTS.items()
    ]
    data = {"answers": len(ballots), "crowd": crowd, "result": result}
    reply = Reply("", lines, buttons=buttons, data=data)
    if crowd is None:
        return replace(reply, lines=[*lines, _("Nobody answered.")])
    reply = replace(reply, picture=_spread(_, poll, ballots, crowd))
    if poll.stage is Stage.SETTLED:
        return _with_scores(_, reply, Settled(poll, ballots))
    note = _("Whoever asked, or a manager, settles it, and can correct it.")
    lines = [*lines, Fact(_("The crowd"), percent(crowd, exact=True))]
    return replace(reply, lines=lines, notes=[note if waiting else _("It counts for nobody.")])


def _with_scores(_: Language, reply: Reply, question: Settled) -> Reply:
    marks, poll = question.marks(), question.poll
    rivals = [
        ("crowd", _("The crowd"), question.crowd),
        *([("bot", "Shoritsu", poll.rival)] if poll.rival is not None else []),
        ("coin", _("A coin"), COIN),
    ]
    facts = [
        Fact(name, f"{stated(chance)} · {brier_text(_, question.brier(chance))}")
        for _key, name, chance in rivals
    ]
    more = Button(_("All scores"), all_scores.call(poll.id, 1, True))
    scores = [
        {"member": one.ballot.name, "answer": one.ballot.chance}
        | {"brier": one.brier, "peer_score": one.peer_score}
        for one in marks
    ]
    briers = {f"{key}_brier": question.brier(chance) for key, _name, chance in rivals}
    return replace(
        reply,
        lines=[*reply.lines, *facts],
        sections=[Section(_("Scores"), _scores(_, marks[:_ON_THE_CARD]))],
        notes=[score_note(_)],
        buttons=[*reply.buttons, *([more] if len(marks) > _ON_THE_CARD else [])],
        data={**reply.data, **briers, "scores": scores},
    )


def _scores(_: Language, marks: list[Mark]) -> list[Fact]:
    return [
        Fact(
            member_name(_, one.ballot.name),
            f"{stated(one.ballot.chance)} · {scores_text(_, one.brier, one.peer_score)}",
        )
        for one in marks
    ]


def _spread(_: Language, poll: Poll, ballots: list[Ballot], crowd: float) -> Picture:
    steps = [round(one.chance * _STEPS) for one in ballots]
    counts = tuple(np.bincount(steps, minlength=_STEPS + 1).tolist())
    marks = [Marker(crowd, _("the crowd"))]
    if poll.rival is not None:
        marks.append(Marker(poll.rival, f"Shoritsu {percent(poll.rival, 0)}"))
    title = poll.text or _("Question {number}", number=poll.number)
    answers = _.plural("{count} answer", "{count} answers", len(ballots))
    header = Header(title, "", answers, percent(crowd, 0, exact=True), _("the crowd's mean"))
    bars = (f"{step / _STEPS:.0%}: {count:,}" for step, count in enumerate(counts) if count)
    alt_text = _("How many gave each chance, to the nearest 5%. {values}", values=listed(_, bars))
    return Picture(SpreadSpec(header, _("the chance of Yes"), counts, tuple(marks)), alt_text)
