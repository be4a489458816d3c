"""The reference cases, whose answers come from 60-digit arithmetic."""

import json
from pathlib import Path

import pytest

CASES = json.loads((Path(__file__).parents[1] / "cases.json").read_text("utf-8"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['command']} {case['options']}")
def test_reference_case(terminal, case):
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in case["options"].items()]
    output = terminal.json(case["command"], *flags)
    for key, expected in case["expect"].items():
        exact = expected is None or isinstance(expected, str)
        close = expected if exact else pytest.approx(expected, rel=1e-6, abs=1e-9)
        assert output[key] == close, key
