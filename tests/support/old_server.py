"""The simulated server that an earlier release's data belongs to, with the same ids and time."""

import asyncio
import shlex
import time
from dataclasses import replace
from unittest.mock import patch

from discord import Embed
from simcord.backend.serializers import user_payload
from simcord.results import ResponseMessage

from bot.terminal import main
from tests.support.chat import answer_to

NOW = 1_767_225_600  # 2026-01-01 00:00 UTC, which is where simcord's clock starts
SERVER_ID, CHANNEL_ID = 900_000_000_000_000_001, 900_000_000_000_000_002
MEMBER_IDS = {
    "aki": 800_000_000_000_000_001,
    "ben": 800_000_000_000_000_002,
    "cai": 800_000_000_000_000_003,
}


class OldServer:
    UNTOUCHED = "As the release left it"  # what an old message says until it is edited

    def __init__(self, chat, terminal, monkeypatch):
        self._chat, self._terminal, self._backend = chat, terminal, chat.env.backend
        monkeypatch.setattr(time, "time", lambda: NOW)
        chat.guild = chat.env.create_guild(id=SERVER_ID)
        with self._next_id(CHANNEL_ID):
            chat.channel = chat.guild.create_text_channel("games")
        self.members = {}
        for name, user_id in MEMBER_IDS.items():
            with self._next_id(user_id):
                user = chat.env.create_user(name)
            self.members[name] = chat.guild.add_member(user)

    async def run(self, line, by):
        """The JSON of a command line, run by a member in the server or by the `terminal` user."""
        local_context = main.local_context

        def in_the_server(language, *listeners):
            ctx = local_context(language, *listeners)
            where = {"server_id": SERVER_ID, "channel_id": CHANNEL_ID}
            caller = replace(ctx.caller, user_id=MEMBER_IDS[by], username=by, **where)
            return replace(ctx, caller=caller)

        context = local_context if by == "terminal" else in_the_server
        with patch.object(main, "local_context", context):
            return await asyncio.to_thread(self._terminal.json, *shlex.split(line))

    async def press(self, custom_id, on, by, choice=None):
        """Put an old message back, press it, and return the message that was sent or changed."""
        component = {"type": 2, "style": 2, "label": "Old", "custom_id": custom_id}
        if choice:
            options = [{"label": "Old", "value": choice}]
            component = {"type": 3, "custom_id": custom_id, "options": options}
        message, member = self._put_back(component, **on), self.members[by]
        if choice:
            return answer_to(await member.select(message, [choice], custom_id=custom_id)) or message
        return answer_to(await member.click(message, custom_id=custom_id)) or message

    def _put_back(self, component, message_id, asked_by, label):
        embed = Embed(title=self.UNTOUCHED)
        if label:
            embed.set_author(name=label)
        asker = user_payload(self._backend.get_user(MEMBER_IDS[asked_by]))
        origin = {"id": "1", "type": 2, "user": asker, "authorizing_integration_owners": {}}
        with self._next_id(message_id):
            message = self._backend.create_message(
                CHANNEL_ID,
                self._backend.bot_user.id,
                embeds=[embed.to_dict()],
                components=[{"type": 1, "components": [component]}],
                interaction_metadata=origin,
                broadcast=False,
            )
        return ResponseMessage(self._chat.env, message)

    def _next_id(self, wanted):
        return patch.object(self._backend, "snowflake", lambda: wanted)
