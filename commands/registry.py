"""Finds commands and their buttons' actions. A command's module loads on first use."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

from commands.kit import N_, Command, Context
from commands.kit.declarations import MemberCommand, MessageCommand
from commands.kit.reply import DECLARED_ACTIONS, Action, Call, KeptMessage, Reply
from core.models import Change

if TYPE_CHECKING:
    from core.store.transaction import Store

# Each module's commands, in the order that /help lists them.
_MODULES = {
    "rate.command": ["rate"],
    "streak": ["streak"],
    "versus.command": ["versus"],
    "tournament.command": ["tournament"],
    "compare.command": ["compare"],
    "matchups.command": ["matchups"],
    "predict.command": ["predict"],
    "baseline.command": ["baseline"],
    "leaderboard.command": ["leaderboard"],
    "learn.command": ["learn"],
    "forecast.command": ["forecast"],
    "club.reporting": ["match", "club enter"],
    "club.history": ["club history"],
    "club.managing": ["club correct", "club void", "club link"],
    "live.hosting": ["live start", "live show", "live score", "live cohost", "live end"],
    "live.links": ["live overlay"],
    "log.command": ["log"],
    "record.adding": ["record add"],
    "record.changes": ["record undo"],
    "record.overview": ["record show"],
    "record.importing": ["record import"],
    "record.linking": ["record link"],
    "record.exporting": ["record export"],
    "record.history": ["record history"],
    "record.editing": ["record edit"],
    "record.removing": ["record remove"],
    "record.managing": [
        f"record {verb}" for verb in ("list", "create", "rename", "delete", "default", "settings")
    ],
    "record.seasons": ["record season"],
    "record.sharing": ["record share", "record unshare"],
    "settings": ["settings"],
    "forget": ["forget"],
    "help": ["help"],
}
_WITH_MENU_COMMANDS = "versus.command", "club.reporting", "record.posted"
_WITH_KEPT_MESSAGES = (
    "live.card",
    "club.card",
    "leaderboard.pinning",
    "record.linking",
    "polls",
    "tournament.hosting",
)

COMMAND_NAMES = [name for names in _MODULES.values() for name in names]
GROUPS = {
    "club": N_("This server's matches, and its managers' tools"),
    "live": N_("A scoreboard for a broadcast, with the audience guessing along"),
    "record": N_("Save your games and follow your win rate"),
}


@cache
def command_named(name: str) -> Command:
    [module] = (module for module, names in _MODULES.items() if name in names)
    declared = _load(module).values()
    return next(one for one in declared if isinstance(one, Command) and one.name == name)


def all_commands() -> list[Command]:
    return list(map(command_named, COMMAND_NAMES))


def menu_commands() -> list[MemberCommand | MessageCommand]:
    declared = (one for module in _WITH_MENU_COMMANDS for one in _load(module).values())
    return [one for one in declared if isinstance(one, MemberCommand | MessageCommand)]


def action_named(name: str) -> Action[Any] | None:
    """None for a button that a newer release made."""
    if name not in DECLARED_ACTIONS:
        all_commands()  # each declares its buttons' actions as it loads
    return DECLARED_ACTIONS.get(name)


async def run_call(ctx: Context, call: Call) -> Reply:
    """Do what one of this release's buttons stands for."""
    action = action_named(call.action)
    assert action, call.action
    return await action.run(ctx, *call.arguments)


def kept_messages(changes: set[Change], store: "Store") -> list[KeptMessage]:
    """Every message that these changes may have put out of date."""
    finders = (_load(module)["kept_messages"] for module in _WITH_KEPT_MESSAGES)
    return [kept for find in finders for kept in find(changes, store)]


def _load(module: str) -> dict[str, Any]:
    return vars(import_module(f"commands.{module}"))
