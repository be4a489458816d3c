"""Lays a form out as a modal, and reads its answers. It holds its call, as a button does."""

from collections.abc import Mapping
from typing import Any

import discord

from bot.chat.components import as_text
from commands.kit.reply import Form, Input
from core.errors import ShoritsuError

_LONGEST_LABEL, _LONGEST_HINT = 45, 100


def modal_for(title: str, form: Form) -> discord.ui.Modal:
    modal = discord.ui.Modal(title=_cut(title, _LONGEST_LABEL), custom_id=as_text(form.submit))
    for question in form.questions:
        label = discord.ui.Label[discord.ui.Modal](
            text=_cut(question.label, _LONGEST_LABEL),
            description=question.hint and _cut(question.hint, _LONGEST_HINT),
            component=_input(question),
        )
        modal.add_item(label)
    modal.stop()  # so that discord.py does not track it, which it does only in memory
    return modal


def answers_in(interaction: discord.Interaction) -> dict[str, str]:
    data: Mapping[str, Any] = interaction.data or {}
    inputs = (label["component"] for label in data.get("components", ()))
    return {one["custom_id"]: one.get("value") or "".join(one.get("values", ())) for one in inputs}


def too_slow_to_open() -> ShoritsuError:
    return ShoritsuError(
        "I was too slow for Discord to open the form.", "Nothing was changed. Please try again."
    )


def _input(question: Input) -> discord.ui.Item[discord.ui.Modal]:
    if not question.choices:
        return discord.ui.TextInput(
            custom_id=question.key,
            default=question.answer or None,
            required=question.required,
            max_length=max(question.longest, len(question.answer)),
        )
    options = [
        discord.SelectOption(
            label=_cut(label, _LONGEST_HINT), value=answer, default=answer == question.answer
        )
        for answer, label in question.choices.items()
    ]
    return discord.ui.Select(
        custom_id=question.key,
        options=options,
        required=question.required,
        min_values=int(question.required),
    )


def _cut(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"
