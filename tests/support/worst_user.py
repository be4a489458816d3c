"""The most work that one user can ask for within the limits, sent to the stand-in."""

from contextlib import closing
from functools import cache

from core.games.packing import Import
from core.importers.files import find_games
from core.importers.questions import Answers
from core.models import Caller, History
from core.store.database import Database
from tests.support import oversized

GREEDY, OTHER = 1, 2

_file = cache(oversized.a_season_for_each_game)


def fill(url):
    """The greedy user's record has 100,000 games, each in a season of its own."""

    def theirs(store):
        record = store.records.create("main")
        file = Import(record.id, "", "x.csv", False, find_games(_file(), Answers(), False).packed)
        store.imports.carry_out(record, file, store.imports.plan(record, file))

    def others(store):
        store.entries.add(store.records.create("main"), History(sequence="WWL" * 10), {})

    with closing(Database(url)) as database:
        database.write(Caller(GREEDY), theirs)
        database.write(Caller(OTHER), others)


def _each(count, command, options=lambda _: {}):
    async def send(discord):
        return [await discord.send_slash(GREEDY, command, **options(n)) for n in range(count)]

    return send


async def _keystrokes(discord):
    return [await discord.send_keystroke(GREEDY, "rate", "period", "season") for _ in range(12)]


FLOODS = {
    "120 animations": _each(120, "streak", lambda n: {"length": 20 + n, "animate": True}),
    "12 exports": _each(12, "record export"),
    "12 keystrokes": _keystrokes,
    "10 uploads": _each(10, "record import", lambda n: {"file": _file(), "record": f"copy {n}"}),
    "21 comparisons": _each(21, "compare", lambda _: {"by": "half"}),
    "5 runs of 100,000 wins": _each(
        5, "record add", lambda n: {"result": "100000連勝", "record": f"run {n}"}
    ),
}
