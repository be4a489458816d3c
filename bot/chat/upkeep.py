"""What the bot does with nobody asking."""

import logging

from discord.ext import tasks

from commands.kit.context import Backend
from core.models import Caller

log = logging.getLogger(__name__)

_NOBODY = Caller(user_id=-1)


@tasks.loop(minutes=10)
async def erase_what_has_expired(backend: Backend) -> None:
    """docs/privacy.md promises that unconfirmed imports and old live cards are not kept."""
    try:
        await backend.write(_NOBODY, lambda store: store.previews.drop_expired())
        await backend.write(_NOBODY, lambda store: store.cards.drop_expired())
    except Exception:  # an escaping one would end the loop for good
        log.exception("Could not erase what has expired")
