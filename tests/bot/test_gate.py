"""What one user can take of the bot's attention."""

import asyncio
import time
from contextlib import ExitStack
from functools import partial

from bot.gate import Gate
from tests.support.refusals import refused
from tests.support.turns import settle

GREEDY, OTHER = 1, 2


def test_a_users_surplus_is_refused_and_nobody_elses(monkeypatch):
    gate, much_later = Gate(), time.time() + 600
    with ExitStack() as under_way:
        for _ in range(120):
            under_way.enter_context(gate.admitting(GREEDY, uploads=False))
        monkeypatch.setattr(time, "time", lambda: much_later)
        with refused("still working on"):
            under_way.enter_context(gate.admitting(GREEDY, uploads=False))
        under_way.enter_context(gate.admitting(OTHER, uploads=False))
    with gate.admitting(GREEDY, uploads=False):
        pass


async def test_one_users_ten_uploads_hold_one_file_and_leave_room_for_anothers():
    gate, downloading, finish = Gate(), [], asyncio.Event()

    async def download(user_id):
        downloading.append(user_id)
        await finish.wait()

    async def upload(user_id):
        with gate.admitting(user_id, uploads=True):
            await gate.with_room_for_a_file(download)(user_id)

    uploads = asyncio.gather(*map(upload, [GREEDY] * 10 + [OTHER]))
    await settle()
    assert downloading == [GREEDY, OTHER]
    finish.set()
    await uploads
    assert downloading.count(GREEDY) == 10


async def test_of_the_keystrokes_that_wait_only_the_last_is_looked_up():
    gate, looked_up, finish = Gate(), [], asyncio.Event()

    async def find(typed):
        looked_up.append(typed)
        await finish.wait()
        return [typed]

    keystrokes = [(GREEDY, "s" * length) for length in range(1, 13)] + [(OTHER, "x")]
    answers = asyncio.gather(*(gate.suggest(who, partial(find, text)) for who, text in keystrokes))
    await settle()
    assert looked_up == ["s", "x"]
    finish.set()
    assert await answers == [["s"], *[[]] * 10, ["s" * 12], ["x"]]
