"""Compare thetalab's assertions with a plain ratio test, in time and in false failures.

It needs the package and the library under test: `pip install . sortedcontainers`.
All the bounds here hold, so every failure is a false one.
"""

import argparse
import contextlib
import itertools
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from typing import NamedTuple
from unittest import mock

from sortedcontainers import SortedDict, SortedList, SortedSet

import thetalab

CLAIM = "O(n log n)"
# The ratio test's sizes. Ten times the size takes 13 times as long at n log n, and 100 at n².
SMALL, LARGE = 1_000, 10_000
LARGEST_RATIO = 30
RATIO_REPEATS = 3

Operation = Callable[[list[int]], object]
Test = Callable[[Operation], object]


def keys(n: int) -> list[int]:
    return random.Random(n).sample(range(10 * n), n)


def add_each(values: list[int]) -> None:
    found = SortedList()
    for value in values:
        found.add(value)


def look_up_each(values: list[int]) -> int:
    found = SortedList(values)
    return sum(value in found for value in values)


def pop_smallest(values: list[int]) -> None:
    found = SortedList(values)
    while found:
        found.pop(0)


def set_each(values: list[int]) -> None:
    found = SortedDict()
    for value in values:
        found[value] = value


def unite(values: list[int]) -> object:
    return SortedSet(values[::2]) | SortedSet(values[1::2])


OPERATIONS: list[Operation] = [add_each, look_up_each, pop_smallest, set_each, unite]


def assertion(operation: Operation) -> None:
    thetalab.assert_time(CLAIM, operation, input=keys)


def ratio_test(operation: Operation) -> None:
    def seconds(n: int) -> float:
        values = keys(n)
        start = time.perf_counter()
        operation(values)
        return time.perf_counter() - start

    small, large = (min(seconds(n) for _ in range(RATIO_REPEATS)) for n in (SMALL, LARGE))
    assert large / small < LARGEST_RATIO, f"the ratio is {large / small:.1f}"


class Contender(NamedTuple):
    name: str
    test: Test
    hides_valgrind: bool = False


CONTENDERS = {
    "valgrind": Contender("thetalab with valgrind", assertion),
    "no-valgrind": Contender("thetalab without valgrind", assertion, hides_valgrind=True),
    "ratio": Contender("ratio test", ratio_test),
}


class Batch(NamedTuple):
    runs: int
    failures: int
    seconds: float


def run_batch(test: Test, runs: int) -> Batch:
    """Take the operations in turn. Each failure is shown on standard error."""
    failures, start = 0, time.perf_counter()
    for operation in itertools.islice(itertools.cycle(OPERATIONS), runs):
        try:
            test(operation)
        except (AssertionError, thetalab.MeasurementError) as error:
            failures += 1
            print(f"{operation.__name__}: {error}\n", file=sys.stderr)
    return Batch(runs, failures, time.perf_counter() - start)


@contextlib.contextmanager
def busy_machine() -> Iterator[None]:
    """One endless loop for each core."""
    command = [sys.executable, "-c", "while True: pass"]
    loops = [subprocess.Popen(command) for _ in range(os.cpu_count() or 1)]
    try:
        yield
    finally:
        for loop in loops:
            loop.kill()
            loop.wait()


@contextlib.contextmanager
def valgrind_hidden() -> Iterator[None]:
    """An assertion needs nothing else from the PATH."""
    with tempfile.TemporaryDirectory() as empty, mock.patch.dict(os.environ, PATH=empty):
        yield


def table_row(contender: Contender, runs: int) -> str:
    with valgrind_hidden() if contender.hides_valgrind else contextlib.nullcontext():
        five = run_batch(contender.test, len(OPERATIONS))
        quiet = run_batch(contender.test, runs - runs // 2)
        with busy_machine():
            busy = run_batch(contender.test, runs // 2)
    failures = [f"{it.failures} of {it.runs}" for it in (five, quiet, busy)]
    return f"| {contender.name} | {five.seconds:.2f} s | {' | '.join(failures)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=100, help="half of them beside busy loops")
    parser.add_argument("--only", choices=CONTENDERS, action="append", help="may be repeated")
    options = parser.parse_args()
    chosen = options.only or list(CONTENDERS)
    if "valgrind" in chosen and not shutil.which("valgrind"):
        parser.error("valgrind is not installed; choose the others with --only")
    print("| Test | Time for five | Failures of those | Failures, quiet | Failures, busy |")
    print("|---|--:|--:|--:|--:|")
    for name in chosen:
        print(table_row(CONTENDERS[name], options.runs), flush=True)


if __name__ == "__main__":
    main()
