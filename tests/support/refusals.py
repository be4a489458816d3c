"""Checks that something is refused, and why."""

from contextlib import contextmanager

import pytest

from core.errors import ShoritsuError


@contextmanager
def refused(cause, **facts):
    """`cause` is an error's class, or some words of its first sentence in English."""
    with pytest.raises(ShoritsuError if isinstance(cause, str) else cause) as caught:
        yield caught
    if isinstance(cause, str):
        assert cause in caught.value.args[0]
    assert {name: caught.value.facts[name] for name in facts} == facts
