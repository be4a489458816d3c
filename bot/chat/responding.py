"""Answers an interaction in time, whatever the command does. This is the one error handler."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, replace

import discord

from bot.chat.boards import KeptMessage
from bot.chat.context import context_for
from bot.chat.delivery import SENDING_FAILED, Delivery
from bot.chat.gate import Gate
from bot.chat.messages import problem_text
from bot.chat.once import OnceBackend
from bot.chat.outgoing import Outgoing, prepare, refusal
from bot.chat.pictures import Pictures
from commands.kit.context import Backend, Context
from commands.kit.reply import Reply, Update
from commands.kit.wording.problems import explain
from core.errors import AlreadyDoneError, ShoritsuError

log = logging.getLogger(__name__)

Handler = Callable[[Context], Awaitable[Reply]]

# Discord allows 3 s, and that must also cover the trip here and a picture's upload.
DEFER_AFTER_SECONDS = 1.2


@dataclass(frozen=True)
class Responder:
    backend: Backend
    gate: Gate
    pictures: Pictures
    board: Callable[[int], KeptMessage]

    async def respond(
        self,
        interaction: discord.Interaction,
        handler: Handler,
        *,
        private: bool,
        in_place: bool = False,
        language: str | None = None,
    ) -> None:
        """Send `handler`'s reply, or with `in_place` put it where the pressed button is."""
        if self.gate.is_repeat(interaction.id):
            return
        ctx = context_for(interaction, self.backend, language, private=private)
        answer = _Answer(self, ctx, Delivery(interaction, private, in_place))
        uploads = any(isinstance(value, discord.Attachment) for _, value in interaction.namespace)
        try:
            with self.gate.admitting(interaction.user.id, uploads=uploads):
                await answer.give(handler)
        except ShoritsuError as error:
            await answer.turn_away(error)

    async def refuse(self, interaction: discord.Interaction, error: ShoritsuError) -> None:
        async def handler(_ctx: Context) -> Reply:
            raise error

        await self.respond(interaction, handler, private=True)


class _Answer:
    def __init__(self, responder: Responder, ctx: Context, delivery: Delivery) -> None:
        self._responder = responder
        self._interaction = delivery.interaction
        self._backend = OnceBackend(ctx.backend, delivery.interaction)
        self._ctx = replace(ctx, backend=self._backend)
        self._delivery = delivery
        self._answered = False
        self._only_asks = False  # then what it wrote is a preview, and no change

    async def give(self, handler: Handler) -> None:
        preparing = asyncio.create_task(self._prepare(handler))
        try:
            await asyncio.wait([preparing], timeout=DEFER_AFTER_SECONDS)
            if not preparing.done():
                with suppress(*SENDING_FAILED):  # the work goes on, and sending fails in its turn
                    await self._delivery.defer()
            await self._deliver(await preparing)
        except AlreadyDoneError as error:
            await self.turn_away(error)
        except Exception:
            log.exception("Could not answer interaction %s", self._interaction.id)
            await self._apologise()

    async def turn_away(self, error: ShoritsuError) -> None:
        with suppress(*SENDING_FAILED):
            await self._delivery.send_without_replacing(refusal(explain(self._ctx, error)))

    async def _prepare(self, handler: Handler) -> Outgoing:
        try:
            reply = await handler(self._ctx)
        except AlreadyDoneError:
            raise
        except ShoritsuError as error:
            return refusal(explain(self._ctx, error))
        self._only_asks = any(button.confirms for button in reply.buttons)
        return await prepare(self._ctx.language, reply, self._responder.pictures)

    async def _deliver(self, message: Outgoing) -> None:
        reply, board = message.reply, self._responder.board
        pressed = self._interaction.message.id if self._interaction.message else 0
        # In a crowd, one press carries the edit for all of those that come while it waits.
        updates = {
            message_id: update
            for update in reply.updates
            if board(message_id := update.message_id or pressed).claim(urgent=update.urgent)
        }
        try:
            if pressed in updates:  # only a deferred press's token can edit the pressed message
                await self._delivery.defer()
                board(pressed).edit_through(self._interaction)
            if not reply.silent:
                sent = await self._delivery.send(message)
                self._answered = True
                if sent and reply.posting:
                    board(sent).was_posted(self._interaction, reply)
                    updates[sent] = Update(reply.posting.draw)
                    await reply.posting.remember(sent)
        finally:
            await asyncio.gather(
                *(board(id_).refresh(self._ctx, one) for id_, one in updates.items())
            )

    async def _apologise(self) -> None:
        if self._answered:
            return
        wrote = self._backend.wrote and not self._only_asks
        error = (
            ShoritsuError(
                "Your last request went through, but I could not show the reply.",
                "Don't repeat it. {command[record show]} or {command[live show]} has the result.",
            )
            if wrote
            else ShoritsuError(
                "Something went wrong on my side, and it has been logged.",
                "Nothing was changed. Please try again.",
            )
        )
        problem = explain(self._ctx, error)
        try:
            await self._delivery.send(refusal(problem))
        except SENDING_FAILED:
            if wrote:  # Discord shows them a failure, and a retry would store the game twice
                with suppress(*SENDING_FAILED):
                    await self._interaction.user.send(problem_text(problem))
