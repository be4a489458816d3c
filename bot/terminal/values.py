"""Converts and checks an option's text, as Discord would before calling a command."""

from discord import AppCommandOptionType
from discord.app_commands import Parameter

from bot.terminal.files import LocalFile
from commands.kit import Context
from commands.wording.numbers import plain
from commands.wording.phrases import listed
from core.errors import ShoritsuError, Verbatim, outside_server
from core.parsing import numbers
from core.parsing.text import fold, tidy

_COUNTS = {"wins", "losses", "length"}


def read_value(ctx: Context, option: Parameter, text: str) -> str | int | float | LocalFile:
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
    if fold(text) not in choices:
        raise _refusal(ctx, option, text, _("Choose one of: {choices}", choices=listed(_, choices)))
    return fold(text)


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
