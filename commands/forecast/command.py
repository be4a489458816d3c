"""The /forecast command: asks a question, acts on one, or shows the standings."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal

from discord.app_commands import Range

from commands.forecast.card import CARD, answered, settled
from commands.forecast.standings import report
from commands.kit import N_, Context, Topic, command
from commands.kit.reply import Reply
from commands.options import Name, PageNumber
from commands.options.figures import Chance
from commands.options.selecting import Asked, read_future, when_text
from commands.polls import read_percentage, require_public
from core.errors import ShoritsuError, Verbatim
from core.limits import MAX_COUNT, MAX_QUESTION_LENGTH
from core.parsing.text import visible
from core.polls.model import Poll, PollKind, Stage
from core.records import access
from core.store.transaction import Store


@command(
    "forecast",
    N_("A contest in probabilities: ask the channel a question, or see the standings"),
    topic=Topic.ESTIMATES,
    describe={
        "question": N_("A question that will be settled with yes or no"),
        "closes": N_("When answers close: 30m, 2h, 21:00, tomorrow, or friday 18:00"),
        "period": N_("Standings from only some questions: this month, or last 20"),
        "export": N_("Attach the standings as CSV"),
        "calibration": N_("Show how often things happen when you say 70%"),
        "number": N_("A question to post again, answer or settle"),
        "answer": N_("Instead of buttons: your chance of yes, such as 65%"),
        "result": N_("Instead of buttons: close the question, or settle it"),
    },
    examples=[
        {"question": N_("Will Fujii win game 4?"), "closes": "21:00"},
        {"period": N_("this month")},
    ],
)
async def forecast(
    ctx: Context,
    question: Range[str, 1, MAX_QUESTION_LENGTH] | None = None,
    *,
    closes: Name | None = None,
    period: Name | None = None,
    export: bool = False,
    calibration: bool = False,
    page: PageNumber = 1,
    number: Range[int, 1, MAX_COUNT] | None = None,
    answer: Chance | None = None,
    result: Literal["close", "yes", "no", "void"] | None = None,
) -> Reply:
    asking, acting = {"question": question, "closes": closes}, {"number": number, "result": result}
    viewing = {"period": period, "export": export, "calibration": calibration, "page": page > 1}
    _require_one_of(ctx, asking, acting, viewing)
    _require_one_of(ctx, {"answer": answer}, {"result": result}, viewing)
    _require_one_of(ctx, {"export": export}, {"calibration": calibration})
    chance = read_percentage(answer) if answer else None

    def act(store: Store) -> Reply:
        poll = _ask(ctx, store, question, closes) if question or closes else _meant(store, number)
        if chance is not None:
            told = answered(ctx.language, store, poll.id, chance)
            if not question:
                return told
        poll = settled(store, poll, result) if result else poll
        return _with_a_hint(ctx, CARD.posted(ctx, store, poll), poll)

    if question or closes or answer or result:
        return await ctx.write(act)
    if number:
        return await ctx.read(act)
    asked = Asked.of(ctx, period, None)
    if calibration:
        return await report(ctx, asked, "calibration")
    return await report(ctx, asked, "export" if export else "standings", page)


def _require_one_of(ctx: Context, *uses: Mapping[str, object]) -> None:
    given = [names[0] for use in uses if (names := [name for name in use if use[name]])]
    if len(given) > 1:
        first, second = (Verbatim(ctx.syntax.option(name)) for name in given[:2])
        raise ShoritsuError(
            "{first} and {second} don't go together.", "Leave one out.", first=first, second=second
        )


def _ask(ctx: Context, store: Store, question: str | None, closes: str | None) -> Poll:
    if not (text := visible(question)):
        raise ShoritsuError("There is no question to ask.", "Write one in {option[question]}.")
    require_public(ctx)
    poll = store.polls.ask(PollKind.FORECAST, ctx.language.code, text)
    if not closes:
        return poll
    access.require_settler(ctx.caller, poll)  # it may have been asked already
    clock = store.users.clock()
    at = read_future(ctx, clock, closes)
    details = {"closes": f"{when_text(clock.local(at))} ({clock.zone})"}
    return store.polls.change(poll, closes_at=at, details=details)


def _meant(store: Store, number: int | None) -> Poll:
    if number:
        return store.polls.question(number)
    if len(unsettled := store.polls.unsettled()) == 1:
        return unsettled[0]
    raise ShoritsuError(
        "I can't tell which question you mean.",
        "Give its {option[number]}. {command[forecast]} lists the open ones here.",
    )


def _with_a_hint(ctx: Context, card: Reply, poll: Poll) -> Reply:
    """Where there are no buttons, the commands that stand for them."""
    if ctx.has_menus or poll.stage not in (Stage.OPEN, Stage.CLOSED):
        return card
    _ = ctx.language
    steps = [{"answer": "70%"}] * (poll.stage is Stage.OPEN) + [{"result": "yes"}]
    examples = (ctx.syntax.to_paste("forecast", number=poll.number, **step) for step in steps)
    hints = (_("Without buttons: {example}", example=one) for one in examples)
    return replace(card, notes=[*card.notes, *hints])
