"""/help: every command, with examples to copy."""

from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from commands.kit import N_, Command, Context, Language, Topic, command
from commands.kit.reply import Address, Button, Code, Line, Reply, Section, action
from commands.registry import all_commands
from commands.wording.phrases import listed
from core.limits import CARD_DAYS, GRACE_DAYS, SHARE_DAYS

_TopicName = Literal["estimates", "live", "club", "logging", "correcting", "organising", "privacy"]


@command(
    "help",
    N_("List the commands, with examples"),
    topic=None,
    describe={"topic": N_("Which commands to explain")},
    examples=[],
    private_by_default=True,
)
async def help_(ctx: Context, topic: _TopicName | None = None) -> Reply:
    return await turn_to.run(ctx, topic)


@action("help")
async def turn_to(ctx: Context, topic_name: str | None) -> Reply:
    _ = ctx.language
    topic = Topic[topic_name.upper()] if topic_name else None
    buttons = [Button(_(each.value), turn_to.call(each.name.lower())) for each in Topic]
    data = {
        "commands": [
            {
                "name": each.name,
                "summary": _(each.summary),
                "examples": _examples(_, each, ctx.syntax.to_paste),
            }
            for each in all_commands()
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
    policy = [Address(_("Privacy policy"), ctx.privacy_url)] if ctx.privacy_url else []
    if topic:
        sections = [_explained(ctx, each) for each in _about(topic)]
        lines = [*_what_is_kept(_), *policy] if topic is Topic.PRIVACY else []
        reply = Reply(
            _(topic.value), lines, sections=sections, notes=notes, buttons=buttons, data=data
        )
        return _with_pastable(ctx, reply, _about(topic))
    jobs = [
        (_("Ask about a record"), "rate", {"record": "28-0"}),
        (_("Log my games"), "log", {}),
        (_("Run a broadcast"), "live start", {}),
        (_("Run a club"), "match", {"opponent": "@ben", "result": "win"}),
        (_("Study"), "learn", {}),
    ]
    return Reply(
        headline=_("Shoritsu says how good a record really is"),
        lines=[
            _("28–0 does not mean 100%, and 3–1 is not 199–99. What did you come to do?"),
            *policy,
        ],
        sections=[
            Section(job, [Code(ctx.syntax.example(name, **options))]) for job, name, options in jobs
        ],
        notes=[
            _("More examples: {example}", example=ctx.syntax.example("help", topic="estimates")),
            *_how_to_enter(ctx),
        ],
        details=[*(_in_brief(ctx, each) for each in Topic), *notes],
        buttons=buttons,
        data=data,
    )


def _what_is_kept(_: Language) -> list[Line]:
    return [
        _("I store the games that you save, your settings, your questions and your guesses."),
        _("Only you can read a record, until you share it. I can't read your messages."),
        _(
            "A server's members can see your matches in its leagues. Erasing your data makes you "
            "anonymous there, and changes nobody's results."
        ),
        _(
            "A share ends after {share} days unused, and a live card is erased after {card}. "
            "A server's data is erased {grace} days after I am removed from it.",
            share=SHARE_DAYS,
            card=CARD_DAYS,
            grace=GRACE_DAYS,
        ),
    ]


def _how_to_enter(ctx: Context) -> list[str]:
    """Only where the names that are shown are not those that can be pasted."""
    _ = ctx.language
    if ctx.syntax.example("help") == ctx.syntax.to_paste("help"):
        return []
    return [_("Type / and pick the command. Discord takes only its English name when pasted.")]


def _with_pastable(ctx: Context, reply: Reply, commands: list[Command]) -> Reply:
    _ = ctx.language
    if not (hint := _how_to_enter(ctx)):
        return reply
    lines = [Code(one) for each in commands for one in _examples(_, each, ctx.syntax.to_paste)]
    return replace(reply, notes=[*reply.notes, *hint], details=[Section(_("To paste"), lines)])


def _about(topic: Topic) -> list[Command]:
    return [each for each in all_commands() if each.topic is topic]


def _in_brief(ctx: Context, topic: Topic) -> Section:
    _ = ctx.language
    commands = _about(topic)
    names = listed(_, (ctx.syntax.command(each.name) for each in commands))
    return Section(_(topic.value), [names, Code(_examples(_, commands[0], ctx.syntax.example)[0])])


def _explained(ctx: Context, which: Command) -> Section:
    _ = ctx.language
    lines: list[Line] = [_(which.summary), *map(Code, _examples(_, which, ctx.syntax.example))]
    return Section(ctx.syntax.command(which.name), lines)


def _examples(_: Language, which: Command, spell: Callable[..., str]) -> list[str]:
    choices = {option.name for option in which.options if option.choices}

    def localised(name: str, value: object) -> object:
        return _(value) if isinstance(value, str) and name not in choices else value

    return [
        spell(which.name, **{name: localised(name, value) for name, value in example.items()})
        for example in which.examples
    ]
