"""Lays out buttons and menus. Each holds its whole call as text, so it outlives restarts."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

import discord

from commands.kit.reply import Button, Call, Menu, Reply

_CALL = re.compile(r"(?P<action>[a-z_]+):(?P<arguments>\[.*\])(?P<language>[a-z]{2})?")
_LONGEST_CALL = 100


def view_for(reply: Reply) -> discord.ui.View | None:
    if not (reply.buttons or reply.menus):
        return None
    view = discord.ui.View(timeout=None)
    menus = (_select(menu, f"menu{number or ''}") for number, menu in enumerate(reply.menus))
    items = [*map(_button, reply.buttons), *menus]
    for item in sorted(items, key=lambda item: item.row is None):  # the rest fill in around them
        view.add_item(item)
    view.stop()  # so that discord.py does not track it: `buttons.py` answers every press
    return view


def call_in(text: str) -> Call | None:
    match = _CALL.fullmatch(text)
    if match is None:
        return None
    return Call(match["action"], tuple(json.loads(match["arguments"])), match["language"])


def fits_a_button(call: Call) -> bool:
    return len(as_text(call)) <= _LONGEST_CALL


def picked_in(interaction: discord.Interaction) -> str:
    """The call of the pressed button, the chosen option or the submitted form, as text."""
    data: Mapping[str, Any] = interaction.data or {}
    return str(data["values"][0] if data.get("values") else data["custom_id"])


def offered_by(message: discord.Message) -> Iterator[str | None]:
    rows = (row for row in message.components if isinstance(row, discord.ActionRow))
    for component in (child for row in rows for child in row.children):
        if isinstance(component, discord.SelectMenu):
            yield from (option.value for option in component.options)
        else:
            yield component.custom_id


def as_text(call: Call) -> str:
    return f"{call.action}:{json.dumps(call.arguments, separators=(',', ':'))}{call.language or ''}"


def _button(button: Button) -> discord.ui.Button[discord.ui.View]:
    return discord.ui.Button(
        label=button.label,
        style=discord.ButtonStyle[button.style],
        custom_id=as_text(button.call),
        row=button.row,
    )


def _select(menu: Menu, custom_id: str) -> discord.ui.Select[discord.ui.View]:
    options = [
        discord.SelectOption(
            label=choice.label, value=as_text(choice.call), default=choice.style == "primary"
        )
        for choice in menu.choices
    ]
    return discord.ui.Select(
        custom_id=custom_id, placeholder=menu.placeholder, options=options, row=menu.row
    )
