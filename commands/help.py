"""/help: every command, with examples to copy."""

from commands.kit.command import Command, command
from commands.kit.context import Context
from commands.kit.language import N_
from commands.kit.reply import Code, Reply, Section


@command("help", N_("List the commands, with examples"), examples=[], private_by_default=True)
async def help_(ctx: Context) -> Reply:
    _ = ctx.language
    return Reply(
        headline=_("Shoritsu says how good a record really is"),
        lines=[_("28–0 does not mean 100%, and 3–1 is not 199–99. Copy an example to try it.")],
        sections=[
            Section(
                ctx.syntax.command(each.name), [_(each.summary), *map(Code, _examples(ctx, each))]
            )
            for each in ctx.commands
        ],
        notes=[
            _(
                "{record} takes a saved record's name, or 28-0, 28-3-2, 28W 3L or WWLW. "
                "Leave it out for your own record, “main”.",
                record=ctx.syntax.option("record"),
            )
        ],
        data={
            "commands": [
                {"name": each.name, "summary": _(each.summary), "examples": _examples(ctx, each)}
                for each in ctx.commands
            ]
        },
    )


def _examples(ctx: Context, listed: Command) -> list[str]:
    def localised(value: object) -> object:
        return ctx.language(value) if isinstance(value, str) else value

    return [
        ctx.syntax.example(
            listed.name, **{name: localised(value) for name, value in example.items()}
        )
        for example in listed.examples
    ]
