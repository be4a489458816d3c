"""Reads a web request: its language, its form, and whether a person meant to send it.

A link's secret is the lock. The checks on a request's origin are for a secret that was pasted
somewhere, and for software that fetches whatever it sees.
"""

import re
from dataclasses import dataclass
from typing import Annotated, Any, Literal, TypeVar, cast

import orjson
from aiohttp import web
from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, TypeAdapter, ValidationError
from yarl import URL

from commands.kit import Backend, Context, Language, language_for
from commands.kit.language import LANGUAGE_CODES
from commands.wording.phrases import quoted
from core.errors import ShoritsuError, Verbatim
from core.limits import MAX_NAME_LENGTH, MAX_SERIES
from core.live.links import Look, Site
from core.models import NOBODY, Caller
from core.parsing.text import fold, tidy

T = TypeVar("T")

# What OBS and browsers give as the origin of a local file.
LOCAL_FILES = "http://absolute", "file://", "null"

_AHEAD_OF_TIME = "Sec-Purpose", "Purpose", "X-Purpose", "X-Moz"
# Bitfocus Companion goes by its HTTP library, whose name has an address in it as a crawler's does.
_COMPANION = "got (https://github.com/sindresorhus/got)"
# Not every "bot": Streamer.bot and Firebot are hotkey tools.
_PREVIEWER = re.compile(
    r"https?://|preview|crawl|spider|embedly|iframely|facebookexternalhit|whatsapp|mastodon|"
    r"cardyb|misskey|summaly|mattermost|synapse|"
    r"(discord|slack|twitter|telegram|linkedin|google|bing|apple|face|reddit)bot",
    re.IGNORECASE,
)
_BROWSER = re.compile(r"AppleWebKit/|Gecko/")

_Blank = BeforeValidator(lambda typed: tidy(typed) or None if isinstance(typed, str) else typed)
_Digits = BeforeValidator(lambda typed: fold(typed) or None if isinstance(typed, str) else typed)
_Name = Annotated[Annotated[str, Field(max_length=MAX_NAME_LENGTH)] | None, _Blank]


@dataclass(frozen=True)
class PlainSyntax:
    """A link's holder may use Discord or the terminal, so a hint is spelled for neither."""

    language: Language

    def command(self, name: str) -> str:
        return quoted(self.language, name)

    def option(self, name: str) -> str:
        return quoted(self.language, self.language.name(name))

    def example(self, name: str, /, **options: object) -> str:
        return self.to_paste(name, **options)

    def to_paste(self, name: str, /, **options: object) -> str:
        return " ".join([name, *(f"{key}:{value}" for key, value in options.items())])


def web_context(request: web.Request, backend: Backend, code: str | None = None) -> Context:
    preferred = re.split("[,;]", request.headers.get("Accept-Language", ""))[0]
    language = language_for(code or preferred.strip().lower())
    caller = Caller(NOBODY.user_id, likely_zone=language.likely_zone)
    return Context(language, caller, backend, PlainSyntax(language))


def is_deliberate(request: web.Request) -> bool:
    """Whether a GET is from a hotkey tool, or was opened by hand in a browser's address bar."""
    headers = request.headers
    agent = headers.get("User-Agent", "").removeprefix(_COMPANION)
    if _PREVIEWER.search(agent) or any(name in headers for name in _AHEAD_OF_TIME):
        return False
    if "Origin" in headers or "Referer" in headers:
        return False
    if "Sec-Fetch-Site" in headers:
        return headers["Sec-Fetch-Site"] == "none"
    # Over plain HTTP to another machine, a browser does not say who sent it. Hotkey tools may
    # borrow its name, but not the other headers that it always sends.
    return not (_BROWSER.search(agent) and "Accept-Language" in headers and "Accept" in headers)


def is_from_our_page(request: web.Request, site: Site, also: tuple[str, ...] = ()) -> bool:
    """A browser names the page behind every POST and WebSocket, so no name means no page."""
    origin = request.headers.get("Origin")
    ours = str(URL(site.address).origin()), f"http://{request.host}", f"https://{request.host}"
    return origin is None or origin in (*ours, *also)


class PressForm(BaseModel):
    button: Literal["win", "loss", "draw", "undo", "lock", "unlock", "end"]
    card: int
    version: int
    receipt: Annotated[str, Field(pattern="^[0-9-]{1,50}$")] | None = None


class NoteForm(BaseModel):
    card: int
    version: int | None = None
    name: str
    value: Annotated[str, AfterValidator(tidy)]


class StartForm(BaseModel):
    name: _Name = None
    record: _Name = None
    opponent: _Name = None
    first_to: Annotated[Annotated[int, Field(ge=1, le=MAX_SERIES)] | None, _Digits] = None


_READERS: dict[type, TypeAdapter[Any]] = {
    form: TypeAdapter(form) for form in (PressForm, NoteForm, StartForm, Look)
}


def read_form(form: type[T], body: bytes) -> T:
    try:
        return cast(T, _READERS[form].validate_json(body))
    except ValidationError as error:
        raise _unreadable(".".join(map(str, error.errors()[0]["loc"][:1])) or "JSON") from None


def read_look(body: bytes) -> dict[str, str]:
    """Only the choices that it names, so that one change never takes another back."""
    look = read_form(Look, body)
    if look.language not in ("", *LANGUAGE_CODES):
        raise _unreadable("language")
    named = orjson.loads(body)
    return {name: value for name, value in vars(look).items() if name in named}


def _unreadable(field: str) -> ShoritsuError:
    if field == "first_to":
        return ShoritsuError(
            "The wins that take a series must be a whole number from 1 to {limit:,}.",
            "Give 4 for a best of seven, or leave it blank.",
            limit=MAX_SERIES,
        )
    return ShoritsuError(
        "I can't use what was given for {field}, so nothing was changed.",
        "A name may have up to {name_limit} characters.",
        field=Verbatim(field),
        name_limit=MAX_NAME_LENGTH,
    )
