"""The /learn command and its options."""

from dataclasses import replace
from typing import Literal

from commands.kit import N_, Context, Topic, command
from commands.kit.reply import Reply
from commands.learn import coin, paging, quiz
from commands.learn.courses import course_called
from commands.learn.model import Activity
from commands.options import Name, PageNumber
from core.errors import ShoritsuError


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
    },
    examples=[{}, {"topic": "predicting", "page": 3}],
)
async def learn(
    ctx: Context,
    topic: Literal["winrate", "predicting"] = "winrate",
    page: PageNumber = 1,
    *,
    answers: Name | None = None,
    export: bool = False,
) -> Reply:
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
        return coin.play_typed(ctx, answers)
    if answers:
        return await quiz.answer_typed(ctx, course, answers)
    reply = await paging.page_reply(ctx, course, shown)
    return replace(reply, download=await paging.table_download(ctx)) if export else reply
