"""Whether the coin was against a player, for /compare and /record show."""

from commands.kit import N_, SMALL, Context, Language
from commands.loading.subjects import Subject
from commands.wording.numbers import chance
from commands.wording.phrases import shortened
from core.analysis.tosses import Toss, toss_of, tossed_detail


async def find_toss(ctx: Context, subject: Subject, beta: float | None = None) -> Toss | None:
    """Load the games with their record's `tossed_detail`."""
    games, selection = subject.games, subject.chosen.selection
    if (name := tossed_detail([*games.details])) not in games.details:
        return None
    prior = subject.prior(beta)
    return await ctx.run(toss_of, games, name, selection, prior, subject.draw_rule, size=SMALL)


def toss_lines(_: Language, toss: Toss | None) -> list[str]:
    if toss is None:
        return []
    counts = {"name": shortened(toss.value, 24), "count": toss.count, "games": toss.games}
    if 2 * toss.count == toss.games:
        return [_("{name}: {count:,} of {games:,}, which is exactly half.", **counts)]
    rarity = _(
        "{name}: {count:,} of {games:,}. A fair toss gives so few {chance} of the time.",
        chance=chance(_, toss.log10_chance),
        **counts,
    )
    low, high = toss.wins_interval
    if low > 0:
        worth = N_("That gained about {wins} wins (95% sure: {low} to {high}).")
    elif high < 0:
        worth, low, high = (
            N_("That cost about {wins} wins (95% sure: {low} to {high})."),
            -high,
            -low,
        )
    else:
        worth, low = N_("That cost up to {low} wins, or gained up to {high} (95% sure)."), -low
    wins, least, most = (f"{figure:,.1f}" for figure in (abs(toss.wins), low, high))
    return [rarity, _(worth, wins=wins, low=least, high=most)]
