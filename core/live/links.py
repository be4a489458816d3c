"""The secrets in a host's links.

They are worked out from a stored seed and the bot's token, so the host can be shown them again,
and the database alone gives nobody a link. Each gives those of less power, and no more.
"""

import hashlib
import hmac
from base64 import urlsafe_b64encode
from dataclasses import dataclass, field
from enum import StrEnum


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
