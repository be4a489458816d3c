"""Builds a command's `Context` for a web request."""

import re
from dataclasses import dataclass

from aiohttp import web

from commands.kit import Backend, Context, Language, language_for
from commands.wording.phrases import quoted
from core.models import NOBODY, Caller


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
