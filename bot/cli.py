"""The `shoritsu` command."""

import gc
import sys


def main() -> int:
    gc.set_threshold(50_000)  # at the usual 700, a fifth of a large import goes on collecting
    # Every worker process imports this module again, and needs none of the front ends.
    from bot.terminal.main import run_command_line

    return run_command_line(sys.argv[1:])
