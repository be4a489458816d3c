"""Lets a member be found by name in an option that has suggestions.

Discord offers no member picker there, and commands know a member only by their mention.
"""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

from bot.chat.mentions import Mentions
from commands.kit import Command, Context
from core.parsing.names import MENTION, name_key
from core.parsing.text import fold

_LAST_WORD = re.compile(r"[^=,、/|@ ]*$")
_TYPED_MEMBER = re.compile(r"(?<![<\w])[@＠]")


async def labelled(
    mentions: Mentions, ctx: Context, values: Sequence[str], typed: str
) -> list[tuple[str, str]]:
    """Each suggestion's label and value, less the members whose names don't fit what is typed."""
    labels = await mentions.named(values, ctx.caller.server_id)
    word = name_key(_LAST_WORD.findall(fold(typed))[0])
    return [
        (label, value)
        for label, value in zip(labels, values, strict=True)
        if word in name_key(label) or all(one in typed for one in MENTION.findall(value))
    ]


async def with_mentions(
    mentions: Mentions, ctx: Context, command: Command, options: Mapping[str, object]
) -> dict[str, object]:
    """`@name` becomes the one member whom that option would suggest by that name."""
    found = dict(options)
    for option, suggest in command.suggesters.items():
        if isinstance(typed := options.get(option), str) and _TYPED_MEMBER.search(typed):
            offered = "\n".join(await suggest(ctx, ""))
            members = list(dict.fromkeys(one[0] for one in MENTION.finditer(offered)))
            called = defaultdict(list)
            for name, member in zip(
                await mentions.named(members, ctx.caller.server_id), members, strict=True
            ):
                called[name.removeprefix("@").lower()].append(member)
            for name in sorted(called, key=len, reverse=True):
                spelling = re.compile(rf"[@＠]{re.escape(name)}(?!\w)", re.IGNORECASE)
                if len(called[name]) == 1 and not spelling.search(offered):
                    typed = spelling.sub(called[name][0], typed)
            found[option] = typed
    return found
