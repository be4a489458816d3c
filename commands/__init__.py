"""Every command and button, and all of their wording."""

from commands import help, rate, record, streak
from commands.kit.command import Command, Group
from commands.kit.reply import AnyAction

COMMANDS: tuple[Command, ...] = (
    rate.rate,
    streak.streak,
    record.add,
    record.undo,
    record.show,
    help.help_,
)
GROUPS: tuple[Group, ...] = (record.GROUP,)
ACTIONS: tuple[AnyAction, ...] = (rate.redraw, record.add_one, record.undo_entry)
