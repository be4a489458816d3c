"""The /learn command: a course's page, with the controls that a whole channel shares."""

from dataclasses import replace
from typing import Literal

from commands.kit import N_, Context, Language, Topic, command
from commands.kit.reply import Button, Call, Code, Download, Menu, Reply, Section, action
from commands.learn import experiment, voting
from commands.learn.activities import BEGIN, coin_typed, quiz_typed, start_coin, start_quiz
from commands.learn.courses import course_called
from commands.learn.pages import ON_THE_TABLE, Activity, Course, LessonPage
from commands.options import Name, PageNumber
from commands.polls import require_public
from core.errors import ShoritsuError
from core.lessons import TABLE_NAME, table_csv


@command(
    "learn",
    N_("Short illustrated courses, to page through together"),
    topic=Topic.ESTIMATES,
    describe={
        "topic": N_(
            "winrate: what is a win rate? (default) predicting: how well can anyone predict?"
        ),
        "answers": N_("Instead of buttons: letters for the quiz, or H and T on the coin's page"),
        "export": N_("Attach the generated table from the course on prediction"),
        "together": N_(
            "For the whole channel: toss a hidden coin or a real one, or vote on the quiz"
        ),
    },
    examples=[{}, {"topic": "predicting", "page": 3}, {"together": "hidden_coin"}],
)
async def learn(
    ctx: Context,
    topic: Literal["winrate", "predicting"] = "winrate",
    page: PageNumber = 1,
    *,
    answers: Name | None = None,
    export: bool = False,
    together: Literal["hidden_coin", "real_coin", "quiz"] | None = None,
) -> Reply:
    if together and not ctx.has_menus:
        raise ShoritsuError(
            "{option[together]} needs a channel in Discord.",
            "Here, {option[answers]} takes the quiz, and {command[rate]} takes HHTH.",
        )
    if together:
        require_public(ctx)
        if together == "quiz":
            return await voting.start.run(ctx, topic, 1)
        return await experiment.start.run(ctx, together == "hidden_coin")
    course = course_called(topic)
    if page > len(course.pages):
        raise ShoritsuError(
            "That course has no page {page:,}.",
            "Choose a page from 1 to {count}.",
            page=page,
            count=len(course.pages),
        )
    shown = course.pages[page - 1]
    if answers and shown.activity is Activity.COIN:
        return coin_typed(ctx, answers)
    if answers:
        return await quiz_typed(ctx, course, answers)
    reply = await _page_reply(ctx, course, shown)
    return replace(reply, download=await _table_download(ctx)) if export else reply


@action("learn", shared=True)
async def turn(ctx: Context, topic: str, key: str, setting: float | None = None) -> Reply:
    """Show a page. It goes by its key, so adding another does not move old messages' buttons."""
    course = course_called(topic)
    page = next((page for page in course.pages if page.key == key), course.pages[0])
    return await _page_reply(ctx, course, page, setting)


@action("learn_table")
async def send_table(ctx: Context) -> Reply:
    _ = ctx.language
    return Reply(
        _("Here is the generated table"),
        [
            _("Save it, then attach it to this command:"),
            Code(ctx.syntax.to_paste("baseline", **ON_THE_TABLE)),
        ],
        download=await _table_download(ctx),
        private=True,
    )


async def _table_download(ctx: Context) -> Download:
    return Download(TABLE_NAME, await ctx.run(table_csv))


async def _page_reply(
    ctx: Context, course: Course, page: LessonPage, setting: float | None = None
) -> Reply:
    _ = ctx.language
    number, count = course.pages.index(page) + 1, len(course.pages)
    if page.knob:
        setting = setting if setting in page.knob.labels else page.knob.usual
    picture, text = await ctx.run(page.write, _, *([setting] if page.knob else []))
    example = ctx.syntax.to_paste(page.command, **page.options)
    return Reply(
        label=_("{course} · {number}/{count}", course=_(course.title), number=number, count=count),
        headline=_(page.title),
        lines=[line for paragraph in text for line in ("", paragraph)][1:],
        sections=[Section(_("Try it with your own numbers"), [Code(example)])],
        notes=_notes(ctx, course, page),
        picture=picture,
        buttons=[*_steps(_, course, number), *_extras(_, course, page, setting)],
        menus=[_chapter_menu(_, course, page)],
        data={
            "topic": course.key,
            "page": number,
            "pages": count,
            "title": _(page.title),
            "text": text,
            "try": example,
        },
    )


def _call(_: Language, course: Course, page: LessonPage, *setting: float) -> Call:
    """A turn to a page, in the lesson's language whoever presses."""
    return turn.call(course.key, page.key, *setting).spoken_in(_.code)


def _steps(_: Language, course: Course, number: int) -> list[Button]:
    pages, buttons = course.pages, []
    if number > 1:
        buttons.append(Button(_("Back"), _call(_, course, pages[number - 2]), row=0))
    if number < len(pages):
        buttons.append(Button(_("Next"), _call(_, course, pages[number]), "primary", row=0))
    return buttons


def _extras(_: Language, course: Course, page: LessonPage, setting: float | None) -> list[Button]:
    buttons = [
        Button(
            _(label),
            _call(_, course, page, value),
            "primary" if value == setting else "secondary",
            row=1,
        )
        for value, label in (page.knob.labels if page.knob else {}).items()
    ]
    activities = {
        Activity.COIN: (_("Play privately"), start_coin.call()),
        Activity.TABLE: (_("Download the table"), send_table.call()),
        Activity.QUIZ: (_("Take the quiz"), start_quiz.call(course.key)),
    }
    if page.activity:
        buttons.append(Button(*activities[page.activity], "success", row=0))
    together = {}
    if page is course.pages[0]:
        together[_("Toss a hidden coin")] = experiment.start.call(True)
        together[_("Toss a real coin")] = experiment.start.call(False)
    if page.activity is Activity.QUIZ:
        together[_("Vote on the quiz")] = voting.start.call(course.key, 1)
    buttons += (Button(label, call.spoken_in(_.code), row=2) for label, call in together.items())
    return buttons


def _chapter_menu(_: Language, course: Course, page: LessonPage) -> Menu:
    # No chapter shows as picked, since Discord ignores a pick of the one that already is.
    choices = [
        Button(
            f"{number}. {_(chapter.title)}",
            _call(_, course, chapter.pages[0]),
        )
        for number, chapter in enumerate(course.chapters, 1)
    ]
    current = next(
        choice.label
        for choice, chapter in zip(choices, course.chapters, strict=True)
        if page in chapter.pages
    )
    return Menu(_("Chapter {chapter}", chapter=current), choices)


def _notes(ctx: Context, course: Course, page: LessonPage) -> list[str]:
    _ = ctx.language
    where = {"topic": course.key, "page": course.pages.index(page) + 1}
    typed: dict[Activity | None, dict[str, object]] = {
        Activity.COIN: {"answers": "HHTHH"},
        Activity.TABLE: {"export": True},
        Activity.QUIZ: {"answers": BEGIN},
    }
    if page.activity:
        example = ctx.syntax.to_paste("learn", **where, **typed[page.activity])
        return [_("Without buttons: {example}", example=example)]
    if where["page"] == 1:
        return [_("{page} goes straight to any page.", page=ctx.syntax.option("page"))]
    return []
