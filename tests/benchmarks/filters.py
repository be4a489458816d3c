"""Times a saved /rate, with and without a filter, on the real process.

The record has 100,000 games with six details. The baseline loads those games and filters them in
Python.
"""

import asyncio
import random
import statistics
import tempfile
import time
from contextlib import closing
from datetime import date, timedelta

from core.games.model import Game
from core.games.packing import Import, pack
from core.limits import MAX_GAMES_PER_RECORD
from core.models import Caller, Result
from core.store.database import Database
from tests.benchmarks.load import HERE, report, running, waits
from tests.support.stand_in import completed

USER = 7
FILTERS = [
    None,
    "deck=Deck 3, side=first",
    "deck!=Deck 3",
    "opponent=rival 5|rival 6",
    "opponent rating>=1500",
    "heads",
]


def fill(store):
    pick, record = random.Random(0), store.records.create("main")
    games = [
        Game(
            Result(pick.choice("WWL")),
            date(2020, 1, 1) + timedelta(number // 50),
            {
                "opponent": f"rival {number % 40_000}",
                "side": pick.choice(["先", "後"]),
                "opponent_rating": str(pick.randint(1000, 2000)),
                "deck": f"Deck {pick.randrange(12)}",
                "coin": pick.choice(["heads", "tails"]),
                "turns": str(pick.randint(3, 30)),
            },
        )
        for number in range(MAX_GAMES_PER_RECORD)
    ]
    file = Import(record.id, "main", "log.csv", False, pack(games))
    store.imports.carry_out(record, file, store.imports.plan(record, file))


def in_python(store):
    start = time.perf_counter()
    sum(game["deck"] == "Deck 3" for game in store.games.load(store.records.default()))
    return time.perf_counter() - start


async def main():
    with tempfile.TemporaryDirectory() as folder:
        with closing(Database(f"sqlite:///{folder}/load.db")) as database:
            database.write(Caller(USER), fill)
            baseline = 1000 * database.read(Caller(USER), in_python)
        async with running(HERE / "lag_probe.py", folder=folder) as discord:
            discord.lags.write_text("")
            for where in FILTERS:
                exchanges, options = [], {"where": where} if where else {}
                for n in range(15):
                    exchanges.append(
                        await discord.send_slash(USER, "rate", beta=2 + n / 7, **options)
                    )
                    assert (await completed(exchanges[-1])).files
                median = statistics.median(waits(exchanges))
                report(
                    f"/rate where:{where}" if where else "/rate", median, where and baseline, "ms"
                )
            lags = [0, *map(float, discord.lags.read_text().split())]
            report("longest loop lag", 1000 * max(lags), unit="ms")


if __name__ == "__main__":
    asyncio.run(main())
