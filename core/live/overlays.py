"""What is kept about a host's overlay."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from core.live.links import Hotkey

REPEAT_SECONDS = 2


@dataclass(frozen=True)
class Look:
    """bot/web/static/graphic.css draws each of these."""

    layout: Literal["bar", "card", "versus"] = "card"
    theme: Literal["dark", "light"] = "dark"
    accent: Literal["sky", "mint", "gold", "orange", "rose", "violet"] = "sky"
    size: Literal["small", "medium", "large"] = "medium"
    place: Literal["top-left", "top", "top-right", "bottom-left", "bottom", "bottom-right"] = (
        "top-left"
    )
    language: str = ""  # by default, the card's


@dataclass(frozen=True)
class Overlay:
    id: int
    host_id: int
    look: Look
    pressed: Mapping[str, float]  # the Unix time at which each hotkey last counted
    seed: str = field(repr=False)
    panel_digest: str = field(repr=False)

    def repeats(self, key: Hotkey, now: float) -> bool:
        return key in self.pressed and abs(now - self.pressed[key]) < REPEAT_SECONDS

    def after(self, key: Hotkey, now: float) -> dict[str, float]:
        """After an undo, the same result again is a correction and no repeat."""
        return {**({} if key is Hotkey.UNDO else self.pressed), key.value: now}
