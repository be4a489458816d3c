"""Buttons that any reply may have: to confirm a step, and to turn its pages."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from zlib import crc32

from commands.kit.context import Context
from commands.kit.reply import Button, Call, Reply, action


@action("cancel")
async def cancel(ctx: Context) -> Reply:
    _ = ctx.language
    return Reply(_("Cancelled. Nothing changed"))


def confirm_or_cancel(ctx: Context, label: str, call: Call) -> list[Button]:
    _ = ctx.language
    return [Button(label, call, "danger", confirms=True), Button(_("Cancel"), cancel.call())]


def changed_since(ctx: Context, question: Reply) -> Reply:
    """A confirmation applies only to what it described. If that has changed, it is asked afresh."""
    _ = ctx.language
    warning = _("Nothing was done, as this has changed since I asked. Check it, and confirm again.")
    return replace(question, lines=[warning, *question.lines])


def stamp(*described: object) -> int:
    """Rides in a confirming button, to tell whether what it described is still so."""
    return crc32(repr(described).encode())


@dataclass(frozen=True)
class Paging:
    asked: int  # from 1. A list may have shrunk since its button was made
    items: int
    size: int

    @property
    def count(self) -> int:
        return max(math.ceil(self.items / self.size), 1)

    @property
    def number(self) -> int:
        return min(self.asked, self.count)

    @property
    def span(self) -> slice:
        return slice((self.number - 1) * self.size, min(self.number * self.size, self.items))

    def notes(self, ctx: Context) -> list[str]:
        _ = ctx.language
        if self.count == 1:
            return []
        return [
            _(
                "Page {number:,} of {count:,}. {page} goes straight to another.",
                number=self.number,
                count=self.count,
                page=ctx.syntax.option("page"),
            )
        ]

    def buttons(self, call: Callable[[int], Call], back: str, onward: str) -> list[Button]:
        steps = {back: self.number - 1, onward: self.number + 1}
        return [Button(label, call(to)) for label, to in steps.items() if 1 <= to <= self.count]

    @property
    def data(self) -> dict[str, object]:
        return {"page": self.number, "pages": self.count}
