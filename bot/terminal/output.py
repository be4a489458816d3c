"""Writes a reply out: its text, and its picture or download as a file."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import assert_never

from commands.kit import Language
from commands.kit.reply import Address, Code, Deadline, Download, Fact, Line, Picture, Reply
from core.errors import N_, ShoritsuError, Verbatim
from core.plots.specs import file_extension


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
        case Deadline(text):
            return text
        case _:
            assert_never(line)


def drawn(picture: Picture, command_name: str) -> Download:
    from core.plots.render import render  # matplotlib is slow to import

    name = f"shoritsu-{command_name.replace(' ', '-')}.{file_extension(picture.spec)}"
    return Download(name, render(picture.spec))


def save(file: Download, out: Path | None, *, replace_existing: bool) -> Path:
    """Save to `out`. A folder, by default the current one, gets the file under its own name."""
    path = (out or Path()).expanduser()
    with saving_to(path, N_("Give --out a path that you can write to.")):
        if path.is_dir():
            path = path / file.name if replace_existing else _unused(path / file.name)
        path.write_bytes(file.content)
    return path.absolute()


@contextmanager
def saving_to(path: Path, advice: str) -> Iterator[None]:
    """Make its folder, and refuse with `advice` if that or what follows fails."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield
    except OSError as error:
        reason = Verbatim(error.strerror)
        raise ShoritsuError(
            "Could not save to {path} ({reason}).", advice, path=path, reason=reason
        ) from error


def _unused(path: Path) -> Path:
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    return next(each for each in numbered if not each.exists()) if path.exists() else path
