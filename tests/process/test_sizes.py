"""Whatever is sent, the main process stays under 250 MB and a worker under 400 MB."""

import asyncio
import sqlite3
import sys
from contextlib import closing
from functools import partial

import pytest

from tests.support import oversized, stand_in
from tests.support.processes import watching_memory

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="reads the peak memory from /proc"),
]

PLAYER = 1
PGN = '[White "a"]\n[Black "b"]\n1-0'

REFUSED = {
    "one long string in every cell": (oversized.wordy_workbook, "MB of text"),
    "cells under an export's headers": (oversized.cells_under_an_exports_headers, "too many cells"),
    "totals under an export's headers": (oversized.totals_under_an_exports_headers, "10,000"),
    "millions of fields in a row": (oversized.one_long_row, "over 200 columns"),
    "a million elements of style": (oversized.workbook_of_tiny_elements, "once it is unpacked"),
    "long lists and no sheet": (oversized.workbook_of_long_lists, "is empty"),
    "a ZIP of game files": (partial(oversized.many_files, 80_000, PGN), "over 30,000 files"),
    "a ZIP of tables": (partial(oversized.many_files, 115_000, "a"), "over 30,000 files"),
}


@pytest.fixture(autouse=True)
async def _within_bounds(discord, script, monkeypatch):
    monkeypatch.setattr(stand_in, "PATIENCE_SECONDS", 300)
    capped = script(
        "import bot.workers, functools, gc, resource\n"
        "resource.setrlimit(resource.RLIMIT_DATA, (10**9, 10**9))\n"
        # At its usual low priority, a worker would starve beside other tests.
        "prepare = functools.partial(gc.set_threshold, 50_000)\n"
        "object.__setattr__(bot.workers.LONG, 'prepare', prepare)\n"
    )
    async with discord.bot(capped) as bot:
        await discord.ready()
        async with watching_memory(bot.process.pid) as peaks:
            yield
        assert "Traceback" not in bot.log
    assert peaks.main < 250
    assert 0 < peaks.worker < 400


def stored_bytes():
    with closing(sqlite3.connect("test.db")) as connection:
        query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        return connection.execute(query).fetchone()[0]


async def imported(discord, file, user=PLAYER, **options):
    preview = await discord.slash(user, "record import", file=file, **options)
    assert preview.body.get("components"), preview.text
    return await discord.press(user, preview, "Import")


async def test_what_is_not_admitted_is_told_why(discord):
    for user, (case, (make, cause)) in enumerate(REFUSED.items(), 1):
        assert cause in (await discord.slash(user, "record import", file=make())).text, case


async def test_a_long_export_with_many_columns_imports_and_exports_again(discord):
    assert "At 66,667–33,333" in (await imported(discord, oversized.long_export(30))).text
    assert (await discord.slash(PLAYER, "record export")).files


async def test_a_million_distinct_cells_are_imported(discord):
    assert "At 57,000–0" in (await imported(discord, oversized.distinct_cells())).text


async def test_three_users_send_the_most_that_is_admitted_at_once(discord):
    file = oversized.incompressible_notes()
    for users in ((1, 2, 3), (4, 5, 6)):
        for saved in await asyncio.gather(*(imported(discord, file, user) for user in users)):
            assert "Saved" in saved.title


async def test_a_league_of_200_000_names_is_imported(discord):
    saved = await imported(discord, oversized.league_of_strangers(), league=True)
    assert "100,000 games" in saved.title
    assert "200,000 players" in (await discord.slash(PLAYER, "leaderboard", record="games")).text


async def test_a_table_of_three_million_cells_is_ranked(discord):
    assert (await discord.slash(PLAYER, "leaderboard", file=oversized.wide_league())).files


async def test_a_long_run_stores_its_details_once(discord):
    details = dict.fromkeys(["opponent", "side", "tag"], "長" * 100) | {
        "details": "memo=" + "長" * 90
    }
    saved = await discord.slash(PLAYER, "record add", result="100000連勝", **details)
    assert "100,000" in saved.text
    assert stored_bytes() < 30 * 10**6
