"""Why something cannot be done with a match."""

from core.errors import N_, ShoritsuError
from core.matches.model import Match, State

_STANDS = {
    State.ASKING: N_("Match {number} is waiting for its reporter, so nothing changed."),
    State.PENDING: N_("Match {number} is already waiting to be confirmed, so nothing changed."),
    State.DISPUTED: N_("Match {number} is already disputed, so nothing changed."),
    State.COUNTED: N_("Match {number} already counts, so nothing changed."),
    State.MERGED: N_("Match {number} was a second report of one game, so nothing changed."),
    State.WITHDRAWN: N_("Match {number} has been withdrawn, so nothing changed."),
    State.EXPIRED: N_("Match {number} has expired, so nothing changed."),
    State.VOID: N_("Match {number} has been voided, so nothing changed."),
}


def too_late(match: Match) -> ShoritsuError:
    return ShoritsuError(
        _STANDS[match.state],
        "If that is wrong, a manager can use {command[club correct]} or {command[club void]}.",
        number=match.number,
    )


def no_such_match() -> ShoritsuError:
    return ShoritsuError(
        "This server has no such match.", "{command[club history]} shows each match's number."
    )
