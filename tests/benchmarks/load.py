"""Drives the real process against the loopback stand-in, beside the usual bot in the same run.

`python -m tests.benchmarks.load [SCENE ...]`. No two calls have the same input or the same user.
"""

import asyncio
import csv
import io
import itertools
import random
import statistics
import sys
import tempfile
import time
from contextlib import asynccontextmanager, closing
from copy import copy
from pathlib import Path

import numpy as np
import psutil

from bot.workers import LONG
from commands.kit import language_for
from commands.wording.estimates import EstimateView
from core.models import Caller, History, Tally
from core.plots.render import render
from core.stats.beta import Prior
from core.stats.estimate import estimate
from core.store.database import Database
from tests.benchmarks import usual_picture
from tests.benchmarks.importing import rows
from tests.support.stand_in import StandIn, completed, eventually, told_by
from tests.support.worst_user import FLOODS, OTHER, fill

HERE = Path(__file__).parent

_users = itertools.count(1_000)
_tallies = iter(random.Random(0).sample(list(itertools.product(range(1, 201), repeat=2)), 40_000))


def report(measure, ours, theirs=None, unit=""):
    beside = "" if theirs is None else f"{theirs:9,.5g} {unit:3}"
    ratio = f"{theirs / ours:6.1f}×" if theirs and ours else ""
    print(f"{measure:58}{ours:9,.4g} {unit:3}{beside}{ratio}", flush=True)


@asynccontextmanager
async def running(*scripts, folder=None, **more_settings):
    with tempfile.TemporaryDirectory() as scratch:
        settings = {
            "SHORITSU_DATABASE_URL": f"sqlite:///{folder or scratch}/load.db",
            "SHORITSU_WORKERS": "2",
            "LAG_FILE": f"{scratch}/lag",
            **more_settings,
        }
        async with StandIn().serving() as discord, discord.bot(*scripts, **settings) as bot:
            discord.api.enforces_deadline = False  # so that a late reply is timed, not lost
            discord.process, discord.lags = psutil.Process(bot.process.pid), Path(scratch, "lag")
            await rates(discord, 6)
            yield discord


async def rates(discord, count, per_second=None):
    start, exchanges = time.perf_counter(), []
    for number, (wins, losses) in enumerate(itertools.islice(_tallies, count)):
        if per_second:
            await asyncio.sleep(start + number / per_second - time.perf_counter())
        exchanges.append(await discord.send_slash(next(_users), "rate", wins=wins, losses=losses))
    for exchange in exchanges:
        assert (await completed(exchange)).files
    return exchanges


def waits(exchanges):
    """Until the picture."""
    return [1000 * (one.original.uploaded_at - one.sent_at) for one in exchanges]


def megabytes(process):
    return sum(one.memory_info().rss for one in (process, *process.children())) / 1e6


def processor_time(process):
    return sum(sum(one.cpu_times()[:2]) for one in (process, *process.children()))


def as_csv(table):
    file = io.StringIO()
    csv.writer(file).writerows(table)
    return file.getvalue().encode()


async def picture():
    def ours(wins, losses, beta):
        result = estimate(Tally(wins, losses), Prior(beta))
        return render(EstimateView(language_for("en"), result, "Player").picture().spec)

    seconds = {ours: [], usual_picture.render: []}
    for wins, losses in itertools.islice(_tallies, 60):
        for draw, times in seconds.items():
            start = time.process_time()
            draw(wins, losses, 2)
            times.append(time.process_time() - start)
    report("CPU for a /rate picture", *(1000 * np.mean(t[10:]) for t in seconds.values()), "ms")


async def one_burst(*scripts):
    """The seconds until the last picture, and the processor's seconds in all."""
    async with running(*scripts) as discord:
        used, calls = processor_time(discord.process), await rates(discord, 100)
        last = max(one.original.uploaded_at for one in calls)
        return last - calls[0].sent_at, processor_time(discord.process) - used


async def burst():
    rounds = [(await one_burst(), await one_burst(HERE / "usual_bot.py")) for _ in range(3)]
    elapsed, used = np.median(rounds, axis=0).T
    report("100 /rate at once, until the last picture", *elapsed, "s")
    report("  CPU, all processes", *used, "s")


async def crowd():
    steady = []
    for scripts, calls in [((), 1_500), ((HERE / "usual_bot.py",), 100)]:
        async with running(*scripts) as discord:
            steady.append(await rates(discord, calls, per_second=25))
    report("25 a second, 95th percentile", *(np.percentile(waits(one), 95) for one in steady), "ms")
    ours, theirs = (sum(exchange.late for exchange in one) for one in steady)
    print(f"  missed the deadline: {ours} of 1,500 here, {theirs} of 100 by the usual bot")


async def rush():
    async with running() as discord:
        calls = await rates(discord, 1_000, per_second=200)
    texts = [one.answered_at - one.sent_at for one in calls]
    report("200 /rate a second for 5 s, answers read within 3 s", sum(one <= 3 for one in texts))
    report("  slowest text", max(texts), unit="s")
    report("  slowest picture", max(waits(calls)) / 1000, unit="s")


