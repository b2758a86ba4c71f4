"""Time a call that starts from the loaded state.

A single call in a fork is cold, in three ways that have nothing to do with its algorithm:

- It is the first to write to the interpreter's pages. Tiny calls before it pay for those.
- All that it allocates is new memory. If that matters, it is timed again with memory in reserve.
- Making a large input has emptied the caches. That costs microseconds, so it matters only to a
  short call. If the call changes nothing, it is timed in a loop, warm at every size. Otherwise it
  can be made only once, and is timed with its input out of the caches at every size.

Each figure is the time of a whole call. Only its wait for a core is taken off, which on a busy
machine would make long calls look slower than short ones.
"""

from __future__ import annotations

import contextlib
import gc
import mmap
from time import perf_counter
from typing import Any

from . import accounting, memory, system
from .snapshot import changes_nothing
from .subject import Call, Point, Subject, kept

# Being cold adds at most about this to a call. A larger gain in a loop means that work was skipped.
COLD_COST = 100e-6
# A call is not timed in a loop if being cold is only a small part of its time.
LONGEST_REPEATED = 5 * COLD_COST
# One reading of a shorter call is mostly the clock's own cost and a miss or two.
SHORTEST_READING = 1e-6
# A page fault takes at least about this long.
PAGE_FAULT = 1e-6
LARGEST_RESERVE = 32 * 2**20
# This is more than the caches of most processors hold.
CACHE_BYTES = 64 * 2**20
# Python specializes a function's bytecode after up to eight calls.
REHEARSALS = 10
# A batch lasts this long, so that reading the clock is a negligible part of it.
BATCH = 100e-6
BATCHES = 20


def seconds(call: Call) -> float:
    start, end = call.run(perf_counter)
    return end - start


def rehearse(subject: Subject, tiny: Point) -> float:
    """Make the tiny calls, and return the least time that one took with its input."""
    times = []
    for _ in range(REHEARSALS):
        start = perf_counter()
        seconds(subject.prepare(tiny))
        times.append(perf_counter() - start)
    return min(times)


def time_cold(subject: Subject, point: Point, tiny: Point | None, reserve: int) -> dict[str, Any]:
    """The call's time, and the system's account of it."""
    # As in timeit: when a collection falls is luck, and its cost grows with the whole heap.
    gc.disable()
    if tiny:
        rehearse(subject, tiny)
    at_start = memory.read_status()
    call = subject.prepare(point)
    if reserve:
        reserve_memory(reserve)
    before = accounting.usage()
    taken = seconds(call)
    after = accounting.usage()
    taken = accounting.on_an_idle_machine(before, after, taken)
    metrics = accounting.metrics(before, after, taken)
    if at_start:
        metrics["working_set_bytes"] = memory.peak_growth(at_start)
    return {"seconds": taken, "metrics": metrics}


def useful_reserve(cold: dict[str, Any]) -> int:
    """How many bytes are worth having in reserve, for another call like this one."""
    wanted: int = min(cold["metrics"].get("page_faults", 0) * mmap.PAGESIZE, LARGEST_RESERVE)
    return wanted if wanted / mmap.PAGESIZE * PAGE_FAULT > cold["seconds"] / 20 else 0


def reserve_memory(size: int) -> None:
    """Use and free this much memory in malloc, and in Python's allocator of small objects."""
    system.keep_freed_memory()
    large, small = 64 * 1024, 400
    blocks = [b"x" * large for _ in range(size // large + 4)]
    objects = [b"x" * small for _ in range(size // small)]
    # Python gives back an arena that is wholly free, so a few objects stay in each.
    kept.append(objects[::256])
    del blocks, objects


def time_repeated(subject: Subject, point: Point) -> float | None:
    """The time of a short call in a loop, or None unless the call leaves everything as it was."""
    gc.disable()
    # This sets the input apart from all that is loaded, for `changes_nothing`.
    gc.freeze()
    call = subject.prepare(point)
    function, argument = call.function, call.argument
    if not changes_nothing(function, argument):
        return None

    best, calls = LONGEST_REPEATED, 1
    for _ in range(BATCHES):
        turns = range(calls)
        start = perf_counter()
        for _ in turns:
            function(argument)
        batch = perf_counter() - start
        # A few calls may fit between two ticks of the clock.
        best = min(best, batch / calls) if batch >= BATCH / 10 else best
        if batch < BATCH:
            calls *= 4
    return best


def empty_caches() -> None:
    """Leave a small input as far from the processor as a large one is."""
    pages = mmap.mmap(-1, CACHE_BYTES, flags=mmap.MAP_PRIVATE)
    # Huge pages make this quicker, where the system has them.
    with contextlib.suppress(AttributeError, OSError):
        pages.madvise(mmap.MADV_HUGEPAGE)
    block = b"x" * 2**16
    for _ in range(CACHE_BYTES // len(block)):
        pages.write(block)
    kept.append(pages)


def time_rehearsed(subject: Subject, point: Point, tiny: Point | None) -> float:
    """Time a short call straight after tiny ones, which bring its code back into the caches.

    If the inputs share a file or a global, the tiny calls do the real call's work. That is why
    this is only for calls that are known to be short.
    """
    gc.disable()
    points = [tiny] * REHEARSALS if tiny else []
    calls = [subject.prepare(it) for it in [*points, point]]
    empty_caches()
    return [seconds(call) for call in calls][-1]
