"""What a source asserts, and what it only passes on."""

import json
from pathlib import Path

import pytest

# Model-labelled. None is a training row, though the kinds of generated and written rows follow them.
# The README lists the kinds that still fail.
CASES = [
    json.loads(line) for line in (Path(__file__).parents[1] / "fixtures/reporting.jsonl").read_bytes().splitlines()
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["kind"])
def test_cases(checker, case):
    assert checker.verify(case["claim"], case["sources"]).verdict in case["expect"]
