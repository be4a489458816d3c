"""The commands for whoever runs the bot. They exist only in the terminal."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from commands.kit.language import N_, Language
from commands.kit.reply import Reply
from core.errors import ShoritsuError, Verbatim

# Each imports what it needs, since a typed estimate must not pay for the store or the client.


@dataclass(frozen=True)
class AdminCommand:
    summary: str
    run: Callable[..., Reply | None]
    argument: str | None = None
    argument_help: str = ""
    argument_required: bool = False


def _serve(_: Language) -> None:
    from bot.chat.serve import serve

    serve()


def _back_up(_: Language, typed: str | None) -> Reply:
    from bot.settings import load_settings
    from core.store.copying import back_up

    path = Path(typed or ".").expanduser().absolute()
    if path.is_dir():
        path /= f"shoritsu-{datetime.now(UTC):%Y%m%d-%H%M%S}.db"
    if path.exists():
        raise ShoritsuError("{path} already exists.", "Choose another name.", path=path)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        back_up(load_settings().database_url, path)
    except OSError as error:
        raise ShoritsuError(
            "Could not save to {path} ({reason}).",
            "Give a path that you can write to.",
            path=path,
            reason=Verbatim(error.strerror),
        ) from error
    return Reply(_("Backed up to {path}", path=path), data={"path": str(path)})


def _copy(_: Language, target: str) -> Reply:
    from bot.settings import load_settings
    from core.store.copying import copy

    games = copy(load_settings().database_url, target)
    return Reply(
        _.plural(
            "Copied everything, with {count} game", "Copied everything, with {count} games", games
        ),
        [_("To use the copy, set SHORITSU_DATABASE_URL to it.")],
        data={"games": games},
    )


ADMIN_COMMANDS = {
    "run": AdminCommand(N_("Start the Discord bot"), _serve),
    "backup": AdminCommand(
        N_("Save a consistent copy of the database, even while the bot runs"),
        _back_up,
        "PATH",
        N_("A new file, or a folder (by default, the current one)"),
    ),
    "copy": AdminCommand(
        N_("Copy the database into an empty one, such as PostgreSQL"),
        _copy,
        "URL",
        N_("The empty database, as in postgresql://user@host/shoritsu"),
        argument_required=True,
    ),
}
