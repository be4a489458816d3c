"""Settings, from the environment or a `.env` file. `.env.example` documents them."""

import os
import re
from typing import Annotated, Literal

from platformdirs import user_data_path
from pydantic import (
    AfterValidator,
    AnyHttpUrl,
    BeforeValidator,
    Field,
    SecretStr,
    ValidationError,
    ValidationInfo,
    field_validator,
)
from pydantic_settings import BaseSettings, DotEnvSettingsSource, NoDecode, SettingsConfigDict

from core.errors import ShoritsuError, Verbatim
from core.limits import USUAL_BYTES_PER_OWNER
from core.parsing.text import fold

LogLevel = Annotated[Literal["DEBUG", "INFO", "WARNING", "ERROR"], BeforeValidator(str.upper)]

_PREFIX = "SHORITSU_"
_MOST_SHARDS = 4_096
LONGEST_WEB_URL = 120  # five links must fit in one of Discord's fields
USUAL_WEB_PORT = 8280


def _takes_a_path(url: AnyHttpUrl) -> AnyHttpUrl:
    if re.search("[?#@]", str(url)):
        raise ValueError("it must have no user, and nothing after its path")
    return url


_SiteUrl = Annotated[AnyHttpUrl, AfterValidator(_takes_a_path)]


def _default_database_url() -> str:
    return f"sqlite:///{user_data_path('shoritsu', appauthor=False) / 'shoritsu.db'}"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=_PREFIX,
        env_file=".env",
        env_file_encoding="utf-8-sig",  # Notepad may add a byte order mark
        env_ignore_empty=True,
        extra="ignore",
        str_strip_whitespace=True,
    )

    token: SecretStr | None = Field(default=None, validation_alias="DISCORD_TOKEN")
    database_url: str = Field(default_factory=_default_database_url, repr=False)
    megabytes_per_owner: int = Field(default=USUAL_BYTES_PER_OWNER // 10**6, ge=1)
    workers: int = Field(default=2, ge=1, le=32)
    log_level: LogLevel = "INFO"
    shard_count: int | None = Field(default=None, ge=1, le=_MOST_SHARDS)
    shard_ids: Annotated[list[int] | None, NoDecode] = None
    web_port: int | None = Field(default=None, ge=1, le=65_535)
    web_host: str = "127.0.0.1"
    web_url: AnyHttpUrl | None = None
    linking: bool = True
    contact: str | None = Field(default=None, pattern="^[ -~]+$", max_length=200)  # for a header
    lichess_url: _SiteUrl = AnyHttpUrl("https://lichess.org")
    lishogi_url: _SiteUrl = AnyHttpUrl("https://lishogi.org")
    chesscom_url: _SiteUrl = AnyHttpUrl("https://api.chess.com")
    lichess_token: SecretStr | None = None

    @property
    def bytes_per_owner(self) -> int:
        return self.megabytes_per_owner * 10**6

    @property
    def web_address(self) -> str:
        """What links start with."""
        if self.web_url:
            return str(self.web_url).rstrip("/")
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self.web_host, self.web_host)
        return f"http://{f'[{host}]' if ':' in host else host}:{self.web_port or USUAL_WEB_PORT}"

    @field_validator("web_url")
    @classmethod
    def _can_start_a_link(cls, url: AnyHttpUrl | None) -> AnyHttpUrl | None:
        if url and (re.search("[?#@`]", str(url)) or len(str(url)) > LONGEST_WEB_URL):
            raise ValueError("it must be a short address, with nothing after its path")
        return url

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _read_ranges(cls, typed: str | None, fields: ValidationInfo) -> list[int] | None:
        """Reads `0,2` or `0-3`."""
        if typed is None:
            return None
        ids: set[int] = set()
        for part in re.split("[,;、 ]+", fold(typed).strip("[], ")):
            first, _, last = part.partition("-")
            if not int(first) <= int(last or first) < (fields.data.get("shard_count") or 0):
                raise ValueError("a shard id must be below the shard count")
            ids.update(range(int(first), int(last or first) + 1))
        return sorted(ids)


def unknown_settings() -> list[str]:
    """Those that look like Shoritsu's, and are ignored."""
    names = {name.upper() for name in (*os.environ, *DotEnvSettingsSource(Settings).env_vars)}
    known = {f"{_PREFIX}{name.upper()}" for name in Settings.model_fields if name != "token"}
    return sorted(name for name in names - known if name.startswith(_PREFIX))


def load_settings() -> Settings:
    try:
        return Settings()
    except UnicodeDecodeError:
        raise ShoritsuError("The .env file is not in UTF-8.", "Save it again as UTF-8.") from None
    except ValidationError as error:
        fault = error.errors()[0]
        name = f"{_PREFIX}{fault['loc'][0]}".upper()
        raise ShoritsuError(
            "The setting {name} can't be {value}.",
            "See .env.example for the values that it takes.",
            name=Verbatim(name),
            value=Verbatim(repr(fault["input"])),
        ) from None
