"""/compare for two rates: how many games it would take to tell them apart."""

import numpy as np

from commands.kit import Context, Language
from commands.kit.reply import Fact, Picture, Reply
from commands.wording.numbers import percent, plain
from core.errors import ShoritsuError
from core.parsing.numbers import amount
from core.parsing.text import fold
from core.plots.specs import Header, Marker, PowerSpec, Trail
from core.stats.comparison import MoreGames
from core.stats.power import POWER, games_for_power, power_at

_SMALLEST_GAP = 1e-6
_OTHER_POWERS = 0.5, 0.9, 0.95
_SIZES_DRAWN = np.linspace(0, 2, 81)  # as shares of the games needed


async def typed_rates(ctx: Context, a: str, b: str) -> tuple[float, float] | None:
    """None unless they are rates, such as 5% or 0.05. A saved record's name comes first."""
    rates = {typed: rate for typed in (a, b) if (rate := _rate(typed)) is not None}
    if not rates or await ctx.read(lambda store: any(map(store.records.find, rates))):
        return None
    for typed in (a, b):
        if not 0 <= rates.get(typed, -1) <= 1 or fold(typed).startswith("+"):
            raise ShoritsuError(
                "Planning a test takes two rates from 0% to 100%, and {text} is not one.",
                "Give two rates, as in 5% and 6%, or two records, as in 120 of 2400.",
                text=typed,
            )
    if abs(rates[a] - rates[b]) < _SMALLEST_GAP * 0.99:  # floats may fall just short of it
        raise ShoritsuError(
            "Those rates are too close for any test to tell apart.",
            "Give today's rate, then the nearest that would matter, at least 0.0001 points away.",
        )
    return rates[a], rates[b]


def _rate(typed: str) -> float | None:
    value = amount(typed)
    return value if value is not None and ("%" in fold(typed) or 0 < value < 1) else None


def plan_reply(_: Language, a: float, b: float) -> Reply:
    """This runs in a worker."""
    games, power = games_for_power(a, b), percent(POWER, 0)
    first, second = (f"{plain(100 * rate)}%" for rate in (a, b))
    headline = _("{games:,} each, to tell {a} from {b}", games=games, a=first, b=second)
    sizes = np.unique(np.round(_SIZES_DRAWN * games).astype(np.int64)).tolist()
    chances = tuple(power_at(a, b, size) for size in sizes)
    title = _("{first} vs {second}", first=first, second=second)
    spec = PowerSpec(
        Header(None, title, _("{power} power", power=power), f"{games:,}", _("for each side")),
        _("games or trials for each side"),
        Trail(_("chance of a verdict"), tuple(sizes), chances),
        Marker(games, f"{games:,}"),
        power_at(a, b, games),
    )
    alt_text = _(
        "A curve of the chance of a verdict, which reaches {power} at {games:,} for each side.",
        power=power,
        games=games,
    )
    return Reply(
        headline,
        [
            _(
                "If those are the true rates, that many games or trials on each side give a "
                "verdict {power} of the time.",
                power=power,
            )
        ],
        details=[
            *(
                Fact(
                    _("{power} power", power=percent(other, 0)),
                    _("{games:,} each", games=games_for_power(a, b, other)),
                )
                for other in _OTHER_POWERS
            ),
            _("Half the gap takes about four times as many."),
            _("Fix the number first, and look once. A false verdict then has a 5% chance."),
        ],
        picture=Picture(spec, alt_text),
        data={
            "rates": [a, b],
            "power": POWER,
            "games_to_settle": MoreGames(games, games)._asdict(),
        },
    )
