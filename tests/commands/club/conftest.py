import pytest

from tests.support.club import Club


@pytest.fixture
def club(chat):
    return Club(chat)
