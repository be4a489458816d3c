"""/record: a user's saved games."""

from commands.kit.command import Group
from commands.kit.language import N_
from commands.record.changes import add, add_one, undo, undo_entry
from commands.record.overview import show

__all__ = ["GROUP", "add", "add_one", "show", "undo", "undo_entry"]

GROUP = Group("record", N_("Save your games and follow your win rate"))
