"""Reads a command line: the shared flags, then the command, then its options."""

import argparse
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple, NoReturn, Self

from discord import AppCommandOptionType
from discord.app_commands import Parameter

from bot.terminal.admin import ADMIN_COMMANDS
from commands.kit import Command, Context, Language, language_for
from commands.kit.language import LANGUAGE_CODES
from commands.registry import COMMAND_NAMES, all_commands, command_named
from commands.wording.numbers import plain
from commands.wording.phrases import listed, quoted
from core.errors import ShoritsuError, Verbatim, outside_server
from core.limits import MAX_FILE_BYTES
from core.parsing import numbers
from core.parsing.text import fold, tidy

_COUNTS = {"wins", "losses", "length"}


class SharedFlags(NamedTuple):
    language: Language
    as_json: bool
    out: Path | None
    yes: bool
    rest: list[str]


@dataclass(frozen=True)
class LocalFile:
    """Stands where Discord would give an attachment."""

    filename: str
    content: bytes

    @classmethod
    def open(cls, typed: str) -> Self:
        path = Path(typed).expanduser()
        try:
            with path.open("rb") as file:
                return cls(path.name, file.read(MAX_FILE_BYTES + 1))  # enough to refuse it
        except OSError as error:
            raise ShoritsuError(
                "{path} could not be read ({reason}).",
                "Give the path of a file.",
                path=path,
                reason=Verbatim(error.strerror),
            ) from error

    @property
    def size(self) -> int:
        return len(self.content)

    async def read(self) -> bytes:
        return self.content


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
    names, leading = command.leading_options, given.get("leading", [])
    if leading and names[0] in _COUNTS and "record" in given and numbers.number(leading[0]) is None:
        names = ["record", *(name for name in names if name not in _COUNTS)]  # as in `rate 28-0`
    by_position = dict(zip(names, leading, strict=False))
    if surplus := leading[len(by_position) :]:
        parser.error(_("{text} is left over", text=quoted(_, " ".join(surplus))))

    values: dict[str, object] = {}
    for option in command.options:
        flag, value = ctx.syntax.option(option.name), given[option.name]
        if option.name in by_position:
            if value is not None:
                parser.error(_("{option} is given twice", option=flag))
            value = by_position[option.name]
        if value is not None:
            values[option.name] = value if value is True else _read_value(ctx, option, value)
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


def _read_value(ctx: Context, option: Parameter, text: str) -> str | int | float | LocalFile:
    """Convert and check an option's text, as Discord would before calling a command."""
    if option.type is AppCommandOptionType.attachment:
        return LocalFile.open(text)
    if option.type is AppCommandOptionType.user:
        raise outside_server()
    if option.choices:
        return _choice(ctx, option, text)
    if option.type is AppCommandOptionType.string:
        return _text(ctx, option, text)
    return _number(ctx, option, text)


def _choice(ctx: Context, option: Parameter, text: str) -> str:
    _ = ctx.language
    choices = [str(choice.value) for choice in option.choices]
    chosen = next((one for one in choices if fold(text) in (one, fold(_.name(one)))), None)
    if chosen is None:
        raise _refusal(ctx, option, text, _("Choose one of: {choices}", choices=listed(_, choices)))
    return chosen


def _text(ctx: Context, option: Parameter, text: str) -> str:
    _ = ctx.language
    shortest, longest = option.min_value or 0, option.max_value or len(text)
    if not shortest <= len(text) <= longest:
        advice = _("Give {low} to {high} characters.", low=plain(shortest), high=plain(longest))
        raise _refusal(ctx, option, text, advice)
    return text


def _number(ctx: Context, option: Parameter, text: str) -> int | float:
    _ = ctx.language
    low, high = option.min_value, option.max_value
    if low is None or high is None:
        raise TypeError(f"the numeric option {option.name} needs a Range with both ends")
    whole = option.type is AppCommandOptionType.integer
    number = numbers.number(text, numbers.POINT)  # a lone 0,5 may be two values
    if number is not None and low <= number <= high and (number.is_integer() or not whole):
        return int(number) if whole else number

    ends = {"low": plain(low), "high": plain(high)}
    advice = [
        _("Give a whole number from {low} to {high}.", **ends)
        if whole
        else _("Give a number from {low} to {high}.", **ends)
    ]
    if number is None and option.name in _COUNTS:
        advice.append(_("A typed record such as 28-0 goes in --record."))
    raise _refusal(ctx, option, text, *advice)


def _refusal(ctx: Context, option: Parameter, text: str, *advice: str) -> ShoritsuError:
    flag = Verbatim(ctx.syntax.option(option.name))
    return ShoritsuError(
        "{option} can't be {value}.", *map(Verbatim, advice), option=flag, value=tidy(text)
    )
