import pytest

from core.models import Caller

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
