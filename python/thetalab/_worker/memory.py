"""Find the peak memory of a call. No one meter sees all of it, so there are three.

| Meter    | Sees                               | Misses                                    |
|----------|------------------------------------|-------------------------------------------|
| heap     | Python's objects, to the byte      | frames from Python 3.11, and most C code  |
| stack    | the frames, to the byte            | everything else                           |
| resident | all that is written, by whole page | small amounts                             |

The first two disturb each other and the third, so each gets a call of its own.
"""

from __future__ import annotations

import contextlib
import gc
import inspect
import sys
import tracemalloc
from pathlib import Path
from types import CodeType, FrameType

from . import is_ours, streams, system
from .subject import Call

# tracemalloc walks the whole stack at every allocation, so it is not used past this depth.
DEEPEST_TRACED = 5000
# Resident memory grows by a few pages in any call.
RESIDENT_NOISE = 32 * 1024
# The kernel's record of the peak is rougher than its count of what is resident now.
PEAK_NOISE = 256 * 1024
# A few hundred bytes come and go by accident, as when a counter passes Python's cached integers.
# Older Pythons keep the first frames on the heap as well.
LEAST_HEAP = 1024 if sys.version_info >= (3, 11) else 2048
# A frame is about this much larger than its variables and its stack of operands.
FRAME_HEADER = 80
GENERATOR_FLAGS = inspect.CO_GENERATOR | inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR


def combine(heap: int | None, stack: int, resident: int) -> dict[str, object]:
    """One figure: the exact one, unless resident memory shows far more."""
    exact = max(heap or 0, LEAST_HEAP) + stack
    # Python's objects may take twice their size in pages, so only the excess is evidence of more.
    rough = resident if heap is None else resident - exact
    if resident > RESIDENT_NOISE and rough > exact:
        return {"bytes": rough}
    return {"bytes": exact}


def settle() -> None:
    streams.stop_buffering()
    # A collection empties Python's free lists, which would hide allocations.
    gc.freeze()
    gc.collect()


def heap_bytes(call: Call) -> int:
    settle()
    tracemalloc.stop()
    tracemalloc.start()
    _, (_, peak) = call.run(tracemalloc.get_traced_memory)
    tracemalloc.stop()
    return peak


def frame_bytes(code: CodeType) -> int:
    """The size of a frame, or 0 if it is an object on the heap."""
    if sys.version_info < (3, 11) or code.co_flags & GENERATOR_FLAGS or is_ours(code.co_filename):
        return 0
    slots = code.co_nlocals + len(code.co_cellvars) + len(code.co_freevars) + code.co_stacksize
    return FRAME_HEADER + 8 * slots


def stack_bytes(call: Call) -> tuple[int, int]:
    """The most bytes of frames at one time, and the greatest depth."""
    sizes: dict[CodeType, int] = {}
    totals = [0]
    most_bytes = most_frames = 0

    def on_event(frame: FrameType, event: str, _: object) -> None:
        nonlocal most_bytes, most_frames
        if event == "call":
            code = frame.f_code
            if code not in sizes:
                sizes[code] = frame_bytes(code)
            total = totals[-1] + sizes[code]
            totals.append(total)
            if total > most_bytes:
                most_bytes = total
            if len(totals) > most_frames:
                most_frames = len(totals)
        elif event == "return" and len(totals) > 1:
            totals.pop()

    # The hook needs frames of its own, which must not push the call over its limit.
    sys.setrecursionlimit(sys.getrecursionlimit() + 10)
    sys.setprofile(on_event)
    try:
        call.result = call.function(call.argument)
        sys.setprofile(None)
        if call.is_unfinished():
            sys.setprofile(on_event)
            call.finish()
    finally:
        sys.setprofile(None)
    return most_bytes, most_frames


def resident_bytes(call: Call) -> int:
    settle()
    system.release_free_memory()
    # What is resident after the call then shows its peak, to the page.
    system.keep_freed_memory()
    with contextlib.suppress(OSError):
        # This makes the kernel forget the peak that making the input reached.
        Path("/proc/self/clear_refs").write_text("5")
    read_status()
    before, after = call.run(read_status)
    if not before:
        return 0
    growth = {name: after[name] - before[name] for name in before}
    # Mapped files, such as the code of libraries, are not the call's memory. The C stack is left
    # out because the exact meters cannot see it, and a recursion would jump where they stop.
    other = max(growth["RssFile"], 0) + growth["VmStk"]
    now, peak = growth["VmRSS"] - other, growth["VmHWM"] - other
    return peak if peak > now + PEAK_NOISE else now


def peak_growth(before: dict[str, int]) -> int:
    """About how far resident memory has risen above this earlier status, without mapped files."""
    after = read_status()
    return max(after["VmHWM"] - before["VmRSS"] - (after["RssFile"] - before["RssFile"]), 0)


def read_status() -> dict[str, int]:
    """The kernel's figures for this process's memory, in bytes."""
    with contextlib.suppress(OSError):
        lines = [it.split() for it in Path("/proc/self/status").read_text().splitlines()]
        figures = {it[0].rstrip(":"): int(it[1]) * 1024 for it in lines if it[-1] == "kB"}
        return figures if "RssFile" in figures else {}
    return {}
