"""Makes a reply ready to send: names its mentions, draws its picture and lays it out."""

import asyncio
import logging
from dataclasses import dataclass, replace
from hashlib import blake2b
from io import BytesIO
from typing import Any

import discord
from cachetools import TTLCache
from discord.utils import MISSING

from bot.chat.layout import embed_for, problem_text, view_for
from bot.chat.mentions import Mentions
from bot.turns import current_asker, on_behalf_of
from bot.workers import draw
from commands.kit import SMALL, Backend, Context, Language
from commands.kit.reply import Picture, Reply
from commands.wording.phrases import shortened
from commands.wording.problems import explain
from core.errors import ShoritsuError
from core.parsing.names import mention_of
from core.plots.specs import Spec, file_extension, is_animated

log = logging.getLogger(__name__)

WAIT_SECONDS = 1.0  # the longest that text is held back for its picture
_BACKLOG = 80  # behind this many drawings, there is no point in holding it back at all
_KEPT = 64
_KEPT_SECONDS = 300
_LONGEST_ALT_TEXT = 1_024

Drawing = asyncio.Task[bytes | None]  # gives None if it fails


class Pictures:
    """Draws pictures in the workers. Identical requests share one drawing."""

    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._unfinished: dict[int, dict[int, Drawing]] = {}  # by spec, then by whose turn it takes
        self._finished: TTLCache[int, Drawing] = TTLCache(_KEPT, _KEPT_SECONDS)

    async def of(self, spec: Spec) -> Drawing:
        """Returns once it is drawn, or as soon as it is not worth waiting for."""
        key = int.from_bytes(blake2b(repr(spec).encode()).digest())  # a spec can be far larger
        if drawing := self._finished.get(key):
            return drawing
        begun, asker = self._unfinished.setdefault(key, {}), current_asker()
        if begun and asker not in begun:
            asker = key  # it may be far back among its asker's work, so the rest share a new turn
        if asker not in begun:
            with on_behalf_of(asker):
                begun[asker] = asyncio.create_task(self._draw(key, spec))
        drawing = begun[asker]
        if len(self._unfinished) <= _BACKLOG:
            await asyncio.wait([drawing], timeout=WAIT_SECONDS)
        return drawing

    async def _draw(self, key: int, spec: Spec) -> bytes | None:
        begun = self._unfinished[key]
        try:
            image = await self._backend.run(draw, spec, size=SMALL * is_animated(spec))
        except Exception:  # the numbers are the answer, so they go out regardless
            log.exception("Could not draw a picture")
            return None
        else:
            self._finished[key] = begun[current_asker()]
            return image
        finally:
            del begun[current_asker()]
            if not begun:
                del self._unfinished[key]


class _TitledFile(discord.File):
    """Discord mangles a name that is not ASCII, and shows the `title` in its place."""

    def to_dict(self, index: int) -> dict[str, Any]:
        title = {} if self.filename.isascii() else {"title": self.filename.rpartition(".")[0]}
        return super().to_dict(index) | title


@dataclass(frozen=True)
class Outgoing:
    reply: Reply  # less its picture, if that is late or could not be drawn
    content: str | None = None
    embed: discord.Embed | None = None
    image: bytes | None = None  # None also if the message that it edits has the picture already
    late: "PendingPicture | None" = None

    def as_new(self) -> dict[str, Any]:
        """discord.py's arguments. Sending uses a file up, so each try needs its own."""
        rest = {"files": self._files(), "view": view_for(self.reply) or MISSING}
        return self._parts() | rest | self.as_ping()

    def as_ping(self) -> dict[str, Any]:
        """Empty unless the reply notifies someone."""
        if not (pings := self.reply.pings):
            return {}
        users = [discord.Object(one) for one in pings]
        allowed = discord.AllowedMentions(everyone=False, roles=False, users=users)
        return {"content": " ".join(map(mention_of, pings)), "allowed_mentions": allowed}

    def as_edit(self) -> dict[str, Any]:
        files = MISSING if self.reply.picture and not self.image else self._files()
        return self._parts() | {"attachments": files, "view": view_for(self.reply)}

    def _parts(self) -> dict[str, Any]:
        embeds = [self.embed] if self.embed else []
        no_pings = discord.AllowedMentions.none()
        return {"content": self.content, "embeds": embeds, "allowed_mentions": no_pings}

    def _files(self) -> list[discord.File]:
        files = []
        if self.image and (picture := self.reply.picture):
            image = BytesIO(self.image)
            alt_text = shortened(picture.alt_text, _LONGEST_ALT_TEXT)
            files.append(discord.File(image, _name(picture), description=alt_text))
        if download := self.reply.download:
            files.append(_TitledFile(BytesIO(download.content), download.name))
        return files


@dataclass(frozen=True)
class PendingPicture:
    """A reply whose picture is being drawn, and each form that its message can take."""

    language: Language
    reply: Reply
    drawing: Drawing

    def promised(self) -> Outgoing:
        _ = self.language
        return replace(self._text_alone(_("The picture will follow.")), late=self)

    async def drawn(self) -> Outgoing:
        image = await asyncio.shield(self.drawing)  # other replies may share it
        return _laid_out(self.language, self.reply, image) if image else self.given_up()

    def given_up(self) -> Outgoing:
        _ = self.language
        return self._text_alone(_("The picture could not be drawn."))

    def _text_alone(self, note: str) -> Outgoing:
        reply = replace(self.reply, picture=None, notes=[*self.reply.notes, note])
        return _laid_out(self.language, reply)


@dataclass(frozen=True)
class Composer:
    pictures: Pictures
    mentions: Mentions

    async def refusal(self, ctx: Context, error: ShoritsuError) -> Outgoing:
        problem = await self.mentions.named(explain(ctx, error), ctx.caller.server_id, ctx.language)
        return Outgoing(Reply(problem.cause, private=True), problem_text(problem))

    async def compose(
        self, ctx: Context, reply: Reply, *, over: Reply | None = None, patient: bool = False
    ) -> Outgoing:
        """`over` is what the message to be edited shows, if that is known."""
        _ = reply.language or ctx.language
        reply = await self.mentions.named(reply, ctx.caller.server_id, _, patient=patient)
        if reply.download:
            reply = replace(reply, download=await self.mentions.named_in_file(ctx, reply.download))
        if reply.picture is None or (over and over.picture == reply.picture):
            return _laid_out(_, reply)
        picture = PendingPicture(_, reply, await self.pictures.of(reply.picture.spec))
        return await picture.drawn() if picture.drawing.done() else picture.promised()


def _laid_out(_: Language, reply: Reply, image: bytes | None = None) -> Outgoing:
    embed = embed_for(_, reply)
    if reply.picture:
        embed.set_image(url=f"attachment://{_name(reply.picture)}")
    return Outgoing(reply, None, embed, image)


def _name(picture: Picture) -> str:
    return f"shoritsu.{file_extension(picture.spec)}"
