"""/record: a user's saved games."""

from commands.kit.command import Group
from commands.kit.language import N_
from commands.kit.reply import AnyAction
from commands.record import (
    changes,
    editing,
    exporting,
    history,
    importing,
    linking,
    listing,
    managing,
    overview,
    removing,
    seasons,
    sharing,
)

GROUP = Group("record", N_("Save your games and follow your win rate"))

COMMANDS = (
    changes.add,
    changes.undo,
    overview.show,
    importing.import_,
    linking.link,
    exporting.export,
    history.history,
    editing.edit,
    removing.remove,
    listing.list_,
    managing.create,
    managing.rename,
    managing.delete,
    managing.default,
    managing.settings,
    seasons.season,
    sharing.share,
    sharing.unshare,
)
ACTIONS: tuple[AnyAction, ...] = (
    changes.add_one,
    changes.undo_entry,
    changes.make_default,
    importing.confirm,
    importing.discard,
    importing.READER.answer,
    linking.sync,
    linking.draw,
    linking.stop,
    linking.remove_games,
    history.turn_to,
    editing.edit_all,
    removing.remove_game,
    removing.remove_totals,
    listing.turn_to,
    managing.delete_record,
    seasons.turn_to,
)
