"""Every command and button, and all of their wording."""

from commands import forget, help, live, record, settings
from commands.baseline import command as baseline
from commands.compare import command as compare
from commands.kit import confirming
from commands.kit.command import Command, Group
from commands.kit.reply import AnyAction
from commands.leaderboard import command as leaderboard
from commands.learn import command as learn
from commands.predict import command as predict
from commands.rate import command as rate
from commands.streak import command as streak

COMMANDS: tuple[Command, ...] = (
    rate.rate,
    streak.streak,
    compare.compare,
    predict.predict,
    baseline.baseline,
    leaderboard.leaderboard,
    learn.learn,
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
    leaderboard.turn,
    *learn.ACTIONS,
    *live.ACTIONS,
    *record.ACTIONS,
    forget.erase,
    help.turn_to,
)
ACTIONS = {action.name: action for action in _ACTIONS}
