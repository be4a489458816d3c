"""A course's quiz, which each member answers alone. A button holds the answers so far."""

from dataclasses import replace
from string import ascii_uppercase

from commands.kit import Context
from commands.kit.reply import Button, Fact, Reply, Section, action
from commands.learn.courses import course_called
from commands.learn.model import Course, Question
from commands.learn.showing import show
from core.errors import ShoritsuError, Verbatim
from core.parsing.text import fold

BEGIN = "start"  # typed in place of answers, it asks for the first question


@action("learn_quiz_start")
async def start(ctx: Context, topic: str) -> Reply:
    return replace(await _step(ctx, course_called(topic), ""), private=True)


@action("learn_quiz")
async def answer(ctx: Context, topic: str, answers: str) -> Reply:
    return await _step(ctx, course_called(topic), answers)


async def answer_typed(ctx: Context, course: Course, typed: str) -> Reply:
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
    reply = await _step(ctx, course, answers, explained=len(answers))
    hint = _("To go on, add your next letter to {answers}.", answers=ctx.syntax.option("answers"))
    return replace(reply, notes=[hint] if len(answers) < len(course.quiz) else [], private=True)


async def _step(ctx: Context, course: Course, answers: str, explained: int = 1) -> Reply:
    """Marks the last `explained` answers, then asks the next question."""
    _ = ctx.language
    count = len(course.quiz)
    given = list(zip(course.quiz, answers, strict=False))
    marks = [letter == ascii_uppercase[question.right] for question, letter in given]
    sections = [
        await _explanation(ctx, number, question, right=marks[number - 1])
        for number, (question, _letter) in enumerate(given, 1)
        if number > len(given) - explained
    ]
    if len(given) < count:
        question = course.quiz[len(given)]
        headline = _("{right} of {count} right so far", right=sum(marks), count=len(given))
        title = _("Question {number} of {count}", number=len(given) + 1, count=count)
        sections.append(Section(title, await _asked(ctx, question)))
        buttons = [
            Button(letter, answer.call(course.key, answers + letter), "primary")
            for letter in _letters(question)
        ]
    else:
        headline = _("You got {right} of {rounds} right", right=sum(marks), rounds=count)
        buttons = [Button(_("Start again"), answer.call(course.key, ""))]
    return Reply(
        headline if given else _("Quiz"),
        label=_(course.title),
        sections=sections,
        buttons=buttons,
        data={"topic": course.key, "questions": count, "marks": marks},
    )


async def _asked(ctx: Context, question: Question) -> list[str | Fact]:
    _ = ctx.language
    figures = (await show(ctx, question.exhibit)).figures
    choices = zip(_letters(question), question.choices, strict=True)
    return [_(question.text, **figures), *(Fact(key, _(text, **figures)) for key, text in choices)]


async def _explanation(ctx: Context, number: int, question: Question, *, right: bool) -> Section:
    _ = ctx.language
    figures = (await show(ctx, question.exhibit)).figures
    verdict = _("Question {number}: right", number=number)
    if not right:
        verdict = _("Question {number}: not quite", number=number)
    best = Fact(
        _("The answer is {letter}", letter=ascii_uppercase[question.right]),
        _(question.choices[question.right], **figures),
    )
    return Section(verdict, [best, _(question.explanation, **figures)])


def _letters(question: Question) -> str:
    return ascii_uppercase[: len(question.choices)]
