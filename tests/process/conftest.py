"""These tests run the real `shoritsu run` against a stand-in for Discord on loopback."""

import sys

import pytest

collect_ignore_glob = ["*"] if sys.platform == "win32" else []  # they send POSIX signals


@pytest.fixture
def script(tmp_path):
    """Saves Python source for the launcher to run before the bot starts."""

    def save(source):
        path = tmp_path / "adjustment.py"
        path.write_text(source)
        return path

    return save


@pytest.fixture
def impatient(script):
    """Shortens the waits that a fault must outlast."""
    return script(
        "import bot.chat.keeper, bot.workers, core.store.engines\n"
        "bot.chat.keeper.EDIT_SECONDS = 1\n"
        "bot.chat.keeper.REST_SECONDS = 0.1\n"
        "bot.chat.keeper.RETRY_SECONDS = [0.2] * 300\n"
        "core.store.engines.LOCK_WAIT_SECONDS = 1\n"
        "object.__setattr__(bot.workers.QUICK, 'seconds_allowed', 3)\n"
    )


@pytest.fixture
def deferring_after(script):
    """Settles a reply's route, which the machine's speed otherwise would."""
    return lambda seconds: script(
        f"import bot.chat.responding as r; r.DEFER_AFTER_SECONDS = {seconds}"
    )
