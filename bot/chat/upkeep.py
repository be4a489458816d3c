"""What the bot does with nobody asking."""

import asyncio
import logging

from commands.kit.context import Backend
from core.models import NOBODY
from core.store.transaction import Store

log = logging.getLogger(__name__)

_EVERY_SECONDS = 300


async def keep_up(backend: Backend) -> None:
    while True:
        await erase_what_has_expired(backend)
        await asyncio.sleep(_EVERY_SECONDS)


async def erase_what_has_expired(backend: Backend) -> None:
    """docs/privacy.md promises that these are not kept."""

    def erase(store: Store) -> None:
        store.previews.drop_expired()
        store.cards.drop_expired()
        store.receipts.drop_expired()

    try:
        await backend.write(NOBODY, erase)
    except Exception:  # the next round will try again
        log.exception("Could not erase what has expired")
