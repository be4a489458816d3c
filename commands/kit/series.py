"""The `first_to` and `score` options: how long a series is, and where it stands."""

from typing import TypeAlias

from discord.app_commands import Range

from commands.kit.context import Context
from commands.kit.phrases import quoted, tally_text
from commands.kit.problems import UserError
from core.errors import UnreadableResultsError
from core.models import Tally
from core.notation import parse_results

FirstTo: TypeAlias = Range[int, 1, 1_000]


def read_score(ctx: Context, typed: str | None, first_to: int | None) -> Tally:
    _, options = ctx.language, {name: ctx.syntax.option(name) for name in ("score", "first_to")}
    if typed is None:
        return Tally()
    if first_to is None:
        raise UserError(
            _("{score} is where a series stands, but I don't know how long it is.", **options),
            _("Give the wins that take it in {first_to}: 4 for a best of seven.", **options),
        )
    try:
        score = parse_results(typed).tally
    except UnreadableResultsError as error:
        raise UserError(
            _("I can't read {text} as a score.", text=quoted(_, typed)),
            _("Write wins, a hyphen, then losses, as in “1-2”."),
        ) from error
    if max(score.wins, score.losses) > first_to or score.wins == score.losses == first_to:
        raise UserError(
            _(
                "A series that ends at {first_to:,} can't stand at {score}.",
                first_to=first_to,
                score=tally_text(_, score),
            ),
            _("Check {score} and {first_to}.", **options),
        )
    return score
