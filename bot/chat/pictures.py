"""Draws pictures in the workers. Identical requests share one drawing."""

import asyncio
import logging
from hashlib import blake2b

from cachetools import TTLCache

from bot.turns import current_asker, on_behalf_of
from bot.workers import draw
from commands.kit import SMALL, Backend
from core.plots.specs import Spec, is_animated

log = logging.getLogger(__name__)

WAIT_SECONDS = 1.0  # the longest that text is held back for its picture
_BACKLOG = 80  # behind this many drawings, there is no point in holding it back at all
_KEPT = 64
_KEPT_SECONDS = 300

Drawing = asyncio.Task[bytes | None]  # gives None if it fails


class Pictures:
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
