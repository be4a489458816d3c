"""The coin game and the quiz, which each member plays alone. A button holds the play so far."""

from collections.abc import Mapping
from dataclasses import replace
from secrets import randbelow
from string import ascii_uppercase

from commands.kit import Context, Language
from commands.kit.reply import Button, Fact, Reply, Section, action
from commands.learn.courses import course_called
from commands.learn.pages import Course, QuizQuestion
from commands.wording.numbers import percent
from core.errors import ShoritsuError, Verbatim
from core.lessons import CHANCE_OF_HEADS, HEADS, ROUNDS, TAILS, Flips, flip
from core.parsing.text import fold
from core.stats.guessing import MixedGuess

BEGIN = "start"  # typed in place of answers, it asks for the first question

_SEEDS = 10**9
_LETTERS = {"h": HEADS, "表": HEADS, "t": TAILS, "裏": TAILS}


@action("learn_coin_start")
async def start_coin(ctx: Context) -> Reply:
    return replace(_coin(ctx.language, randbelow(_SEEDS), ""), private=True)


@action("learn_coin")
async def call_it(ctx: Context, seed: int, guesses: str) -> Reply:
    return _coin(ctx.language, seed, guesses)


def coin_typed(ctx: Context, typed: str) -> Reply:
    _ = ctx.language
    letters = [each for each in fold(typed) if each not in " ,、"]
    if len(letters) > ROUNDS or not set(letters) <= _LETTERS.keys():
        raise ShoritsuError(
            "I can't read that as calls of a coin.",
            "Give up to {rounds} letters, H for heads and T for tails: HHTHH",
            rounds=ROUNDS,
        )
    guesses = "".join(_LETTERS[letter] for letter in letters)
    return replace(_coin(_, randbelow(_SEEDS), guesses), private=True)


def _coin(_: Language, seed: int, guesses: str) -> Reply:
    flips, played = flip(seed, len(guesses)), len(guesses)
    lines = []
    if played >= ROUNDS:
        headline = _("You got {right} of {rounds} right", right=flips.right(guesses), rounds=played)
        lines = _debrief(_, guesses)
        buttons = [Button(_("Play again"), call_it.call(randbelow(_SEEDS), ""))]
    else:
        headline = _("Round {round} of {rounds}: heads or tails?", round=played + 1, rounds=ROUNDS)
        buttons = [
            Button(label, call_it.call(seed, guesses + side), "primary")
            for label, side in ((_("Heads"), HEADS), (_("Tails"), TAILS))
        ]
    if played:
        side = _("Heads") if flips.outcomes[-1] == HEADS else _("Tails")
        verdict = _("You were right.") if flips.outcomes[-1] == guesses[-1] else _("You missed.")
        lines.insert(0, _("Last flip: {side}. {verdict}", side=side, verdict=verdict))
    return Reply(
        headline,
        lines,
        sections=_scores(_, flips, guesses) if played else [],
        notes=[_("The coin lands heads {p} of the time.", p=percent(CHANCE_OF_HEADS, 0))],
        buttons=buttons,
        data={
            "flips": flips.outcomes,
            "guesses": guesses,
            "right": flips.right(guesses),
            "favourite_right": flips.favourite_right,
            "matching_right": flips.matching_right,
        },
    )


def _scores(_: Language, flips: Flips, guesses: str) -> list[Section]:
    marks = str.maketrans({HEADS: _("H"), TAILS: _("T")})
    scores = {
        _("You"): flips.right(guesses),
        _("Always back the favourite"): flips.favourite_right,
        _("Probability matching"): flips.matching_right,
    }
    sides = {_("The coin"): flips.outcomes, _("You"): guesses}
    totals = [Fact(name, f"{right}/{len(guesses)}") for name, right in scores.items()]
    story = [Fact(name, " ".join(each).translate(marks)) for name, each in sides.items()]
    return [Section(_("Right so far"), totals), Section(_("Flip by flip"), story)]


