"""Writes a reply as text, and its picture as a file."""

from pathlib import Path
from typing import assert_never

from commands.kit.language import Language
from commands.kit.problems import UserError
from commands.kit.reply import Code, Fact, Line, Picture, Reply
from core.plots.specs import file_extension


def reply_text(_: Language, reply: Reply) -> str:
    opening = [reply.label] if reply.label else []
    paragraphs = [[*opening, reply.headline, *(_line(_, line) for line in reply.lines)]]
    paragraphs += (
        [section.title, *(f"  {_line(_, line)}" for line in section.lines)]
        for section in reply.sections
    )
    if reply.notes:
        paragraphs.append([*reply.notes])
    return "\n\n".join("\n".join(paragraph) for paragraph in paragraphs)


def save_picture(_: Language, picture: Picture, command_name: str, out: Path | None) -> Path:
    """Save to `out`. A folder, by default the current one, gets a file named for the command."""
    from core.plots.render import render  # matplotlib is slow to import

    path = (out or Path()).expanduser()
    try:
        if path.is_dir():
            path /= f"shoritsu-{command_name.replace(' ', '-')}.{file_extension(picture.spec)}"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(render(picture.spec))
    except OSError as error:
        raise UserError(
            _(
                "The picture could not be saved to {path} ({reason}).",
                path=path,
                reason=error.strerror,
            ),
            _("Give --out a path that you can write to."),
        ) from error
    return path.absolute()


def _line(_: Language, line: Line) -> str:
    match line:
        case str():
            return line
        case Fact(term, detail):
            return _("{term}: {detail}", term=term, detail=detail)
        case Code(text):
            return f"$ {text}"
        case _:
            assert_never(line)
