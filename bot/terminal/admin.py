"""The commands for whoever runs the bot. They exist only in the terminal."""

import asyncio
import sys
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from bot.terminal.context import local_context, settings
from bot.terminal.output import reply_text, saving_to
from commands.kit import N_, Language
from commands.kit.reply import Reply
from commands.registry import command_named
from commands.wording.phrases import holding_facts
from core.errors import ShoritsuError
from core.models import NOBODY, Caller
from core.parsing.text import fold

if TYPE_CHECKING:
    from core.store.transaction import Store

# Each imports what it needs, since a typed estimate must not pay for the store or the client.


@dataclass(frozen=True)
class AdminCommand:
    summary: str
    run: Callable[..., Reply | None]
    argument: str | None = None
    argument_help: str = ""
    argument_required: bool = False
    asks_first: bool = False  # then it is also told whether --yes was given


def _run(_: Language) -> None:
    from bot.serve import run_the_bot

    run_the_bot()


def _serve(_: Language) -> None:
    from bot.serve import run_the_web_server

    ctx = local_context(_)
    if sys.stdout.isatty():  # anything else may be a log, where no secret belongs
        greeting = reply_text(_, asyncio.run(command_named("live overlay").run(ctx)))
    else:
        greeting = _("For your links, run: {command}", command=ctx.syntax.command("live overlay"))
    stopping = _("Leave this running while you stream. Ctrl+C stops it.")
    run_the_web_server(lambda: print(greeting, stopping, sep="\n\n", flush=True))


def _back_up(_: Language, typed: str | None) -> Reply:
    from core.store.copying import back_up

    path = Path(typed or ".").expanduser().absolute()
    if path.is_dir():
        path /= f"shoritsu-{datetime.now(UTC):%Y%m%d-%H%M%S}.db"
    if path.exists():
        raise ShoritsuError("{path} already exists.", "Choose another name.", path=path)
    with saving_to(path, N_("Give a path that you can write to.")):
        back_up(settings().database_url, path)
    return Reply(_("Backed up to {path}", path=path), data={"path": str(path)})


def _copy(_: Language, target: str) -> Reply:
    from core.store.copying import copy

    games = copy(settings().database_url, target)
    return Reply(
        _.plural(
            "Copied everything, with {count} game", "Copied everything, with {count} games", games
        ),
        [_("To use the copy, set SHORITSU_DATABASE_URL to it.")],
        data={"games": games},
    )


def _erase(_: Language, typed: str, confirmed: bool, *, server: bool) -> Reply:
    from core.store.copying import existing_file
    from core.store.database import Database

    def work(store: "Store") -> dict[str, int]:
        held = store.servers.holdings(number) if server else store.users.holdings()
        if confirmed and server:
            store.servers.erase(number)
        elif confirmed:
            store.forget(found)
        return held

    number = _discord_id(typed)
    existing_file(url := settings().database_url)
    with closing(Database(url)) as database:
        caller, found = replace(NOBODY, server_id=number) if server else Caller(number), None
        if confirmed and not server:  # the bot's writers must not wait for this
            found = database.read(caller, lambda store: store.anonymiser.search())
        held = database.write(caller, work)
    headline = (
        _("Erased")
        if confirmed
        else _("Nothing has changed yet. To go ahead, run it again with --yes.")
    )
    return Reply(headline, holding_facts(_, held), data={**held, "erased": confirmed})


def _discord_id(typed: str) -> int:
    digits = fold(typed).strip("<@!>")
    if not (digits.isdecimal() and len(digits) < 20 and int(digits) < 2**63):
        raise ShoritsuError(
            "{text} is not a Discord id.",
            "Turn on Developer Mode in Discord, right-click the user or server, and copy its id.",
            text=typed,
        )
    return int(digits)


ADMIN_COMMANDS = {
    "run": AdminCommand(N_("Start the Discord bot"), _run),
    "serve": AdminCommand(N_("Serve your stream overlay, with no Discord bot"), _serve),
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
    "erase-user": AdminCommand(
        N_("Erase all of one user's data, as their /forget would"),
        partial(_erase, server=False),
        "ID",
        N_("Its id in Discord"),
        argument_required=True,
        asks_first=True,
    ),
    "erase-server": AdminCommand(
        N_("Erase a server's records, shares and live cards"),
        partial(_erase, server=True),
        "ID",
        N_("Its id in Discord"),
        argument_required=True,
        asks_first=True,
    ),
}