async def worst_user():
    async def meanwhile(discord, flood):
        calls = []
        while len(calls) < 40 and not (calls and all(one.answer.done() for one in flood)):
            calls.append(await discord.send_slash(OTHER, "rate", beta=2 + len(calls) / 7))
            assert (await completed(calls[-1])).files
            calls += await rates(discord, 1)
            await asyncio.sleep(0.2)
        return calls

    print("slowest picture for another's /rate, saved or typed, while one user sends")
    with tempfile.TemporaryDirectory() as folder:
        fill(f"sqlite:///{folder}/load.db")
        for name, send in FLOODS.items():
            async with running(folder=folder) as discord:
                calls = await meanwhile(discord, await send(discord))
            report(f"  {name}", max(waits(calls)), unit="ms")


async def lag():
    pick = random.Random(0)
    pairs = ([f"player {n}" for n in pick.sample(range(200), 2)] for _ in range(10_000))
    league, games = as_csv([["winner", "loser"], *pairs]), as_csv(rows(100_000))

    async def import_(discord):
        preview = await discord.slash(1, "record import", file=games)
        assert "Saved" in (await discord.press(1, preview, "Import")).title

    async with running(HERE / "lag_probe.py") as discord:
        quiet = await rates(discord, 50, per_second=5)
        discord.lags.write_text("")
        ranking = discord.slash(2, "leaderboard", method="strength", file=league)
        heavy, busy, peak = asyncio.gather(import_(discord), ranking), [], 0
        while not heavy.done():
            busy += await rates(discord, 2, per_second=5)
            peak = max(peak, megabytes(discord.process))
        assert heavy.result()[1].files
        lags = map(float, discord.lags.read_text().split())
        report("longest loop lag, with an import and a leaderboard", 1000 * max(lags), unit="ms")
        await asyncio.sleep(LONG.idle_seconds + 1)
        afterwards = megabytes(discord.process)
    report("  slowest /rate meanwhile", max(waits(busy)), unit="ms")
    report("  slowest /rate with neither", max(waits(quiet)), unit="ms")
    report("  most memory meanwhile, all processes", peak, unit="MB")
    report("  and once the long jobs' worker has gone", afterwards, unit="MB")


async def memory():
    async with running() as discord:
        for replies in range(100, 5_001, 100):
            await rates(discord, 100)
            if replies in (500, 2_500, 5_000):
                measure = f"memory, all processes, after {replies:,} replies"
                report(measure, megabytes(discord.process), unit="MB")


async def store():
    def add_games(store):
        record = store.records.create("main")
        sequence = "".join(random.Random(record.id).choices("WL", k=100_000))
        store.entries.add(record, History(sequence=sequence), {})

    with tempfile.TemporaryDirectory() as folder:
        with closing(Database(f"sqlite:///{folder}/load.db")) as database:
            for user_id in range(1, 11):
                database.write(Caller(user_id), add_games)
        async with running(folder=folder) as discord:
            saved, typed = [], []
            for n in range(100):
                saved.append(await discord.send_slash(n % 10 + 1, "rate", beta=2 + n / 7))
                assert (await completed(saved[-1])).files
                typed += await rates(discord, 1)
    report("/rate on 100,000 games of 1,000,000", statistics.median(waits(saved)), unit="ms")
    report("  a typed /rate", statistics.median(waits(typed)), unit="ms")


async def live():
    async with running() as discord:
        card = await discord.slash(1, "live start", wins=28)
        guesses = await five_hundred_presses(discord, card, ["Guess loss", *["Guess win"] * 4])
        answers = await asyncio.gather(*map(told_by, guesses))
        await eventually(lambda: "Win 400 ▰▰▰▰▰▰▰▰▱▱ 100 Loss" in card.text)
    slowest = max(one.acknowledged_at - one.sent_at for one in guesses)
    report("500 guesses in 5 s, slowest acknowledgement", 1000 * slowest, unit="ms")
    confirmed = sum("You guessed" in answer.text for answer in answers)
    print(f"  {confirmed} confirmed and counted, {card.edits} edits, {card.uploads - 1} redraws")


async def forecast():
    async with running() as discord:
        card = await discord.slash(1, "forecast", question="Will Fujii win game 4?")
        used = processor_time(discord.process)
        presses = await five_hundred_presses(discord, card, ["10%", "30%", "70%", "90%", "90%"])
        answers = await asyncio.gather(*map(told_by, presses))
        await eventually(lambda: "500 answers so far" in card.text)
        edits, used = card.edits, processor_time(discord.process) - used
        await discord.send_press(1, card, "Close")
        await eventually(lambda: "58.0%" in card.text)  # the mean of those five
    slowest = max(one.acknowledged_at - one.sent_at for one in presses)
    report("500 answers in 5 s, slowest acknowledgement", 1000 * slowest, unit="ms")
    report("  CPU, all processes", used, unit="s")
    confirmed = sum("You said" in answer.text for answer in answers)
    print(f"  {confirmed} confirmed and counted, {edits} edits")


async def five_hundred_presses(discord, card, labels):
    seen, start, presses = copy(card), time.perf_counter(), []
    for n in range(500):
        await asyncio.sleep(start + n / 100 - time.perf_counter())
        presses.append(await discord.send_press(next(_users), seen, labels[n % len(labels)]))
    return presses


SCENES = {
    scene.__name__: scene
    for scene in (picture, burst, crowd, rush, worst_user, lag, memory, store, live, forecast)
}

if __name__ == "__main__":
    print(f"{'':58}{'Shoritsu':>12}{'usual bot':>13}")
    for name in sys.argv[1:] or SCENES:
        asyncio.run(SCENES[name]())
