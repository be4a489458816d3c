from contextlib import closing

import pytest

from core.models import Caller
from core.store.database import Database

OWNER = Caller(1)


@pytest.mark.each_database
def test_a_fit_is_kept_only_for_the_state_and_the_edition_that_it_is_of(database):
    def work(store):
        read_before = store.records.create("club", league=True)
        store.fits.keep(read_before, 1, b"old")
        store.fits.keep(read_before, 2, b"new")
        assert [store.fits.of(read_before, edition) for edition in (1, 2)] == [None, b"new"]
        store.records.rename(read_before, "ladder")
        store.fits.keep(read_before, 2, b"late")
        assert store.fits.of(read_before, 2) is None

    database.write(OWNER, work)


@pytest.mark.each_database
def test_checkpoints_outlast_a_change_and_fit_in_their_owners_room(database_url):
    def work(store):
        fits = store.fits
        leagues = [store.records.create(name, league=True) for name in ("chess", "go")]
        for league, checkpoint in zip(
            [*leagues, leagues[0]], [b"old", b"big", b"newer"], strict=True
        ):
            fits.keep(league, 1, b"ratings", checkpoint)
        store.records.rename(leagues[0], "ladder")
        assert [fits.checkpoint_of(league, 1) for league in leagues] == [b"newer", None]

    with closing(Database(database_url, bytes_per_owner=5)) as database:
        database.write(OWNER, work)