def _debrief(_: Language, guesses: str) -> list[str]:
    q = guesses.count(HEADS) / len(guesses)
    yours, best, matching = (
        percent(MixedGuess(CHANCE_OF_HEADS, share).accuracy, 0) for share in (q, 1, CHANCE_OF_HEADS)
    )
    return [
        _(
            "A short game is mostly luck. In the long run, calling heads {q} of the time, as you "
            "did, gets {yours} right. Always heads gets {best}, and probability matching "
            "{matching}.",
            q=percent(q, 0, exact=True),
            yours=yours,
            best=best,
            matching=matching,
        )
    ]


@action("learn_quiz_start")
async def start_quiz(ctx: Context, topic: str) -> Reply:
    return replace(await _quiz(ctx, course_called(topic), ""), private=True)


@action("learn_quiz")
async def answer_quiz(ctx: Context, topic: str, answers: str) -> Reply:
    return await _quiz(ctx, course_called(topic), answers)


async def quiz_typed(ctx: Context, course: Course, typed: str) -> Reply:
    _ = ctx.language
    text = fold(typed).removeprefix(BEGIN)
    answers = "".join(each for each in text.upper() if each not in " ,、")
    offered = zip(answers, map(_letters, course.quiz), strict=False)
    if len(answers) > len(course.quiz) or any(given not in some for given, some in offered):
        raise ShoritsuError(
            "I can't read that as answers to the quiz.",
            "Give a letter for each question so far, such as BA, or {begin} to see the first.",
            begin=Verbatim(BEGIN),
        )
    reply = await _quiz(ctx, course, answers, explained=len(answers))
    hint = _("To go on, add your next letter to {answers}.", answers=ctx.syntax.option("answers"))
    return replace(reply, notes=[hint] if len(answers) < len(course.quiz) else [], private=True)


async def _quiz(ctx: Context, course: Course, answers: str, explained: int = 1) -> Reply:
    """Marks the last `explained` answers, then asks the next question."""
    _ = ctx.language
    count, figures = len(course.quiz), await ctx.run(course.quiz_figures, _)
    given = list(zip(course.quiz, answers, strict=False))
    marks = [letter == ascii_uppercase[question.right] for question, letter in given]
    sections = [
        _explanation(_, number, question, figures, right=marks[number - 1])
        for number, (question, _letter) in enumerate(given, 1)
        if number > len(given) - explained
    ]
    if len(given) < count:
        question = course.quiz[len(given)]
        headline = _("{right} of {count} right so far", right=sum(marks), count=len(given))
        title = _("Question {number} of {count}", number=len(given) + 1, count=count)
        choices = zip(_letters(question), question.choices, strict=True)
        facts = (Fact(letter, _(text, **figures)) for letter, text in choices)
        sections.append(Section(title, [_(question.text, **figures), *facts]))
        buttons = [
            Button(letter, answer_quiz.call(course.key, answers + letter), "primary")
            for letter in _letters(question)
        ]
    else:
        headline = _("You got {right} of {rounds} right", right=sum(marks), rounds=count)
        buttons = [Button(_("Start again"), answer_quiz.call(course.key, ""))]
    return Reply(
        headline if given else _("Quiz"),
        label=_(course.title),
        sections=sections,
        buttons=buttons,
        data={"topic": course.key, "questions": count, "marks": marks},
    )


def _explanation(
    _: Language, number: int, question: QuizQuestion, figures: Mapping[str, str], *, right: bool
) -> Section:
    verdict = _("Question {number}: right", number=number)
    if not right:
        verdict = _("Question {number}: not quite", number=number)
    best = Fact(
        _("The answer is {letter}", letter=ascii_uppercase[question.right]),
        _(question.choices[question.right], **figures),
    )
    return Section(verdict, [best, _(question.explanation, **figures)])


def _letters(question: QuizQuestion) -> str:
    return ascii_uppercase[: len(question.choices)]
