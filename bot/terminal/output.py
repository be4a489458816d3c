"""Writes a reply as text."""

from typing import assert_never

from commands.kit import Language
from commands.kit.reply import Address, Code, Fact, Line, Reply


def reply_text(_: Language, reply: Reply) -> str:
    more = reply.unfolded()
    opening = [reply.label] if reply.label else []
    paragraphs = [[*opening, reply.headline, *(_line(_, line) for line in reply.lines)]]
    paragraphs += (
        [section.title, *(f"  {_line(_, line)}" for line in section.lines)]
        for section in (*reply.sections, *more.sections)
    )
    paragraphs.append([*(_line(_, line) for line in more.lines), *more.notes, *reply.notes])
    return "\n\n".join("\n".join(paragraph) for paragraph in paragraphs if paragraph)


def _line(_: Language, line: Line) -> str:
    match line:
        case str():
            return line
        case Fact(term, detail):
            return _("{term}: {detail}", term=term, detail=detail)
        case Code(text):
            return f"$ {text}"
        case Address(text, url):
            return _("{term}: {detail}", term=text, detail=url)
        case _:
            assert_never(line)
