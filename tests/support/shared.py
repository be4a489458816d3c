"""Real files that may not be copied into the project."""

from pathlib import Path

import pytest

SHARED = Path(__file__).parents[3] / "shared"


def shared_file(name):
    path = SHARED / "data" / name
    if not path.exists():
        pytest.skip(f"{name} is not beside the checkout")
    return path
