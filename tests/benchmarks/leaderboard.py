"""Times /leaderboard's strengths. Run it as `python -m tests.benchmarks.leaderboard`.

Each run goes from a file's bytes to a drawn reply, through the bot's own worker pool. The
yardstick is the same sampler as a loop in plain Python, with the prior's spread fixed. It is
timed for a few sweeps, and scaled up to as many as Shoritsu ran.
"""

import asyncio
import random
import time
from collections import Counter
from contextlib import closing
from dataclasses import replace
from types import SimpleNamespace

import choix
from scipy import stats

from bot.terminal.arguments import LocalFile
from bot.terminal.context import local_context
from bot.workers import LONG, Workers, draw
from commands.kit import language_for
from commands.leaderboard.command import leaderboard
from tests.support.leagues import results_csv, simulate

SIZES = ((20, 1_000), (200, 10_000), (2_000, 50_000))
PLAIN_SWEEPS, SHAPE = 20, 3
TICK = 0.002


def plain_sweep_seconds(players, games):
    pairs, wins = Counter(tuple(sorted(game)) for game in games), Counter(won for won, _ in games)
    strengths, start = [1.0] * players, time.perf_counter()
    for _ in range(PLAIN_SWEEPS):
        rates = [SHAPE] * players
        for (one, other), count in pairs.items():
            latent = random.gammavariate(count, 1 / (strengths[one] + strengths[other]))
            rates[one] += latent
            rates[other] += latent
        strengths = [random.gammavariate(SHAPE + wins[n], 1 / rates[n]) for n in range(players)]
    return (time.perf_counter() - start) / PLAIN_SWEEPS


async def answer(workers, content):
    backend = SimpleNamespace(run=lambda *job, size=0: workers.run(*job, slow=size > 0))
    ctx = replace(local_context(language_for("en")), backend=backend)
    reply = await leaderboard.run(ctx, "strength", LocalFile("league.csv", content))
    await workers.run(draw, reply.picture.spec)
    return reply.data


async def timed(work):
    """Its result, its seconds, and the longest that it held the event loop up."""
    task, start, stall = asyncio.create_task(work), time.perf_counter(), 0
    while not task.done():
        before = time.perf_counter()
        await asyncio.sleep(TICK)
        stall = max(stall, time.perf_counter() - before - TICK)
    return task.result(), time.perf_counter() - start, stall


async def main():
    print("players   games  seconds  loop stall ms  R-hat  plain Python s  rank correlation")
    with closing(Workers(1, LONG)) as workers:
        await answer(workers, results_csv([(0, 1), (1, 2)]))
        for players, count in SIZES:
            games = simulate(players, count, seed=0)[1]
            data, seconds, stall = await timed(answer(workers, results_csv(games)))
            plain = plain_sweep_seconds(players, games) * data["chains"] * data["sweeps"]
            ours = [row["estimate"] for row in sorted(data["ranking"], key=lambda row: row["name"])]
            agreement = stats.spearmanr(ours, choix.ilsr_pairwise(players, games, alpha=1e-4))
            print(
                f"{players:7,}{count:8,}{seconds:9.2f}{1000 * stall:15.0f}{data['r_hat']:7.3f}"
                f"{plain:16.1f}  {agreement.statistic:.3f} with choix"
            )


if __name__ == "__main__":
    asyncio.run(main())
