"""Bounds as ordinary tests. Run them with `pytest examples/pytest`."""

import pytest
from visitors import allowed, distinct, distinct_by_scanning

import thetalab

# With sizes of its own, a test does the same work on every machine.
SIZES = "16..4096:x2"


def visits(n: int) -> list[int]:
    return list(range(1000, 1000 + n))


@pytest.fixture
def banned() -> set[int]:
    return {1003, 1007}


def test_distinct_is_not_quadratic() -> None:
    thetalab.assert_time("O(n log n)", distinct, input=visits, sizes=SIZES)


def test_allowed_keeps_no_list(banned: set[int]) -> None:
    thetalab.assert_space("O(1)", lambda log: allowed(log, banned), input=visits, sizes=SIZES)


def test_the_usual_mistake_is_caught() -> None:
    with pytest.raises(AssertionError, match="is refuted"):
        thetalab.assert_time("O(n log n)", distinct_by_scanning, input=visits, sizes=SIZES)
