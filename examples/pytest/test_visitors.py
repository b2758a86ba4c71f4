"""Bounds as ordinary tests. Run them with `pytest examples/pytest`."""

import shutil

import pytest
from visitors import allowed, distinct, distinct_by_scanning

import thetalab

# With given sizes and no clock, a verdict is the same on any machine, however busy it is.
SIZES = "16..2048:x2"
needs_valgrind = pytest.mark.skipif(not shutil.which("valgrind"), reason="needs valgrind")


def visits(n: int) -> list[int]:
    return list(range(1000, 1000 + n))


@pytest.fixture
def banned() -> set[int]:
    return {1003, 1007}


@needs_valgrind
def test_distinct_is_not_quadratic() -> None:
    thetalab.assert_time("O(n log n)", distinct, input=visits, sizes=SIZES, evidence="instructions")


@needs_valgrind
def test_the_usual_mistake_is_caught() -> None:
    with pytest.raises(AssertionError, match="is refuted"):
        thetalab.assert_time(
            "O(n log n)", distinct_by_scanning, input=visits, sizes=SIZES, evidence="instructions"
        )


def test_allowed_keeps_no_list(banned: set[int]) -> None:
    thetalab.assert_space("O(1)", lambda log: allowed(log, banned), input=visits, sizes=SIZES)
