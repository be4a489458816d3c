"""Times a match's confirmation in a large league: `python -m tests.benchmarks.club`.

The real process runs against the loopback stand-in, with its ladder pinned. The clock runs from the
press of Confirm until the message shows the new ratings. The yardsticks work through every game.
"""

import asyncio
import os
import statistics
import tempfile
import time

from core.games.details import SEATS
from core.ratings.skills import Skills
from tests.support.drifting import doubles
from tests.support.peers import by_openskill
from tests.support.stand_in import StandIn, User, eventually

PLAYERS, GAMES, MATCHES = 200, 10_000, 20
MANAGER, FIRST_MEMBER = 1, 1_000
PAUSE_SECONDS = 2  # between matches, in which the pinned ladder is redrawn


def as_csv(listed):
    def member(name):
        return f"<@{FIRST_MEMBER + int(name[1:])}>" if name else ""

    rows = [
        [str(game.played), game.result, *(member(game[seat]) for seat in SEATS)] for game in listed
    ]
    return "\n".join(map(",".join, [["date", "result", *SEATS], *rows])).encode()


async def seconds_to_confirm(discord, number):
    reporter, opponent = FIRST_MEMBER + 2 * number, FIRST_MEMBER + 2 * number + 1
    card = await discord.slash(reporter, "match", opponent=User(opponent), result="win")
    await asyncio.sleep(PAUSE_SECONDS)
    start = time.perf_counter()
    await discord.send_press(opponent, card, "Confirm")
    await eventually(lambda: "→" in card.text)
    return time.perf_counter() - start


async def run(listed, folder):
    async with (
        StandIn().serving() as discord,
        discord.bot(SHORITSU_DATABASE_URL=f"sqlite:///{folder}/club.db"),
    ):
        discord.managers.add(MANAGER)
        await discord.slash(MANAGER, "record create", name="club", server=True, league=True)
        preview = await discord.slash(MANAGER, "record import", file=as_csv(listed), record="club")
        await discord.press(MANAGER, preview, "Import")
        start = time.perf_counter()
        await discord.slash(MANAGER, "leaderboard", pin=True)
        print(f"The first ladder, from every game: {time.perf_counter() - start:.2f} s")
        times = [await seconds_to_confirm(discord, number) for number in range(MATCHES)]
    print(f"A confirmation: median {statistics.median(times):.2f} s, worst {max(times):.2f} s")


def main():
    season = doubles(PLAYERS, GAMES, seed=0, singles=0.5, each_week=100)
    print(f"{PLAYERS} players, {GAMES:,} games, half of them doubles. {os.cpu_count()} cores")
    league = season.league
    for name, work in [
        ("Shoritsu's filter", lambda: Skills.of(league)),
        ("OpenSkill", lambda: by_openskill(season.listed)),
    ]:
        start = time.process_time()
        work()
        print(f"{name} over every game: {time.process_time() - start:.2f} CPU seconds")
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(run(season.listed, folder))


if __name__ == "__main__":
    main()
