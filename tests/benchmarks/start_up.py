"""Times a run of the terminal command, and the bot's first replies, beside another checkout's.

`python -m tests.benchmarks.start_up BASELINE [RUNS]`, where BASELINE is that checkout's folder.
"""

import asyncio
import os
import resource
import subprocess
import sys
import tempfile
import time
from functools import cache, partial
from pathlib import Path

import numpy as np

from tests.benchmarks.load import processor_time, running

CHECKOUT = Path(__file__).parents[2]
SHORITSU = [sys.executable, "-c", "from bot.cli import main; raise SystemExit(main())"]
COMMAND_LINES = "rate 28 0", "rate 28 0 --lang ja"
FIRST_CALLS = {"streak": {"length": 28}, "versus": {"a": "Aki", "b": "Ben"}, "leaderboard": {}}
LEAGUE = b"winner,loser\n" + b"Aki,Ben\nBen,Cy\nAki,Cy\nCy,Aki\n" * 10


def settings_for(checkout, scratch):
    """Bytecode is cached, as it is in an installed copy."""
    return {
        "PYTHONPATH": str(checkout),
        "PYTHONDONTWRITEBYTECODE": "",
        "PYTHONPYCACHEPREFIX": f"{scratch}/bytecode",
    }


def whole_run(command_line, scratch, checkout):
    def used_so_far():
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    settings = os.environ | settings_for(checkout, scratch)
    used, start = used_so_far(), time.perf_counter()
    reply = subprocess.check_output([*SHORITSU, *command_line.split()], cwd=scratch, env=settings)
    assert b"shoritsu-rate.png" in reply
    return used_so_far() - used, time.perf_counter() - start


@cache
def folder_with_a_league(scratch, checkout):
    """Each checkout stores its own, since their formats may differ."""

    async def fill(folder):
        async with running(folder=folder, **settings_for(checkout, scratch)) as discord:
            discord.managers.add(1)
            await discord.slash(1, "record create", name="club", server=True, league=True)
            preview = await discord.slash(1, "record import", file=LEAGUE, record="club")
            await discord.press(1, preview, "Import")
        return folder

    return asyncio.run(fill(tempfile.mkdtemp(dir=scratch)))


def first_call(command, scratch, checkout):
    async def call(folder):
        async with running(folder=folder, **settings_for(checkout, scratch)) as discord:
            used, start = processor_time(discord.process), time.perf_counter()
            assert (await discord.slash(1, command, **FIRST_CALLS[command])).files
            return processor_time(discord.process) - used, time.perf_counter() - start

    return asyncio.run(call(folder_with_a_league(scratch, checkout)))


def compare(baseline, runs=9):
    print(f"{'Median seconds':36}{'this':>8}{'baseline':>10}{'ratio':>8}")
    with tempfile.TemporaryDirectory() as scratch:
        measures = {line: partial(whole_run, line, scratch) for line in COMMAND_LINES}
        measures |= {f"first /{name}": partial(first_call, name, scratch) for name in FIRST_CALLS}
        for name, measure in measures.items():
            # They take turns, so that a busy spell slows both. The first pair fills the caches.
            pairs = [(measure(CHECKOUT), measure(baseline)) for _ in range(runs + 1)][1:]
            medians = np.median(pairs, axis=0).T
            for clock, (ours, theirs) in zip(("CPU", "elapsed"), medians, strict=True):
                print(f"{f'{name}, {clock}':36}{ours:8.2f}{theirs:10.2f}{ours / theirs:8.2f}")


if __name__ == "__main__":
    if len(sys.argv) < 2 or not Path(sys.argv[1], "bot", "cli.py").is_file():
        sys.exit(__doc__)  # or the installed copy would be timed in its place
    compare(Path(sys.argv[1]).resolve(), *map(int, sys.argv[2:]))
