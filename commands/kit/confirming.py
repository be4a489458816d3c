"""Asks before a step that cannot be undone."""

from dataclasses import replace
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
