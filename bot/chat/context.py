"""Builds a command's `Context` for Discord."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from hashlib import blake2b
from typing import TypeVar

import discord

from bot.chat.layout import answers_in, label_of
from commands.kit import Backend, Context, Language, language_for
from commands.kit.reply import KeptMessage
from commands.registry import command_named
from core.models import Caller
from core.store.queries import Source
from core.store.transaction import Store

T = TypeVar("T")


@dataclass(frozen=True)
class SlashSyntax:
    language: Language

    def command(self, name: str) -> str:
        return "/" + " ".join(map(self.language.name, name.split()))

    def option(self, name: str) -> str:
        return self.language("“{text}”", text=self.language.name(name))

    def example(self, name: str, /, **options: object) -> str:
        word = self.language.name
        chosen = {option.name for option in command_named(name).options if option.choices}
        filled = (
            f"{word(key)}:{word(str(value)) if key in chosen else value}"
            for key, value in options.items()
        )
        return " ".join([self.command(name), *filled])

    def to_paste(self, name: str, /, **options: object) -> str:
        # Discord is known to recognise a pasted command only by its untranslated name.
        return " ".join([f"/{name}", *(f"{key}:{value}" for key, value in options.items())])


def unprompted_context(backend: Backend, kept: KeptMessage) -> Context:
    language = language_for(kept.draw.language or "en")
    return Context(language, kept.viewer, backend, SlashSyntax(language))


def context_for(
    interaction: discord.Interaction,
    backend: Backend,
    language_code: str | None = None,
    *,
    private: bool = False,
) -> Context:
    application = interaction.client.application
    own_language = language_for(interaction.locale.value)
    language = language_for(language_code) if language_code else own_language
    return Context(
        language=language,
        caller=Caller(
            interaction.user.id,
            interaction.user.name,
            interaction.guild_id,
            interaction.permissions.manage_guild or interaction.permissions.administrator,
            own_language.likely_zone,
            interaction.channel_id or 0,
        ),
        backend=backend,
        syntax=SlashSyntax(language),
        private=private,
        label=label_of(interaction.message) if interaction.message else None,
        privacy_url=application.privacy_policy_url if application else None,
        filled={name: value for name, value in interaction.namespace if isinstance(value, str)}
        | answers_in(interaction),
    )


class OnceBackend:
    """Makes an interaction write once, however often it is delivered, by storing a receipt."""

    def __init__(self, backend: Backend, interaction: discord.Interaction) -> None:
        self.run = backend.run
        self.syncing = backend.syncing
        self.wrote = False
        self.used_the_store = False
        self._sources: set[Source] = set()
        self._used_a_worker = False
        self._backend = backend
        # A digest, so that the database does not tell who asked for what.
        identity = f"{interaction.id} {interaction.token} {interaction.data}"
        self._request = blake2b(identity.encode(errors="replace"), digest_size=16).hexdigest()

    async def read(self, caller: Caller, work: Callable[[Store], T]) -> T:
        self.used_the_store = True
        return await self._backend.read(caller, partial(self._noting_sources, work))

    def for_a_worker(self) -> Backend | None:
        self.used_the_store = self._used_a_worker = True
        return self._backend.for_a_worker()

    async def write(self, caller: Caller, work: Callable[[Store], T]) -> T:
        def with_receipt(store: Store) -> T:
            if is_first:
                store.receipts.take(self._request)
            self.tell_sources(store)
            return work(store)

        self.used_the_store, is_first = True, not self.wrote
        outcome = await self._backend.write(caller, partial(self._noting_sources, with_receipt))
        self.wrote = True
        return outcome

    def tell_sources(self, store: Store) -> None:
        """The records that it has read. A worker may have read any that the caller can."""
        if self._used_a_worker:
            store.records.visible()
        store.sources.update(self._sources)

    def _noting_sources(self, work: Callable[[Store], T], store: Store) -> T:
        try:
            return work(store)
        finally:
            self._sources.update(store.sources)
