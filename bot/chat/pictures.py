"""Draws pictures in the workers. Identical requests share one drawing."""

import asyncio
from hashlib import blake2b
from typing import NamedTuple

from cachetools import TTLCache

from bot.turns import current_asker, on_behalf_of
from bot.workers import draw
from commands.kit.context import Backend
from core.plots.specs import Spec, is_animated

_KEPT = 64
_KEPT_SECONDS = 300


class _Drawing(NamedTuple):
    task: asyncio.Task[bytes]
    asker: int


class Pictures:
    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._drawings: TTLCache[int, _Drawing] = TTLCache(_KEPT, _KEPT_SECONDS)

    async def of(self, spec: Spec) -> bytes:
        key = int.from_bytes(blake2b(repr(spec).encode()).digest())  # a spec can be far larger
        drawing = self._drawings.get(key) or self._start(key, spec, current_asker())
        if not drawing.task.done() and drawing.asker not in (current_asker(), key):
            # It may be far back among its asker's work, so the rest share one with its own turn.
            drawing = self._start(key, spec, key)
        try:
            return await asyncio.shield(drawing.task)
        except Exception:
            self._drawings.pop(key, None)
            raise

    def _start(self, key: int, spec: Spec, asker: int) -> _Drawing:
        with on_behalf_of(asker):
            task = asyncio.create_task(self._backend.compute(draw, spec, slow=is_animated(spec)))
        drawing = self._drawings[key] = _Drawing(task, asker)
        return drawing
