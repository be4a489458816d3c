"""Work that is queued in a user's name, and that a test can hold up."""

import asyncio
import threading

from bot.turns import on_behalf_of


def start(user_id, work):
    """Begin a coroutine, as a part of this user's request."""
    with on_behalf_of(user_id):
        return asyncio.create_task(work)


async def settle():
    """Let every task go as far as it can."""
    for _ in range(10):
        await asyncio.sleep(0)


class Held:
    """A transaction's work, which keeps its thread until the `with` block ends."""

    def __init__(self):
        self.begun = 0
        self._released = threading.Event()

    def __call__(self, _store):
        self.begun += 1
        self._released.wait()

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        self._released.set()
