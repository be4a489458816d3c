"""Builds a command's `Context` for the terminal."""

from __future__ import annotations

import shlex
from typing import TYPE_CHECKING

from bot.inline import InlineBackend
from commands import COMMANDS
from commands.kit.context import Context
from commands.kit.language import Language
from core.live.links import Site
from core.models import Caller

if TYPE_CHECKING:
    from core.store.database import Database

_LOCAL_USER_ID = 0  # no Discord account has it


class ShellSyntax:
    def command(self, name: str) -> str:
        return f"shoritsu {name}"

    def option(self, name: str) -> str:
        return "--" + name.replace("_", "-")

    def example(self, name: str, /, **options: object) -> str:
        words = [self.command(name)]
        for key, value in options.items():
            words.append(self.option(key))
            if value is not True:
                words.append(shlex.quote(str(value)) if " " in str(value) else str(value))
        return " ".join(words)

    to_paste = example


def local_context(language: Language) -> Context:
    caller = Caller(_LOCAL_USER_ID, likely_zone=language.likely_zone)
    backend = InlineBackend(_open_database)
    return Context(language, caller, backend, ShellSyntax(), COMMANDS, has_menus=False, site=_site)


def _site() -> Site:
    from bot.settings import load_settings

    return Site(load_settings().web_address)


def _open_database() -> Database:
    # These imports would double the time that a typed record takes.
    from bot.settings import load_settings
    from core.store.database import Database

    settings = load_settings()
    return Database(settings.database_url, settings.bytes_per_owner)
