"""Find the lines on which a call spends its time, by interrupting it with a timer.

A profiler that sees every call makes small functions several times dearer, which hides a slow
built-in among them. Samples leave the call as it is.

A signal handler in Python runs late, and often in another function. That of `faulthandler` is in
C and writes the stack down at once. Ours follows it, reads that text, and sets the timer again.

There is a price. In Python 3.11, about one signal in 1,500 finds a frame half made, and
`faulthandler` crashes on it. So a run takes few samples, and one that is lost is made again.
"""

from __future__ import annotations

import faulthandler
import gc
import os
import random
import re
import signal
import sys
from types import FrameType
from typing import Any

from . import accounting, system
from .accounting import now
from .places import Place, callers, place_of
from .subject import Call
from .watch import Watch

# A sample takes about a tenth of a millisecond, so a shorter interval would gain little.
SHORTEST_INTERVAL = 200e-6
# This many tell a share of 10% to within 2%, and most runs of this length get to their end.
SAMPLES_PER_RUN = 300
# faulthandler writes no more frames than this.
DUMP_DEPTH = 100
DUMP_BYTES = 2**20
DUMPED_FRAME = re.compile(r'File "(.*)", line (\d+|\?\?\?) in (.*)')
# The handler needs frames of its own, which must not push the call over its limit.
HANDLER_FRAMES = 50


class Sampler:
    def __init__(self, mean_interval: float) -> None:
        self.mean_interval = mean_interval
        self.reader, writer = os.pipe()
        for descriptor in (self.reader, writer):
            os.set_blocking(descriptor, False)
        self.is_on = self.saw_threads = False
        self.seconds = self.resumed = self.interrupted = 0.0
        # Each sample is a stack with its innermost place first, and the seconds that it stands for.
        self.samples: list[tuple[list[Place], float]] = []
        # A sample that C code held up is worth one for each interval that it spans.
        self.intervals = 0
        self.watch = Watch()
        self.usage: accounting.Usage | None = None
        # Even intervals could fall in step with a loop.
        self.jitter = random.Random()
        signal.signal(signal.SIGALRM, self.on_signal)
        faulthandler.register(signal.SIGALRM, writer, all_threads=False, chain=True)
        self.seconds_per_frame = min(self.time_dump() for _ in range(5))

    def time_dump(self) -> float:
        start = now()
        signal.raise_signal(signal.SIGALRM)
        return (self.interrupted - start) / max(len(self.read_dump()), 1)

    def read_dump(self) -> list[Place]:
        try:
            text = os.read(self.reader, DUMP_BYTES).decode("ascii", "replace")
        except BlockingIOError:
            return []
        found = DUMPED_FRAME.findall(text)
        return [Place(file, name, int(line.strip("?") or 0)) for file, line, name in found]

    def run(self, call: Call) -> None:
        self.is_on = True
        self.usage = accounting.usage()
        self.resume(overhead=0)
        try:
            call.result = call.function(call.argument)
            ended = self.elapsed()
            if call.is_unfinished():
                call.finish()
                ended = self.elapsed()
        finally:
            self.is_on = False
            signal.setitimer(signal.ITIMER_REAL, 0)
            sys.setprofile(None)
        self.seconds = ended

    def elapsed(self) -> float:
        # A sample may still be due, so the sum is read after the clock.
        clock = now()
        return self.seconds + max(clock - self.resumed, 0)

    def resume(self, overhead: float) -> None:
        interval = max(self.mean_interval, overhead) * self.jitter.uniform(0.5, 1.5)
        self.resumed = now()
        signal.setitimer(signal.ITIMER_REAL, interval)

    def on_signal(self, number: int, frame: FrameType | None) -> None:
        self.interrupted = now()
        if not self.is_on:
            return
        stack = self.read_dump()
        dump_seconds = len(stack) * self.seconds_per_frame
        # If C code kept this handler waiting, the sample stands for that time too.
        seconds = max(self.interrupted - self.resumed - dump_seconds, 0)
        # A sleep goes on through this handler and through a wait for a core, so it loses neither.
        last, self.usage = self.usage, accounting.usage()
        if last and self.usage and self.usage.voluntary_switches > last.voluntary_switches:
            seconds = self.usage.clock - last.clock
        self.seconds += seconds
        # The functions of `threading` take a lock, which the interrupted code may hold.
        self.saw_threads |= len(sys._current_frames()) > 1
        if len(stack) == DUMP_DEPTH:
            outer = {id(it.f_code): it for it in callers(frame)}
            stack += map(place_of, outer.values())
        overhead = dump_seconds + now() - self.interrupted
        if stack:
            self.samples.append((list(dict.fromkeys(stack)), seconds))
            hits = max(round(seconds / self.mean_interval), 1)
            self.intervals += hits
            self.watch.add(stack[0], hits=hits, frame=frame)
        self.resume(overhead)


def sample_call(call: Call, expected_seconds: float) -> dict[str, Any] | None:
    """The samples as plain data, or None if this system or this call cannot be sampled."""
    if system.LIBC is None or signal.getsignal(signal.SIGALRM) != signal.SIG_DFL:
        return None
    gc.disable()
    sys.setrecursionlimit(sys.getrecursionlimit() + HANDLER_FRAMES)
    system.exit_quietly_on_crash()
    sampler = Sampler(max(expected_seconds / SAMPLES_PER_RUN, SHORTEST_INTERVAL))
    sampler.run(call)
    if sampler.saw_threads or signal.getsignal(signal.SIGALRM) != sampler.on_signal:
        return None
    return {
        "seconds": sampler.seconds,
        "intervals": sampler.intervals,
        "samples": [(list(map(tuple, stack)), seconds) for stack, seconds in sampler.samples],
        "operations": [(tuple(place), it.name) for place, it in sampler.watch.operations.items()],
    }
