"""Every command and button, and all of their wording."""

from typing import TYPE_CHECKING

from commands import club, forget, help, live, record, settings
from commands.baseline import command as baseline
from commands.compare import command as compare
from commands.compare import splitting
from commands.kit import asking, confirming
from commands.kit.command import Command, Group, MemberCommand
from commands.kit.reply import AnyAction, Kept
from commands.leaderboard import command as leaderboard
from commands.leaderboard import pages, pinning
from commands.learn import command as learn
from commands.log import command as log
from commands.log import panel
from commands.matchups import command as matchups
from commands.predict import command as predict
from commands.rate import command as rate
from commands.streak import command as streak
from commands.versus import command as versus
from commands.versus.head_to_head import HEAD_TO_HEAD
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
    *club.COMMANDS,
    *live.COMMANDS,
    log.log,
    *record.COMMANDS,
    settings.settings,
    forget.forget,
    help.help_,
)
GROUPS: tuple[Group, ...] = (club.GROUP, live.GROUP, record.GROUP)
MEMBER_COMMANDS: tuple[MemberCommand, ...] = (HEAD_TO_HEAD, club.reporting.REPORT_A_MATCH)

_ACTIONS: tuple[AnyAction, ...] = (
    confirming.cancel,
    rate.redraw,
    splitting.turn,
    pages.turn,
    pages.turn_league,
    pinning.draw,
    pinning.own_place,
    pinning.retire,
    leaderboard.READER.answer,
    versus.READER.answer,
    asking.type_answer,
    asking.drop_file,
    *learn.ACTIONS,
    *club.ACTIONS,
    *live.ACTIONS,
    *panel.ACTIONS,
    *record.ACTIONS,
    forget.erase,
    help.turn_to,
)
ACTIONS = {action.name: action for action in _ACTIONS}


def kept_messages(changes: set[Change], store: "Store") -> list[Kept]:
    """Every message that these changes may have put out of date."""
    keepers = (
        live.card.kept_messages,
        club.card.kept_messages,
        pinning.kept_messages,
        record.linking.kept_messages,
    )
    return [kept for keeper in keepers for kept in keeper(changes, store)]
