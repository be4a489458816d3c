"""Staggers the shards of several processes, since Discord limits their identifies together."""

import asyncio
import itertools
import math
import time
from contextlib import suppress
from functools import partial

from commands.kit import Backend
from core.errors import AlreadyDoneError, ShoritsuError
from core.models import NOBODY
from core.store.transaction import Store

TURN_SECONDS = 6  # Discord's 5, and 1 for clocks that differ


async def wait_for_a_turn(backend: Backend, bucket: int) -> None:
    """Each turn goes to whoever first stores its receipt in the database that they all share."""
    with suppress(ShoritsuError):  # with no database, chance it: a refused shard tries again
        for turn in itertools.count(math.ceil(time.time() / TURN_SECONDS)):
            with suppress(AlreadyDoneError):
                await backend.write(NOBODY, partial(_take, f"identify {bucket} {turn}"))
                await asyncio.sleep(turn * TURN_SECONDS - time.time())
                return


def _take(turn: str, store: Store) -> None:
    store.receipts.take(turn)
