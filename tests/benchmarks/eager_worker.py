"""Run by the launcher inside the bot: the workers for files stay up, at the usual priority.

On a shared machine they would otherwise starve.
"""

import gc

from bot.workers import LONG

object.__setattr__(LONG, "prepare", gc.enable)
object.__setattr__(LONG, "idle_seconds", 3_600)
