"""Entrants, and the comparisons between them that make a race."""

import operator
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from racing.limits import Limit

Output = TypeVar("Output")


@dataclass(frozen=True)
class Run:
    """One run of one entrant."""

    seconds: float
    """The algorithm alone."""
    answer: object
    process_seconds: float | None = None
    """The whole process: start-up, reading, solving and writing."""
    peak_heap_bytes: int | None = None


@dataclass(frozen=True, eq=False)
class Entrant:
    """A program and its input. Rows that share an entrant share its runs."""

    name: str
    run: Callable[[], Run]
    unavailable: str | None = None
    """Why this machine cannot run it."""
    threads: int = 1


@dataclass(frozen=True)
class Row:
    """One line of the table: how many times faster `ours` is than `peer`."""

    ours: Entrant
    peer: Entrant
    target: float | None = None
    """The ratio to reach; none for a row that only informs."""
    met_under_seconds: float = 0.0
    """A time too short to compare, which meets the target whatever the ratio."""
    time_target_seconds: float | None = None
    """A time to stay under, whatever the peer's."""
    memory_target_bytes: int | None = None
    agree: Callable[[Any, Any], bool] = operator.eq
    """Whether our answer and the peer's, in that order, are both right."""


@dataclass(frozen=True)
class Race:
    """The rows that are measured on one input. The first has the entrant that the summary shows."""

    workload: str
    rows: Sequence[Row]
    rounds: int = 5
    note: str = ""
    """What a reader must know to judge the comparison, printed below the table."""
    caveat: str = ""
    """Why the ratio is not like for like, in a few words that stand beside it in the summary."""
    in_summary: bool = True
    limit: Limit | None = None
    """What the machine allows the first entrant."""


def timed(
    name: str,
    work: Callable[[], Output],
    answer: Callable[[Output], object] = lambda output: output,
) -> Entrant:
    """A peer that runs in this process. Only `work` is on the clock."""

    def run() -> Run:
        start = time.perf_counter()
        output = work()
        seconds = time.perf_counter() - start
        return Run(seconds, answer(output))

    return Entrant(name, run)


def whole_process(entrant: Entrant) -> Entrant:
    """thetalab with its start-up and its files on the clock."""

    def run() -> Run:
        done = entrant.run()
        return replace(done, seconds=done.process_seconds or done.seconds)

    return replace(entrant, name=f"{entrant.name}, whole process", run=run)
