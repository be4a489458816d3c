"""/help: every command, with examples to copy."""

from typing import Literal

from commands.kit.command import Topic, command
from commands.kit.context import Context
from commands.kit.language import N_
from commands.kit.manual import ManualEntry
from commands.kit.reply import Button, Code, Line, Reply, Section, action
from commands.kit.wording.phrases import listed

_TopicName = Literal["estimates", "live", "logging", "correcting", "organising", "privacy"]


@command(
    "help",
    N_("List the commands, with examples"),
    topic=None,
    describe={"topic": N_("Which commands to explain")},
    examples=[],
    private_by_default=True,
)
async def help_(ctx: Context, topic: _TopicName | None = None) -> Reply:
    return _page(ctx, Topic[topic.upper()] if topic else None)


@action("help")
async def turn_to(ctx: Context, topic: str | None) -> Reply:
    return _page(ctx, Topic[topic.upper()] if topic else None)


def _page(ctx: Context, topic: Topic | None) -> Reply:
    _ = ctx.language
    buttons = [Button(_(each.value), turn_to.call(each.name.lower())) for each in Topic]
    data = {
        "commands": [
            {"name": each.name, "summary": _(each.summary), "examples": _examples(ctx, each)}
            for each in ctx.manual
            if topic in (None, each.topic)
        ]
    }
    notes = [
        _(
            "{record} takes a saved record's name, or 28-0, 28-3-2, 28W 3L or WWLW. "
            "Leave it out for your default record.",
            record=ctx.syntax.option("record"),
        )
    ]
    if topic:
        sections = [_explained(ctx, each) for each in _about(ctx, topic)]
        return Reply(_(topic.value), sections=sections, notes=notes, buttons=buttons, data=data)
    notes.append(_("Choose a {topic} for more examples.", topic=ctx.syntax.option("topic")))
    return Reply(
        headline=_("Shoritsu says how good a record really is"),
        lines=[_("28–0 does not mean 100%, and 3–1 is not 199–99. Copy an example to try it.")],
        sections=[_in_brief(ctx, each) for each in Topic],
        notes=notes,
        buttons=buttons,
        data=data,
    )


def _about(ctx: Context, topic: Topic) -> list[ManualEntry]:
    return [each for each in ctx.manual if each.topic is topic]


def _in_brief(ctx: Context, topic: Topic) -> Section:
    _, commands = ctx.language, _about(ctx, topic)
    names = listed(_, (ctx.syntax.command(each.name) for each in commands))
    return Section(_(topic.value), [names, Code(_examples(ctx, commands[0])[0])])


def _explained(ctx: Context, which: ManualEntry) -> Section:
    lines: list[Line] = [ctx.language(which.summary), *map(Code, _examples(ctx, which))]
    return Section(ctx.syntax.command(which.name), lines)


def _examples(ctx: Context, which: ManualEntry) -> list[str]:
    choices = {option.name for option in which.options if option.choices}

    def localised(name: str, value: object) -> object:
        return ctx.language(value) if isinstance(value, str) and name not in choices else value

    return [
        ctx.syntax.example(
            which.name, **{name: localised(name, value) for name, value in example.items()}
        )
        for example in which.examples
    ]
