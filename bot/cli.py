"""The `shoritsu` command."""

import sys


def main() -> int:
    # Every worker process imports this module again, and needs none of the front ends.
    from bot.terminal.main import run_command_line

    return run_command_line(sys.argv[1:])
