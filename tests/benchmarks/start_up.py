"""Times a whole run of the terminal command, beside another checkout's.

`python -m tests.benchmarks.start_up BASELINE [RUNS]`, where BASELINE is that checkout's folder.
"""

import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

CHECKOUT = Path(__file__).parents[2]
SHORITSU = [sys.executable, "-c", "from bot.cli import main; raise SystemExit(main())"]
COMMAND_LINES = "rate 28 0", "rate 28 0 --lang ja"


def processor_time():
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def timed(checkout, command_line, scratch):
    """Processor and elapsed seconds. Bytecode is cached, as it is in an installed copy."""
    settings = os.environ | {
        "PYTHONPATH": str(checkout),
        "PYTHONDONTWRITEBYTECODE": "",
        "PYTHONPYCACHEPREFIX": f"{scratch}/bytecode",
        "SHORITSU_DATABASE_URL": f"sqlite:///{scratch}/unused.db",
    }
    used, start = processor_time(), time.perf_counter()
    reply = subprocess.check_output([*SHORITSU, *command_line.split()], cwd=scratch, env=settings)
    assert b"shoritsu-rate.png" in reply
    return processor_time() - used, time.perf_counter() - start


def compare(baseline, runs=15):
    print(f"{'Median seconds':36}{'this':>8}{'baseline':>10}{'ratio':>8}")
    with tempfile.TemporaryDirectory() as scratch:
        for line in COMMAND_LINES:
            # They take turns, so that a busy spell slows both. The first pair fills the caches.
            _, *pairs = (
                [timed(checkout, line, scratch) for checkout in (CHECKOUT, baseline)]
                for _ in range(runs + 1)
            )
            for place, clock in enumerate(("CPU", "elapsed")):
                ours, theirs = (
                    statistics.median(run[place] for run in side)
                    for side in zip(*pairs, strict=True)
                )
                print(f"{f'{line}, {clock}':36}{ours:8.2f}{theirs:10.2f}{ours / theirs:8.2f}")


if __name__ == "__main__":
    if len(sys.argv) < 2 or not Path(sys.argv[1], "bot", "cli.py").is_file():
        sys.exit(__doc__)  # or the installed copy would be timed in its place
    compare(Path(sys.argv[1]).resolve(), *map(int, sys.argv[2:]))
