"""Ask the system where a call's time went: to computing, to the kernel, or to waiting."""

from __future__ import annotations

import contextlib
import os
import sys
import time
from typing import NamedTuple

if sys.platform != "win32":
    import resource

# The kernel tells user time from its own by sampling, at ticks that may be 4 ms or more apart.
SHORTEST_SPLIT = 0.01
# We cannot see how long other threads and processes stood in line for a core. That may be many
# times what they computed, so a wait is told only if they computed for less than this part of it.
MOST_BY_OTHERS = 0.05
# Under a tracer on a busy machine, every reading waits for a core.
MOST_READINGS = 4


class Usage(NamedTuple):
    """What has been used so far. All but the counts are in seconds."""

    clock: float
    # These four are of all threads, and of the children that have been waited for.
    user: float
    kernel: float
    page_faults: int
    voluntary_switches: int
    # These two are of this thread alone.
    running: float
    queued: float | None


def usage() -> Usage | None:
    if sys.platform == "win32":
        return None
    clock, queued = clock_and_queue()
    both = [resource.getrusage(it) for it in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)]
    return Usage(
        clock=clock,
        user=sum(it.ru_utime for it in both),
        kernel=sum(it.ru_stime for it in both),
        page_faults=sum(it.ru_minflt + it.ru_majflt for it in both),
        voluntary_switches=sum(it.ru_nvcsw for it in both),
        running=time.thread_time() if hasattr(time, "thread_time") else time.process_time(),
        queued=queued,
    )


def now() -> float:
    """A clock that stands still while we wait for a core."""
    clock, queued = clock_and_queue()
    return clock - (queued or 0)


def clock_and_queue() -> tuple[float, float | None]:
    """The clock and `queued_seconds`, with no wait for a core between the two."""
    queued = queued_seconds()
    for _ in range(MOST_READINGS):
        clock, before, queued = time.perf_counter(), queued, queued_seconds()
        if queued == before:
            break
    return clock, queued


def queued_seconds() -> float | None:
    """How long the main thread has been ready to run, but without a core. Only Linux tells."""
    with contextlib.suppress(OSError, ValueError, IndexError):
        descriptor = os.open("/proc/self/schedstat", os.O_RDONLY)
        try:
            _, nanoseconds, turns = map(int, os.read(descriptor, 100).split())
        finally:
            os.close(descriptor)
        # A kernel that keeps no such record gives zeros.
        return nanoseconds / 1e9 if turns else None
    return None


def metrics(before: Usage | None, after: Usage | None, seconds: float) -> dict[str, float]:
    """What can be told of a call that took `seconds` between the two readings."""
    if before is None or after is None:
        return {}
    told: dict[str, float] = {"page_faults": after.page_faults - before.page_faults}
    if seconds >= SHORTEST_SPLIT:
        told["cpu_seconds"] = after.user - before.user
        told["kernel_seconds"] = after.kernel - before.kernel
    waiting = waiting_seconds(before, after)
    if waiting is not None:
        told["waiting_seconds"] = min(waiting, seconds)
    return told


def waiting_seconds(before: Usage, after: Usage) -> float | None:
    """The time in which the call neither computed nor stood in line for a core."""
    if after.voluntary_switches == before.voluntary_switches:
        return 0.0
    unqueued = without_queueing(before, after)
    return None if unqueued is None else max(unqueued - computing(before, after), 0.0)


def without_queueing(before: Usage, after: Usage) -> float | None:
    """The time between two readings, less the wait for a core. None, unless this thread's wait is
    known and is all that matters."""
    elapsed = after.clock - before.clock
    by_others = computing(before, after) - (after.running - before.running)
    if before.queued is None or after.queued is None or by_others > MOST_BY_OTHERS * elapsed:
        return None
    return elapsed - (after.queued - before.queued)


def computing(before: Usage, after: Usage) -> float:
    return (after.user - before.user) + (after.kernel - before.kernel)


def on_an_idle_machine(before: Usage | None, after: Usage | None, seconds: float) -> float:
    """A call's `seconds`, without its wait for a core. The readings span a little more than the
    call, so this takes off no more than that wait."""
    unqueued = without_queueing(before, after) if before and after else None
    return seconds if unqueued is None else min(seconds, unqueued)
