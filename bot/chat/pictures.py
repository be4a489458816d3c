"""Draws pictures in the workers. Identical requests share one drawing."""

import asyncio
from hashlib import blake2b

from cachetools import TTLCache

from bot.workers import draw
from commands.kit.context import Backend
from core.plots.specs import Spec, is_animated

_KEPT = 64
_KEPT_SECONDS = 300


class Pictures:
    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._drawings: TTLCache[bytes, asyncio.Task[bytes]] = TTLCache(_KEPT, _KEPT_SECONDS)

    async def of(self, spec: Spec) -> bytes:
        key = blake2b(repr(spec).encode()).digest()  # a spec can be far larger than its digest
        drawing = self._drawings.get(key)
        if drawing is None:
            job = self._backend.compute(draw, spec, slow=is_animated(spec))
            drawing = self._drawings[key] = asyncio.create_task(job)
        try:
            return await asyncio.shield(drawing)
        except Exception:
            self._drawings.pop(key, None)
            raise
