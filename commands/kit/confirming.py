"""Asks before a step that cannot be undone."""

from commands.kit.context import Context
from commands.kit.reply import Button, Call, Reply, action


@action("cancel")
async def cancel(ctx: Context) -> Reply:
    _ = ctx.language
    return Reply(_("Cancelled. Nothing changed"))


def confirm_or_cancel(ctx: Context, label: str, call: Call) -> list[Button]:
    _ = ctx.language
    return [Button(label, call, "danger", confirms=True), Button(_("Cancel"), cancel.call())]
