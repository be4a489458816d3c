"""The `shoritsu` command."""

import gc
import os
import sys

_EXIT_PIPE_CLOSED = 141  # as a shell reports SIGPIPE


def main() -> int:
    # The workers share out the cores. BLAS's own threads would only spin, from the first import.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.disable()  # importing makes no garbage worth looking for
    # Every worker process imports this module again, and needs none of the front ends.
    from bot.terminal.main import run_command_line

    gc.freeze()
    # At the usual 700, a fifth of a large import goes on collecting. `bot.serve` sets it back.
    gc.set_threshold(50_000)
    gc.enable()
    try:
        try:
            return run_command_line(sys.argv[1:])
        finally:
            gc.freeze()  # or Python spends a tenth of the run collecting as it exits
            sys.stdout.flush()
    except BrokenPipeError:  # as after `| head`. Python flushes again as it exits
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _EXIT_PIPE_CLOSED
