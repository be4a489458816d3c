"""Answers an interaction in time, whatever the command does. This is the one error handler."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

import discord

from bot.chat.context import OnceBackend, context_for
from bot.chat.delivery import (
    SENDING_FAILED,
    Delivery,
    Notices,
    Revision,
    Sent,
    forced_private,
    missing_permissions,
)
from bot.chat.folding import Folded
from bot.chat.keeper import Keeper
from bot.chat.layout import modal_for, too_slow_to_open
from bot.chat.outgoing import Composer, Outgoing
from bot.chat.upkeep import Upkeep
from bot.gate import Gate
from commands.kit import Backend, Context
from commands.kit.reply import Call, KeptMessage, OnPosted, Reply
from core.errors import AlreadyDoneError, ShoritsuError
from core.live.links import Site

log = logging.getLogger(__name__)

Handler = Callable[[Context], Awaitable[Reply]]

# Discord allows 3 s, and that must also cover the trip here and a picture's upload.
DEFER_AFTER_SECONDS = 1.2


@dataclass(frozen=True)
class Responder:
    backend: Backend
    gate: Gate
    composer: Composer
    keeper: Keeper
    notices: Notices
    upkeep: Upkeep
    site: Site | None

    async def respond(
        self,
        interaction: discord.Interaction,
        handler: Handler,
        *,
        private: bool,
        in_place: bool = False,
        language: str | None = None,
        asked: Call | None = None,
        redraw: Call | None = None,
        reads_a_file: bool = False,
    ) -> None:
        """Send `handler`'s reply, or with `in_place` put it where the pressed button is.

        `asked` is the request as a button would hold it. `redraw` draws the pressed message, if
        that is a kept one.
        """
        if self.gate.is_repeat(interaction.id):
            return
        self.composer.mentions.learn_from(interaction)
        backend = OnceBackend(self.backend, interaction)
        ctx = context_for(interaction, backend, language, private=private)
        ctx = replace(ctx, site=lambda: self.site)
        pressed = None
        if redraw and interaction.message:
            pressed = KeptMessage(
                interaction.message.id, redraw.spoken_in(ctx.language.code), ctx.caller
            )
        delivery = Delivery(interaction, private=private, in_place=in_place)
        self.notices.note(delivery)
        answer = _Answer(self, ctx, backend, delivery, asked, pressed)
        uploads = any(isinstance(value, discord.Attachment) for _, value in interaction.namespace)
        try:
            with self.gate.admitting(interaction.user.id, uploads=uploads):
                heavy = uploads or reads_a_file
                await answer.give(self.gate.with_room_for_a_file(handler) if heavy else handler)
        except ShoritsuError as error:
            await answer.turn_away(error)
        finally:
            delivery.finished.set()
            interaction.message = None  # the keeper needs only its token, and this is half of it

    async def refuse(self, interaction: discord.Interaction, error: ShoritsuError) -> None:
        async def handler(_ctx: Context) -> Reply:
            raise error

        await self.respond(interaction, handler, private=True)


@dataclass
class _Answer:
    """One interaction's way from its handler to a delivered reply."""

    responder: Responder
    ctx: Context
    backend: OnceBackend
    delivery: Delivery
    asked: Call | None
    pressed: KeptMessage | None
    folded: Folded | None = None
    answered: bool = False
    only_asks: bool = False  # then what it wrote is a preview, and no change

    async def give(self, handler: Handler) -> None:
        preparing = asyncio.create_task(self._prepare(handler))
        try:
            if self.pressed:  # a press's token can edit the pressed message once it is deferred
                self.responder.keeper.edit_through(self.pressed.message_id, self.delivery.edit)
            else:
                await asyncio.wait([preparing], timeout=DEFER_AFTER_SECONDS)
            if not preparing.done():
                with suppress(*SENDING_FAILED):  # the work goes on, and sending fails in its turn
                    await self.delivery.defer()
            await self._deliver(await preparing)
        except AlreadyDoneError as error:
            await self.turn_away(error)
        except Exception:
            log.exception("Could not answer interaction %s", self.delivery.interaction.id)
            await self._apologise()

    async def turn_away(self, error: ShoritsuError) -> None:
        with suppress(*SENDING_FAILED):
            await self.delivery.send_without_replacing(await self._refusal(error))

    async def _prepare(self, handler: Handler) -> Outgoing:
        try:
            reply = await handler(self.ctx)
        except AlreadyDoneError:
            raise
        except ShoritsuError as error:
            return await self._refusal(error)
        reply = self.responder.upkeep.with_any_warning(self.ctx, reply)
        self.only_asks = any(button.confirms for button in reply.buttons)
        again = None if self.backend.used_the_store else self.asked
        self.folded = Folded(self.ctx, reply, again)
        return await self.responder.composer.compose(self.ctx, self.folded.reply)

    async def _deliver(self, message: Outgoing) -> None:
        reply = message.reply
        if reply.form:
            if not await self.delivery.open_form(modal_for(reply.headline, reply.form)):
                await self._deliver(await self._refusal(too_slow_to_open()))
            return
        if self.pressed:  # even after a refusal, which may be because an edit was lost
            self.responder.keeper.refresh(self.pressed, urgent=reply.silent)
        for kept in reply.outdates:
            self.responder.keeper.refresh(kept, urgent=True)
        if reply.silent:
            await self.delivery.defer()
            return
        revision = Revision.of(self.delivery, message)
        sent = await revision.send(self.delivery, message)
        self.answered = True
        if reply.pings and sent.private and (self.ctx.private or self.delivery.in_place):
            sent = await self.delivery.follow_up_publicly(message)
        for public in reply.announcements:
            composed = await self.responder.composer.compose(self.ctx, public)
            await self.delivery.follow_up_publicly(composed)
        if reply.on_posted:
            await self._keep(sent, reply, reply.on_posted)
        else:
            await asyncio.gather(revision.add_picture(sent, message), self._store_details())

    async def _store_details(self) -> None:
        """After the reply, so that an answer never waits for the database's one writer."""
        if self.folded and self.folded.needs_storing:
            with suppress(ShoritsuError):  # the button then says to run the command again
                work = partial(self.folded.store_in, self.backend)
                await self.responder.backend.write(self.ctx.caller, work)

    async def _keep(self, sent: Sent, reply: Reply, on_posted: OnPosted) -> None:
        self.responder.keeper.edit_through(sent.id, sent.edit, replace(reply, on_posted=None))
        for kept in await on_posted(sent.id, sent.private):
            self.responder.keeper.refresh(kept, urgent=True)
        if self.ctx.private or reply.private:
            return
        missing = missing_permissions(self.ctx.language, self.delivery.interaction)
        if problem := forced_private() if sent.private else missing:
            await self.delivery.follow_up_privately(await self._refusal(problem))

    async def _apologise(self) -> None:
        if self.answered:
            return
        wrote = self.backend.wrote and not self.only_asks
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
        apology = await self._refusal(error)
        try:
            await self.delivery.send(apology)
        except SENDING_FAILED:
            if wrote:  # Discord shows them a failure, and a retry would store the game twice
                with suppress(*SENDING_FAILED):
                    await self.delivery.interaction.user.send(apology.content)

    async def _refusal(self, error: ShoritsuError) -> Outgoing:
        return await self.responder.composer.refusal(self.ctx, error)
