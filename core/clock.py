"""A user's time zone, and the hour at which their day turns."""

import re
import time
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from core.errors import ShoritsuError
from core.parsing.text import fold

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_OFFSET = re.compile(r"(?:utc|gmt)? ?([-+−])(0?\d|1[0-4])(?::?([0-5]\d))?")
_NICKNAMES = {
    "UTC": "utc gmt z",
    "Asia/Tokyo": "jst japan 日本 日本時間 東京",
    "Asia/Seoul": "kst",
    "Europe/Paris": "cet cest",
    "America/New_York": "et est edt",
    "America/Chicago": "ct",
    "America/Denver": "mt mst mdt",
    "America/Los_Angeles": "pt pst pdt",
}


def unix_now() -> int:
    return int(time.time())


@dataclass(frozen=True)
class Clock:
    zone: str = "UTC"  # as `parse_zone` returns it
    day_starts: int = 0  # an hour. Games before it belong to the evening before

    def local(self, instant: int) -> datetime:
        # Windows refuses `fromtimestamp` before 1970, and some leagues are older.
        return (_EPOCH + timedelta(seconds=instant)).astimezone(_rules(self.zone))

    def now(self) -> datetime:
        return self.local(unix_now())

    def today(self) -> date:
        return self.day_of(self.now())

    def day_of(self, played: date) -> date:
        if not isinstance(played, datetime):
            return played
        local = played.astimezone(_rules(self.zone)) if played.tzinfo else played
        return (local - timedelta(hours=self.day_starts)).date()

    def instant(self, played: date) -> int:
        """The Unix time of a moment, or of the start of a day."""
        rules = _rules(self.zone)
        if not isinstance(played, datetime):
            played = datetime(played.year, played.month, played.day, self.day_starts, tzinfo=rules)
        return int((played if played.tzinfo else played.replace(tzinfo=rules)).timestamp())


def parse_zone(typed: str) -> str:
    """Read `Asia/Tokyo`, `tokyo`, `JST` or `UTC+9`. The first call reads the disk."""
    text = fold(typed)
    if offset := _OFFSET.fullmatch(text):
        sign, hours, minutes = offset.groups("00")
        return f"UTC{sign.replace('−', '-')}{int(hours):02}:{minutes}"
    if zone := _zones_by_key().get(text.replace(" ", "_")):
        return zone
    raise ShoritsuError(
        "I don't know the time zone {text}.",
        "Give a large city, as in Tokyo or Europe/London, or an offset, as in UTC+9.",
        text=typed,
    )


def zones_like(typed: str) -> list[str]:
    wanted = fold(typed).replace(" ", "_")
    if not wanted:
        return list(_NICKNAMES)
    keys = sorted((key for key in _zones_by_key() if wanted in key), key=lambda k: k != wanted)
    return list(dict.fromkeys(_zones_by_key()[key] for key in keys))


@cache
def _zones_by_key() -> dict[str, str]:
    # Etc/GMT+9 is nine hours behind, which nobody expects.
    zones = sorted(zone for zone in available_timezones() if "/" in zone and "Etc/" not in zone)
    return (
        {zone.rpartition("/")[2].lower(): zone for zone in reversed(zones)}
        | {zone.lower(): zone for zone in zones}
        | {name: zone for zone, names in _NICKNAMES.items() for name in names.split()}
    )


@cache
def _rules(zone: str) -> tzinfo:
    if offset := _OFFSET.fullmatch(zone.lower()):
        span = timedelta(hours=int(offset[2]), minutes=int(offset[3]))
        return timezone(span if offset[1] == "+" else -span)
    return ZoneInfo(zone)
