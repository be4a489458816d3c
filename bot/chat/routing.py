"""Registers the slash commands, and leads each command, keystroke or press to its handler."""

import discord
from discord import app_commands

from bot.chat.context import context_for
from bot.chat.folding import UNFOLD, command_call, unfold
from bot.chat.layout import call_in, offered_by, picked_in
from bot.chat.mentions import labelled, with_mentions
from bot.chat.responding import Responder
from commands.kit import Command, Context, language_for
from commands.kit.declarations import MemberCommand, MessageCommand, SlashCommand, Suggester
from commands.kit.reply import Reply
from commands.registry import GROUPS, action_named, all_commands, menu_commands
from core.errors import ShoritsuError, too_late

_MOST_CHOICES, _MOST_SIFTED = 25, 500
_Location = app_commands.TranslationContextLocation
_DESCRIPTIONS = {
    _Location.command_description,
    _Location.group_description,
    _Location.parameter_description,
}


class Tree(app_commands.CommandTree[discord.Client]):
    def __init__(self, client: discord.Client, responder: Responder) -> None:
        super().__init__(
            client,
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
        )
        self._responder = responder
        groups = {
            name: app_commands.Group(name=name, description=summary)
            for name, summary in GROUPS.items()
        }
        for command in all_commands():
            group_name = command.name.rpartition(" ")[0]
            parent = groups[group_name] if group_name else self
            parent.add_command(_slash_command(responder, command))
        for group in groups.values():
            self.add_command(group)
        for each in menu_commands():
            self.add_command(
                _member_menu(responder, each)
                if isinstance(each, MemberCommand)
                else _message_menu(responder, each)
            )

    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        """`respond` handles all that a command raises, so this one never reached its command."""
        await super().on_error(interaction, error)
        if interaction.type is discord.InteractionType.application_command:
            await self._responder.refuse(interaction, _out_of_date())


class CatalogueTranslator(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        _ = language_for(locale.value)
        if _.code == "en":
            return None
        is_a_title = isinstance(context.data, app_commands.ContextMenu)
        in_words = is_a_title or context.location in _DESCRIPTIONS
        return _(string.message) if in_words else _.name(string.message)


def _slash_command(responder: Responder, command: Command) -> SlashCommand:
    async def callback(
        interaction: discord.Interaction, *, private: bool, **options: object
    ) -> None:
        async def run(ctx: Context) -> Reply:
            mentions = responder.composer.mentions
            return await command.run(ctx, **await with_mentions(mentions, ctx, command, options))

        asked = command_call(command.name, options)
        await responder.respond(interaction, run, private=private, asked=asked)

    slash = command.declare(callback)
    for option, suggest in command.suggesters.items():
        _autocomplete(responder, slash, option, suggest)
    return slash


def _message_menu(responder: Responder, command: MessageCommand) -> app_commands.ContextMenu:
    async def callback(interaction: discord.Interaction, message: discord.Message) -> None:
        await responder.respond(interaction, lambda ctx: command.run(ctx, message), private=True)

    return app_commands.ContextMenu(name=command.title, callback=callback)


def _member_menu(responder: Responder, command: MemberCommand) -> app_commands.ContextMenu:
    async def callback(interaction: discord.Interaction, member: discord.User) -> None:
        await responder.respond(interaction, lambda ctx: command.run(ctx, member), private=True)

    in_servers = app_commands.AppCommandContext(guild=True, dm_channel=False, private_channel=False)
    return app_commands.ContextMenu(
        name=command.title, callback=callback, allowed_contexts=in_servers
    )


def _autocomplete(
    responder: Responder, slash: SlashCommand, option: str, suggest: Suggester
) -> None:
    @slash.autocomplete(option)
    async def choices(
        interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        try:
            ctx = context_for(interaction, responder.backend)
            found = await responder.gate.suggest(interaction.user.id, lambda: suggest(ctx, typed))
            pairs = await labelled(responder.composer.mentions, ctx, found[:_MOST_SIFTED], typed)
        except ShoritsuError:  # there is nowhere to explain it, and typing still works
            return []
        return [app_commands.Choice(name=name, value=one) for name, one in pairs[:_MOST_CHOICES]]


def _out_of_date() -> ShoritsuError:
    return ShoritsuError(
        "Your Discord has an out-of-date copy of this command.", "Restart Discord, then try again."
    )


async def answer_press(responder: Responder, interaction: discord.Interaction) -> None:
    # A press comes with its message as it is now, which may not be what the presser saw.
    message = interaction.message
    if message is None or picked_in(interaction) not in offered_by(message):
        await responder.refuse(interaction, too_late())
    else:
        await run_action(responder, interaction)


async def run_action(responder: Responder, interaction: discord.Interaction) -> None:
    message, call = interaction.message, call_in(picked_in(interaction))
    if call and call.action == UNFOLD:
        await responder.respond(
            interaction,
            lambda ctx: unfold(ctx, call.arguments),
            private=True,
            language=call.language,
        )
        return
    if call is None or (action := action_named(call.action)) is None:
        await responder.refuse(interaction, _too_new())
        return
    # A bystander gets a private copy, and leaves the channel's message as it was.
    own = action.shared  # a form that a command opened has no message
    if message:
        origin = message.interaction_metadata
        own = own or origin is None or origin.user.id == interaction.user.id
    await responder.respond(
        interaction,
        lambda ctx: action.run(ctx, *call.arguments),
        private=not (own or action.posts),
        in_place=own and message is not None and not action.posts,
        language=call.language,
        reads_a_file=action.reads_a_file,
        asked=call if interaction.type is discord.InteractionType.component else None,
        redraw=action.redraw(*call.arguments) if action.redraw else None,
    )


def _too_new() -> ShoritsuError:
    return ShoritsuError(
        "This button comes from a newer release of Shoritsu.",
        "Run the command again for buttons that work.",
    )
