"""Every command and button, and all of their wording."""

from commands import baseline, compare, forget, help, live, predict, rate, record, settings, streak
from commands.kit import confirming
from commands.kit.command import Command, Group
from commands.kit.reply import AnyAction

COMMANDS: tuple[Command, ...] = (
    rate.rate,
    streak.streak,
    compare.compare,
    predict.predict,
    baseline.baseline,
    *live.COMMANDS,
    *record.COMMANDS,
    settings.settings,
    forget.forget,
    help.help_,
)
GROUPS: tuple[Group, ...] = (live.GROUP, record.GROUP)

_ACTIONS: tuple[AnyAction, ...] = (
    confirming.cancel,
    rate.redraw,
    *live.ACTIONS,
    *record.ACTIONS,
    forget.erase,
    help.turn_to,
)
ACTIONS = {action.name: action for action in _ACTIONS}
