"""Whether the main process levels off: `python -m tests.benchmarks.memory [INTERACTIONS]`.

The real process answers a mix of requests from ever new members, eight at a time.
"""

import asyncio
import itertools
import random
import sys

from tests.benchmarks.importing import rows
from tests.benchmarks.load import HERE, as_csv, report, running
from tests.support.stand_in import User, answer_to, told_by

AT_ONCE, MOST_GROWTH_MB = 8, 5


async def visit(discord, user):
    """One member's evening. Yields each answer."""
    pick, rival = random.Random(user), user + 1
    yield (rate := await discord.slash(user, "rate", wins=pick.randrange(500), losses=user % 97))
    yield await discord.press(user, rate, "Details")
    for _ in range(3):
        game = {"result": pick.choice("WL"), "opponent": f"rival {pick.randrange(10**6)}"}
        yield (added := await discord.slash(user, "record add", **game))
    yield await discord.press(user, added, "Undo")
    for typed in ("", "m", "ma", "mai"):
        yield await answer_to(await discord.send_keystroke(user, "rate", "record", typed))
    yield (streak := await discord.slash(user, "streak"))
    yield await discord.press(user, streak, "Details")
    for command in ("record history", "record list", "help"):
        yield await discord.slash(user, command)
    yield await discord.slash(user, "rate", record="no such record")
    if pick.random() < 0.2:
        yield (card := await discord.slash(user, "live start", record="main"))
        for guesser in range(rival, rival + 8):
            yield await told_by(await discord.send_press(guesser, card, "Guess win"))
        yield await discord.slash(user, "live score", result="win")
        yield await discord.slash(user, "live end")
    if pick.random() < 0.1:
        yield await discord.slash(user, "versus", a=f"{user % 89}-9", b="30-12", first_to=3)
        yield await discord.slash(user, "record export")
    if pick.random() < 0.05:
        players = pick.sample(range(1, 31), 2)
        yield await discord.slash(players[0], "match", result="loss", opponent=User(players[1]))
        yield await discord.slash(user, "leaderboard")
    if pick.random() < 0.05:
        file = as_csv(rows(pick.randrange(50, 500)))
        yield (preview := await discord.slash(user, "record import", file=file, record="log"))
        yield await discord.press(user, preview, "Import")
    if pick.random() < 0.05:
        yield (question := await discord.slash(user, "forget"))
        yield await discord.press(user, question, "Erase everything")


async def main(interactions):
    users, done, megabytes = itertools.count(10_000, 10), 0, {}

    async def keep_visiting(discord):
        nonlocal done
        while done < interactions:
            async for answer in visit(discord, next(users)):
                assert "went wrong" not in answer.text
                answer.files = []  # or the stand-in would hold every picture
                done += 1
                if done % (interactions // 10) == 0:
                    megabytes[done] = discord.process.memory_info().rss / 1e6
                    report(f"the main process after {done:,}", megabytes[done], unit="MB")

    async with running(HERE / "eager_worker.py") as discord:
        await asyncio.gather(*(keep_visiting(discord) for _ in range(AT_ONCE)))
    growth = megabytes[interactions] - megabytes[interactions // 2]
    report(f"growth over the last half, to be under {MOST_GROWTH_MB}", growth, unit="MB")
    return growth < MOST_GROWTH_MB


if __name__ == "__main__":
    sys.exit(not asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else 50_000)))
