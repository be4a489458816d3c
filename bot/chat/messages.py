"""Lays a reply out as a Discord embed. All escaping happens here."""

import re
from collections.abc import Iterable
from itertools import chain, repeat
from typing import assert_never

import discord

from commands.kit import Language
from commands.kit.reply import Address, Code, Fact, Line, Reply
from commands.wording.problems import Problem

_COLOUR = discord.Colour(0x56B4E9)
_LONGEST_FIELD, _NO_TITLE = 1_024, "\N{ZERO WIDTH SPACE}"
# Wider than discord.utils.escape_markdown, which lets links, mentions and timestamps through.
_MARKUP = re.compile(r"[\\*_~|`<\[\]]|^[-+#>]|(?<=\w):(?=//)")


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
        case _:
            assert_never(line)


def _bold(text: str) -> str:
    return f"**{escape(text)}**"


def escape(text: str) -> str:
    return discord.utils.escape_mentions(_MARKUP.sub(r"\\\g<0>", text))
