"""A file that a user hands to a command."""

import json
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePath
from typing import Annotated, Any, Generic, NamedTuple, Protocol, TypeAlias, TypeVar

import aiohttp
import discord

from commands.kit import Context
from commands.kit.buttons import cancel, stamp
from commands.kit.reply import Action, Button, Call, Form, Input, Menu, Reply, Section, action
from commands.wording.phrases import shortened
from commands.wording.readings import label, spelt_out, worded
from core.errors import ShoritsuError, Verbatim
from core.importers.errors import file_too_large
from core.importers.questions import AFRESH, NONE, Answers, Offer, Question, WhichColumn
from core.limits import MAX_FILE_BYTES, MAX_NAME_LENGTH
from core.parsing.text import tidy

T = TypeVar("T")

LONGEST_COLUMNS = 1_000
_IN_A_MENU, _CHOICES, _DOUBTS_TOLD = 25, 50, 3
_LONGEST_PROMPT = 95
_FORGET = Offer({AFRESH: ""})


class Upload(Protocol):
    @property
    def filename(self) -> str: ...

    @property
    def size(self) -> int: ...

    async def read(self) -> bytes: ...


File: TypeAlias = Annotated[Upload, discord.Attachment]


def name_of(file: Upload) -> str:
    """Discord mangles a name that is not ASCII, and keeps it in `title`, less its extension."""
    title, extension = getattr(file, "title", None), PurePath(file.filename).suffix
    return tidy(title.removesuffix(extension) + extension if title else file.filename)


async def contents(file: Upload) -> bytes:
    if file.size > MAX_FILE_BYTES:  # known before anything is downloaded
        raise file_too_large()
    try:
        return await file.read()
    except (discord.HTTPException, aiohttp.ClientError, TimeoutError) as error:
        raise ShoritsuError(
            "The file could not be downloaded from Discord, so nothing changed.",
            "Run the command again, and attach the file afresh.",
        ) from error


def columns_without_a_table() -> ShoritsuError:
    return ShoritsuError(
        "{option[columns]} describes a table, and none is attached.",
        "Attach one in {option[file]}, or leave {option[columns]} out.",
    )


@dataclass(frozen=True)
class OpenFile(Generic[T]):
    name: str
    content: bytes
    answers: Answers
    options: T  # the command's others, in a dataclass
    private: bool
    id: int | None = None  # once it waits in the store


async def opened(
    ctx: Context, file: Upload, options: T, columns: str | None, player: str = ""
) -> OpenFile[T]:
    answers = Answers(tidy(columns or ""), player)
    return OpenFile(name_of(file), await contents(file), answers, options, ctx.private)


class Read(NamedTuple):
    reply: Reply
    questions: Sequence[Question] = ()
    preview_id: int | None = None


