"""Reads a command line: the shared flags, then the command, then its options."""

import argparse
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple, NoReturn

from discord import AppCommandOptionType

from bot.terminal.admin import ADMIN_COMMANDS
from bot.terminal.values import read_value
from commands.kit import Command, Context, Language, language_for
from commands.kit.language import LANGUAGE_CODES
from commands.registry import COMMAND_NAMES, all_commands, command_named
from commands.wording.phrases import listed, quoted
from core.errors import ShoritsuError, Verbatim


class SharedFlags(NamedTuple):
    language: Language
    as_json: bool
    out: Path | None
    yes: bool
    rest: list[str]


class _Parser(argparse.ArgumentParser):
    """Raises instead of exiting, and has the flags that every command takes."""

    def __init__(self, _: Language, prog: str = "shoritsu", description: str | None = None) -> None:
        super().__init__(
            prog,
            description=description,
            formatter_class=argparse.RawDescriptionHelpFormatter,
            add_help=False,
            allow_abbrev=False,
        )
        self._language = _
        shared = self.add_argument_group(_("for every command"))
        shared.add_argument("--json", action="store_true", help=_("Print unrounded figures"))
        shared.add_argument(
            "--out", type=Path, metavar="PATH", help=_("Where to save the picture or file")
        )
        shared.add_argument(
            "--yes", "-y", action="store_true", help=_("Confirm an import or a deletion")
        )
        shared.add_argument(
            "--lang", type=str.lower, choices=LANGUAGE_CODES, help=_("The language of the reply")
        )

    def with_help(self) -> "_Parser":
        _ = self._language
        self.add_argument("-h", "--help", action="help", help=_("Show this help"))
        return self

    def error(self, message: str) -> NoReturn:
        raise ShoritsuError(
            "I can't read that command line ({reason}).",
            "For its options, see {command} --help",
            reason=Verbatim(message),
            command=Verbatim(self.prog),
        )


def read_shared_flags(words: Sequence[str]) -> SharedFlags:
    flags, rest = _Parser(language_for("en")).parse_known_args(words)
    return SharedFlags(language_for(flags.lang or "en"), flags.json, flags.out, flags.yes, rest)


def read_admin_arguments(flags: SharedFlags) -> list[object]:
    _ = flags.language
    name, *words = flags.rest
    command = ADMIN_COMMANDS[name]
    parser = _Parser(_, f"shoritsu {name}", _(command.summary)).with_help()
    if command.argument is None:
        parser.parse_args(words)
        return []
    count = None if command.argument_required else "?"
    parser.add_argument(
        "value", nargs=count, metavar=command.argument, help=_(command.argument_help)
    )
    value = parser.parse_args(words).value or (str(flags.out) if flags.out else "")
    return [value, flags.yes] if command.asks_first else [value]


def read_command(ctx: Context, words: list[str]) -> tuple[Command, dict[str, object]]:
    _ = ctx.language
    for name in map(str.split, COMMAND_NAMES):
        if [word.lower() for word in words[: len(name)]] == name:
            command = command_named(" ".join(name))
            return command, _read_options(ctx, command, words[len(name) :])

    overview = _overview(ctx)
    overview.parse_known_args(words or ["--help"])
    raise ShoritsuError(
        "There is no command {name}.",
        "Choose one of: {choices}",
        name=" ".join(words[:2]),
        choices=Verbatim(listed(_, [*ADMIN_COMMANDS, *COMMAND_NAMES])),
    )


def _overview(ctx: Context) -> _Parser:
    _ = ctx.language
    summaries = {name: _(command.summary) for name, command in ADMIN_COMMANDS.items()}
    summaries |= {command.name: _(command.summary) for command in all_commands()}
    table = "\n".join(f"  {name:<17}{summary}" for name, summary in summaries.items())
    heading = _("Shoritsu says how good a record really is")
    parser = _Parser(_, "shoritsu COMMAND", f"{heading}\n\n{table}").with_help()
    parser.add_argument(
        "--version", action="version", version=version("shoritsu"), help=_("Show the version")
    )
    return parser


def _read_options(ctx: Context, command: Command, words: list[str]) -> dict[str, object]:
    _ = ctx.language
    parser = _parser_for(ctx, command)
    given = vars(parser.parse_intermixed_args(words))
    by_position = dict(zip(command.leading_options, given.get("leading", []), strict=False))
    if surplus := given.get("leading", [])[len(by_position) :]:
        parser.error(_("{text} is left over", text=quoted(_, " ".join(surplus))))

    values: dict[str, object] = {}
    for option in command.options:
        flag, value = ctx.syntax.option(option.name), given[option.name]
        if option.name in by_position:
            if value is not None:
                parser.error(_("{option} is given twice", option=flag))
            value = by_position[option.name]
        if value is not None:
            values[option.name] = value if value is True else read_value(ctx, option, value)
        elif option.required:
            parser.error(_("{option} is missing", option=flag))
    values.pop("private", None)  # a terminal has one reader
    return values


def _parser_for(ctx: Context, command: Command) -> _Parser:
    _ = ctx.language
    parser = _Parser(_, ctx.syntax.command(command.name), _(command.summary)).with_help()
    if command.leading_options:
        parser.add_argument(
            "leading",
            nargs="*",
            metavar=" ".join(command.leading_options).upper(),
            help=_("These also go by position, in this order"),
        )
    for option in command.options:
        flag = ctx.syntax.option(option.name)
        description = _(option.description).replace("%", "%%")
        if option.type is AppCommandOptionType.boolean:
            parser.add_argument(flag, action="store_const", const=True, help=description)
        else:
            parser.add_argument(flag, help=description)
    return parser
