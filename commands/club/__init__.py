"""/match and /club: a server's matches, reported once, confirmed, and open to correction."""

from commands.club import card, history, managing, reporting
from commands.kit.command import Group
from commands.kit.language import N_
from commands.kit.reply import AnyAction

GROUP = Group("club", N_("This server's matches, and its managers' tools"))

COMMANDS = (
    reporting.match,
    history.history,
    reporting.enter,
    managing.correct,
    managing.void,
    managing.link,
)
ACTIONS: tuple[AnyAction, ...] = (
    card.draw,
    card.take_step,
    reporting.submit_form,
    history.turn,
    history.open_,
    managing.tie,
)
