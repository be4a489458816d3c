"""Every kind of waiting state obeys the same rules. The limits are those in docs/privacy.md."""

from collections.abc import Callable
from itertools import count
from typing import NamedTuple

import pytest

from core.errors import ShoritsuError
from core.games.packing import Import, pack
from core.models import NOBODY, Caller
from core.store import waiting
from core.store.waiting import details_digest

pytestmark = pytest.mark.each_database

OWNER, OTHER = Caller(1), Caller(2)
HOUR, DAY = 3_600, 86_400


class Kind(NamedTuple):
    keep: Callable
    read: Callable
    most: int
    seconds: int | None


def keep_details(store, number):
    store.button_states.keep_details(f"[{number}]")
    return details_digest(OWNER, f"[{number}]")


KINDS = {
    "preview": Kind(
        lambda store, _: store.previews.keep(Import(None, "main", "a.csv", False, pack([]))),
        lambda store, key: store.previews.look_at(key),
        5,
        HOUR,
    ),
    "upload": Kind(
        lambda store, _: store.uploads.keep(None, b"W", "{}", None),
        lambda store, key: store.uploads.content(key),
        5,
        HOUR,
    ),
    "button": Kind(
        lambda store, number: store.button_states.keep([number], None),
        lambda store, key: store.button_states.recall(key),
        500,
        None,
    ),
    "details": Kind(
        keep_details, lambda store, key: store.button_states.recall(key), 200, 30 * DAY
    ),
}
each_kind = pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)


def is_kept(database, kind, key, caller=OWNER):
    try:
        database.read(caller, lambda store: kind.read(store, key))
    except ShoritsuError:
        return False
    return True


def test_each_kind_keeps_its_own_latest(database, monkeypatch):
    monkeypatch.setattr(waiting, "unix_now", count().__next__)

    def fill(store):
        return {
            kind: [kind.keep(store, n) for n in range(kind.most + 1)] for kind in KINDS.values()
        }

    for kind, keys in database.write(OWNER, fill).items():
        assert [is_kept(database, kind, key) for key in keys[:2]] == [False, True]


@each_kind
def test_upkeep_erases_only_what_is_past_its_time(database, monkeypatch, kind):
    def is_kept_after(seconds):
        monkeypatch.setattr(waiting, "unix_now", lambda: seconds)
        database.write(NOBODY, lambda store: store.waiting.drop_expired())
        monkeypatch.setattr(waiting, "unix_now", lambda: 0)  # so that it is gone, not only hidden
        return is_kept(database, kind, key)

    monkeypatch.setattr(waiting, "unix_now", lambda: 0)
    key = database.write(OWNER, lambda store: kind.keep(store, 0))
    lifetime = kind.seconds or 1_000 * DAY
    assert is_kept_after(lifetime)
    assert is_kept_after(lifetime + 1) == (kind.seconds is None)


@each_kind
def test_forget_erases_only_the_callers(database, kind):
    key = database.write(OWNER, lambda store: kind.keep(store, 0))
    database.write(OTHER, lambda store: store.forget())
    assert is_kept(database, kind, key)
    database.write(OWNER, lambda store: store.forget())
    assert not is_kept(database, kind, key)


@pytest.mark.parametrize("kind", [KINDS["preview"], KINDS["upload"]], ids=["preview", "upload"])
def test_a_file_is_only_its_owners(database, kind):
    key = database.write(OWNER, lambda store: kind.keep(store, 0))
    assert not is_kept(database, kind, key, OTHER)


@pytest.mark.parametrize("gone", [(2, None), (1, 42)], ids=["a record", "a share"])
def test_details_are_not_kept_if_their_source_ended_while_they_were_sent(database, gone):
    database.write(OWNER, lambda store: store.records.create("main"))

    def keep(store):
        store.sources.update([(1, None), gone])
        store.button_states.keep_details("[0]")

    database.write(OWNER, keep)
    assert not is_kept(database, KINDS["details"], details_digest(OWNER, "[0]"))
