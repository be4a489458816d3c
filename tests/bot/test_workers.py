"""A long job's memory."""

import gc
import os
import time
from contextlib import closing

import pytest

from bot.workers import Workers, Workload
from tests.support.refusals import refused

pytestmark = pytest.mark.slow

MEGABYTE = 10**6
_kept = []


@pytest.fixture
def small():
    with closing(Workers(1, Workload(gc.enable, 60, most_bytes=400 * MEGABYTE))) as workers:
        yield workers


def fill(megabytes, seconds=0):
    _kept.append(b"x" * megabytes * MEGABYTE)
    time.sleep(seconds)
    return os.getpid()


async def test_a_job_past_the_limit_is_refused_and_the_next_has_a_new_worker(small):
    first = await small.run(fill, 1)
    assert await small.run(fill, 1) == first
    with refused("needs more memory"):
        await small.run(fill, 400, 60)
    assert await small.run(fill, 1) != first


async def test_a_job_that_the_system_denies_memory_is_refused(small):
    with refused("needs more memory"):
        await small.run(bytes, 2**60)


async def test_what_one_job_leaves_behind_does_not_count_against_the_next(small):
    assert await small.run(fill, 250) != await small.run(fill, 250)
