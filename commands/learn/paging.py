"""Shows a page of a course, with the controls that a whole channel shares."""

from commands.kit import Context, Language
from commands.kit.reply import Button, Call, Code, Download, Menu, Reply, Section, action
from commands.learn import coin, quiz
from commands.learn.courses import course_called
from commands.learn.model import Activity, Course, Page
from commands.learn.showing import show
from core.lessons import table


@action("learn", shared=True)
async def turn(ctx: Context, topic: str, key: str, setting: float | None = None) -> Reply:
    """A page goes by its key, so adding another does not move the buttons of old messages."""
    course = course_called(topic)
    page = next((page for page in course.pages if page.key == key), course.pages[0])
    return await page_reply(ctx, course, page, setting)


@action("learn_table")
async def send_table(ctx: Context) -> Reply:
    _ = ctx.language
    return Reply(
        _("Here is the generated table"),
        [
            _("Save it, then attach it to this command:"),
            Code(ctx.syntax.to_paste("baseline", file=table.TABLE_NAME, target=table.TARGET)),
        ],
        download=await table_download(ctx),
        private=True,
    )


async def table_download(ctx: Context) -> Download:
    return Download(table.TABLE_NAME, await ctx.run(table.as_csv))


async def page_reply(
    ctx: Context, course: Course, page: Page, setting: float | None = None
) -> Reply:
    _ = ctx.language
    number, count = course.pages.index(page) + 1, len(course.pages)
    if page.knob is None:
        setting = None
    elif setting not in page.knob.labels:
        setting = page.knob.usual
    exhibit = await show(ctx, page.exhibit, setting)
    title, *text = (_(each, **exhibit.figures) for each in (page.title, *page.text))
    example = ctx.syntax.to_paste(page.command, **page.options)
    return Reply(
        label=_("{course} · {number}/{count}", course=_(course.title), number=number, count=count),
        headline=title,
        lines=[line for paragraph in text for line in ("", paragraph)][1:],
        sections=[Section(_("Try it with your own numbers"), [Code(example)])],
        notes=_notes(ctx, course, page),
        picture=exhibit.picture,
        buttons=[*_steps(_, course, number), *_extras(_, course, page, setting)],
        menus=[_chapter_menu(_, course, page)],
        data={
            "topic": course.key,
            "page": number,
            "pages": count,
            "title": title,
            "text": text,
            "try": example,
        },
    )


def _call(_: Language, course: Course, page: Page, *setting: float) -> Call:
    """The lesson keeps its language, whoever turns the page."""
    return turn.call(course.key, page.key, *setting).spoken_in(_.code)


def _steps(_: Language, course: Course, number: int) -> list[Button]:
    pages, buttons = course.pages, []
    if number > 1:
        buttons.append(Button(_("Back"), _call(_, course, pages[number - 2]), row=0))
    if number < len(pages):
        buttons.append(Button(_("Next"), _call(_, course, pages[number]), "primary", row=0))
    return buttons


def _extras(_: Language, course: Course, page: Page, setting: float | None) -> list[Button]:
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
        Activity.COIN: (_("Play privately"), coin.start.call()),
        Activity.TABLE: (_("Download the table"), send_table.call()),
        Activity.QUIZ: (_("Take the quiz"), quiz.start.call(course.key)),
    }
    if page.activity:
        buttons.append(Button(*activities[page.activity], "success", row=0))
    return buttons


def _chapter_menu(_: Language, course: Course, page: Page) -> Menu:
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


def _notes(ctx: Context, course: Course, page: Page) -> list[str]:
    _ = ctx.language
    where = {"topic": course.key, "page": course.pages.index(page) + 1}
    typed: dict[Activity | None, dict[str, object]] = {
        Activity.COIN: {"answers": "HHTHH"},
        Activity.TABLE: {"export": True},
        Activity.QUIZ: {"answers": quiz.BEGIN},
    }
    if page.activity:
        example = ctx.syntax.to_paste("learn", **where, **typed[page.activity])
        return [_("Without buttons: {example}", example=example)]
    if where["page"] == 1:
        return [_("{page} goes straight to any page.", page=ctx.syntax.option("page"))]
    return []
