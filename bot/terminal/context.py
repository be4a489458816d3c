"""Builds a command's `Context` for the terminal."""

from __future__ import annotations

import shlex
from collections.abc import Callable
from functools import cache, partial
from typing import TYPE_CHECKING

from bot.inline import InlineBackend
from commands.kit import Backend, Context, Language
from core.live.links import Site
from core.models import Caller, Change

if TYPE_CHECKING:
    from bot.settings import Settings
    from bot.terminal.syncing import ForegroundSyncing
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


def local_context(language: Language, *listeners: Callable[[set[Change]], None]) -> Context:
    caller = Caller(_LOCAL_USER_ID, likely_zone=language.likely_zone)
    database = cache(partial(_open_database, *listeners))  # closed, it can connect again
    backend = InlineBackend(database, partial(open_syncing, language))
    return Context(language, caller, backend, ShellSyntax(), has_menus=False, site=_site)


def _site() -> Site:
    return Site(settings().web_address)


def settings() -> Settings:
    from bot.settings import load_settings  # a typed record must not pay for this, or for the store

    return load_settings()


def open_syncing(language: Language, backend: Backend) -> ForegroundSyncing | None:
    from bot.syncing.fetching import fetcher_for
    from bot.terminal.syncing import ForegroundSyncing

    fetcher = fetcher_for(settings())
    return ForegroundSyncing(backend, fetcher, language) if fetcher else None


def _open_database(*listeners: Callable[[set[Change]], None]) -> Database:
    from core.store.database import Database

    chosen = settings()
    database = Database(chosen.database_url, chosen.bytes_per_owner)
    database.listeners += listeners
    return database
