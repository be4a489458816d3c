"""Builds a command's `Context` for Discord."""

from dataclasses import dataclass

import discord

from bot.chat.forms import answers_in
from bot.chat.messages import label_of
from commands.kit import Backend, Context, Language, language_for
from commands.kit.reply import KeptMessage
from core.models import Caller


@dataclass(frozen=True)
class SlashSyntax:
    language: Language

    def command(self, name: str) -> str:
        return "/" + " ".join(map(self.language.name, name.split()))

    def option(self, name: str) -> str:
        return self.language("“{text}”", text=self.language.name(name))

    def example(self, name: str, /, **options: object) -> str:
        filled = (f"{self.language.name(key)}:{value}" for key, value in options.items())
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
