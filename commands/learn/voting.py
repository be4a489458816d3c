"""The group quiz: the channel votes on a question, then sees the split and the reason."""

from collections import Counter
from dataclasses import replace
from string import ascii_uppercase

from commands.kit import Context, Language
from commands.kit.reply import Button, Fact, Reply, action
from commands.learn.courses import course_called
from commands.learn.pages import bar, bars_picture, heading
from commands.polls import PollCard, change, receipt
from commands.wording.numbers import percent
from core.polls.model import Poll, PollKind, Stage
from core.store.transaction import Store


def _show(_: Language, store: Store, poll: Poll) -> Reply:
    asked = poll.details
    course, number = course_called(asked["topic"]), asked["number"]
    choices = dict(zip(ascii_uppercase, asked["choices"], strict=False))
    title = _("Question {number} of {count}", number=number, count=len(course.quiz))
    count = store.guesses.count(poll)
    votes = _.plural("{count} vote", "{count} votes", count)
    reply = Reply(poll.text, label=f"{_(course.title)} · {title}")
    if poll.stage is Stage.OPEN:
        buttons = [Button(one, vote.call(poll.id, one), "primary", row=0) for one in choices]
        return replace(
            reply,
            lines=[Fact(*choice) for choice in choices.items()],
            notes=[
                _("{votes} so far. You can change yours until the answer is shown.", votes=votes)
            ],
            buttons=[*buttons, Button(_("Show the answer"), reveal.call(poll.id), row=1)],
        )
    split, right = Counter(one.pick for one in store.guesses.on(poll)[0]), asked["right"]
    lines = [Fact(f"{one} ({split[one]:,})", text) for one, text in choices.items()]
    reason = Fact(_("The answer is {letter}", letter=right), asked["reason"])
    onward = Button(
        _("Next question"), start.call(course.key, number + 1).spoken_in(_.code), "primary"
    )
    reply = replace(
        reply, lines=[*lines, "", reason], buttons=[onward] * (number < len(course.quiz))
    )
    if not count:
        return reply
    header = heading(title, votes, percent(split[right] / count, 0, exact=True), _("were right"))
    labels = {one: _("{letter} (right)", letter=one) if one == right else one for one in choices}
    bars = [
        bar(labels[one], split[one] / count, emphasised=one == right, decimals=0) for one in choices
    ]
    return replace(reply, picture=bars_picture(_, header, _("share of the votes"), bars))


CARD = PollCard(PollKind.QUIZ, _show)


@action("quiz_start", posts=True)
async def start(ctx: Context, topic: str, number: int) -> Reply:
    """The card keeps its own words, so that a vote outlasts any change to the course."""
    _ = ctx.language
    course = course_called(topic)
    number = min(number, len(course.quiz))
    question, figures = course.quiz[number - 1], await ctx.run(course.quiz_figures, _)
    details = {
        "topic": course.key,
        "number": number,
        "choices": [_(choice, **figures) for choice in question.choices],
        "right": ascii_uppercase[question.right],
        "reason": _(question.explanation, **figures),
    }

    def work(store: Store) -> Reply:
        poll = store.polls.ask(PollKind.QUIZ, _.code, _(question.text, **figures), details=details)
        return CARD.posted(ctx, store, poll)

    return await ctx.write(work)


@CARD.action("quiz_vote")
async def vote(ctx: Context, poll_id: int, letter: str) -> Reply:
    _ = ctx.language
    await ctx.write(lambda store: store.guesses.cast(poll_id, pick=letter))
    return receipt(_, _("You voted for {letter}", letter=letter))


@CARD.action("quiz_reveal")
async def reveal(ctx: Context, poll_id: int) -> Reply:
    return await change(ctx, poll_id, lambda store, poll: store.polls.close(poll))
