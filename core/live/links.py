"""A host's links, and the overlay that they open.

Their secrets are worked out from a stored seed and the bot's token, so the host can be shown them
again, and the database alone gives nobody a link. Each gives those of less power, and no more.
"""

import hashlib
import hmac
from base64 import urlsafe_b64encode
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

from core.limits import REPEAT_SECONDS


class Power(StrEnum):
    """From the most to the least. Each is also the first part of its links' path."""

    PANEL = "panel"
    HOTKEYS = "hotkeys"
    VIEW = "view"


class Hotkey(StrEnum):
    WIN = "win"
    LOSS = "loss"
    DRAW = "draw"
    UNDO = "undo"
    LOCK = "lock"


@dataclass(frozen=True)
class Site:
    """Where the web server is reached."""

    address: str
    key: bytes = field(default=b"", repr=False)  # the terminal has none: its user owns the data


@dataclass(frozen=True)
class Secret:
    power: Power
    text: str = field(repr=False)

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.text.encode(errors="replace")).hexdigest()

    def with_those_below(self) -> list["Secret"]:
        chain, powers = [self], list(Power)
        for power in powers[powers.index(self.power) + 1 :]:
            chain.append(Secret(power, _derived(chain[-1].text.encode(), power)))
        return chain

    def url(self, site: Site) -> str:
        return f"{site.address}/{self.power}/{self.text}"

    def links(self, site: Site) -> dict[str, str]:
        """Every link that a panel's secret gives, by its key in JSON."""
        panel, hotkeys, view = (one.url(site) for one in self.with_those_below())
        pages = {"view": view, "state": f"{view}/state", "panel": panel}
        return pages | {key.value: f"{hotkeys}/{key}" for key in Hotkey}


def panel_secret(site: Site, seed: str) -> Secret:
    return Secret(Power.PANEL, _derived(site.key, seed))


def _derived(key: bytes, message: str) -> str:
    return urlsafe_b64encode(hmac.digest(key, message.encode(), "sha256")).decode().rstrip("=")


Layout = Literal["bar", "card", "versus", "graph", "title"]


@dataclass(frozen=True)
class Look:
    """bot/web/static/graphic.css draws each of these."""

    layout: Layout = "card"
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
    server_id: int | None  # whose tournament it may show
    look: Look
    pressed: Mapping[str, float]  # the Unix time at which each hotkey last counted
    seed: str = field(repr=False)
    panel_digest: str = field(repr=False)

    def repeats(self, key: Hotkey, now: float) -> bool:
        return key in self.pressed and abs(now - self.pressed[key]) < REPEAT_SECONDS

    def after(self, key: Hotkey, now: float) -> dict[str, float]:
        """After an undo, the same result again is a correction and no repeat."""
        return {**({} if key is Hotkey.UNDO else self.pressed), key.value: now}
