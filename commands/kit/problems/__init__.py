"""Words for what went wrong: the cause, then the fix."""

from commands.kit.context import Context
from commands.kit.problems import (
    baselines,
    dates,
    files,
    live,
    logs,
    notation,
    rankings,
    records,
    service,
)
from commands.kit.problems.wording import UserError
from core.errors import ShoritsuError

__all__ = ["UserError", "explain"]

_WORDINGS = (
    baselines.WORDINGS
    | dates.WORDINGS
    | files.WORDINGS
    | live.WORDINGS
    | logs.WORDINGS
    | notation.WORDINGS
    | rankings.WORDINGS
    | records.WORDINGS
    | service.WORDINGS
)


def explain(ctx: Context, error: ShoritsuError) -> UserError:
    return error if isinstance(error, UserError) else _WORDINGS[type(error)].apply(ctx, error)
