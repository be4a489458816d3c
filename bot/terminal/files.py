"""The files that a command line reads and writes."""

from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Self

from commands.kit.reply import Download, Picture
from core.errors import ShoritsuError, Verbatim
from core.limits import MAX_FILE_BYTES
from core.plots.specs import file_extension


@dataclass(frozen=True)
class LocalFile:
    """Stands where Discord would give an attachment."""

    filename: str
    content: bytes

    @classmethod
    def open(cls, typed: str) -> Self:
        path = Path(typed).expanduser()
        try:
            with path.open("rb") as file:
                return cls(path.name, file.read(MAX_FILE_BYTES + 1))  # enough to refuse it
        except OSError as error:
            raise ShoritsuError(
                "{path} could not be read ({reason}).",
                "Give the path of a file.",
                path=path,
                reason=Verbatim(error.strerror),
            ) from error

    @property
    def size(self) -> int:
        return len(self.content)

    async def read(self) -> bytes:
        return self.content


def drawn(picture: Picture, command_name: str) -> Download:
    from core.plots.render import render  # matplotlib is slow to import

    name = f"shoritsu-{command_name.replace(' ', '-')}.{file_extension(picture.spec)}"
    return Download(name, render(picture.spec))


def save(file: Download, out: Path | None, *, replace_existing: bool) -> Path:
    """Save to `out`. A folder, by default the current one, gets the file under its own name."""
    path = (out or Path()).expanduser()
    try:
        if path.is_dir():
            path = path / file.name if replace_existing else _unused(path / file.name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(file.content)
    except OSError as error:
        raise ShoritsuError(
            "Could not save to {path} ({reason}).",
            "Give --out a path that you can write to.",
            path=path,
            reason=Verbatim(error.strerror),
        ) from error
    return path.absolute()


def _unused(path: Path) -> Path:
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    return next(each for each in numbered if not each.exists()) if path.exists() else path
