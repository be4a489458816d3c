"""A simulated server's club: the three members of `Chat`, and three more."""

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
        if "Confirm" in labels_of(card):
            await self.chat.press(card, "Confirm", by=options.get("opponent", self.rival))
        return card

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
