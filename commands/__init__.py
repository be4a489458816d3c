"""Every command and button, and all of their wording."""

from typing import TYPE_CHECKING

from commands import forget, help, live, record, settings
from commands.baseline import command as baseline
from commands.compare import command as compare
from commands.compare import splitting
from commands.kit import confirming
from commands.kit.command import Command, Group
from commands.kit.reply import AnyAction, Kept
from commands.leaderboard import command as leaderboard
from commands.learn import command as learn
from commands.matchups import command as matchups
from commands.predict import command as predict
from commands.rate import command as rate
from commands.streak import command as streak
from commands.versus import command as versus
from core.models import Change

if TYPE_CHECKING:
    from core.store.transaction import Store

COMMANDS: tuple[Command, ...] = (
    rate.rate,
    streak.streak,
    versus.versus,
    compare.compare,
    matchups.matchups,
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
    splitting.turn,
    leaderboard.turn,
    leaderboard.turn_league,
    *learn.ACTIONS,
    *live.ACTIONS,
    *record.ACTIONS,
    forget.erase,
    help.turn_to,
)
ACTIONS = {action.name: action for action in _ACTIONS}


def kept_messages(changes: set[Change], store: "Store") -> list[Kept]:
    """Every message that these changes may have put out of date."""
    return live.card.kept_messages(changes, store)
