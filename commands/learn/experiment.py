"""The experiment card: everyone states a prior, anyone tosses the coin, and the truth comes out."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from commands.kit import N_, Context, Language
from commands.kit.reply import Button, Fact, Form, Input, Line, Picture, Reply, action
from commands.polls import PollCard, change, member_name, read_percentage, receipt, stated
from commands.wording.numbers import percent, plain
from commands.wording.phrases import listed
from core.errors import ShoritsuError
from core.limits import MAX_TOSSES
from core.live.cards import card_moved_on
from core.models import Tally
from core.parsing.notation import tosses_in
from core.parsing.numbers import number
from core.players.model import typed_history
from core.plots.specs import (
    MOST_INTERVAL_ROWS,
    BeliefsSpec,
    Header,
    IntervalRow,
    IntervalsSpec,
    Marker,
)
from core.polls.experiments import Belief, batches_of, beliefs, hidden_coin, tossed, tosses_of
from core.polls.model import Poll, PollKind, Stage
from core.stats.beta import Beta, Prior
from core.stats.intervals import central_interval
from core.store.transaction import Store

T = TypeVar("T")

_PRIORS = {  # each a chance of heads, and the tosses that it is worth
    N_("No idea"): (0.5, 2),
    N_("Surely fair"): (0.5, 100),
    N_("Leans heads"): (0.7, 20),
    N_("Leans tails"): (0.3, 20),
}
_LEAST_WORTH, _LEAST_CHANCE = 1, 0.01
_MOST_CURVES, _MOST_NAMED = 30, 20


def _show(_: Language, store: Store, poll: Poll) -> Reply:
    tosses = tosses_of(poll)
    held = beliefs(store.guesses.on(poll)[0], tosses)
    label = (
        _("Experiment: a hidden coin") if poll.details["hidden"] else _("Experiment: a real coin")
    )
    is_open = poll.stage is Stage.OPEN
    return replace((_running if is_open else _revealed)(_, poll, held, tosses), label=label)


CARD = PollCard(PollKind.EXPERIMENT, _show)


@action("experiment_start", posts=True)
async def start(ctx: Context, hidden: bool) -> Reply:
    def work(store: Store) -> Reply:
        truth, code = hidden_coin() if hidden else None, ctx.language.code
        poll = store.polls.ask(PollKind.EXPERIMENT, code, details={"hidden": hidden}, outcome=truth)
        return CARD.posted(ctx, store, poll)

    return await ctx.write(work)


@CARD.action("experiment_prior")
async def state_prior(ctx: Context, poll_id: int, chance: float, worth: float) -> Reply:
    _ = ctx.language
    await ctx.write(lambda store: store.guesses.cast(poll_id, chance=chance, beta=worth / 2))
    low, high = central_interval(Prior(worth / 2, chance).distribution, 0.95)
    return receipt(
        _,
        _(
            "Your prior is {chance} heads, worth {worth} tosses",
            chance=stated(chance),
            worth=plain(worth),
        ),
        _("So before any toss, you are 95% sure of {range}.", range=_range(_, low, high)),
    )


@CARD.action("experiment_typed_prior")
async def type_prior(ctx: Context, poll_id: int) -> Reply:
    chance, worth = read_percentage(ctx.filled["chance"]), number(ctx.filled["worth"]) or 0
    if not (_LEAST_CHANCE <= chance <= 1 - _LEAST_CHANCE and _LEAST_WORTH <= worth <= MAX_TOSSES):
        raise ShoritsuError(
            "That is not a prior that tosses could move.",
            "Give a chance from 1% to 99%, and from 1 to {limit:,} tosses.",
            limit=MAX_TOSSES,
        )
    return await state_prior.run(ctx, poll_id, chance, worth)


@CARD.action("experiment_toss")
async def toss(ctx: Context, poll_id: int, times: int) -> Reply:
    return await _add(ctx, poll_id, lambda poll: tossed(poll.outcome or 0, times))


@CARD.action("experiment_add")
async def add(ctx: Context, poll_id: int, side: str | None) -> Reply:
    """With no side, the form has the tosses."""
    typed = side or ctx.filled["tosses"]
    history = tosses_in(typed) or typed_history(typed)
    if history is None or history.tally.draws or not history.tally.games:
        raise ShoritsuError(
            "I can't read {text} as tosses.", "Write them as HHTH, or as 7H 3T.", text=typed
        )
    return await _add(ctx, poll_id, lambda _poll: history.tally)


@CARD.action("experiment_undo")
async def undo(ctx: Context, poll_id: int, batches: int) -> Reply:
    def step(store: Store, poll: Poll) -> None:
        if len(batches_of(store.polls.still_open(poll.id))) != batches:
            raise card_moved_on()
        store.polls.change(poll, details={**poll.details, "tosses": batches_of(poll)[:-1]})

    return await change(ctx, poll_id, step)


@CARD.action("experiment_reveal")
async def reveal(ctx: Context, poll_id: int) -> Reply:
    """The bot knows a hidden coin's truth, and the form has a real one's."""

    def step(store: Store, poll: Poll) -> None:
        hidden = poll.details["hidden"]
        store.polls.settle(poll, poll.outcome if hidden else read_percentage(ctx.filled["truth"]))

    return await change(ctx, poll_id, step)


@action("experiment_form")
async def open_form(ctx: Context, poll_id: int, about: str) -> Reply:
    _ = ctx.language
    if about == "prior":
        chance = Input("chance", _("The chance of heads, in percent"), answer="50", longest=20)
        hint = _("2 is no idea, and 100 is very sure")
        worth = Input("worth", _("How many tosses your belief is worth"), hint, "10", longest=20)
        return Reply(_("Your prior"), form=Form([chance, worth], type_prior.call(poll_id)))
    if about == "tosses":
        tosses = Input("tosses", _("What came up"), _("HHTH, or 7H 3T"), longest=1_000)
        return Reply(_("Add tosses"), form=Form([tosses], add.call(poll_id, None)))
    truth = Input("truth", _("The true chance of heads, in percent"), answer="50", longest=20)
    return Reply(_("Reveal the truth"), form=Form([truth], reveal.call(poll_id)))


async def _add(ctx: Context, poll_id: int, outcome: Callable[[Poll], Tally]) -> Reply:
    def step(store: Store, poll: Poll) -> None:
        new = outcome(store.polls.still_open(poll.id))
        if tosses_of(poll).games + new.games > MAX_TOSSES:
            raise ShoritsuError(
                "An experiment takes {limit:,} tosses, so those were not added.",
                "Reveal the truth, and start another.",
                limit=MAX_TOSSES,
            )
        batches = [*batches_of(poll), [new.wins, new.losses]]
        store.polls.change(poll, details={**poll.details, "tosses": batches})

    return await change(ctx, poll_id, step)


def _running(_: Language, poll: Poll, held: list[Belief], tosses: Tally) -> Reply:
    batches, priors = batches_of(poll), _.plural("{count} prior", "{count} priors", len(held))
    lines: list[Line] = [_("State your prior with a blue button. Then anyone can add tosses.")]
    if len(held) > 1 and batches:
        before, now = (
            _span(_, [one.prior for one in held]),
            _span(_, [one.posterior for one in held]),
        )
        lines = [
            _("Your estimates ran from {before}, and now run from {now}.", before=before, now=now)
        ]
    if batches:
        lines.append(Fact(_("Last added"), _tosses_text(_, Tally(*batches[-1]))))
    everyone = held or [Belief("", Beta(1, 1), tosses)]
    shapes = _evenly(list({one.prior: one for one in everyone}.values()), _MOST_CURVES)
    panels = [(_("priors") if held else _("a flat prior"), tuple(one.prior for one in shapes))]
    if batches:
        panels.append((_("posteriors"), tuple(one.posterior for one in shapes)))
    alt_text = _(
        "Everyone's priors, whose means run from {before}, and posteriors, from {now}.",
        before=_span(_, [one.prior for one in everyone]),
        now=_span(_, [one.posterior for one in everyone]),
    )
    spec = BeliefsSpec(_header(_, tosses, priors), _("true chance of heads"), tuple(panels))
    return Reply(
        _tosses_text(_, tosses) if batches else _("How often does this coin land heads?"),
        lines,
        notes=[priors],
        picture=Picture(spec, alt_text),
        buttons=_buttons(_, poll, len(batches)),
    )


def _buttons(_: Language, poll: Poll, batches: int) -> list[Button]:
    priors = {_(label): state_prior.call(poll.id, *prior) for label, prior in _PRIORS.items()}
    priors[_("Other…")] = open_form.call(poll.id, "prior")
    if poll.details["hidden"]:
        steps = {_("Toss {count}", count=n): toss.call(poll.id, n) for n in (1, 10, 100)}
        steps[_("Reveal the truth")] = reveal.call(poll.id)
    else:
        steps = {_("Heads"): add.call(poll.id, "H"), _("Tails"): add.call(poll.id, "T")}
        steps[_("Several…")] = open_form.call(poll.id, "tosses")
        steps |= {_("Undo"): undo.call(poll.id, batches)} if batches else {}
        steps[_("Reveal the truth")] = open_form.call(poll.id, "truth")
    return [
        *(Button(label, call, "primary", row=0) for label, call in priors.items()),
        *(Button(label, call, row=1) for label, call in steps.items()),
    ]


def _revealed(_: Language, poll: Poll, held: list[Belief], tosses: Tally) -> Reply:
    truth = poll.outcome or 0
    headline = _("The coin lands heads {chance} of the time", chance=stated(truth))
    buttons = [Button(_("Start another"), start.call(poll.details["hidden"]))]
    if not poll.details["hidden"]:
        buttons.append(Button(_("Correct the truth"), open_form.call(poll.id, "truth")))
    if not held:
        return Reply(headline, [_tosses_text(_, tosses), _("Nobody answered.")], buttons=buttons)
    groups = {
        _("Held it"): [one for one in held if one.holds(truth)],
        _("Missed it"): [one for one in held if not one.holds(truth)],
    }
    summary = _(
        "{hits:,} of {count:,} intervals held it", hits=len(groups[_("Held it")]), count=len(held)
    )
    rows = tuple(
        IntervalRow(
            member_name(_, one.name),
            one.posterior.mean,
            one.interval,
            _("held") if one.holds(truth) else _("missed"),
            emphasised=not one.holds(truth),
            raw=one.prior.mean,
        )
        for one in _evenly(held, MOST_INTERVAL_ROWS)
    )
    mark, axis = Marker(truth, _("truth {chance}", chance=stated(truth))), _("true chance of heads")
    spec = IntervalsSpec(_header(_, tosses, summary), axis, rows, mark, _("prior"))
    ranges = listed(_, (f"{row.name} {_range(_, *row.interval)}" for row in rows))
    return Reply(
        headline,
        [
            f"{_tosses_text(_, tosses)} · {summary}",
            *(Fact(verdict, _names(_, group)) for verdict, group in groups.items() if group),
        ],
        notes=[
            _("Each is a 95% interval. A strong prior in the wrong place takes longest to mend.")
        ],
        picture=Picture(spec, _("Each member's 95% interval: {values}", values=ranges)),
        buttons=buttons,
    )


def _header(_: Language, tosses: Tally, subtitle: str) -> Header:
    if not tosses.games:
        return Header(None, _("No tosses yet"), subtitle, "", "")
    share = percent(tosses.wins / tosses.games, 0, exact=True)
    return Header(None, _tosses_text(_, tosses), subtitle, share, _("heads so far"))


def _tosses_text(_: Language, tosses: Tally) -> str:
    return _("Heads {heads:,}, tails {tails:,}", heads=tosses.wins, tails=tosses.losses)


def _names(_: Language, group: Sequence[Belief]) -> str:
    more = f" +{len(group) - _MOST_NAMED:,}" if len(group) > _MOST_NAMED else ""
    return listed(_, (member_name(_, one.name) for one in group[:_MOST_NAMED])) + more


def _span(_: Language, shapes: Sequence[Beta]) -> str:
    return _range(_, min(one.mean for one in shapes), max(one.mean for one in shapes))


def _range(_: Language, low: float, high: float) -> str:
    return _("{low} to {high}", low=percent(low, 0), high=percent(high, 0))


def _evenly(ordered: Sequence[T], most: int) -> Sequence[T]:
    """As many as a picture holds, with both ends."""
    if len(ordered) <= most:
        return ordered
    return [ordered[place * (len(ordered) - 1) // (most - 1)] for place in range(most)]
