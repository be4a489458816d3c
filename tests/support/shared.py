"""Real players' files, which may not be copied into the project. They are an extra check."""

import os
from pathlib import Path

import pytest

_FOLDER = Path(__file__).parents[3] / "shared"


def shared_file(name, folder="data"):
    path = _FOLDER / folder / name
    if not path.exists():
        give_up = pytest.fail if os.environ.get("REQUIRE_SHARED_FILES") else pytest.skip
        give_up(f"../shared/{folder}/{name} is not beside the checkout")
    return path
