"""/live: one message that carries a whole broadcast, with the audience guessing along."""

from commands.kit.command import Group
from commands.kit.language import N_
from commands.kit.reply import AnyAction
from commands.live import card, hosting, links, standings

GROUP = Group("live", N_("A scoreboard for a broadcast, with the audience guessing along"))

COMMANDS = (hosting.start, hosting.show, hosting.score_, hosting.cohost, hosting.end, links.overlay)
ACTIONS: tuple[AnyAction, ...] = (
    card.draw,
    card.score,
    card.undo,
    card.guess,
    card.lock,
    standings.open_,
    standings.turn_to,
    standings.erase_guesses,
)
