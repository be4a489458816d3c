"""Times /matchups, then grades its model. Run it as `python -m tests.benchmarks.matchups`.

Each time is CPU seconds from a saved record of 100,000 games to the drawn picture. The baseline
loads whole games, counts them in Python and draws the raw rates with matplotlib's imshow.
"""

import asyncio
import random
import statistics
import tempfile
import time
from collections import Counter
from contextlib import closing
from dataclasses import astuple, replace
from functools import partial
from io import BytesIO

import numpy as np
from matplotlib.figure import Figure

from bot.inline import InlineBackend
from bot.terminal.context import local_context
from commands.kit import language_for
from commands.matchups.command import matchups
from core.games.model import Game
from core.games.packing import Import, pack
from core.limits import MAX_GAMES_PER_RECORD
from core.models import Result
from core.plots.render import render
from core.store.database import Database
from tests.support import metagames

SIZES = (5, 12), (30, 200), (10_000, 10_000)
GAMES, LOGS = (20, 200, 2_000), 200


def fill(decks, opponents, store):
    pick, record = random.Random(0), store.records.create("main")
    games = [
        Game(
            Result(pick.choice("WWL")),
            details={
                "deck": f"Deck {pick.randrange(decks)}",
                "opponent deck": f"Rival {pick.randrange(opponents)}",
                "side": pick.choice(["先", "後"]),
            },
        )
        for _ in range(MAX_GAMES_PER_RECORD)
    ]
    file = Import(record.id, "main", "log.csv", False, pack(games))
    store.imports.carry_out(record, file, store.imports.plan(record, file))


def plain_map(store):
    games = list(store.games.load(store.records.default()))
    counts = Counter((game["deck"], game["opponent deck"], game.result) for game in games)
    decks, rivals = (
        [value for value, _ in Counter(game[name] for game in games).most_common(most)]
        for name, most in [("deck", 5), ("opponent deck", 12)]
    )
    wins, losses = (np.array([[counts[a, b, end] for a in decks] for b in rivals]) for end in "WL")
    rates, figure = (wins + 2) / (wins + losses + 4), Figure()
    axes = figure.subplots()
    axes.imshow(rates)
    axes.set_xticks(range(len(decks)), decks)
    axes.set_yticks(range(len(rivals)), rivals)
    for (y, x), rate in np.ndenumerate(rates):
        axes.text(x, y, f"{rate:.0%}")
    figure.savefig(BytesIO())


def our_map(ctx):
    render(asyncio.run(matchups.run(ctx)).picture.spec)


def seconds(work):
    times = []
    for _ in range(5):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return statistics.median(times)


def speed():
    print(" decks  opponents  seconds  plain")
    for decks, opponents in SIZES:
        with (
            tempfile.TemporaryDirectory() as folder,
            closing(Database(f"sqlite:///{folder}/matchups.db")) as database,
        ):
            backend = InlineBackend(database.open_again)
            ctx = replace(local_context(language_for("en")), backend=backend)
            database.write(ctx.caller, partial(fill, decks, opponents))
            ours = seconds(partial(our_map, ctx))
            plain = seconds(partial(database.read, ctx.caller, plain_map))
            print(f"{decks:6,}{opponents:11,}{ours:9.2f}{plain:7.2f}", flush=True)


def accuracy():
    print(f"{'':33}log loss            coverage             first pick")
    print(f"{'truth':27}games   ours   Beta  truth  cells   Beta  picks   said    was   sure")
    scenes = [(truth, False) for truth in metagames.TRUTHS] + [(metagames.mixed, True)]
    for truth, uneven in scenes:
        for games in GAMES:
            grades = astuple(metagames.grade(truth, games, LOGS, uneven=uneven))
            figures = "".join(f"{figure:7.3f}" for figure in grades)
            print(f"{truth.__name__ + ', uneven' * uneven:26}{games:6,}{figures}", flush=True)


if __name__ == "__main__":
    speed()
    accuracy()
