"""How much of a phone's screen a reply's text takes, before any details are opened."""

import asyncio
import math
from dataclasses import replace
from unicodedata import east_asian_width

from bot.terminal.context import local_context
from bot.terminal.output import reply_text
from commands.kit import language_for

_LINE = 44


def lines_on_a_phone(command, language, **options):
    ctx = local_context(language_for(language))
    reply = asyncio.run(command.run(ctx, **options))
    return wrapped_lines(reply_text(ctx.language, replace(reply, details=())))


def wrapped_lines(text):
    lines = text.splitlines()
    widths = (sum(1 + (east_asian_width(one) in "WF") for one in line) for line in lines)
    return sum(math.ceil(width / _LINE) for width in widths)
