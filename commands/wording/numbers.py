"""Writes numbers so that rounding never misleads."""

import math

from babel.numbers import format_compact_decimal

from commands.kit import Language

_EXTRA_DECIMALS = 3  # tried before settling for ">99.9%"
_MOST_DECIMALS = 6
_LOG10_SMALLEST_PERCENTAGE = -4
_LOG10_LONGEST_ODDS = 14  # English runs out of familiar words after trillions


def percent(share: float, decimals: int = 1, *, exact: bool = False) -> str:
    """A percentage that shows as 0% or 100% only if it is `exact`, as a count of games is."""
    if exact and share in (0, 1):
        return f"{share:.0%}"
    for places in range(decimals, decimals + _EXTRA_DECIMALS + 1):
        text = f"{share:.{places}%}"
        if 0 < float(text.removesuffix("%")) < 100:
            return text
    step = 10**-decimals / 100
    return f"<{step:.{decimals}%}" if share < 0.5 else f">{1 - step:.{decimals}%}"


def points(difference: float, decimals: int = 1, sign: str = "+") -> str:
    """A difference in percentage points. It shows as zero only if it all but is, and unsigned."""
    for places in range(decimals, decimals + _EXTRA_DECIMALS):
        if float(text := f"{100 * difference:{sign}.{places}f}"):
            return text.replace("-", "−")
    return f"{0:.{decimals}f}"


def decimals_to_resolve(width: float, rate: float = 1) -> int:
    """The decimals for an interval's ends to differ, and for a rare rate to keep two digits."""
    step = 100 * min(width, rate / 10)
    resolving = (places for places in range(1, _MOST_DECIMALS) if 10**-places <= step)
    return next(resolving, _MOST_DECIMALS)


def plain(number: float) -> str:
    """A setting as the user would type it: 2, 0.265, 100,000."""
    return f"{number:,.12g}"


def whole(number: float) -> str:
    """With no separator, as a rating is written, and short however absurd."""
    return f"{number:.0f}" if abs(number) < 1e6 else f"{number:.3g}"


def raised(exponent: str) -> str:
    return exponent.translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))


def scientific(log10: float, digits: int = 2) -> str:
    """A number given as its logarithm, which may be far outside a float's range: 7.4e-332."""
    exponent = math.floor(log10)
    mantissa, carry = f"{10 ** (log10 - exponent):.{digits - 1}e}".split("e")
    return f"{mantissa}e{exponent + int(carry)}"


def brief_chance(_: Language, log10: float) -> str:
    """A percentage, or the odds where that would be too small to read."""
    if log10 < _LOG10_SMALLEST_PERCENTAGE and (times := _one_in(_, log10)):
        return _("1 in {times}", times=times)
    return _figure(log10)


def chance(_: Language, log10: float) -> str:
    """A chance of any size, with the odds where they are easier to picture."""
    figure, times = _figure(log10), _one_in(_, log10)
    return _("{chance} (about 1 in {times})", chance=figure, times=times) if times else figure


def _figure(log10: float) -> str:
    return percent(10**log10) if log10 >= _LOG10_SMALLEST_PERCENTAGE else scientific(log10)


def _one_in(_: Language, log10: float) -> str | None:
    if not 1 <= -log10 <= _LOG10_LONGEST_ODDS:
        return None
    odds = int(float(f"{10**-log10:.2g}"))
    if odds < 10_000:
        return f"{odds:,}"
    return format_compact_decimal(odds, format_type="long", locale=_.code, fraction_digits=1)
