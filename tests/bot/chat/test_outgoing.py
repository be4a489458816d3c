import asyncio

from bot.chat.outgoing import Pictures
from bot.turns import Turns
from tests.support.turns import start


class OneWorker:
    def __init__(self):
        self.drawn, self._turns = [], Turns(1)

    async def run(self, _draw, spec, *, size):
        async with self._turns.turn(slow=size > 0):
            await asyncio.sleep(0)
            self.drawn.append(spec)
            return spec


async def test_a_crowd_shares_a_picture_without_waiting_behind_whoever_asked_for_it_first():
    worker = OneWorker()
    pictures = Pictures(worker)
    asked = [(1, spec) for spec in ["a", "b", "c", "28-0"]] + [(n, "28-0") for n in range(2, 9)]
    drawings = await asyncio.gather(*(start(user, pictures.of(spec)) for user, spec in asked))
    images = await asyncio.gather(*drawings)
    assert images == [spec for _, spec in asked]
    assert worker.drawn == ["a", "28-0", "b", "c", "28-0"]
