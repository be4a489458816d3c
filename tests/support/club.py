"""A simulated server's club: the three members of `Chat`, and three more."""

from pathlib import Path

from core.models import Caller
from tests.support.chat import buttons_of


class Club:
    """`chat.player` reports against `rival`, and in doubles has `partner` and `rival2` too."""

    def __init__(self, chat):
        self.chat = chat
        self.rival, self.partner, self.rival2 = map(self.join, ("rival", "partner", "rival2"))

    def join(self, name):
        return self.chat.guild.add_member(self.chat.env.create_user(name))

    async def report(self, result="win", by=None, **options):
        options.setdefault("opponent", self.rival)
        return await self.chat.slash("match", by=by, result=result, **options)

    async def doubles(self, result="win", **options):
        return await self.report(result, partner=self.partner, opponent2=self.rival2, **options)

    async def counted(self, result="win", **options):
        card = await self.report(result, **options)
        if "Rematch" in labels_of(card):
            await self.chat.press(card, "Rematch", by=options.get("by"))
        if "Confirm" in labels_of(card):
            loser = options.get("partner" if result == "loss" else "opponent", self.rival)
            await self.chat.press(card, "Confirm", by=loser)
        return card

    async def lost_doubles(self):
        return await self.counted("loss", partner=self.partner, opponent2=self.rival2)

    async def staff(self, command, confirming=None, **options):
        """A manager's /record command on the ladder. Returns the last message that it led to."""
        manager = self.chat.manager
        reply = await self.chat.slash(f"record {command}", by=manager, record="club", **options)
        return await self.chat.press(reply, confirming, by=manager) if confirming else reply

    async def link(self, name, member):
        question = await self.manage("link", name=name, member=member)
        return await self.chat.press(question, "Link them", by=self.chat.manager)

    async def teams(self):
        return [game.teams for game in await self.games()]

    async def manage(self, command, **options):
        return await self.chat.slash(f"club {command}", by=self.chat.manager, **options)

    async def read(self, work):
        return await self.chat.backend.read(Caller(0, server_id=self.chat.guild.id), work)

    async def games(self):
        return await self.read(lambda store: list(store.games.load(store.ladders.here())))

    async def state(self, number=1):
        return await self.read(lambda store: store.matches.numbered(number).state)


def labels_of(message):
    return [button["label"] for button in buttons_of(message)]


def refused(message):
    return message.ephemeral and not message.embeds


def pinged(chat):
    """Everyone whom a new message was allowed to notify."""
    bodies = [one.json for one in chat.env.http_requests if one.method == "POST" and one.json]
    allowed = (body.get("data", body).get("allowed_mentions", {}) for body in bodies)
    return [int(user) for each in allowed for user in each.get("users", ())]


def is_on_disk(user_id):
    stored = b"".join(path.read_bytes() for path in Path().glob("test.db*"))
    return str(user_id).encode() in stored or user_id.to_bytes(8) in stored