class FileReader(Generic[T]):
    """Runs a command on a file, and asks in menus about whatever the file leaves unclear.

    Unless it is to `offer_changes`, it keeps only a file that is in some doubt.
    """

    def __init__(
        self,
        name: str,
        options: type[T],
        read: Callable[[Context, OpenFile[T]], Awaitable[Read]],
        *,
        takes_a_player: bool = False,
        offer_changes: bool = False,
    ) -> None:
        self.answer = Action(name, self._answered, shared=False, redraw=None, reads_a_file=True)
        self._options, self._read = options, read
        self._takes_a_player, self._offer_changes = takes_a_player, offer_changes

    async def run(self, ctx: Context, file: OpenFile[T], topic: int | None = None) -> Reply:
        try:
            read = await self._read(ctx, file)
        except Question as question:
            return await self._stopped(ctx, file, question.with_traceback(None))
        questions = sorted((one for one in read.questions if one.choices), key=_urgency)
        doubts = [one for one in questions if one.is_doubt][:_DOUBTS_TOLD]
        if not ctx.has_menus:
            return _with_flags(ctx, file, read.reply, doubts)
        told = [worded(ctx, one, private=file.private).doubt or "" for one in doubts]
        reply = replace(read.reply, lines=[*told, *read.reply.lines])
        if not (doubts or file.id or self._offer_changes):
            return reply
        shown = next(iter(doubts if topic is None else questions[topic:]), None)
        return (
            await self._with_menus(
                ctx, file, read._replace(reply=reply, questions=questions), shown
            )
            or reply
        )

    async def _stopped(self, ctx: Context, file: OpenFile[T], question: Question) -> Reply:
        _ = ctx.language
        doubt, asking, _labels = worded(ctx, question, private=file.private)
        reply = Reply(asking, [doubt] if doubt else [], label=shortened(file.name, MAX_NAME_LENGTH))
        if not ctx.has_menus:
            lines = [_("{question} Run it again with one of these:", question=asking)]
            lines += (f"  {line}" for line in spelt_out(ctx, file.answers, question))
            raise ShoritsuError(*map(Verbatim, filter(None, [doubt, *lines])))
        if asked := await self._with_menus(ctx, file, Read(reply), question):
            return asked
        raise ShoritsuError(
            Verbatim(doubt or asking),
            "You have no room for me to keep the file while I ask.",
            "Cancel a waiting import, or answer in {option[columns]}, as in {example}.",
            example=Answers().plus(question.choices[0].settings).columns,
        )

    async def _with_menus(
        self, ctx: Context, file: OpenFile[T], read: Read, shown: Question | None
    ) -> Reply | None:
        """Keep the file, and add its menus to the reply. None if the user has no room for it."""
        _ = ctx.language
        choices = [*(shown.choices[:_CHOICES] if shown else ()), _FORGET]
        state = json.dumps(
            {
                "action": self.answer.name,
                "name": file.name,
                "private": file.private,
                "options": _adapter(self._options).dump_python(file.options, mode="json"),
                "columns": file.answers.columns,
                "player": file.answers.player if self._takes_a_player else None,
                "choices": [choice.settings for choice in choices],
            }
        )
        kept = await ctx.write(
            lambda store: store.uploads.keep(file.id, file.content, state, read.preview_id)
        )
        if kept is None:
            return None

        def choose(number: int | None, topic: int | None = None) -> Call:
            return self.answer.call(kept, stamp(state), number, topic)

        menus, buttons = [], list(read.reply.buttons)
        if shown:
            words = worded(ctx, shown, private=file.private)
            offered = [Button(text, choose(at)) for at, text in enumerate(words.labels[:_CHOICES])]
            for start in range(0, len(offered), _IN_A_MENU):
                prompt = _("More…") if start else shortened(words.asking, _LONGEST_PROMPT)
                menus.append(Menu(prompt, offered[start : start + _IN_A_MENU]))
            buttons.append(Button(_("Type an answer"), type_answer.call(kept)))
        answered = file.answers.columns not in ("", NONE) or file.answers.player
        forget = [Button(label(_, _FORGET), choose(len(choices) - 1))] if answered else []
        topics = [
            Button(
                shortened(worded(ctx, one, private=False).asking, _LONGEST_PROMPT), choose(None, at)
            )
            for at, one in enumerate(read.questions[: _IN_A_MENU - 1])
        ]
        if topics:
            menus.append(Menu(_("Change how it was read"), [*topics, *forget]))
        else:
            cancel = [] if read.preview_id else [Button(_("Cancel"), drop_file.call(kept))]
            buttons += [*forget, *cancel]  # a preview has its own
        return replace(
            read.reply,
            menus=[replace(menu, row=row) for row, menu in enumerate([*menus, *read.reply.menus])],
            buttons=buttons,
        )

    async def _answered(
        self, ctx: Context, upload_id: int, stamped: int, choice: int | None, topic: int | None
    ) -> Reply:
        """Read the file again with an answer. One from outdated menus only redraws them."""
        text, content = await ctx.read(
            lambda store: (store.uploads.state(upload_id), store.uploads.content(upload_id))
        )
        state, typed = json.loads(text), {key: tidy(value) for key, value in ctx.filled.items()}
        answers = Answers(*(typed.get(key, state[key] or "") for key in ("columns", "player")))
        if choice is not None and stamped == stamp(text):
            answers = answers.plus(state["choices"][choice])
        options = _adapter(self._options).validate_python(state["options"])
        file = OpenFile(state["name"], content, answers, options, state["private"], upload_id)
        return await self.run(ctx, file, topic)


@action("type_answer")
async def type_answer(ctx: Context, upload_id: int) -> Reply:
    _ = ctx.language
    state = json.loads(await ctx.read(lambda store: store.uploads.state(upload_id)))
    fields = {
        "columns": (
            _("How to read it"),
            _("Such as result=Outcome, draw=N, year=1998"),
            LONGEST_COLUMNS,
        ),
        "player": (_("Player"), None, MAX_NAME_LENGTH),
    }
    questions = [
        Input(key, title, hint, state[key], required=False, longest=longest)
        for key, (title, hint, longest) in fields.items()
        if state[key] is not None
    ]
    return Reply(
        _("Type an answer"), form=Form(questions, Call(state["action"], (upload_id, 0, None, None)))
    )


@action("drop_file")
async def drop_file(ctx: Context, upload_id: int) -> Reply:
    await ctx.write(lambda store: store.uploads.drop(upload_id))
    return await cancel.run(ctx)


def _urgency(question: Question) -> tuple[bool, bool]:
    """Sorts doubts first, and columns' roles last, since a menu has no room for them all."""
    return not question.is_doubt, isinstance(question, WhichColumn) and question.about != "result"


def _with_flags(ctx: Context, file: OpenFile[T], reply: Reply, doubts: Sequence[Question]) -> Reply:
    _ = ctx.language
    sections = []
    for question in doubts:
        doubt, asking, _labels = worded(ctx, question, private=True)
        again = _("{question} Run it again with one of these:", question=asking)
        sections.append(Section(doubt or "", [again, *spelt_out(ctx, file.answers, question)]))
    return replace(reply, sections=[*reply.sections, *sections])


def _adapter(options: type[T]) -> Any:
    from pydantic import TypeAdapter  # slow to import, and a terminal never needs it

    return TypeAdapter(options)


def two_sources() -> ShoritsuError:
    return ShoritsuError(
        "You gave both a file and a league, and I can't tell which to use.",
        "Leave out {option[file]} or {option[record]}.",
    )
