"""A simulated server with the bot and three members in it."""

import re
from pathlib import PurePath

import simcord.interactions
from discord import Permissions

from bot.chat.client import Bot


class Chat:
    def __init__(self, env, backend, monkeypatch):
        self.env, self.backend = env, backend
        self.expected_errors = []  # those that reach discord.py's own handlers
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("general")
        self.player = self.guild.add_member(env.create_user("player"))
        self.stranger = self.guild.add_member(env.create_user("stranger"))
        managers = self.guild.create_role("staff", permissions=Permissions(manage_guild=True))
        self.manager = self.guild.add_member(env.create_user("manager"), roles=[managers])

        # simcord has neither locales nor user installs, so these go into every payload.
        self.overrides = {}
        base_payload = simcord.interactions.base_payload

        def overridden(*arguments, **keywords):
            record, payload = base_payload(*arguments, **keywords)
            return record, payload | self.overrides

        monkeypatch.setattr(simcord.interactions, "base_payload", overridden)

        # Nor does it mangle a file's name that is not ASCII, and keep that in `title`.
        store_attachment = env.backend.cdn.store_attachment

        def mangled(*arguments, **keywords):
            stored = store_attachment(*arguments, **keywords)
            if not (name := PurePath(stored["filename"])).name.isascii():
                stored.update(filename=f"c953b519a8c28c42{name.suffix}", title=name.stem)
            return stored

        monkeypatch.setattr(env.backend.cdn, "store_attachment", mangled)

    @property
    def requests(self):
        """All that the bot has sent to Discord."""
        return [(one.method, one.path, one.params, one.json) for one in self.env.http_requests]

    def elsewhere(self):
        """From now on, everything arrives as if from another server."""
        self.overrides["guild_id"] = "42"

    def speak(self, locale):
        self.overrides["locale"] = locale

    async def slash(self, command, /, by=None, **options):
        """Run a command, by default as the player, and return the bot's message."""
        return answer_to(await (by or self.player).slash(self.channel, command, **options))

    async def press(self, message, label, by=None):
        """Press a button, and return the message that the bot sent or changed."""
        return answer_to(await (by or self.player).click(message, label=label)) or message

    async def pick(self, message, label, menu=0, by=None):
        """Choose from the message's nth menu."""
        select = menus_of(message)[menu]
        [value] = [option["value"] for option in select["options"] if option["label"] == label]
        return await (by or self.player).select(message, [value], custom_id=select["custom_id"])

    async def submit(self, opened, answers, by=None):
        """Fill in, by label, the form that a press opened."""
        keys = {one["label"]: one["component"]["custom_id"] for one in opened.modal["components"]}
        values = {keys[label]: answer for label, answer in answers.items()}
        return answer_to(await (by or self.player).submit_modal(opened, values))

    async def whole_text(self, message, by=None):
        """What a message says, then what is behind its Details button."""
        details = await self.details(message, by)
        return "\n".join(text_of(part) for part in (message, details) if part)

    async def details(self, message, by=None):
        for button in buttons_of(message):
            if button["custom_id"].startswith("details:"):
                return await self.press(message, button["label"], by)
        return None

    async def suggestions(self, command, option, typed="", by=None):
        choices = await (by or self.player).autocomplete(self.channel, command, option, typed)
        return [choice["value"] for choice in choices]

    async def restart(self):
        stopped = self.env.bot
        await self.env.restart_bot(Bot(self.backend))
        await stopped.close()


def raw_ids(sent, key=None):
    """Each text that shows a mention, or a part of one, where Discord would not name it."""
    if isinstance(sent, dict):
        shown = sent.keys() - (
            {"value"} if sent.keys() & {"label", "name"} and key != "fields" else set()
        )
        return [text for name in shown - {"custom_id"} for text in raw_ids(sent[name], name)]
    if isinstance(sent, list):
        return [text for one in sent for text in raw_ids(one, key)]
    pattern = r"\\<@.?\d{5}" if key == "content" else r"<@\W?\d{5}"  # there, a bare one is a ping
    return [sent] if isinstance(sent, str) and re.search(pattern, sent) else []


def answer_to(result):
    assert result.acknowledged
    return result.followups[-1] if result.followups else result.response


def text_of(message):
    """Everything that a message says, as Discord receives it."""
    parts = [message.content]
    for embed in message.embeds:
        parts += [embed.author.name, embed.title, embed.description]
        parts += [text for field in embed.fields for text in (field.name, field.value)]
        parts.append(embed.footer.text)
    return "\n".join(part for part in parts if part)


def says(message, *parts):
    text = text_of(message).replace("**", "")
    assert all(part in text for part in parts), text


def shown_by(message):
    """Its text, and what its pictures are described as showing."""
    return "\n".join([text_of(message), *(file.description or "" for file in message.attachments)])


def components_of(message):
    return [component for row in message.components for component in row["components"]]


def buttons_of(message):
    return [component for component in components_of(message) if "options" not in component]


def menus_of(message):
    return [component for component in components_of(message) if "options" in component]
