"""Folds a reply's details behind one button, and unfolds them privately for whoever presses it.

The button holds what gives the reply again, where that is short and needs no saved data. Otherwise
the details are stored, since the presser may not be allowed to read what they came from.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from pydantic import TypeAdapter

from bot.chat.context import OnceBackend
from bot.chat.layout import fits_a_button
from commands.kit import Context
from commands.kit.reply import Button, Call, Line, Reply, Section
from commands.registry import command_named, run_call
from core.store.transaction import Store
from core.store.waiting import details_digest

UNFOLD = "details"

_ROW_LENGTH = 5
_Details = tuple[str, Sequence[Line | Section]]  # under the reply's headline
_AS_JSON: TypeAdapter[_Details] = TypeAdapter(_Details)


def command_call(name: str, options: Mapping[str, object]) -> Call | None:
    """A slash command as a button would hold it, if its options are plain JSON."""
    defaults = {option.name: option.default for option in command_named(name).options}
    given = {key: value for key, value in options.items() if value != defaults[key]}
    plain = all(type(value) in (str, int, float, bool) for value in given.values())
    return Call(f"/{name}", (given,)) if plain else None


class Folded:
    def __init__(self, ctx: Context, reply: Reply, again: Call | None) -> None:
        """`again` gives the same reply to anyone."""
        self.reply, self._text = reply, None
        if not reply.details:
            return
        again = reply.replay or again
        call = again and Call(UNFOLD, (again.action, *again.arguments), again.language)
        if not (call and fits_a_button(call)):
            self._text = _AS_JSON.dump_json((reply.headline, reply.details)).decode()
            call = Call(UNFOLD, (None, details_digest(ctx.caller, self._text)))
        _ = reply.language or ctx.language
        row = _row_with_room(reply.buttons)
        buttons = [*reply.buttons, Button(_("Details"), call, row=row)]
        self.reply = replace(reply, details=(), buttons=buttons)

    @property
    def needs_storing(self) -> bool:
        return self._text is not None

    def store_in(self, backend: OnceBackend, store: Store) -> None:
        backend.tell_sources(store)
        store.button_states.keep_details(self._text or "")


async def unfold(ctx: Context, held: Sequence[Any]) -> Reply:
    source, *arguments = held
    if source is None:
        stored = await ctx.read(lambda store: store.button_states.recall(arguments[0]))
        headline, details = _AS_JSON.validate_python(stored)
        reply = Reply(headline, details=details, label=ctx.label)
    elif source.startswith("/"):
        reply = await command_named(source[1:]).run(ctx, **arguments[0])
    else:
        reply = await run_call(ctx, Call(source, tuple(arguments)))
    return reply.unfolded()


def _row_with_room(buttons: Sequence[Button]) -> int | None:
    rows = [button.row for button in buttons if button.row is not None]
    return None if not rows else max(rows) + (rows.count(max(rows)) == _ROW_LENGTH)
