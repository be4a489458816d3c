"""Compares one record with another."""

from collections.abc import Sequence

from commands.compare.contenders import LONGEST_NAME, Contender
from commands.compare.pair import pair_reply
from commands.kit import LARGE, Context
from commands.kit.reply import Reply
from commands.loading.subjects import Subject, load_games
from commands.options.selecting import Asked
from commands.wording.phrases import shortened
from core.analysis.splits import Subjects
from core.errors import ShoritsuError
from core.games.details import RATINGS, Field
from core.games.model import Games
from core.players.model import Player
from core.ratings.performance import Performance, performance

_RARE, _MANY_TRIALS = 0.1, 200  # so few wins in so many are seldom a player's games


async def compare_records(
    ctx: Context, pair: Sequence[Player], asked: Asked, beta: float | None, out_of: bool
) -> Reply:
    """`out_of` says that a side was typed as `120 of 2400`."""
    _ = ctx.language
    # Beside a saved record, a typed one is a yardstick that is left whole.
    saved, whole = [not each.typed for each in pair], Asked.of(ctx, None, None)
    first, second = [
        await load_games(
            ctx, each, asked if is_saved or not any(saved) else whole, lambda _: RATINGS
        )
        for each, is_saved in zip(pair, saved, strict=True)
    ]
    if first.is_also(second):
        raise ShoritsuError(
            "Both of those are the record {name}.",
            "Name another in {option[b]}, or split this one with {option[by]}.",
            name=first.name or "",
        )
    names = [
        shortened(each.name or letter, LONGEST_NAME)
        for each, letter in ((first, "A"), (second, "B"))
    ]
    if names[0].casefold() == names[1].casefold():  # as when only their owners' names differ
        names = [f"{names[0]} (A)", f"{names[1]} (B)"]
    both = first.history.tally + second.history.tally
    rare = both.games >= _MANY_TRIALS and both.wins < _RARE * both.games
    of_trials = not (any(saved) or both.draws) and (out_of or rare)
    sides = [
        Contender(
            name,
            each.name,
            each.view(ctx, each.prior(beta)).estimate,
            await _performance(ctx, each, other),
            of_trials,
        )
        for name, each, other in zip(names, (first, second), (second, first), strict=True)
    ]
    label = None
    if first.label or second.label:
        ends = [shortened(each.name or name, 60) for each, name in ((first, "A"), (second, "B"))]
        label = _("{first} vs {second}", first=ends[0], second=ends[1])
        if chosen := first.chosen.label or second.chosen.label:
            label += f" · {chosen}"
    notes = list(dict.fromkeys([*first.notes, *second.notes]))
    return await pair_reply(ctx, sides[0], sides[1], Subjects.RECORDS, label, notes)


async def _performance(ctx: Context, subject: Subject, other: Subject) -> Performance | None:
    if Field.OPPONENT_RATING not in subject.games.details:
        return None
    return await ctx.run(_performance_beside, subject.games, other.games, size=LARGE)


def _performance_beside(games: Games, others: Games) -> Performance | None:
    return performance(games, performance(others))
