"""Just enough of Discord's HTTP API and gateway, on loopback, to run the real process against."""

import asyncio
import os
import sys
import tempfile
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from aiohttp import web
from discord import Permissions

from tests.support.stand_in.api import TOKEN, Api
from tests.support.stand_in.faults import Faults
from tests.support.stand_in.gateway import APPLICATION_ID, Gateway
from tests.support.stand_in.messages import Exchange, new_id

PATIENCE_SECONDS = 60

_LAUNCHER = Path(__file__).with_name("launcher.py")
_COMMAND, _PRESS, _KEYSTROKE = 2, 3, 4


class User(int):
    """A user's id, as an option."""


_OPTION_TYPES = {str: 3, int: 4, bool: 5, User: 6, float: 10, bytes: 11}


@dataclass
class Running:
    process: asyncio.subprocess.Process
    output: IO[bytes]

    @property
    def log(self):
        self.output.seek(0)
        return self.output.read().decode()

    async def ended(self):
        return await asyncio.wait_for(self.process.wait(), PATIENCE_SECONDS)


class StandIn:
    def __init__(self):
        self.api, self.gateway, self.url = Api(), Gateway(), None
        self.managers = set()  # the users who have Manage Server
        self._faults = Faults()

    @asynccontextmanager
    async def serving(self):
        app = web.Application(
            client_max_size=2**24, middlewares=[self.api.noting, self.api.failing]
        )
        app.add_routes([web.get("/", self.gateway.connect), *self.api.routes()])
        runner = web.AppRunner(app, shutdown_timeout=1, access_log=None)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0, backlog=1024).start()
        self.url = f"http://127.0.0.1:{runner.addresses[0][1]}"
        try:
            yield self
        finally:
            await runner.cleanup()

    @asynccontextmanager
    async def bot(self, *launcher_arguments, shard=0, **environment):
        """`shoritsu run`, in a process of its own."""
        self.gateway.shards[shard].ready.clear()
        with tempfile.TemporaryFile("a+b") as output:
            process = await asyncio.create_subprocess_exec(
                *(sys.executable, _LAUNCHER, self.url, *launcher_arguments),
                env=os.environ | {"DISCORD_TOKEN": TOKEN} | environment,
                stdout=output,
                stderr=output,
            )
            try:
                yield Running(process, output)
            finally:
                if process.returncode is None:
                    process.kill()
                await process.wait()

    async def ready(self, shard=0):
        await asyncio.wait_for(self.gateway.shards[shard].ready.wait(), PATIENCE_SECONDS)

    async def slash(self, user_id, command, /, **options):
        return await completed(await self.send_slash(user_id, command, **options))

    async def press(self, user_id, message, label):
        return await completed(await self.send_press(user_id, message, label))

    async def send_slash(self, user_id, command, /, shard=0, filename="games.csv", **options):
        """An option given as bytes is a file, called `filename`."""
        name, *subcommand = command.split()
        values, attachments = [], {}
        users = {str(one): _user(one) for one in options.values() if isinstance(one, User)}
        for key, value in options.items():
            sent = self._attach(filename, value, attachments) if isinstance(value, bytes) else value
            sent = str(value) if isinstance(value, User) else sent
            values.append({"name": key, "type": _OPTION_TYPES[type(value)], "value": sent})
        if subcommand:
            values = [{"name": subcommand[0], "type": 1, "options": values}]
        data = {"id": "1", "name": name, "type": 1, "options": values}
        data["resolved"] = {"attachments": attachments, "users": users}
        return await self._interact(user_id, {"type": _COMMAND, "data": data}, shard)

    async def send_keystroke(self, user_id, command, option, typed):
        focused = {"name": option, "type": _OPTION_TYPES[str], "value": typed, "focused": True}
        data = {"id": "1", "name": command, "type": 1, "options": [focused]}
        return await self._interact(user_id, {"type": _KEYSTROKE, "data": data}, 0)

    async def send_press(self, user_id, message, label, shard=0):
        """`message` may be a copy from earlier, as on a screen that has yet to be updated.

        The press still arrives with the message as it is now.
        """
        buttons = [button for row in message.body["components"] for button in row["components"]]
        [custom_id] = [button["custom_id"] for button in buttons if button.get("label") == label]
        data = {"custom_id": custom_id, "component_type": 2}
        current = self.api.messages[message.id]
        particulars = {"type": _PRESS, "data": data, "message": current.payload}
        return await self._interact(user_id, particulars, shard, current)

    def fail_next(self, *replies, deferrals=()):
        """The faults belong to the next interaction, so that no earlier one can use them up."""
        self._faults = Faults(list(replies), list(deferrals))

    async def deliver(self, exchange, shard=0):
        await self.gateway.shards[shard].dispatch("INTERACTION_CREATE", exchange.payload)

    async def _interact(self, user_id, particulars, shard, original=None):
        if not self.gateway.shards[shard].ready.is_set():
            await self.ready(shard)
        self.api.users[str(user_id)] = _user(user_id)
        interaction_id, server = new_id(), str(shard << 22 | 7)  # Discord's formula for shards
        allowed = str(Permissions(manage_guild=user_id in self.managers).value)
        payload = {
            "id": interaction_id,
            "token": f"secret-{interaction_id}",
            "application_id": APPLICATION_ID,
            "version": 1,
            "guild_id": server,
            "channel": {"id": "2", "type": 0, "name": "general", "position": 0},
            "member": {"user": _user(user_id), "roles": [], "flags": 0, "permissions": allowed},
            "app_permissions": str(self.api.permissions.value),
            "authorizing_integration_owners": {"0": server},
            "locale": "en-US",
            "attachment_size_limit": 10 * 2**20,
            **particulars,
        }
        exchange = self.api.exchanges[payload["token"]] = Exchange(payload, original, self._faults)
        self._faults = Faults()
        await self.deliver(exchange, shard)
        return exchange

    def _attach(self, name, content, attachments):
        file_id = new_id()
        if content:  # an empty one stands for a file that has expired
            self.api.files[file_id] = content
        url = f"{self.url}/files/{file_id}"
        facts = {"filename": name, "size": len(content), "url": url, "proxy_url": url}
        if not name.isascii():
            facts |= {"filename": f"c953b519a8c28c42{Path(name).suffix}", "title": Path(name).stem}
        attachments[file_id] = {"id": file_id, **facts}
        return file_id


def _user(user_id):
    return {"id": str(user_id), "username": f"user{user_id}", "discriminator": "0", "avatar": None}


async def answer_to(exchange):
    return await asyncio.wait_for(asyncio.shield(exchange.answer), PATIENCE_SECONDS)


async def completed(exchange):
    """Its answer, once any picture that was to follow has come or failed."""
    message = await answer_to(exchange)
    await eventually(lambda: message.files or "will follow" not in message.text)
    return message


async def told_by(exchange):
    """Its first new message. A press's token may also be editing the pressed one."""
    await eventually(lambda: exchange.told)
    return exchange.told[0]


async def eventually(condition):
    async with asyncio.timeout(PATIENCE_SECONDS):
        while not condition():  # noqa: ASYNC110  (it watches another process)
            await asyncio.sleep(0.01)
