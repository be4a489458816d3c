"""Lays a reply out as Discord's embed, buttons, menus and modal, and reads them back.

All escaping happens here. A button, a choice or a form holds its whole call as text, so it
outlives restarts.
"""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, repeat
from typing import Any, assert_never

import discord

from commands.kit import Language
from commands.kit.reply import (
    Address,
    Button,
    Call,
    Code,
    Deadline,
    Fact,
    Form,
    Input,
    Line,
    Menu,
    Reply,
)
from commands.wording.problems import Problem
from core.errors import ShoritsuError

_COLOUR = discord.Colour(0x56B4E9)
_LONGEST_FIELD, _NO_TITLE = 1_024, "\N{ZERO WIDTH SPACE}"
# Wider than discord.utils.escape_markdown, which lets links, mentions and timestamps through.
_MARKUP = re.compile(r"[\\*_~|`<\[\]]|^[-+#>]|(?<=\w):(?=//)")
_CALL = re.compile(r"(?P<action>[a-z_]+):(?P<arguments>\[.*\])(?P<language>[a-z]{2})?")
_LONGEST_CALL = 100
_LONGEST_LABEL, _LONGEST_HINT = 45, 100


def embed_for(_: Language, reply: Reply) -> discord.Embed:
    embed = discord.Embed(
        colour=_COLOUR, title=escape(reply.headline), description=_markdown(_, reply.lines)
    )
    for section in reply.sections:
        titles = chain([escape(section.title)], repeat(_NO_TITLE))
        for title, text in zip(titles, _in_fields(_, section.lines), strict=False):
            embed.add_field(name=title, value=text, inline=False)
    # Discord shows the author and the footer as they are, with no markup to escape.
    if reply.label:
        embed.set_author(name=reply.label)
    if reply.notes:
        embed.set_footer(text="\n".join(reply.notes))
    return embed


def label_of(message: discord.Message) -> str | None:
    """Read a reply's label back. It is too long to ride in a button's `custom_id`."""
    return message.embeds[0].author.name if message.embeds else None


def problem_text(problem: Problem) -> str:
    return "\n".join([_bold(problem.cause), *map(escape, problem.advice)])


def _markdown(_: Language, lines: Iterable[Line]) -> str:
    return "\n".join(_line(_, line) for line in lines)


def _in_fields(_: Language, lines: Iterable[Line]) -> list[str]:
    """A section that is too long for one field goes on in the next."""
    texts: list[str] = []
    for text in (_line(_, line) for line in lines):
        if texts and len(texts[-1]) + len(text) < _LONGEST_FIELD:
            texts[-1] += f"\n{text}"
        else:
            texts.append(text)
    return texts


def _line(_: Language, line: Line) -> str:
    match line:
        case str():
            return escape(line)
        case Fact(term, detail):
            return _("{term}: {detail}", term=_bold(term), detail=escape(detail))
        case Code(text):
            return f"`{text}`"
        case Address(text, url):
            return f"[{escape(text)}](<{url}>)"
        case Deadline(text, at):
            return f"{escape(text)} · <t:{at}:R>"
        case _:
            assert_never(line)


def _bold(text: str) -> str:
    return f"**{escape(text)}**"


def escape(text: str) -> str:
    return discord.utils.escape_mentions(_MARKUP.sub(r"\\\g<0>", text))


def view_for(reply: Reply) -> discord.ui.View | None:
    if not (reply.buttons or reply.menus):
        return None
    view = discord.ui.View(timeout=None)
    menus = (_select(menu, f"menu{number or ''}") for number, menu in enumerate(reply.menus))
    items = [*map(_button, reply.buttons), *menus]
    for item in sorted(items, key=lambda item: item.row is None):  # the rest fill in around them
        view.add_item(item)
    view.stop()  # so that discord.py does not track it: `routing.py` answers every press
    return view


def call_in(text: str) -> Call | None:
    match = _CALL.fullmatch(text)
    if match is None:
        return None
    return Call(match["action"], tuple(json.loads(match["arguments"])), match["language"])


def fits_a_button(call: Call) -> bool:
    return len(as_text(call)) <= _LONGEST_CALL


def picked_in(interaction: discord.Interaction) -> str:
    """The call of the pressed button, the chosen option or the submitted form, as text."""
    data: Mapping[str, Any] = interaction.data or {}
    return str(data["values"][0] if data.get("values") else data["custom_id"])


def offered_by(message: discord.Message) -> Iterator[str | None]:
    rows = (row for row in message.components if isinstance(row, discord.ActionRow))
    for component in (child for row in rows for child in row.children):
        if isinstance(component, discord.SelectMenu):
            yield from (option.value for option in component.options)
        else:
            yield component.custom_id


def as_text(call: Call) -> str:
    return f"{call.action}:{json.dumps(call.arguments, separators=(',', ':'))}{call.language or ''}"


def _button(button: Button) -> discord.ui.Button[discord.ui.View]:
    return discord.ui.Button(
        label=button.label,
        style=discord.ButtonStyle[button.style],
        custom_id=as_text(button.call),
        row=button.row,
    )


def _select(menu: Menu, custom_id: str) -> discord.ui.Select[discord.ui.View]:
    options = [
        discord.SelectOption(
            label=choice.label, value=as_text(choice.call), default=choice.style == "primary"
        )
        for choice in menu.choices
    ]
    return discord.ui.Select(
        custom_id=custom_id, placeholder=menu.placeholder, options=options, row=menu.row
    )


def modal_for(title: str, form: Form) -> discord.ui.Modal:
    modal = discord.ui.Modal(title=_cut(title, _LONGEST_LABEL), custom_id=as_text(form.submit))
    for question in form.questions:
        label = discord.ui.Label[discord.ui.Modal](
            text=_cut(question.label, _LONGEST_LABEL),
            description=question.hint and _cut(question.hint, _LONGEST_HINT),
            component=_input(question),
        )
        modal.add_item(label)
    modal.stop()  # so that discord.py does not track it, which it does only in memory
    return modal


def answers_in(interaction: discord.Interaction) -> dict[str, str]:
    data: Mapping[str, Any] = interaction.data or {}
    inputs = (label["component"] for label in data.get("components", ()))
    users = data.get("resolved", {}).get("users", {})
    bots = {user_id for user_id in users if users[user_id].get("bot")}  # no form takes one
    return {
        one["custom_id"]: one.get("value")
        or " ".join(picked for picked in one.get("values", ()) if picked not in bots)
        for one in inputs
    }


def too_slow_to_open() -> ShoritsuError:
    return ShoritsuError(
        "I was too slow for Discord to open the form.", "Nothing was changed. Please try again."
    )


def _input(question: Input) -> discord.ui.Item[discord.ui.Modal]:
    if question.members:
        return discord.ui.UserSelect(
            custom_id=question.key,
            required=question.required,
            min_values=int(question.required),
            max_values=question.members,
        )
    if not question.choices:
        return discord.ui.TextInput(
            custom_id=question.key,
            default=question.answer or None,
            required=question.required,
            max_length=max(question.longest, len(question.answer)),
        )
    options = [
        discord.SelectOption(
            label=_cut(label, _LONGEST_HINT), value=answer, default=answer == question.answer
        )
        for answer, label in question.choices.items()
    ]
    return discord.ui.Select(
        custom_id=question.key,
        options=options,
        required=question.required,
        min_values=int(question.required),
    )


def _cut(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"
